//! A game's rules in one line that stands alone, so that a PGN opens where its file is unknown:
//! `format=1; name=mine; castling.distance=3; ...`, with all that it inherits spelt out.
//!
//! Such a line is a stranger's text. It holds settings only, and no setting names a file.

use super::build;
use crate::notation::excerpt;
use crate::variant::definition::{MAX_NAME, is_name_character};
use crate::variant::problem::{Origin, Problem};
use crate::variant::{Definition, Variant, VariantError};

const FORMAT: &str = "1";

/// As for a variant file.
const MAX_BYTES: usize = 1 << 20;

/// What would end a setting or a line, or needs an escape in PGN that not every program reads.
const ESCAPES: [(&str, &str); 7] = [
    ("%", "%25"),
    (";", "%3B"),
    ("\"", "%22"),
    ("\\", "%5C"),
    ("\n", "%0A"),
    ("\r", "%0D"),
    ("\t", "%09"),
];

impl Variant {
    /// Whether any Gorgon can make this game from its name and its [changes](Self::changes).
    #[doc(hidden)]
    pub fn is_built_in(&self) -> bool {
        let (own, changes) = (Self::built_in(self.name()), self.changes());
        let is_made_from = |own: Self| own.changed(&changes).is_some_and(|made| self.has(&made));
        !changes.contains(char::is_control)
            && own.is_ok_and(|own| own.is(self) || is_made_from(own))
    }

    /// Whether both have one name and the same rules.
    #[doc(hidden)]
    pub fn plays_as(&self, other: &Self) -> bool {
        self.has(other.definition())
    }

    /// As [`Self::with_rules`], but the very same game if it has these settings already.
    #[doc(hidden)]
    pub fn with_new_rules(&self, settings: &str) -> Result<Self, VariantError> {
        match settings.is_empty() || self.changed(settings).is_some_and(|new| self.has(&new)) {
            true => Ok(self.clone()),
            false => self.with_rules(settings),
        }
    }

    pub(crate) fn to_line(&self) -> String {
        let escaped = |value: &str| {
            ESCAPES.iter().fold(value.to_owned(), |text, (raw, code)| text.replace(raw, code))
        };
        let header = [("format", FORMAT), ("name", self.name())];
        let settings = header.into_iter().chain(self.definition().settings());
        Vec::from_iter(settings.map(|(key, value)| format!("{key}={}", escaped(value)))).join("; ")
    }

    /// Reads what [`Self::to_line`] wrote. Errors name `source`. The game that `by_name` finds is
    /// taken only if its rules are the same, since it is compiled and may have a network.
    pub(crate) fn from_line(
        line: &str,
        source: &str,
        by_name: impl Fn(&str) -> Result<Self, VariantError>,
    ) -> Result<Self, VariantError> {
        let definition = read(line, &Origin::new(source))?;
        let local = by_name(&definition.name).ok().filter(|local| local.has(&definition));
        local.map_or_else(|| build(definition), Ok)
    }

    fn has(&self, definition: &Definition) -> bool {
        self.name() == definition.name && self.definition().settings().eq(definition.settings())
    }

    fn changed(&self, settings: &str) -> Option<Definition> {
        let mut definition = self.definition().clone();
        definition.set_all(settings, &Origin::new("rules")).ok().map(|()| definition)
    }
}

fn read(line: &str, origin: &Origin) -> Result<Definition, Problem> {
    if line.len() > MAX_BYTES {
        return Err(origin.problem("it is larger than 1 MiB"));
    }
    let mut items = line.split(';').filter(|item| !item.trim().is_empty()).map(|item| {
        let no_value = || origin.problem(format!("\"{}\" has no value", excerpt(item.trim())));
        item.split_once('=').map(|(key, value)| (key.trim(), value)).ok_or_else(no_value)
    });
    let (Some(("format", format)), Some(("name", name))) =
        (items.next().transpose()?, items.next().and_then(Result::ok))
    else {
        return Err(origin.problem("it does not begin with format= and name="));
    };
    if format.trim() != FORMAT {
        let problem = origin.problem(format!("unknown format {}", excerpt(format)));
        return Err(problem.hint(format!("this Gorgon reads formats up to {FORMAT}")));
    }
    let name = name.trim();
    if !(1..=MAX_NAME).contains(&name.chars().count()) || !name.chars().all(is_name_character) {
        return Err(origin.problem(format!("\"{}\" cannot be a game's name", excerpt(name))));
    }
    let mut definition = Definition::new(name, origin.clone());
    for item in items {
        let (key, value) = item?;
        let unescape = |text: String, (raw, code): &(&str, &str)| text.replace(code, raw);
        definition.set(key, &ESCAPES.iter().rfold(value.to_owned(), unescape), origin.clone())?;
    }
    Ok(definition)
}
