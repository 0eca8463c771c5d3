//! `gorgon --help`. clap lists subcommands in one run, so the groups are made here.

use clap::{Command, CommandFactory};

use super::Cli;
use gorgon_core::catalog::{Catalog, DEFAULT_VARIANT};
use gorgon_core::order::OrderBy;

/// A subcommand that is in none of these is listed with the last.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Play", &["serve", "xboard", "site"]),
    ("Analyse", &["analyse", "endgame"]),
    ("Games", &["variants", "rules", "check", "study"]),
    ("Engine matches", &["match", "book", "ratings"]),
    ("Training", &["train-network", "datagen", "train", "tune"]),
    ("Other", &[]),
];

const EXAMPLES: &str = "Examples:
  gorgon serve
  gorgon rules stheno
  gorgon analyse --variant stheno --depth 12
  gorgon help match";

pub(super) fn command() -> Command {
    let command = Cli::command();
    let (list, games) = (subcommands(&command), own_games());
    command.help_template(format!(
        "{{about}}\n\n{games}\n\n{{usage-heading}} {{usage}}\n\n{list}Options:\n{{options}}\n\n{EXAMPLES}\n"
    ))
}

fn own_games() -> String {
    let catalog = Catalog::default();
    let names = catalog.names().into_iter().take_while(|&name| name != DEFAULT_VARIANT);
    let names = Vec::from_iter(names).join(", ");
    format!(
        "Its own games: {names}.\nIt also plays chess and many others; `gorgon variants` lists them all."
    )
}

fn subcommands(command: &Command) -> String {
    let place = |subcommand: &Command| {
        let within = |names: &[&str]| names.iter().position(|&name| name == subcommand.get_name());
        let found = GROUPS.iter().enumerate().find_map(|(at, group)| Some((at, within(group.1)?)));
        found.unwrap_or((GROUPS.len() - 1, 0))
    };
    let mut all = Vec::from_iter(command.get_subcommands());
    all.order_by(|subcommand| place(subcommand));
    let width = all.iter().map(|subcommand| subcommand.get_name().len()).max().unwrap_or(0);
    let mut text = String::new();
    for group in all.chunk_by(|one, other| place(one).0 == place(other).0) {
        text += &format!("{}:\n", GROUPS[place(group[0]).0].0);
        for subcommand in group {
            let about = subcommand.get_about().cloned().unwrap_or_default();
            text += &format!("  {:width$}  {about}\n", subcommand.get_name());
        }
        text += "\n";
    }
    text
}
