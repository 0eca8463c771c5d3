//! `-pgnout`, `-epdout` and `-log`, as cutechess-cli and fastchess spell them.

use anyhow::{Context, Result, ensure};

use crate::arena::engines::thought::COUNTS;
use crate::arena::fields::Fields;
use crate::arena::log::{Level, LogSettings};
use crate::arena::storage::Destination;
use crate::arena::storage::record::PgnStyle;

const UNWRITTEN: [&str; 2] = ["pv", "latency"];

/// With [`COUNTS`] and [`UNWRITTEN`], the keys of these flags.
const KEYS: [&str; 11] = [
    "file",
    "append",
    "min",
    "fi",
    "notation",
    "timeleft",
    "match_line",
    "level",
    "engine",
    "realtime",
    "compress",
];

/// A file's name may hold `=`, but a slip in `file=` must not become one.
fn is_field(word: &str) -> bool {
    let Some((key, _)) = word.split_once('=') else { return false };
    KEYS.into_iter().chain(UNWRITTEN).chain(COUNTS.map(|count| count.0)).any(|known| known == key)
        || strsim::osa_distance(&key.to_lowercase(), "file") <= 1
}

/// The file, given first or as `file=`, and the other fields. A file that is named by `file=` is
/// appended to, as fastchess does, and else only if `appends`.
fn destination<'a>(words: &[&'a str], appends: bool) -> Result<(Destination, Fields<'a>)> {
    let (first, rest) = words.split_first().context("it needs a value")?;
    let (bare, rest) = if is_field(first) { (None, words) } else { (Some(*first), rest) };
    let mut fields = Fields::with_switches(rest.iter().copied(), &["min", "fi", "append"])?;
    let named = fields.text("file");
    ensure!(bare.is_none() || named.is_none(), "it names two files");
    let path = bare.or(named).filter(|path| !path.is_empty()).context("it needs file=")?;
    let append = fields.switch("append")?.unwrap_or(appends || named.is_some());
    Ok((Destination { path: path.into(), append }, fields))
}

pub(super) fn pgn(words: &[&str]) -> Result<(Destination, PgnStyle)> {
    let (destination, mut fields) = destination(words, false)?;
    let mut style = PgnStyle {
        minimal: fields.switch("min")?.unwrap_or(false),
        time_left: fields.switch("timeleft")?.unwrap_or(false),
        ..PgnStyle::default()
    };
    for (is_wanted, (key, _)) in style.counts.iter_mut().zip(COUNTS) {
        *is_wanted = fields.switch(key)?.unwrap_or(false);
    }
    fields.lacks("fi", Some("true"), "only finished games are ever written")?;
    fields.lacks("notation", Some("san"), "PGN is written in SAN")?;
    for key in UNWRITTEN.into_iter().chain(["match_line"]) {
        fields.lacks(key, Some("false"), "-log engine=true keeps all that the engines say")?;
    }
    fields.finish().map(|()| (destination, style))
}

pub(super) fn epd(words: &[&str]) -> Result<Destination> {
    let (destination, fields) = destination(words, true)?;
    fields.finish().map(|()| destination)
}

pub(super) fn log(words: &[&str]) -> Result<LogSettings> {
    let (Destination { path, append }, mut fields) = destination(words, true)?;
    let levels = [
        ("trace", Level::Trace),
        ("info", Level::Info),
        ("warn", Level::Warn),
        ("err", Level::Error),
        ("fatal", Level::Error),
    ];
    let level = fields.choice("level", &levels)?.unwrap_or(Level::Warn);
    let traffic = fields.switch("engine")?.unwrap_or(false);
    // Each line is always written at once.
    fields.switch("realtime")?;
    fields.lacks("compress", Some("false"), "the log is plain text")?;
    fields.finish().map(|()| LogSettings { path, append, level, traffic })
}
