//! `gorgon site`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::eval_args::EvalArgs;
use super::game_args::CatalogArgs;
use crate::web::site::files::{Site, is_site};
use gorgon_core::files::whole::{self, Existing};

/// Write the browser's board as a static site, for any web host
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon site public --wasm gorgon.wasm --variants my-game.toml")]
pub(super) struct Args {
    /// Where to write it; a site that is there is brought up to date
    folder: PathBuf,

    /// The engine in WebAssembly; scripts/build-site builds it and runs this command
    #[arg(long, value_name = "FILE")]
    wasm: PathBuf,

    /// The game that a visitor sees first [default: the first in --variants, or else stheno]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    #[command(flatten)]
    catalog: CatalogArgs,

    #[command(flatten)]
    eval: EvalArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    args.eval.choice()?;
    let site = Site {
        engine: &args.wasm,
        catalog: &args.catalog.catalog()?,
        first: args.variant.as_deref(),
        eval_file: args.eval.eval_file.as_deref(),
    };
    let files: Vec<_> =
        site.files()?.into_iter().map(|(name, bytes)| (args.folder.join(name), bytes)).collect();
    if !is_site(&args.folder)
        && let Some((path, _)) = files.iter().find(|(path, _)| path.exists())
    {
        bail!("{} exists, and is not part of a site of Gorgon's", path.display());
    }
    for (path, bytes) in &files {
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| whole::write(path, bytes, Existing::Replace))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let folder = args.folder.display();
    Ok(writeln!(io::stdout(), "The site is in {folder}; copy that folder to any web host.")?)
}
