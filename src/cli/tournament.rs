//! `gorgon match`. Its flags are cutechess-cli's, whose grammar clap cannot express.

mod configurations;
mod engine_flags;
mod flags;
mod output_flags;
mod schedule_flags;
mod settings;

use std::io::{self, Write};

use crate::arena::dialect::Dialect;
use crate::arena::play::tournament;
use crate::arena::settings::Settings;
use flags::Flags;
use gorgon_core::files::text::printable;
use gorgon_core::self_play::openings::DEFAULT_SEED;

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
    let flags = Flags::new(&args.words)?;
    tournament::run(flags.dialect(), |dialect| settings::read(&flags, dialect))
}

/// Plays a match as a step of another command: always from one seed, and showing only its report.
pub(super) fn run_as_step(words: &[String]) -> anyhow::Result<()> {
    let flags = Flags::new(words)?;
    tournament::run(Dialect::Cutechess, |dialect| {
        let settings = settings::read(&flags, dialect)?;
        Ok(Settings { seed: DEFAULT_SEED, is_seed_drawn: false, quiet: true, ..settings })
    })
}
