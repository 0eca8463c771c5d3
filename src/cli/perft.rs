//! `gorgon perft`

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::game_args::GameArgs;
use crate::position::perft::MAX_DEPTH;

/// Count the move sequences of a given length, to test and time the move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon perft --variant golden 5")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The position to count from [default: the start position]
    #[arg(long)]
    fen: Option<String>,

    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,

    /// The length of the sequences, in half-moves
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let position = args.game.position(args.fen.as_deref())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build()?;
    let started = Instant::now();
    let counts = pool.install(|| position.divide(args.depth, &AtomicBool::new(false)));
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{}", position.perft_report(&counts))?;
    log::info!("{:.0} leaves/s", counts.total as f64 / seconds);
    Ok(())
}
