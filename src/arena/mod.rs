//! Tournaments between engines: the drivers, the referee, the schedule and the statistics.

pub(crate) mod adjudication;
pub(crate) mod balanced;
mod connection;
pub(crate) mod contestant;
mod driver;
pub(crate) mod elo;
mod fault;
pub(crate) mod fields;
mod journal;
pub(crate) mod merge;
pub(crate) mod openings;
mod player;
mod process_group;
mod record;
mod referee;
mod report;
pub(crate) mod schedule;
mod scoreboard;
pub(crate) mod settings;
pub(crate) mod shuffle;
pub(crate) mod sprt;
mod standings;
pub(crate) mod time_control;
pub(crate) mod tournament;
mod uci;
mod xboard;

use std::io::{self, Write};

/// A warning that cannot be shown is no reason to stop.
fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// FNV-1a. Unlike the standard library's hash it is the same in every release.
fn stable_hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
