//! Tournaments between engines that run as programs of their own.

pub(crate) mod engines;
pub(crate) mod fields;
pub(crate) mod play;
pub(crate) mod settings;
pub(crate) mod statistics;
pub(crate) mod storage;

use std::io::{self, Write};

/// A warning that cannot be shown is no reason to stop.
fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}
