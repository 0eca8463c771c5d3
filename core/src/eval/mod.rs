//! What a position is worth: by the hand-written evaluation, or by a network where one fits.

mod choice;
mod classical;
pub(crate) mod endings;
pub mod network;

pub use choice::{EvalChoice, EvalFile};
pub use classical::{Evaluator, Weights};
pub(crate) use classical::{GRAIN, PawnCache, Phased, terms};

/// No evaluation goes beyond this, however much material a game has.
pub(crate) const EVAL_LIMIT: i32 = 25_000;
