//! What `gorgon analyse` does with a position, a file of games and a test suite. The page's routes
//! share the judging of moves, the notes and the solving of problems.

pub(crate) mod finding;
pub(crate) mod judgement;
mod mate;
mod material;
pub(crate) mod notes;
pub(crate) mod problem;
pub(crate) mod review;
pub(crate) mod score;
pub(crate) mod tally;
mod verdict;

#[cfg(feature = "cli")]
pub(crate) mod analyst;
#[cfg(feature = "cli")]
pub(crate) mod batch;
#[cfg(feature = "cli")]
mod board;
#[cfg(feature = "cli")]
pub(crate) mod games;
#[cfg(feature = "cli")]
pub(crate) mod live;
#[cfg(feature = "cli")]
pub(crate) mod pick;
#[cfg(feature = "cli")]
mod puzzles;
#[cfg(feature = "cli")]
mod solution;
#[cfg(feature = "cli")]
pub(crate) mod suite;

/// How results are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Colored,
    /// One object a line.
    Json,
    /// A problem's solution as a game with variations.
    Pgn,
}
