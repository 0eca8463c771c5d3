//! Starting an engine, and talking to it over UCI or XBoard.

pub(crate) mod connection;
pub(crate) mod contestant;
pub(crate) mod driver;
pub(crate) mod fault;
#[cfg(windows)]
mod job;
mod launch;
mod options;
pub(crate) mod player;
mod process_group;
pub(crate) mod thought;
pub(crate) mod time_control;
mod uci;
mod xboard;
