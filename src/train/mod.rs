//! Learning from Gorgon's own games: self-play data, the hand-written evaluation's tuner, and the
//! network's trainer.

pub(crate) mod checkpoint;
pub(crate) mod data;
mod layout;
mod model;
mod optimiser;
mod pass;
pub(crate) mod samples;
pub(crate) mod self_play;
mod source;
mod starts;
pub(crate) mod stretch;
pub(crate) mod trainer;
pub(crate) mod tuner;
pub(crate) mod verdict;

#[cfg(test)]
mod tests;
