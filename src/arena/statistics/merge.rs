//! One report from the games of many PGN files.

use std::collections::{BTreeSet, HashSet};
use std::io::BufRead;

use anyhow::{Result, ensure};

use super::sprt::Sprt;
use super::standings::{Finished, Standings};
use crate::arena::log::warn;
use crate::arena::storage::record::{SPRT_TAG, STAMP_TAG};
use gorgon_core::notation::pgn::{Record, Records};

#[derive(Default)]
pub(crate) struct Merger {
    standings: Standings,
    /// The test that the games were played for.
    sprt: Option<Sprt>,
    seen: HashSet<String>,
    variants: BTreeSet<String>,
    repeats: u64,
    unrated: u64,
}

impl Merger {
    pub(crate) fn read(&mut self, pgn: impl BufRead) -> Result<()> {
        for record in Records::new(pgn) {
            let record = record?;
            self.add(&record).map_err(|cause| record.error(format!("{cause:#}")))?;
        }
        Ok(())
    }

    /// `sprt` replaces the test that the files name.
    pub(crate) fn report(mut self, sprt: Option<Sprt>) -> Result<String> {
        self.standings.pair_the_rest();
        ensure!(self.standings.games > 0, "found no finished game between two named players");
        ensure!(
            sprt.is_none() || self.standings.duel().is_some(),
            "an SPRT needs just two players"
        );
        if self.repeats > 0 {
            warn(&format!("games left out as repeats of others: {}", self.repeats));
        }
        if self.unrated > 0 {
            warn(&format!("games left out for lack of a result or two players: {}", self.unrated));
        }
        if self.variants.len() > 1 {
            let names: Vec<&str> = self.variants.iter().map(String::as_str).collect();
            warn(&format!("the games are of several variants: {}", names.join(", ")));
        }
        Ok(self.standings.report(sprt.or(self.sprt)))
    }

    fn add(&mut self, record: &Record) -> Result<()> {
        let tags = &record.tags;
        let Some(game) = Finished::of_record(record)? else {
            self.unrated += 1;
            return Ok(());
        };
        // A stamp holds a hash of the moves, so two runs of one schedule both count if they differ.
        if tags.get(STAMP_TAG).is_some_and(|stamp| !self.seen.insert(stamp.to_owned())) {
            self.repeats += 1;
            return Ok(());
        }
        self.sprt = tags.get(SPRT_TAG).map(str::parse).transpose()?.or(self.sprt);
        let variant = tags.known("Variant").unwrap_or("chess").to_lowercase();
        self.variants.insert(match variant.as_str() {
            "standard" | "normal" => "chess".to_owned(),
            "fischerandom" => "chess960".to_owned(),
            _ => variant,
        });
        self.standings.add(&game);
        Ok(())
    }
}
