//! Where tables are kept on disk: in a folder, under one that is named for their rules.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::ending::Key;
use super::file::{Reader, Writer, heading};
use super::layout::Layout;
use super::model::Model;
use super::pace::{Halt, Pace};
use super::table::Table;
use crate::files::whole::{self, Existing};
use crate::order::OrderBy;

// What a step costs at most.
const PER_FILE_READ: u64 = 1_000_000;
const PER_BYTE_READ: u64 = 10;
const PER_FILE_WRITTEN: u64 = 20_000_000;
const PER_BYTE_WRITTEN: u64 = 20;

/// The user's own folder of tables, if this system has one.
pub fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("GORGON_CACHE").filter(|folder| !folder.is_empty());
    Some(
        named
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("gorgon")))?
            .join("endgames"),
    )
}

/// Which of the tables that are solved are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saving {
    /// Smaller ones are solved as soon as they are read.
    #[default]
    FromFourMen,
    FromThreeMen,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folders {
    /// Its tables are probed in the search. Nothing is written there.
    pub probed: Option<PathBuf>,
    /// It only ever spares solving a table again.
    pub cache: Option<PathBuf>,
    pub saving: Saving,
}

/// The folders of one game.
pub(super) struct Store {
    pub(super) fingerprint: u64,
    folders: Folders,
    /// The tables in the folder that is probed, fewest men first.
    pub(super) listed: Vec<Key>,
    is_listed: HashSet<Key>,
    /// Those whose files would not read, and are passed over.
    damaged: HashSet<Key>,
}

impl Store {
    pub(super) fn new(model: &Model, folders: &Folders) -> Self {
        let fingerprint = Model::fingerprint_of(&model.variant);
        let name = format!("{fingerprint:016x}");
        let own = |folder: &PathBuf| {
            if folder.ends_with(&name) { folder.clone() } else { folder.join(&name) }
        };
        let (probed, cache) = (folders.probed.as_ref().map(own), folders.cache.as_ref().map(own));
        let files = probed.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut names =
            Vec::from_iter(files.filter_map(|file| file.file_name().into_string().ok()));
        names.order_by(String::clone);
        let mut listed =
            Vec::from_iter(names.iter().filter_map(|name| Key::from_file_name(model, name)));
        listed.order_by(|key| key.ending.men.len());
        Self {
            fingerprint,
            folders: Folders { probed, cache, saving: folders.saving },
            is_listed: listed.iter().cloned().collect(),
            listed,
            damaged: HashSet::new(),
        }
    }

    pub(super) fn cache(&self) -> Option<&Path> {
        self.folders.cache.as_deref()
    }

    pub(super) fn is_listed(&self, key: &Key) -> bool {
        !self.listed.is_empty() && self.is_listed.contains(key)
    }

    /// A table's file, and its length.
    pub(super) fn find(&self, model: &Model, key: &Key) -> Option<(PathBuf, u64)> {
        let probed = self.folders.probed.as_ref().filter(|_| self.is_listed(key));
        let mut folders =
            probed.into_iter().chain(&self.folders.cache).filter(|_| !self.damaged.contains(key));
        folders.find_map(|folder| {
            let path = folder.join(key.file_name(model));
            let length = path.metadata().ok().filter(fs::Metadata::is_file)?.len();
            Some((path, length))
        })
    }

    /// `None` if there is no sound file.
    pub(super) fn open(
        &mut self,
        model: &Model,
        key: &Key,
        layout: &Layout,
        pace: Pace<'_>,
    ) -> Result<Option<Reader>, Halt> {
        let Some((path, length)) = self.find(model, key) else { return Ok(None) };
        // No table is so long, and reading it could exhaust the memory.
        let is_possible = length < 4 * layout.positions() + (1 << 20);
        pace.step(PER_FILE_READ + PER_BYTE_READ * length * u64::from(is_possible))?;
        let heading = heading(self.fingerprint, &key.file_name(model));
        let file = is_possible.then(|| fs::read(path).ok()).flatten();
        let reader = file.and_then(|file| Reader::new(file, &heading, layout.clone()));
        if reader.is_none() {
            self.note_damage(key);
        }
        Ok(reader)
    }

    pub(super) fn note_damage(&mut self, key: &Key) {
        self.damaged.insert(key.clone());
    }

    pub(super) fn keeps(&self, key: &Key) -> bool {
        let fewest = if self.folders.saving == Saving::FromThreeMen { 3 } else { 4 };
        self.folders.cache.is_some() && key.ending.men.len() >= fewest
    }

    /// Gives the cause, if the file could not be written.
    pub(super) fn save(
        &mut self,
        model: &Model,
        (key, table): (&Key, &Table),
        writer: &mut Writer,
        pace: Pace<'_>,
    ) -> Result<Option<String>, Halt> {
        let Some(folder) = &self.folders.cache else { return Ok(None) };
        let (length, name) = (writer.pack(table, pace)?, key.file_name(model));
        pace.step(PER_FILE_WRITTEN + PER_BYTE_WRITTEN * length)?;
        let (path, bytes) =
            (folder.join(&name), writer.bytes(heading(self.fingerprint, &name), table));
        let written =
            fs::create_dir_all(folder).and_then(|()| whole::write(&path, bytes, Existing::Replace));
        self.damaged.remove(key);
        Ok(written.err().map(|error| format!("cannot write {}: {error}", path.display())))
    }
}
