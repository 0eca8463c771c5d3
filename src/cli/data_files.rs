//! Reads self-play data for `tune` and `train`.

use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use crate::catalog::Catalog;
use crate::position::Position;
use crate::train::data::{DataError, Reader, Record};

/// One game in this many is kept out of the fit, to show whether the fit carries over.
const HELD_OUT: u32 = 20;

pub(super) struct DataFile {
    pub(super) start: Position,
    records: Vec<Record>,
}

impl DataFile {
    pub(super) fn read(path: &Path, catalog: &Catalog) -> anyhow::Result<Self> {
        let mut reader = Reader::new(File::open(path)?)?;
        let variant = catalog.get(&reader.header.variant)?.with_rules(&reader.header.rules)?;
        let start = Position::from_fen(&variant, &reader.header.start)?;
        let records = std::iter::from_fn(|| reader.next_record().transpose());
        Ok(Self { start, records: records.collect::<Result<_, _>>()? })
    }

    /// Adds what `convert` makes of each game to the set to fit, or to the one held out.
    pub(super) fn split<T: Send>(
        &self,
        sets: &mut [Vec<T>; 2],
        convert: impl Fn(&Record) -> Result<Vec<T>, DataError> + Send + Sync,
    ) -> Result<(), DataError> {
        let games: Vec<_> = self.records.par_iter().map(convert).collect();
        for (record, items) in self.records.iter().zip(games) {
            sets[usize::from(record.number % HELD_OUT == HELD_OUT - 1)].extend(items?);
        }
        Ok(())
    }
}
