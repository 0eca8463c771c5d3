//! `gorgon rules`

use std::io::{self, Write};

use super::game_args::NamedGameArgs;
use crate::rule_words::rules_summary;

/// Print a game's rules, with its board and each piece's moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon rules stheno")]
pub(super) struct Args {
    #[command(flatten)]
    game: NamedGameArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", rules_summary(&args.game.merged().variant()?))?)
}
