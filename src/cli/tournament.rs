//! `gorgon match`. Its flags are cutechess-cli's, whose grammar clap cannot express.

mod configurations;
mod differences;
mod engine_flags;
mod flags;
mod output_flags;
mod settings;

use std::io::{self, Write};

use crate::arena::play::tournament;
use crate::files::text::printable;

const HELP: &str = include_str!("tournament/help.txt");

/// Referee a match or tournament between UCI or XBoard engines
#[derive(clap::Args)]
#[command(override_help = HELP, disable_help_flag = true)]
pub(super) struct Args {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let asks = |names: &[&str]| args.words.iter().any(|word| names.contains(&word.as_str()));
    if asks(&["-h", "-help", "--help"]) {
        return Ok(write!(io::stdout(), "{HELP}")?);
    } else if asks(&["-v", "-version", "--version"]) {
        return Ok(writeln!(io::stdout(), "gorgon {}", env!("CARGO_PKG_VERSION"))?);
    } else if asks(&["-engines", "--engines"]) {
        let configurations = configurations::Configurations::load()?;
        let list = |name| writeln!(io::stdout(), "{}", printable(name));
        return Ok(configurations.names().try_for_each(list)?);
    }
    tournament::run(settings::read(&args.words)?)
}
