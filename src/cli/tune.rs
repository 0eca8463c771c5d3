//! `gorgon tune`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::data_files::{self, DataFile};
use super::game_args::CatalogArgs;
use super::next_step;
use gorgon_core::eval::{EvalFile, Evaluator, Weights};
use gorgon_core::files::whole::{self, Existing};
use gorgon_core::train::samples;
use gorgon_core::train::tuner::Tuner;
use gorgon_core::train::verdict::Verdict;

/// Fit the hand-written evaluation to files from `datagen`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon tune --out weights.txt golden.data diamond.data")]
pub(super) struct Args {
    /// Files from `gorgon datagen`, of any mix of games
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,

    /// The file to write; it must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The weights to start from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,

    /// How much of a target comes from later in the game: 0 fits the scores, 1 the results
    #[arg(long, value_name = "X", default_value_t = 0.96)]
    decay: f32,

    #[command(flatten)]
    catalog: CatalogArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    data_files::check_flags(&args.out, args.decay)?;
    let weights = args.from.as_deref().map(load_weights).transpose()?;
    let (weights, catalog) = (weights.unwrap_or_default(), args.catalog.catalog()?);
    let (mut sets, mut headers) = ([Vec::new(), Vec::new()], Vec::new());
    for path in &args.data {
        let Some(file) = DataFile::read(path, &catalog)? else { continue };
        let evaluator = Evaluator::new(file.start.variant(), weights.clone());
        file.split(&mut sets, |game| samples::of_game(game, &file.start, &evaluator, args.decay))?;
        headers.push(file.header);
    }
    let [mut fitted, held_out] = sets;
    ensure!(!fitted.is_empty(), "the data has no quiet, undecided position to fit");

    let mut tuner = Tuner::new(&weights);
    let before = [tuner.error(&fitted), tuner.error(&held_out)];
    let bar = ProgressBar::new(args.epochs.into()).with_finish(ProgressFinish::AndClear);
    let mut errors = Vec::new();
    for epoch in bar.wrap_iter(0..args.epochs) {
        tuner.run_epoch(&mut fitted, epoch as f32 / args.epochs as f32);
        errors.push((epoch + 1, tuner.error(&held_out)));
    }
    whole::write(&args.out, tuner.weights().to_string(), Existing::Keep)
        .with_context(|| format!("cannot write {}", args.out.display()))?;
    for (name, samples, before) in
        [("fitted", &fitted, before[0]), ("held out", &held_out, before[1])]
    {
        let (count, after) = (samples.len(), tuner.error(samples));
        writeln!(io::stdout(), "{name}: {count} positions, error {before:.6} -> {after:.6}")?;
    }
    let verdict = Verdict::of(held_out.len(), before[1], &errors);
    Ok(writeln!(
        io::stdout(),
        "{}",
        next_step::conclusion(verdict, &args.out, &headers[0], &args.catalog)
    )?)
}

fn load_weights(path: &Path) -> anyhow::Result<Weights> {
    match EvalFile::load(path).map_err(|cause| anyhow!(cause))? {
        EvalFile::Weights(weights) => Ok(weights),
        EvalFile::Network(_) => bail!("{} holds a network, not weights", path.display()),
    }
}
