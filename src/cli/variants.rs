//! `gorgon variants`

use std::io::{self, IsTerminal, Write};

use super::game_args::CatalogArgs;

/// List the games that Gorgon plays
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon variants")]
pub(super) struct Args {
    #[command(flatten)]
    catalog: CatalogArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let catalog = args.catalog.catalog()?;
    let width = catalog.names().iter().map(|name| name.len()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    let groups = catalog.groups().into_iter().filter(|(_, names)| !names.is_empty());
    // A script gets one game a line, and nothing else.
    let has_headings = out.is_terminal();
    for (index, (title, names)) in groups.enumerate() {
        if has_headings {
            writeln!(out, "{}{title}:", if index == 0 { "" } else { "\n" })?;
        }
        for name in names {
            let variant = catalog.get(name)?;
            let board = format!("{}x{}", variant.files(), variant.ranks());
            writeln!(out, "{name:width$}  {board:5}  {}", variant.title())?;
        }
    }
    Ok(())
}
