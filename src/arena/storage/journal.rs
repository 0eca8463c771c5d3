//! The PGN file, which is also all the state that a resumed tournament needs.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::record::{STAMP_TAG, Stamp};
use crate::arena::statistics::standings::Finished;
use crate::arena::warn;
use crate::notation::pgn::Reader;

const GAME_START: &str = "[Event \"";
const GAME_ENDS: [&str; 3] = ["1-0\n\n", "0-1\n\n", "1/2-1/2\n\n"];

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// A pipe or a terminal can be neither read back nor synced.
    is_on_disk: bool,
}

/// A game that the file held already, and its number in the schedule.
pub(crate) type EarlierGame = (u64, Finished);

impl Journal {
    /// Opens the file for the tournament `id`. It may hold games only if that is being resumed.
    pub(crate) fn open(path: &Path, id: &str, resume: bool) -> Result<(Self, Vec<EarlierGame>)> {
        let is_on_disk = path.metadata().map_or(true, |metadata| metadata.is_file());
        let file = File::options().read(is_on_disk).append(true).create(true).open(path)?;
        let mut journal = Self { path: path.to_owned(), file, is_on_disk };
        if !is_on_disk {
            return Ok((journal, Vec::new()));
        }
        // Some network file systems have no locks, and are let through.
        let is_busy = matches!(journal.file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_busy, "another match is writing to it");
        ensure!(
            resume || journal.file.metadata()?.len() == 0,
            "it exists already; add -resume to carry on with it, or name another file"
        );
        let earlier = journal.recover(id)?;
        Ok((journal, earlier))
    }

    pub(crate) fn append(&mut self, game: &str) -> Result<()> {
        let mut write = || -> io::Result<()> {
            self.file.write_all(game.as_bytes())?;
            if self.is_on_disk { self.file.sync_data() } else { Ok(()) }
        };
        write().with_context(|| format!("cannot write to {}", self.path.display()))
    }

    /// Reads the whole games. Only if all are ours is a half-written last one cut off.
    fn recover(&mut self, id: &str) -> Result<Vec<EarlierGame>> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes)?;
        let ends_a_game =
            |&end: &usize| GAME_ENDS.iter().any(|e| bytes[..end].ends_with(e.as_bytes()));
        let (whole, tail) = bytes.split_at((0..=bytes.len()).rfind(ends_a_game).unwrap_or(0));
        let mut earlier = Vec::new();
        for record in Reader::new(whole) {
            let record = record?;
            let stamp = Stamp::read(&record.tags).map_err(|e| record.error(format!("{e:#}")))?;
            match (stamp, Finished::read(&record.tags, record.result())?) {
                (Some(stamp), Some(game)) if stamp.id == id => earlier.push((stamp.game, game)),
                _ => bail!(record.error("it was played with other engines, openings or flags")),
            }
        }
        if !tail.trim_ascii().is_empty() {
            let tail = String::from_utf8_lossy(tail);
            ensure!(is_torn_game(&tail, id), "it ends with text that this match did not write");
            warn(&format!("{}: the half-written last game is played again", self.path.display()));
            self.file.set_len(whole.len() as u64)?;
        }
        Ok(earlier)
    }
}

/// Whether `text` can be the beginning of one game of the tournament `id`.
fn is_torn_game(text: &str, id: &str) -> bool {
    // After a power cut, a file can end in zeros.
    let text = text.trim_end_matches('\0');
    let is_ours = |line: &str| line.contains(STAMP_TAG) && line.contains(id);
    let only_tags = text.lines().all(|line| line.starts_with('['));
    let is_one_game = text.starts_with(GAME_START) && text.matches(GAME_START).count() == 1;
    GAME_START.starts_with(text) || is_one_game && (only_tags || text.lines().any(is_ours))
}
