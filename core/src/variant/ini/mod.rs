//! Reads Fairy-Stockfish's `variants.ini`. A [`Section`] laid over its parent's [`IniGame`] gives
//! another, which is then translated to a definition or refused.

mod captures;
mod castling;
mod defaults;
mod drops;
mod endings;
mod game;
mod keys;
mod makruk;
mod misreading;
mod moves;
mod parents;
mod pawns;
mod promotion;
mod regions;
mod royalty;
mod start;
mod translate;
mod values;
mod walls;
mod warnings;
mod xiangqi;

use std::collections::BTreeMap;

pub(crate) use game::IniGame;
pub(crate) use parents::{lacking_rule, parent, parent_names};

use super::definition::{Setting, checked_name};
use super::problem::{MAX_MISTAKES, Origin, Problem};

/// One game as written: `[name:parent]` and the lines under it.
pub(crate) struct Section {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) parent: Option<Setting>,
    /// By the key's usual spelling. Of two lines with one key, the later counts.
    entries: BTreeMap<&'static str, Setting>,
    pub(crate) mistakes: Vec<Problem>,
    /// Warnings of the lines that are not among `entries`.
    unread: Vec<Problem>,
}

/// A file's sections, and the mistakes that stand outside any.
pub(crate) fn read(text: &str, file: &Origin) -> (Vec<Section>, Vec<Problem>) {
    let (mut sections, mut stray, mut mistakes) = (Vec::<Section>::new(), Vec::new(), 0);
    for (index, line) in text.lines().map(without_comment).enumerate() {
        let origin = file.at_line(index + 1);
        let result = match (line.strip_prefix('['), sections.last_mut()) {
            _ if line.is_empty() => continue,
            (Some(header), _) => {
                let (section, result) = Section::open(header, origin);
                sections.push(section);
                result
            }
            (None, Some(section)) => section.add(line, origin),
            (None, None) => Err(origin
                .problem(format!("\"{line}\" stands before the first game"))
                .hint("start a game with [name] or [name:parent], and a comment with #")),
        };
        if let Err(problem) = result {
            mistakes += 1;
            sections.last_mut().map_or(&mut stray, |last| &mut last.mistakes).push(problem);
        }
        if mistakes == MAX_MISTAKES {
            let message = format!("the file is read no further than {MAX_MISTAKES} mistakes");
            stray.push(file.at_line(index + 1).problem(message));
            break;
        }
    }
    (sections, stray)
}

fn without_comment(line: &str) -> &str {
    // Regions by piece are written `P(*3); S(*2)`.
    let markers: &[char] = if line.contains('(') { &['#'] } else { &['#', ';'] };
    let line = if line.trim_start().starts_with(';') { "" } else { line };
    line.split(markers).next().unwrap_or_default().trim()
}

impl Section {
    /// A faulty header opens a section too, so that its lines do not go to the one before.
    fn open(header: &str, origin: Origin) -> (Self, Result<(), Problem>) {
        let (inside, closed) = header.strip_suffix(']').map_or((header, false), |h| (h, true));
        let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
        let result = match closed {
            true => checked_name(name, &origin).map(drop),
            false => Err((origin.problem(format!("\"[{header}\" does not end with ]")))
                .hint("write [name] or [name:parent]")),
        };
        let parent = (Some(parent.trim()).filter(|parent| closed && !parent.is_empty()))
            .map(|parent| Setting { value: parent.to_owned(), origin: origin.clone() });
        let (entries, mistakes, unread) = Default::default();
        (Self { name: name.trim().to_owned(), origin, parent, entries, mistakes, unread }, result)
    }

    fn add(&mut self, line: &str, origin: Origin) -> Result<(), Problem> {
        let Some((key, value)) = line.split_once('=') else {
            return Err(origin
                .problem(format!("\"{line}\" is not a setting"))
                .hint("write key = value, or start a comment with #"));
        };
        let key = keys::spelling(key.trim(), &origin)?;
        let setting = Setting { value: value.trim().trim_matches('"').to_owned(), origin };
        if setting.value.is_empty() {
            let message = "a line with no value has no effect, as in Fairy-Stockfish";
            self.unread.push(setting.mistake(key, message, "write - or false to turn it off"));
            return Ok(());
        }
        regions::check_spelling(key, &setting)?;
        self.entries.insert(key, setting);
        Ok(())
    }
}

impl Setting {
    fn mistake(&self, key: &str, message: &str, hint: &str) -> Problem {
        self.origin.problem(format!("{key}: {message}")).hint(hint)
    }
}

fn unsupported(origin: &Origin, key: &str, cause: &str) -> Problem {
    origin.problem(format!("{key}: {cause} are not supported"))
}
