//! Lazy-SMP alpha-beta search. It prints nothing and knows no protocol.

mod alpha_beta;
mod candidate;
mod chances;
mod clock;
mod control;
mod deepening;
mod endgames;
mod evaluation;
mod history;
mod instant;
mod limits;
mod mate;
mod memory;
mod move_loop;
mod params;
mod picker;
#[cfg(test)]
mod picker_tests;
mod quiescence;
mod ranking;
mod report;
mod score;
mod see;
mod skill;
mod table;
mod tablebases;
mod threads;
mod threats;
mod tuned;
mod walls;
mod worker;

pub use chances::Chances;
pub(crate) use control::Control;
pub use endgames::Solving;
pub use endgames::{ENDGAME_MB_IN_PLAY, memory_for_tables};
pub(crate) use instant::Instant;
pub use limits::{Clock, Limits};
pub(crate) use report::Progress;
pub use report::{BestMove, Bound, Line};
pub use score::Score;
pub use skill::{ELO, FULL_SKILL, LEAST_SKILL};
pub(crate) use threads::Searcher;
pub use threads::{SearchSettings, THREAD_STACK};

/// The deepest that any line goes.
const MAX_PLY: usize = 200;
/// The last depth that a search begins.
const MAX_DEPTH: i32 = MAX_PLY as i32 - 1;
