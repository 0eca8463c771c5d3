//! Learning from Gorgon's own games: self-play data, the hand-written evaluation's tuner, and the
//! network's trainer.

pub mod checkpoint;
pub mod data;
mod layout;
mod model;
mod optimiser;
mod pass;
pub mod samples;
pub mod self_play;
mod source;
mod starts;
pub mod stretch;
pub mod trainer;
pub mod tuner;
pub mod verdict;

#[cfg(test)]
mod tests;
