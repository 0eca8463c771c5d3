//! What `gorgon analyse` does with a position, a file of games and a test suite.

pub(crate) mod analyst;
mod annotate;
pub(crate) mod batch;
mod board;
pub(crate) mod games;
pub(crate) mod judgement;
pub(crate) mod live;
mod mate;
pub(crate) mod pick;
pub(crate) mod score;
pub(crate) mod suite;
mod tally;

/// How results are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Plain,
    Colored,
    /// One object a line.
    Json,
}
