//! All that describes a tournament.

use std::time::Duration;

use crate::arena::dialect::Dialect;
use crate::arena::engines::contestant::Contestant;
use crate::arena::log::LogSettings;
use crate::arena::play::schedule::{Fixture, Schedule};
use crate::arena::statistics::sprt::Sprt;
use crate::arena::storage::Destination;
use crate::arena::storage::book::BookSettings;
use crate::arena::storage::record::PgnStyle;
use gorgon_core::self_play::adjudication::Adjudication;
use gorgon_core::variant::Variant;

pub(crate) struct Settings {
    pub(crate) dialect: Dialect,
    pub(crate) variant: Variant,
    pub(crate) engines: Vec<Contestant>,
    pub(crate) schedule: Schedule,
    pub(crate) book: Option<BookSettings>,
    /// With no book, the games begin at the start position and not after random moves.
    pub(crate) from_start: bool,
    pub(crate) seed: u64,
    /// The seed was drawn for this run, so a resumed tournament takes the one that it began with.
    pub(crate) is_seed_drawn: bool,
    pub(crate) adjudication: Adjudication,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) concurrency: usize,
    /// The CPUs of each concurrent game, if they are bound.
    pub(crate) cpus: Vec<Vec<usize>>,
    /// The pause between games.
    pub(crate) wait: Duration,
    pub(crate) pgn: Option<Destination>,
    pub(crate) pgn_style: PgnStyle,
    /// For each game's last position.
    pub(crate) epd: Option<Destination>,
    pub(crate) log: Option<LogSettings>,
    pub(crate) resume: bool,
    pub(crate) event: String,
    pub(crate) site: String,
    /// Games between interim reports, or 0 for none.
    pub(crate) report_intervals: [u64; 2],
    pub(crate) score_interval: u64,
    /// Whether the statistics take two games with reversed colours as one sample.
    pub(crate) counts_pairs: bool,
    pub(crate) debug: bool,
    /// Print only the last report.
    pub(crate) quiet: bool,
    /// The flags that decide how each game goes. Games of other flags are another tournament's.
    pub(crate) identity: String,
    /// Given once it is certain that play will start.
    pub(crate) warnings: Vec<String>,
}

impl Settings {
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> + use<> {
        self.schedule.fixtures(self.engines.len())
    }
}
