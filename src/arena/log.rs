//! Warnings, and the file that `-log` names.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::storage::open_to_append;
use gorgon_core::files::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// All that is said to and by the engines.
    Trace,
    /// Each game's result.
    Info,
    /// Warnings and forfeits.
    Warn,
    /// What stopped the tournament.
    Error,
}

pub(crate) struct LogSettings {
    pub(crate) path: PathBuf,
    pub(crate) append: bool,
    pub(crate) level: Level,
    /// Keep the engines' traffic, whatever the level.
    pub(crate) traffic: bool,
}

/// A process runs one tournament.
static LOG: OnceLock<(File, Level, bool)> = OnceLock::new();

pub(crate) fn open(settings: &LogSettings) -> Result<()> {
    let file = open_to_append(&settings.path, settings.append)
        .with_context(|| settings.path.display().to_string())?;
    LOG.get_or_init(|| (file, settings.level, settings.traffic));
    Ok(())
}

fn file_for(level: Level) -> Option<&'static File> {
    let (file, least, traffic) = LOG.get()?;
    (level >= *least || level == Level::Trace && *traffic).then_some(file)
}

pub(crate) fn keeps(level: Level) -> bool {
    file_for(level).is_some()
}

/// A line that cannot be kept is no reason to stop.
pub(crate) fn note(level: Level, message: &str) {
    let Some(mut file) = file_for(level) else { return };
    let time = chrono::Local::now().format("%Y-%m-%d %H:%M:%S%.3f");
    let _ = file.write_all(format!("{time} {level:?}: {}\n", printable(message)).as_bytes());
}

pub(crate) fn warn(message: &str) {
    note(Level::Warn, message);
    let _ = writeln!(io::stderr(), "warning: {}", printable(message));
}
