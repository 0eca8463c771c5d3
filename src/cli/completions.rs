//! `gorgon completions`

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use gorgon_core::catalog::Catalog;

/// Print the script with which a shell completes Gorgon's commands, flags and games
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(gorgon completions bash)      # in ~/.bashrc; likewise for zsh
  gorgon completions fish > ~/.config/fish/completions/gorgon.fish")]
pub(super) struct Args {
    shell: Shell,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    // clap takes only names that last for ever. The real command takes a user's games too.
    let games = Box::leak(Box::<Catalog>::default()).names();
    let offer_games = |arg: Arg| match arg.get_id().as_str() {
        "variant" | "name" => arg.value_parser(PossibleValuesParser::new(games.clone())),
        _ => arg,
    };
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offer_games));
    // The library would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gorgon", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
