//! A command line of single-dash flags, each followed by any number of values.

use anyhow::{Context, Result, bail};

use crate::arena::dialect::Dialect;
use crate::arena::fields::Fields;
use gorgon_core::notation::excerpt;
use gorgon_core::variant::problem::Problem;

/// The flags that decide how a game of a given number goes. Their order is part of a tournament's
/// id, so new ones go last.
const DECISIVE: [&str; 15] = [
    "-engine",
    "-each",
    "-variant",
    "-tournament",
    "-games",
    "-repeat",
    "-openings",
    "-srand",
    "-draw",
    "-resign",
    "-maxmoves",
    "-noswap",
    "-reverse",
    "-seeds",
    "-startpos",
];

/// The flags that may change when a tournament is resumed or shared out.
const INCIDENTAL: [&str; 22] = [
    "-variants",
    "-rounds",
    "-concurrency",
    "-sprt",
    "-pgnout",
    "-resume",
    "-shard",
    "-ratinginterval",
    "-event",
    "-site",
    "-recover",
    "-debug",
    "-wait",
    "-epdout",
    "-log",
    "-report",
    "-output",
    "-outcomeinterval",
    "-scoreinterval",
    "-autosaveinterval",
    "-use-affinity",
    "-force-concurrency",
];

/// The flags of cutechess-cli and fastchess that we lack, and why.
const UNSUPPORTED: [(&[&str], &str); 8] = [
    (
        &["-tb", "-tbpieces", "-tbignore50", "-tbadjudicate"],
        "Syzygy tables cover chess alone; -draw and -resign work in every game",
    ),
    (&["-bookmode"], POLYGLOT),
    (&["-resultformat"], "the report has one layout"),
    (&["-config"], "the PGN holds all that -resume needs"),
    (&["-quick"], "give -engine, -each and -openings"),
    (&["-startup-ms", "-ucinewgame-ms", "-ping-ms"], "tscale= scales an engine's waits"),
    (
        &["-compliance", "-check-mate-pvs", "-show-latency", "-strict"],
        "the referee judges moves and clocks, and does not test an engine's other output",
    ),
    (&["-testEnv", "-crc32"], "it serves the workers of OpenBench and Fishtest"),
];

/// What fastchess knows and cutechess-cli does not: a flag, and how one of its values begins, if
/// that matters. `-force-concurrency` is left out, since any command may have to add it here.
const OF_FASTCHESS: [(&str, Option<&str>); 14] = [
    ("-log", None),
    ("-report", None),
    ("-use-affinity", None),
    ("-output", None),
    ("-scoreinterval", None),
    ("-autosaveinterval", None),
    ("-pgnout", Some("file=")),
    ("-epdout", Some("file=")),
    ("-sprt", Some("model=")),
    ("-tournament", Some("roundrobin")),
    ("-engine", Some("args=")),
    ("-engine", Some("plies=")),
    ("-each", Some("args=")),
    ("-each", Some("plies=")),
];

pub(super) const POLYGLOT: &str = "Polyglot books cover chess alone; -openings takes PGN or EPD";

pub(super) struct Flags<'a>(Vec<(&'a str, Vec<&'a str>)>);

impl<'a> Flags<'a> {
    pub(super) fn new(words: &'a [String]) -> Result<Self> {
        let mut flags: Vec<(&str, Vec<&str>)> = Vec::new();
        for word in words {
            let name = if word.starts_with("--") { &word[1..] } else { word };
            let is_flag =
                name.strip_prefix('-').is_some_and(|n| n.starts_with(char::is_alphabetic));
            match flags.last_mut() {
                _ if is_flag => flags.push((known(name)?, Vec::new())),
                Some((_, values)) => values.push(word),
                None => bail!("{:?} follows no flag (see --help)", excerpt(word)),
            }
        }
        Ok(Self(flags))
    }

    /// The values of each use of a flag.
    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &[&'a str]> {
        self.0.iter().filter(move |flag| flag.0 == name).map(|flag| flag.1.as_slice())
    }

    /// Which of these flags was given last.
    pub(super) fn last_of(&self, names: &[&str]) -> Option<&'a str> {
        self.0.iter().map(|flag| flag.0).rfind(|name| names.contains(name))
    }

    /// The referee that the command was written for.
    pub(super) fn dialect(&self) -> Dialect {
        let is_given = |(name, start): (&str, Option<&str>)| {
            self.all(name).any(|values| {
                start.is_none_or(|start| values.iter().any(|value| value.starts_with(start)))
            })
        };
        if OF_FASTCHESS.into_iter().any(is_given) { Dialect::Fastchess } else { Dialect::Cutechess }
    }

    /// Reads the values of a flag that may be given once.
    pub(super) fn read<T>(
        &self,
        name: &'static str,
        read: impl FnOnce(&[&'a str]) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.all(name).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [values] => read(values).map(Some).context(name),
            _ => bail!("{name} is given more than once"),
        }
    }

    pub(super) fn is_set(&self, name: &'static str) -> Result<bool> {
        Ok(self.read(name, refuse)?.is_some())
    }

    pub(super) fn value<T>(
        &self,
        name: &'static str,
        read: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.read(name, |values| read(only_value(values)?))
    }

    pub(super) fn fields<T>(
        &self,
        name: &'static str,
        read: impl FnOnce(&mut Fields<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.read(name, |values| {
            let mut fields = Fields::new(values.iter().copied())?;
            let result = read(&mut fields)?;
            fields.finish().map(|()| result)
        })
    }

    /// The decisive flags as one text, whatever their order on the command line.
    pub(super) fn identity(&self, dialect: Dialect) -> String {
        // The seed joins the id by itself, whether it was given or drawn.
        let names = DECISIVE.into_iter().filter(|&n| n != "-srand" || dialect == Dialect::Former);
        let uses = |name| self.all(name).map(move |values| format!("{name} {}", values.join(" ")));
        names.flat_map(uses).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn optional_value<'a>(values: &[&'a str]) -> Result<Option<&'a str>> {
    (!values.is_empty()).then(|| only_value(values)).transpose()
}

pub(super) fn only_value<'a>(values: &[&'a str]) -> Result<&'a str> {
    let (first, rest) = values.split_first().context("it needs a value")?;
    refuse(rest).map(|()| *first)
}

fn refuse(values: &[&str]) -> Result<()> {
    values.first().map_or(Ok(()), |extra| bail!("{:?} is not supported", excerpt(extra)))
}

fn known(name: &str) -> Result<&str> {
    if DECISIVE.contains(&name) || INCIDENTAL.contains(&name) {
        return Ok(name);
    }
    if let Some((_, why)) = UNSUPPORTED.iter().find(|(names, _)| names.contains(&name)) {
        bail!("the flag {name:?} is not supported: {why}");
    }
    let problem = Problem::new(format!("the flag {:?} is not supported", excerpt(name)));
    bail!("{}", problem.suggest(name, DECISIVE.into_iter().chain(INCIDENTAL)))
}
