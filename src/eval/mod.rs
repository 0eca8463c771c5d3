//! What a position is worth: by the hand-written evaluation, or by a network where one fits.

mod choice;
mod classical;
pub(crate) mod endings;
pub(crate) mod network;

pub(crate) use choice::{EvalChoice, EvalFile};
pub(crate) use classical::{Evaluator, GRAIN, PawnCache, Phased, Weights, terms};

/// No evaluation goes beyond this, however much material a game has.
pub(crate) const EVAL_LIMIT: i32 = 25_000;
