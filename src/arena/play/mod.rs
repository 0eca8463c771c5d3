//! Who plays whom, and the games themselves.

pub(crate) mod affinity;
mod knockout;
pub(crate) mod referee;
mod roll_call;
pub(crate) mod schedule;
mod scoreboard;
pub(crate) mod tournament;
