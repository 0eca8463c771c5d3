//! Learning from Gorgon's own games: self-play data, and fitting the evaluation to it.

pub(crate) mod data;
pub(crate) mod samples;
pub(crate) mod self_play;
pub(crate) mod tuner;
