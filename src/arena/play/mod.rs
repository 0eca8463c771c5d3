//! Who plays whom, and the games themselves.

pub(crate) mod referee;
pub(crate) mod schedule;
mod scoreboard;
pub(crate) mod tournament;
