//! When a search is to end.

use std::time::Duration;

use crate::position::Move;

/// When a search ends: at the first limit reached, or with none set, when it is stopped.
///
/// ```
/// # use gorgon_core::*;
/// let mut limits = Limits::depth(20);
/// limits.move_time = Some(std::time::Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The depth to complete, in half-moves.
    pub depth: Option<u32>,
    /// The most moves to make in the search, on all threads together.
    pub nodes: Option<u64>,
    /// The time to spend.
    pub move_time: Option<Duration>,
    /// Search until a mate in at most this many moves is found, or proved not to exist.
    pub mate: Option<u32>,
    /// The mover's clock, from which the engine budgets its time.
    pub clock: Option<Clock>,
    /// The moves to choose from; all of them if this is empty.
    pub search_moves: Vec<Move>,
    /// Hold the result back until the search is stopped.
    pub infinite: bool,
    /// Think on the opponent's time: ignore the time limits and hold the result back, until the
    /// search is stopped or the expected move is played.
    pub ponder: bool,
    /// Begin no new depth after this many nodes. Self-play wastes no work this way.
    pub(crate) soft_nodes: Option<u64>,
}

impl Limits {
    /// Search to a depth.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Limits::depth(8).depth, Some(8));
    /// ```
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Search so many nodes.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Limits::nodes(10_000).nodes, Some(10_000));
    /// ```
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Search for so long.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let second = std::time::Duration::from_secs(1);
    /// assert_eq!(Limits::move_time(second).move_time, Some(second));
    /// ```
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Search for a mate in at most so many moves.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Limits::mate(3).mate, Some(3));
    /// ```
    pub fn mate(moves: u32) -> Self {
        Self { mate: Some(moves), ..Self::default() }
    }

    /// Whether the search, once it is not pondering, ends without being told to.
    #[doc(hidden)]
    pub fn is_limited(&self) -> bool {
        let limited = self.depth.is_some()
            || self.nodes.or(self.soft_nodes).is_some()
            || self.move_time.is_some()
            || self.mate.is_some()
            || self.clock.is_some();
        limited && !self.infinite
    }
}

/// One player's clock.
///
/// ```
/// # use gorgon_core::*;
/// let (mut limits, mut clock) = (Limits::default(), Clock::default());
/// clock.remaining = std::time::Duration::from_secs(60);
/// limits.clock = Some(clock);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left now.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
    /// The moves until more time is added, if it will be.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock whose time must last to the end of the game.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # use std::time::Duration;
    /// let clock = Clock::new(Duration::from_secs(180), Duration::from_secs(2));
    /// assert_eq!(clock.moves_to_go, None);
    /// ```
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}
