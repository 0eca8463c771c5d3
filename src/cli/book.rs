//! `gorgon book`

use std::collections::HashSet;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish};

use super::game_args::NamedGameArgs;
use gorgon_core::notation::epd::Epd;
use gorgon_core::self_play::openings::{DEFAULT_PLIES, DEFAULT_SEED, OpeningMaker};

/// After this many known positions in a row, the game is taken to have no more.
const MAX_REPEATS: u32 = 200;

/// Write an EPD book of different random openings that a short search finds balanced
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon book --variant golden --count 500 > golden.epd")]
pub(super) struct Args {
    #[command(flatten)]
    game: NamedGameArgs,

    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,

    /// Random half-moves in each
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLIES as u8)]
    plies: u8,

    /// The same seed gives the same book
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let start = args.game.merged().position(None)?;
    let mut maker = OpeningMaker::new(args.seed, args.plies.into());
    let bar = ProgressBar::new(args.count.into()).with_finish(ProgressFinish::AndClear);
    let (mut written, mut repeats) = (HashSet::new(), 0);
    for number in 0.. {
        let opening = maker.opening(&start, number);
        if written.insert(opening.position().key()) {
            bar.suspend(|| writeln!(io::stdout(), "{}", Epd::of(opening.position())))?;
            bar.inc(1);
            repeats = 0;
        } else {
            repeats += 1;
        }
        let found = written.len();
        if found == args.count as usize {
            break;
        }
        anyhow::ensure!(repeats < MAX_REPEATS, "found only {found} openings; try more --plies");
    }
    Ok(())
}
