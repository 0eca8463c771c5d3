//! The files that a tournament reads and writes.

pub(crate) mod book;
pub(crate) mod journal;
pub(crate) mod record;
mod twister;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::settings::Settings;
use gorgon_core::files::is_special;
use gorgon_core::notation::pgn::PgnGame;
use gorgon_core::position::Position;
use journal::{Earlier, Journal};

/// A file for results.
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    /// Whether it may hold something already. Nothing is ever overwritten.
    pub(crate) append: bool,
}

/// Where finished games are kept.
pub(crate) struct Archive {
    journal: Option<Journal>,
    last_positions: Option<(File, PathBuf)>,
}

impl Archive {
    pub(crate) fn open(settings: &Settings, id: &str) -> Result<(Self, Earlier)> {
        let open_pgn = |to: &Destination| {
            Journal::open(to, id, settings.resume).with_context(|| to.path.display().to_string())
        };
        let open_epd = |to: &Destination| {
            let file = open_to_append(&to.path, to.append || settings.resume);
            file.map(|file| (file, to.path.clone())).with_context(|| to.path.display().to_string())
        };
        let last_positions = settings.epd.as_ref().map(open_epd).transpose()?;
        let (journal, earlier) = settings.pgn.as_ref().map(open_pgn).transpose()?.unzip();
        Ok((Self { journal, last_positions }, earlier.unwrap_or_default()))
    }

    pub(crate) fn add(&mut self, game: &PgnGame, last: &Position) -> Result<()> {
        if let Some(journal) = &mut self.journal {
            journal.append(&game.to_string())?;
        }
        if let Some((file, path)) = &mut self.last_positions {
            (file.write_all((last.fen() + "\n").as_bytes()))
                .with_context(|| format!("cannot write to {}", path.display()))?;
        }
        Ok(())
    }
}

pub(crate) fn open_to_append(path: &Path, may_hold_text: bool) -> Result<File> {
    make_folder_for(path)?;
    let file = File::options().append(true).create(true).open(path)?;
    let is_empty = is_special(path) || file.metadata()?.len() == 0;
    ensure!(may_hold_text || is_empty, "it exists already; give append=true, or name another file");
    Ok(file)
}

fn make_folder_for(path: &Path) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
