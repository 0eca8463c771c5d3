//! `gorgon perft`

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, bail};

use super::game_args::GameArgs;
use crate::arena::fields::number;
use gorgon_core::position::perft::MAX_DEPTH;

/// Count the move sequences of a given length, to test and time the move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon perft golden 5")]
#[command(override_usage = "gorgon perft [OPTIONS] [GAME] <DEPTH>")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The position to count from [default: the start position]
    #[arg(long)]
    fen: Option<String>,

    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,

    /// The game, unless a flag gives it, and the length of the sequences in half-moves
    #[arg(required = true, value_name = "[GAME] DEPTH")]
    words: Vec<String>,
}

pub(super) fn run(Args { mut game, fen, threads, words }: Args) -> anyhow::Result<()> {
    // clap would lose a name that has a flag between it and the depth.
    let depth = match &words[..] {
        [depth] => depth,
        [name, depth] if game.variant.replace(name.clone()).is_none() => depth,
        _ => bail!("give one game and one depth, as in `gorgon perft golden 5`"),
    };
    let depth = number(depth, 0..=MAX_DEPTH).context("the depth")?;
    let position = game.position(fen.as_deref())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build()?;
    let started = Instant::now();
    let counts = pool.install(|| position.divide(depth, &AtomicBool::new(false)));
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{}", position.perft_report(&counts))?;
    log::info!("{:.0} leaves/s", counts.total as f64 / seconds);
    Ok(())
}
