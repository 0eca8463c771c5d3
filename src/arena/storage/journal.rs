//! The PGN file, which is also all the state that a resumed tournament needs.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::record::{STAMP_TAG, Stamp};
use super::{Destination, make_folder_for};
use crate::arena::log::warn;
use crate::arena::statistics::standings::Finished;
use gorgon_core::files::text::decode;
use gorgon_core::files::{growing, is_special};
use gorgon_core::notation::pgn::Records;

const GAME_START: &str = "[Event \"";
const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// A pipe or a terminal can be neither read back nor synced.
    is_on_disk: bool,
}

/// The games of this tournament that the file held, by their numbers in the schedule.
pub(crate) type Earlier = BTreeMap<u64, Finished>;

/// The stamps of a file's games, in order. What is wrong with the file shows when it is opened.
pub(crate) fn stamps(path: &Path) -> Vec<Stamp> {
    let file = Some(path).filter(|path| !is_special(path)).and_then(|path| File::open(path).ok());
    let records = file.into_iter().flat_map(|file| Records::new(BufReader::new(file)));
    records.map_while(Result::ok).filter_map(|record| Stamp::read(&record.tags).ok()?).collect()
}

impl Journal {
    /// The file may hold this tournament's games if that is being resumed, and any games if it is
    /// to be appended to.
    pub(crate) fn open(to: &Destination, id: &str, resume: bool) -> Result<(Self, Earlier)> {
        let is_on_disk = !is_special(&to.path);
        make_folder_for(&to.path)?;
        let file = match is_on_disk {
            true => growing::open(&to.path)?.context("another match is writing to it")?,
            false => File::options().append(true).open(&to.path)?,
        };
        let mut journal = Self { path: to.path.clone(), file, is_on_disk };
        if !is_on_disk {
            return Ok((journal, Earlier::default()));
        }
        ensure!(
            resume || to.append || journal.file.metadata()?.len() == 0,
            "it exists already; add -resume to carry on with it, give append=true to add to it, \
             or name another file"
        );
        let mut earlier = journal.recover(id, to.append)?;
        if !resume && !earlier.is_empty() {
            warn(&format!(
                "{} holds games of the same command, whose openings are now played again; \
                 -resume would carry on, and another -srand or start= gives others",
                to.path.display()
            ));
            earlier = Earlier::default();
        }
        Ok((journal, earlier))
    }

    pub(crate) fn append(&mut self, game: &str) -> Result<()> {
        let mut write = || -> io::Result<()> {
            self.file.write_all(game.as_bytes())?;
            if self.is_on_disk { self.file.sync_data() } else { Ok(()) }
        };
        write().with_context(|| format!("cannot write to {}", self.path.display()))
    }

    /// Reads the whole games, and cuts off a half-written last one of ours. Unless the file is
    /// `shared`, anything else is an error, and the file is left as it is.
    fn recover(&mut self, id: &str, shared: bool) -> Result<Earlier> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes)?;
        let is_wide = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
        ensure!(!is_wide, "it is in UTF-16, to which games in UTF-8 cannot be added");
        let ends_a_game = |&end: &usize| {
            let text = &bytes[..end];
            (text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n")) && ends_with_result(text)
        };
        let mut whole = (0..=bytes.len()).rfind(ends_a_game).unwrap_or(0);
        if shared {
            let starts_a_game = |&start: &usize| bytes[start..].starts_with(GAME_START.as_bytes());
            let last = (whole..bytes.len()).rfind(starts_a_game);
            let is_torn = |&start: &usize| {
                is_stamped(&decode(&bytes[start..]), id)
                    && !bytes[start..].split(|&byte| byte == b'\n').any(ends_with_result)
            };
            whole = last.filter(is_torn).unwrap_or(bytes.len());
        }
        let (whole, tail) = bytes.split_at(whole);
        let earlier = read_games(whole, id, shared)?;
        if !tail.trim_ascii().is_empty() {
            ensure!(
                is_torn_game(&decode(tail), id),
                "it ends with text that this match did not write"
            );
            warn(&format!("{}: the half-written last game is played again", self.path.display()));
            growing::cut(&mut self.file, whole.len() as u64)?;
        } else if !whole.is_empty() && !whole.ends_with(b"\n\n") {
            self.append(if whole.ends_with(b"\n") { "\n" } else { "\n\n" })?;
        }
        Ok(earlier)
    }
}

fn read_games(pgn: &[u8], id: &str, shared: bool) -> Result<Earlier> {
    let mut earlier = Earlier::default();
    for record in Records::new(pgn) {
        let record = record?;
        let stamp = Stamp::read(&record.tags).map_err(|e| record.error(format!("{e:#}")))?;
        match (stamp.filter(|stamp| stamp.id == id), Finished::of_record(&record)?) {
            (Some(stamp), Some(game)) => drop(earlier.insert(stamp.game, game)),
            _ if shared => {}
            _ => bail!(record.error("it was played with other engines, openings or flags")),
        }
    }
    Ok(earlier)
}

fn ends_with_result(text: &[u8]) -> bool {
    RESULTS.iter().any(|result| text.trim_ascii_end().ends_with(result.as_bytes()))
}

/// A stamp that is cut off may have lost its id, or the seed that the id was made from.
fn is_stamped(text: &str, id: &str) -> bool {
    let is_ours = |line: &str| line.contains(id) || !line.trim_end().ends_with(']');
    text.lines().any(|line| line.contains(STAMP_TAG) && is_ours(line))
}

/// Whether `text` can be the beginning of one game of this tournament.
fn is_torn_game(text: &str, id: &str) -> bool {
    // After a power cut, a file can end in zeros.
    let text = text.trim_end_matches('\0');
    let only_tags = text.lines().all(|line| line.starts_with('['));
    let is_one_game = text.starts_with(GAME_START) && text.matches(GAME_START).count() == 1;
    GAME_START.starts_with(text) || is_one_game && (only_tags || is_stamped(text, id))
}
