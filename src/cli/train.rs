//! `gorgon train`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::data_files::{self, DataFile};
use super::game_args::CatalogArgs;
use super::next_step;
use gorgon_core::eval::EvalFile;
use gorgon_core::eval::network::Network;
use gorgon_core::position::Position;
use gorgon_core::train::checkpoint::Checkpoints;
use gorgon_core::train::data::Header;
use gorgon_core::train::stretch::{self, Stretch};
use gorgon_core::train::trainer::Trainer;
use gorgon_core::train::verdict::Verdict;

/// Fit a network to files from `datagen`, playing no games; run it again to resume
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon train --out golden.nnue golden.data")]
pub(super) struct Args {
    /// Files from `gorgon datagen`, of any mix of games; the network will fit those games
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,

    /// The file to write; it must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The network to start from, which need not fit the games; of several, their mean [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

    /// Start from random weights; this needs millions of positions
    #[arg(long, conflicts_with = "from")]
    fresh: bool,

    /// Train a network for all games with the rules of the data's, which should be of many games
    #[arg(long)]
    general: bool,

    /// Make the file smaller by rounding weights to multiples of this; 32 about halves it
    #[arg(long, value_name = "STEP", value_parser = clap::value_parser!(u8).range(1..=128))]
    shrink: Option<u8>,

    /// Passes over the data; a checkpoint follows each
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,

    /// The highest learning rate [default: 0.004, or 0.015 with --fresh]
    #[arg(long, value_name = "X")]
    rate: Option<f32>,

    /// How much of a target comes from later in the game: 0 fits the scores, 1 the results
    #[arg(long, value_name = "X", default_value_t = 0.7)]
    decay: f32,

    #[command(flatten)]
    catalog: CatalogArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    data_files::check_flags(&args.out, args.decay)?;
    let rate = args.rate.unwrap_or(if args.fresh { 0.015 } else { 0.004 });
    ensure!(rate > 0.0 && rate <= 1.0, "--rate must be above 0 and at most 1");
    let checkpoints = Checkpoints { out: &args.out, epochs: args.epochs };
    let resumed = checkpoints.latest();
    let loaded =
        args.from.iter().map(|path| load_network(path)).collect::<anyhow::Result<Vec<_>>>()?;
    let Data { headers, starts, sets: [fitted, held_out] } = read_stretches(&args)?;
    ensure!(!fitted.is_empty(), "the data has no quiet, undecided position to train on");

    let mut teachers = Vec::from_iter(loaded.iter().map(Arc::as_ref));
    if teachers.is_empty() && !args.fresh {
        let variants = Vec::from_iter(starts.iter().map(Position::variant));
        teachers.push(Network::built_in_teacher(&variants));
    }
    let mut trainer = Trainer::new(&starts, &teachers, args.general);
    // The verdict compares with this, even in a run that is resumed.
    let at_start = trainer.error(&held_out);
    let mut start = (!args.fresh).then(|| trainer.snapshot());
    let save = |done, network: &Network| {
        checkpoints
            .save(done, network)
            .with_context(|| checkpoints.path(done).display().to_string())
    };
    if let Some(path) = resumed.map(|done| checkpoints.path(done)) {
        let checkpoint = load_network(&path)?;
        trainer = Trainer::new(&starts, &[&checkpoint], args.general);
        let is_ours = checkpoint.scope.is_for_same_games(&trainer.network().scope);
        ensure!(is_ours, "{} is from a run on other games; choose another name", path.display());
        say(format!("resuming from {}", path.display()));
    } else {
        // Of two runs that begin on one output, only one can write this.
        save(0, &trainer.network())?;
    }
    let [positions, held] = [&fitted, &held_out].map(|set| stretch::positions(set));
    let in_words = |error: Option<f64>| {
        error.map_or(String::new(), |error| format!(", held-out error {error:.6}"))
    };
    say(format!("{positions} positions and {held} held out{}", in_words(trainer.error(&held_out))));
    let mut held_errors = Vec::new();
    for epoch in resumed.unwrap_or(0)..args.epochs {
        let bar = ProgressBar::new(fitted.len() as u64).with_finish(ProgressFinish::AndClear);
        let advance = |stretches| bar.inc(stretches as u64);
        let error = trainer.run_epoch(&fitted, (epoch, args.epochs), rate, &advance);
        drop(bar);
        let done = epoch + 1;
        let (is_last, held_error) = (done == args.epochs, trainer.error(&held_out));
        let halfway = start
            .take_if(|_| is_last)
            .and_then(|start| trainer.go_halfway_back(start, &held_out, held_error?));
        let mut network = trainer.network();
        let step = args.shrink.filter(|_| is_last);
        if let Some(step) = step {
            network.shrink(step);
        }
        save(done, &network)?;
        held_errors.extend(halfway.or(held_error).map(|error| (done, error)));
        say(format!("epoch {done} of {}: error {error:.6}{}", args.epochs, in_words(held_error)));
        if halfway.is_some() {
            say(format!("keeping the mean with the network at the start{}", in_words(halfway)));
        }
        if let Some(step) = step {
            let error = Trainer::new(&starts, &[&network], args.general).error(&held_out);
            say(format!("rounded to multiples of {step}{}", in_words(error)));
        }
    }
    let verdict = Verdict::of(held, at_start.unwrap_or_default(), &held_errors);
    say(next_step::conclusion(verdict, &args.out, &headers[0], &args.catalog));
    Ok(())
}

/// A closed output is no reason to give up the training.
fn say(line: String) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn load_network(path: &Path) -> anyhow::Result<Arc<Network>> {
    match EvalFile::load(path).map_err(|cause| anyhow!(cause))? {
        EvalFile::Network(network) => Ok(network),
        EvalFile::Weights(_) => bail!("{} holds weights, not a network", path.display()),
    }
}

#[derive(Default)]
struct Data {
    /// One for each file, as `starts` has.
    headers: Vec<Header>,
    starts: Vec<Position>,
    /// The stretches to fit, and those held out.
    sets: [Vec<Stretch>; 2],
}

fn read_stretches(args: &Args) -> anyhow::Result<Data> {
    let (catalog, mut data) = (args.catalog.catalog()?, Data::default());
    for path in &args.data {
        let Some(file) = DataFile::read(path, &catalog)? else { continue };
        let source = data.starts.len();
        file.split(&mut data.sets, |record| {
            stretch::of_game(record, &file.start, source, args.decay)
        })?;
        data.headers.push(file.header);
        data.starts.push(file.start);
    }
    Ok(data)
}
