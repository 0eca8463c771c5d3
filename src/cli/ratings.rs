//! `gorgon ratings`

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::game_args::CatalogArgs;
use crate::arena::statistics::merge::Merger;

/// Merge the games of PGN files into one crosstable, with Elo
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon ratings shard-*.pgn")]
pub(super) struct Args {
    /// A test to apply, such as "elo0=0 elo1=5 model=normalized" [default: the one the games were played for]
    #[arg(long, value_name = "FIELDS")]
    sprt: Option<String>,

    #[command(flatten)]
    catalog: CatalogArgs,

    /// The PGN files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    // Ratings need only the games' tags, but a bad path is an error here as everywhere.
    args.catalog.catalog()?;
    let sprt = args.sprt.as_deref().map(str::parse).transpose().context("--sprt")?;
    let mut merger = Merger::default();
    for path in &args.files {
        let mut read = || merger.read(BufReader::new(File::open(path)?));
        read().with_context(|| path.display().to_string())?;
    }
    Ok(writeln!(io::stdout(), "{}", merger.report(sprt)?)?)
}
