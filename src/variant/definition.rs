//! A game as written: named settings, each with its origin. Values are checked when compiled.

use std::collections::{BTreeMap, BTreeSet};

use super::problem::{Origin, Problem, VariantError, unless_any};

const GAME_KEYS: &[&str] = &[
    "title",
    "description",
    "start",
    "promotion.pieces",
    "promotion.black-pieces",
    "promotion.zone",
    "promotion.black-zone",
    "promotion.optional",
    "castling.enabled",
    "castling.distance",
    "castling.kingside",
    "castling.queenside",
    "castling.pieces",
    "castling.rooks",
    "castling.chess960",
    "en-passant.zone",
    "en-passant.black-zone",
    "draws.move-limit",
    "draws.repetitions",
];

/// The keys under `pieces.<letter>`.
const PIECE_KEYS: &[&str] = &[
    "name",
    "moves",
    "royal",
    "pawn",
    "en-passant",
    "first-move",
    "black-first-move",
    "triple-step",
    "black-triple-step",
    "push",
    "push-range",
    "push-king",
    "value",
];

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) value: String,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// The game that this one inherits from, until [`Self::inherit`] has merged the two.
    pub(crate) parent: Option<Setting>,
    settings: BTreeMap<String, Setting>,
    removed_pieces: BTreeSet<char>,
}

impl Definition {
    pub(crate) fn new(name: &str, origin: Origin) -> Self {
        let (settings, removed_pieces) = Default::default();
        Self { name: name.to_owned(), origin, parent: None, settings, removed_pieces }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.get(key)
    }

    pub(crate) fn value(&self, key: &str) -> Option<&str> {
        self.get(key).map(|setting| setting.value.as_str())
    }

    /// The letters of the pieces that have any setting.
    pub(crate) fn piece_letters(&self) -> BTreeSet<char> {
        self.settings.keys().filter_map(|key| key.strip_prefix("pieces.")?.chars().next()).collect()
    }

    /// Sets a dotted key such as `castling.distance`. `pieces.X = false` takes a piece away.
    pub(crate) fn set(&mut self, key: &str, value: &str, origin: Origin) -> Result<(), Problem> {
        let key = match canonical_key(key, &origin)? {
            Key::Setting(key) => key,
            Key::Piece(letter) if value.trim().eq_ignore_ascii_case("false") => {
                self.remove_piece(letter);
                return Ok(());
            }
            Key::Piece(letter) => {
                return Err(origin
                    .problem(format!("pieces.{letter} is a table of settings"))
                    .hint(format!(
                        "set pieces.{letter}.moves, or pieces.{letter} = false to remove it"
                    )));
            }
        };
        self.insert(key, Setting { value: value.to_owned(), origin });
        Ok(())
    }

    /// Applies settings written as `key=value; key=value`.
    pub(crate) fn set_all(&mut self, text: &str, origin: &Origin) -> Result<(), VariantError> {
        let mut problems = Vec::new();
        for item in text.split(';').map(str::trim).filter(|item| !item.is_empty()) {
            let result = match item.split_once('=') {
                Some((key, value)) => {
                    self.set(key, value.trim().trim_matches(['"', '\'']), origin.clone())
                }
                None => Err(origin
                    .problem(format!("\"{item}\" has no value"))
                    .hint("write key=value; key=value")),
            };
            problems.extend(result.err());
        }
        unless_any(problems, ())
    }

    /// This definition laid over its parent's.
    pub(crate) fn inherit(&self, parent: &Self) -> Self {
        let mut merged = Self::new(&self.name, self.origin.clone());
        merged.settings = parent.settings.clone();
        merged.settings.remove("title");
        self.removed_pieces.iter().for_each(|&letter| merged.remove_piece(letter));
        self.settings.keys().for_each(|key| merged.drop_outdated_by(key));
        merged.settings.extend(self.settings.clone());
        merged
    }

    fn insert(&mut self, key: String, setting: Setting) {
        self.drop_outdated_by(&key);
        self.settings.insert(key, setting);
    }

    /// A distance says where the king lands, so it replaces files that were named before it.
    fn drop_outdated_by(&mut self, key: &str) {
        if key == "castling.distance" {
            self.settings.remove("castling.kingside");
            self.settings.remove("castling.queenside");
        }
    }

    fn remove_piece(&mut self, letter: char) {
        let prefix = format!("pieces.{letter}.");
        self.settings.retain(|key, _| !key.starts_with(&prefix));
        self.removed_pieces.insert(letter);
    }
}

enum Key {
    Setting(String),
    Piece(char),
}

/// Letter case, spaces, `-` and `_` make no difference to a key.
pub(crate) fn fold_key(key: &str) -> String {
    key.chars()
        .filter(|c| !c.is_whitespace() && !"-_".contains(*c))
        .collect::<String>()
        .to_lowercase()
}

fn canonical_key(key: &str, origin: &Origin) -> Result<Key, Problem> {
    let find = |known: &'static [&str], word: &str| {
        known.iter().find(|name| fold_key(name) == word).ok_or_else(|| {
            let problem = origin.problem(format!("unknown setting \"{}\"", key.trim()));
            problem.suggest(word, known.iter().copied())
        })
    };
    let folded = fold_key(key);
    let Some(rest) = folded.strip_prefix("pieces.") else {
        return Ok(Key::Setting((*find(GAME_KEYS, &folded)?).to_owned()));
    };
    let (letter, field) = rest.split_once('.').map_or((rest, None), |(l, f)| (l, Some(f)));
    let letter = match letter.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => char::from(letter.to_ascii_uppercase()),
        _ => {
            return Err(origin
                .problem(format!("\"{letter}\" is not a piece letter"))
                .hint("a piece is named by one letter, as in pieces.S"));
        }
    };
    Ok(match field {
        Some(field) => Key::Setting(format!("pieces.{letter}.{}", find(PIECE_KEYS, field)?)),
        None => Key::Piece(letter),
    })
}
