//! `gorgon match`. Its flags are cutechess-cli's, whose grammar clap cannot express.

mod engine_flags;
mod flags;
mod settings;

use std::io::{self, Write};

use crate::arena::play::tournament;

const HELP: &str = include_str!("tournament/help.txt");

/// Referee a match or tournament between UCI or XBoard engines
#[derive(clap::Args)]
#[command(override_help = HELP, disable_help_flag = true)]
pub(super) struct Args {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if args.words.iter().any(|word| matches!(word.as_str(), "-h" | "-help" | "--help")) {
        return Ok(write!(io::stdout(), "{HELP}")?);
    }
    tournament::run(settings::read(&args.words)?)
}
