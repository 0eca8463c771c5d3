//! Reads self-play data for `tune` and `train`.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::arena::log::warn;
use gorgon_core::catalog::Catalog;
use gorgon_core::files::whole;
use gorgon_core::parallel;
use gorgon_core::position::Position;
use gorgon_core::train::data::{Contents, DataError, Header, Record};

/// One game in this many is kept out of the fit, to show whether the fit carries over.
const HELD_OUT: u32 = 20;

/// The flags that both commands have.
pub(super) fn check_flags(out: &Path, decay: f32) -> anyhow::Result<()> {
    ensure!((0.0..=1.0).contains(&decay), "--decay must be from 0 to 1, not {decay}");
    whole::check_new(out).with_context(|| format!("cannot write {}", out.display()))
}

/// Its errors name it.
pub(super) struct DataFile {
    name: String,
    pub(super) header: Header,
    pub(super) start: Position,
    records: Vec<Record>,
}

impl DataFile {
    /// The whole games of the file, and `None` if it was cut off before it had any. What is skipped
    /// gets a warning.
    pub(super) fn read(path: &Path, catalog: &Catalog) -> anyhow::Result<Option<Self>> {
        Self::parse(path, catalog).with_context(|| path.display().to_string())
    }

    fn parse(path: &Path, catalog: &Catalog) -> anyhow::Result<Option<Self>> {
        let (name, bytes) = (path.display().to_string(), fs::read(path)?);
        let Some(contents) = Contents::new(&bytes)? else {
            warn(&format!("{name}: skipped, since it ends within its first line"));
            return Ok(None);
        };
        let variant = catalog.get(&contents.header.variant)?.with_rules(&contents.header.rules)?;
        let start = Position::from_fen(&variant, &contents.header.start)?;
        let games = contents.games(&start);
        ensure!(
            !games.is_all_damaged(),
            "its games are all damaged, or were played by other rules"
        );
        games.warning().inspect(|warning| warn(&format!("{name}: {warning}")));
        Ok(Some(Self { name, header: contents.header, start, records: games.records }))
    }

    /// Adds what `convert` makes of each game to the set to fit, or to the one held out.
    pub(super) fn split<T: Send>(
        &self,
        sets: &mut [Vec<T>; 2],
        convert: impl Fn(&Record) -> Result<Vec<T>, DataError> + Sync,
    ) -> anyhow::Result<()> {
        let games = parallel::map(&self.records, convert);
        for (record, items) in self.records.iter().zip(games) {
            let items = items.with_context(|| self.name.clone())?;
            sets[usize::from(record.number % HELD_OUT == HELD_OUT - 1)].extend(items);
        }
        Ok(())
    }
}
