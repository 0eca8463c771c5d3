//! A game as written: named settings, each with its origin. Values are checked when compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::problem::{MAX_MISTAKES, Origin, Problem, VariantError, unless_any};
use super::spelling::fold_key;
use super::unsupported;
use crate::files::text::printable;
use crate::order::inserted;

/// The keys that only a file has.
const FILE_KEYS: &[&str] = &["format", "name", "inherits", "network"];

const GAME_KEYS: &[&str] = &[
    "title",
    "description",
    "start",
    "promotion.pieces",
    "promotion.black-pieces",
    "promotion.zone",
    "promotion.black-zone",
    "promotion.optional",
    "promotion.forced",
    "promotion.black-forced",
    "promotion.on-capture",
    "promotion.demotion",
    "promotion.in-place",
    "castling.enabled",
    "castling.distance",
    "castling.kingside",
    "castling.queenside",
    "castling.black-distance",
    "castling.black-kingside",
    "castling.black-queenside",
    "castling.king",
    "castling.from",
    "castling.black-from",
    "castling.dropped",
    "castling.pieces",
    "castling.black-pieces",
    "castling.rooks",
    "castling.chess960",
    "castling.ignores-zones",
    "castling.fixed-rook",
    "castling.displaced",
    "en-passant.zone",
    "en-passant.black-zone",
    "draws.move-limit",
    "draws.repetitions",
    "draws.counting",
    "draws.winner",
    "draws.black-points",
    "endings.checkmate",
    "endings.stalemate",
    "endings.repetition",
    "endings.perpetual-check",
    "endings.chase",
    "endings.move-repetition",
    "endings.checks",
    "endings.bare-king",
    "endings.bare-king-reply",
    "extinction.pieces",
    "extinction.black-pieces",
    "extinction.result",
    "extinction.count",
    "extinction.opponent-count",
    "extinction.reply",
    "goal.zone",
    "goal.black-zone",
    "goal.pieces",
    "goal.black-pieces",
    "goal.count",
    "goal.blocked",
    "goal.when",
    "moves.pass",
    "moves.black-pass",
    "moves.dead-ends",
    "check.all-royals",
    "check.allowed",
    "check.facing-kings",
    "check.king-flees",
    "palace.diagonals",
    "palace.black-diagonals",
    "walls.rule",
    "walls.zone",
    "walls.black-zone",
    "captures.forced",
    "captures.explode",
    "drops.enabled",
    "drops.gating",
    "drops.captured",
    "drops.start",
    "drops.zone",
    "drops.black-zone",
    "drops.forced",
    "drops.check",
    "drops.promoted",
];

/// The keys under `pieces.<letter>`.
const PIECE_KEYS: &[&str] = &[
    "name",
    "moves",
    "royal",
    "black-royal",
    "royal-count",
    "pawn",
    "en-passant",
    "first-move",
    "black-first-move",
    "triple-step",
    "black-triple-step",
    "resets-clock",
    "push",
    "push-range",
    "push-king",
    "sling",
    "sling-range",
    "sling-king",
    "pull",
    "pull-range",
    "pull-king",
    "swap",
    "swap-range",
    "swap-king",
    "paralyses",
    "value",
    "zone",
    "black-zone",
    "safe-first-move",
    "first-move-in-check",
    "first-move-lost-to",
    "palace-moves",
    "points",
    "explodes",
    "captures-own-kind",
    "hops-own-kind",
    "limit",
    "promotion-zone",
    "black-promotion-zone",
    "promotes-to",
    "must-promote",
    "drop-zone",
    "black-drop-zone",
    "file-limit",
    "drop-mate",
    "drop-on-both-shades",
];

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) value: String,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub(crate) name: String,
    pub origin: Origin,
    /// The game that this one inherits from, until [`Self::inherit`] has merged the two.
    pub(crate) parent: Option<Setting>,
    /// The evaluation file that suits this game. It is not inherited, and only a variant file can
    /// name it: settings also come from PGN tags and web pages, which may not open files.
    pub(crate) network: Option<PathBuf>,
    /// What was set after the game's file was read, as it was written.
    pub(crate) changes: Vec<String>,
    settings: BTreeMap<String, Setting>,
    removed_pieces: BTreeSet<char>,
    /// Where a file opens each piece's table, which may be empty.
    piece_tables: BTreeMap<char, Origin>,
}

impl Definition {
    pub(crate) fn new(name: &str, origin: Origin) -> Self {
        let (settings, removed_pieces, piece_tables) = Default::default();
        Self {
            name: name.to_owned(),
            origin,
            parent: None,
            network: None,
            changes: Vec::new(),
            settings,
            removed_pieces,
            piece_tables,
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.get(key)
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.get(key).map(|setting| setting.value.as_str())
    }

    /// Whether both say the same, wherever they were written.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let differs = |key: &String| self.value(key) != other.value(key);
        (&self.name, &self.network) == (&other.name, &other.network)
            && !self.settings.keys().chain(other.settings.keys()).any(differs)
    }

    /// Each key and its value, in the keys' order.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|(key, setting)| (key.as_str(), setting.value.as_str()))
    }

    /// The letters of the pieces that have any setting.
    pub(crate) fn piece_letters(&self) -> BTreeSet<char> {
        inserted(self.settings.keys().filter_map(|key| key.strip_prefix("pieces.")?.chars().next()))
    }

    pub(super) fn note_table(&mut self, key: &str, origin: Origin) {
        if let Ok(Key::Piece(letter)) = canonical_key(key, &origin) {
            self.piece_tables.insert(letter, origin);
        }
    }

    /// The mistake of a piece that is mentioned, but has no moves.
    pub(super) fn lack_of_moves(&self, letter: char) -> Option<Problem> {
        let prefix = format!("pieces.{letter}.");
        let own = self.settings.iter().find(|entry| entry.0.starts_with(&prefix));
        let origin = self.piece_tables.get(&letter).or(own.map(|entry| &entry.1.origin))?;
        let hint =
            format!("add {prefix}moves in Betza notation, such as \"BN\" for a bishop and knight");
        Some(origin.problem(format!("the piece {letter} has no moves")).hint(hint))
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
        // Text for people reaches terminals and protocols, on which a control code would act.
        let value = match key.as_str() {
            "description" => value.trim().lines().map(printable).collect::<Vec<_>>().join("\n"),
            _ if key == "title" || key.ends_with(".name") => {
                printable(value).split_whitespace().collect::<Vec<_>>().join(" ")
            }
            _ => value.to_owned(),
        };
        self.insert(key, Setting { value, origin });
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
            if problems.len() >= MAX_MISTAKES {
                break;
            }
        }
        unless_any(problems, ())
    }

    /// This definition laid over its parent's.
    pub(crate) fn inherit(&self, parent: &Self) -> Self {
        let mut merged = Self::new(&self.name, self.origin.clone());
        merged.network = self.network.clone();
        merged.piece_tables = self.piece_tables.clone();
        merged.settings = parent.settings.clone();
        merged.settings.remove("title");
        // Another board keeps the parent's rules, but any other change may make its account untrue.
        let keeps_rules = |key: &String| ["title", "start"].contains(&key.as_str());
        if !self.settings.keys().all(keeps_rules) || !self.removed_pieces.is_empty() {
            merged.settings.remove("description");
        }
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
        if let Some(side) = key.strip_suffix("distance").filter(|_| key.starts_with("castling.")) {
            self.settings.remove(&format!("{side}kingside"));
            self.settings.remove(&format!("{side}queenside"));
        }
    }

    fn remove_piece(&mut self, letter: char) {
        let prefix = format!("pieces.{letter}.");
        self.settings.retain(|key, _| !key.starts_with(&prefix));
        self.removed_pieces.insert(letter);
    }
}

/// The longest name of a game.
pub const MAX_NAME: usize = 40;

/// Both protocols list names in one line, so a name is one word.
pub(crate) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || "-_.+".contains(character)
}

pub(super) fn checked_name(name: &str, origin: &Origin) -> Result<String, Problem> {
    let name = name.trim();
    if (1..=MAX_NAME).contains(&name.chars().count()) && name.chars().all(is_name_character) {
        return Ok(name.to_owned());
    }
    Err(origin
        .problem(format!("\"{name}\" cannot be a game's name"))
        .hint(format!("write one word of up to {MAX_NAME} letters, digits and - _ . +")))
}

enum Key {
    Setting(String),
    Piece(char),
}

fn canonical_key(key: &str, origin: &Origin) -> Result<Key, Problem> {
    let find = |known: &'static [&str], word: &str| {
        let found = known.iter().find(|name| fold_key(name) == word);
        found.ok_or_else(|| unknown_key(key.trim(), known, word, origin))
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

/// `word` is the part of `key` that should have been one of `known`.
fn unknown_key(key: &str, known: &[&str], word: &str, origin: &Origin) -> Problem {
    let problem = origin.problem(format!("unknown setting \"{key}\""));
    let last = key.rsplit('.').next().unwrap_or(key);
    let top_level = || FILE_KEYS.iter().chain(GAME_KEYS).filter(|name| !name.contains('.'));
    if let Some(cause) = unsupported::rule_of(last) {
        origin.problem(format!("{key}: {cause} are not supported"))
    } else if FILE_KEYS.contains(&fold_key(key).as_str()) {
        origin.problem(format!("{key} can be set only in a variant file"))
    } else if let Some(letter) = piece_meant_by(key) {
        problem.hint(format!("a piece's settings stand under [pieces.{letter}]"))
    } else if last != key && top_level().any(|name| *name == fold_key(last)) {
        problem.hint(format!("move {last} above the first [table]"))
    } else {
        let file_keys = if known == GAME_KEYS { FILE_KEYS } else { &[] };
        problem.suggest(word, file_keys.iter().chain(known).copied())
    }
}

/// The letter in a key such as `piece.W.moves` or `W.moves`, whose table is misnamed.
fn piece_meant_by(key: &str) -> Option<char> {
    let folded = fold_key(key);
    let mut parts = folded.rsplit('.').filter(|_| !folded.starts_with("pieces."));
    let letter: char = parts.nth(1)?.parse().ok().filter(char::is_ascii_alphabetic)?;
    Some(letter.to_ascii_uppercase())
}
