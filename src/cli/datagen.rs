//! `gorgon datagen`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish};

use super::eval_args::EvalArgs;
use super::game_args::NamedGameArgs;
use crate::arena::log::warn;
use gorgon_core::position::Position;
use gorgon_core::search::THREAD_STACK;
use gorgon_core::self_play::{Player, Shard};
use gorgon_core::train::data::{Contents, Header, Writer};
use gorgon_core::train::self_play::{self, Extent, Starts};

/// Play games against itself and save them; run it again to resume or add more
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gorgon datagen --variant golden --games 1000 --out golden.data"
)]
pub(super) struct Args {
    #[command(flatten)]
    game: NamedGameArgs,

    /// The file to write or carry on with
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The number of games, over all shards
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..1 << 31))]
    games: u32,

    /// Nodes a move; the depth that reaches them is finished
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,

    #[command(flatten)]
    eval: EvalArgs,

    /// Begin a quarter of the games with the pieces shuffled, and a quarter as endings
    #[arg(long)]
    varied: bool,

    /// Break each game off once over half the pieces are gone, or a side is far ahead
    #[arg(long)]
    middlegames: bool,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Play only the I-th of N slices of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    run_beside(args, &[])
}

/// Leaves out the games that the `others` files have.
pub(super) fn run_beside(args: Args, others: &[PathBuf]) -> anyhow::Result<()> {
    let game = args.game.merged();
    let start = game.position(None)?;
    let choice = args.eval.choice_for(start.variant())?;
    let eval = choice.path_for(start.variant()).unwrap_or_default();
    let header = Header {
        variant: start.variant().name().to_owned(),
        rules: game.rules,
        start: start.fen(),
        seed: args.seed,
        nodes: args.nodes,
        eval: eval.file_name().unwrap_or_default().display().to_string(),
        varied: args.varied,
        middlegames: args.middlegames,
    };
    let in_file = || args.out.display().to_string();
    let (writer, own) = Writer::open(&args.out, &header, &start).with_context(in_file)?;
    writer.warnings.iter().for_each(|warning| warn(&format!("{}: {warning}", in_file())));
    let mut present: HashSet<u32> = own.into_iter().map(|record| record.number).collect();
    let kept = present.len();
    for path in others {
        present
            .extend(numbers_in(path, &header, &start).with_context(|| path.display().to_string())?);
    }
    let starts = match writer.takes_own_starts() {
        true if args.varied => Starts::Varied,
        true => Starts::Shuffled,
        false => Starts::Usual,
    };
    let extent = if args.middlegames { Extent::Middlegame } else { Extent::Whole };
    let is_wanted = |number: &u32| args.shard.has(u64::from(*number)) && !present.contains(number);
    let wanted = (0..args.games).filter(is_wanted).count();

    let bar = ProgressBar::new(wanted as u64).with_finish(ProgressFinish::AndClear);
    let (next, written) = (AtomicU32::new(0), Mutex::new((writer, 0)));
    let pool = rayon::ThreadPoolBuilder::new()
        .stack_size(THREAD_STACK)
        .num_threads(args.threads.unwrap_or(0).into())
        .build()?;
    let results = pool.broadcast(|_| -> io::Result<()> {
        let mut player = Player::new(args.nodes, &choice);
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for number in numbers.take_while(|&number| number < args.games).filter(is_wanted) {
            let record = self_play::play(&mut player, &start, starts, extent, args.seed, number);
            let (writer, positions) = &mut *written.lock().unwrap_or_else(PoisonError::into_inner);
            writer.add(&record)?;
            *positions += record.plies.iter().filter(|ply| ply.score().is_some()).count();
            bar.inc(1);
        }
        Ok(())
    });
    drop(bar);
    results.into_iter().collect::<io::Result<()>>().with_context(in_file)?;
    let positions = written.into_inner().unwrap_or_else(PoisonError::into_inner).1;
    let total = kept + wanted;
    Ok(writeln!(
        io::stdout(),
        "Added {wanted} games with {positions} positions; the file has {total} games."
    )?)
}

/// The numbers of a file's whole games, if it was made with these settings.
fn numbers_in(path: &Path, header: &Header, start: &Position) -> anyhow::Result<Vec<u32>> {
    let bytes = std::fs::read(path)?;
    let contents = Contents::new(&bytes)?.filter(|contents| contents.header == *header);
    let records = contents.map(|contents| contents.games(start).records).unwrap_or_default();
    Ok(records.iter().map(|record| record.number).collect())
}
