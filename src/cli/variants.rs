//! `gorgon variants`

use std::io::{self, Write};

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
    for name in catalog.names() {
        let variant = catalog.get(name)?;
        let board = format!("{}x{}", variant.files(), variant.ranks());
        writeln!(io::stdout(), "{name:width$}  {board:5}  {}", variant.title())?;
    }
    Ok(())
}
