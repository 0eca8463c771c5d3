//! All that describes a tournament.

use std::path::PathBuf;

use crate::arena::engines::contestant::Contestant;
use crate::arena::play::schedule::{Fixture, Schedule};
use crate::arena::statistics::sprt::Sprt;
use crate::arena::storage::book::BookSettings;
use crate::self_play::adjudication::Adjudication;
use crate::variant::Variant;

pub(crate) struct Settings {
    pub(crate) variant: Variant,
    pub(crate) engines: Vec<Contestant>,
    pub(crate) schedule: Schedule,
    pub(crate) book: Option<BookSettings>,
    pub(crate) seed: u64,
    pub(crate) adjudication: Adjudication,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) concurrency: usize,
    pub(crate) pgn_path: Option<PathBuf>,
    pub(crate) resume: bool,
    pub(crate) event: String,
    pub(crate) site: String,
    /// Games between interim reports, or 0 for none.
    pub(crate) report_interval: u64,
    pub(crate) debug: bool,
    /// The flags that decide how each game goes. Games of other flags are another tournament's.
    pub(crate) identity: String,
}

impl Settings {
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> + use<> {
        self.schedule.fixtures(self.engines.len())
    }
}
