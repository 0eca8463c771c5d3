//! What a search tells its caller.

use std::time::Duration;

use super::{Chances, Score};
use crate::position::{Move, Position};

/// What a score says about the true value.
///
/// ```
/// # use gorgon_core::*;
/// let is_settled = |line: &Line| line.bound == Bound::Exact;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the value.
    Exact,
    /// The value is at least this.
    Lower,
    /// The value is at most this.
    Upper,
}

/// What a search has to say before it ends.
pub(crate) enum Progress {
    Line(Line),
    /// It turns to the `number`th move of the root, at a depth.
    RootMove {
        mv: Move,
        number: u32,
        depth: u32,
    },
}

/// One of the best lines found so far.
///
/// ```
/// # use gorgon_core::*;
/// fn first_move(line: &Line, root: &Position) -> Option<String> {
///     line.moves.first().map(|&mv| root.san(mv))
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: usize,
    /// The depth searched, in half-moves.
    pub depth: u32,
    /// The length of the longest line looked at.
    pub seldepth: u32,
    /// The line's worth to the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The moves made in the whole search so far.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// How full the hash table is, in thousandths.
    pub hashfull: u32,
    /// The result is from an endgame table. A draw then scores 0.
    pub is_exact: bool,
    /// The positions found in endgame tables so far.
    #[doc(hidden)]
    pub tablebase_hits: u64,
    /// The moves, all legal.
    pub moves: Vec<Move>,
}

impl BestMove {
    #[doc(hidden)]
    pub fn chances(&self, position: &Position) -> Chances {
        self.score.chances_if(self.is_exact, position)
    }
}

impl Line {
    /// A best line that cost nothing, for the front ends' tests.
    #[doc(hidden)]
    pub fn new(depth: u32, score: Score, moves: Vec<Move>) -> Self {
        Self {
            rank: 1,
            depth,
            seldepth: depth,
            score,
            bound: Bound::Exact,
            nodes: 0,
            time: Duration::ZERO,
            hashfull: 0,
            is_exact: false,
            tablebase_hits: 0,
            moves,
        }
    }

    #[doc(hidden)]
    pub fn chances(&self, position: &Position) -> Chances {
        self.score.chances_if(self.is_exact, position)
    }

    #[doc(hidden)]
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// A search's result.
///
/// ```
/// # use gorgon_core::*;
/// # let game = Game::new(Position::from_fen(&Variant::built_in("chess")?, "k7/8/1K6/8/8/8/8/7R w")?);
/// let BestMove { best, .. } = Engine::new().search(&game, &Limits::depth(2));
/// assert_eq!(game.position().san(best.unwrap()), "Rh8#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestMove {
    /// The move to play; `None` if there is no legal one.
    pub best: Option<Move>,
    /// The reply that the engine expects.
    pub ponder: Option<Move>,
    /// The position's worth to the side to move.
    pub score: Score,
    /// The result is from an endgame table. A draw then scores 0.
    pub is_exact: bool,
    /// The depth reached.
    pub depth: u32,
    /// The moves made in the search.
    pub nodes: u64,
    /// The moves that [`Limits::mate`](super::Limits::mate) allowed, if the search proved that the
    /// side to move cannot force mate within them.
    #[doc(hidden)]
    pub no_mate_within: Option<u32>,
    /// A mate was asked for, and the last lines have every first move that gives it, each with its
    /// shortest mate. If there are more such moves than lines, they have the quickest.
    pub has_every_key: bool,
}
