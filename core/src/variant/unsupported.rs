//! The rules that Gorgon lacks, by Fairy-Stockfish's keys for them. Every format refuses them by name.

use std::collections::HashMap;

use once_cell::sync::Lazy;

use super::spelling::{fold_key, listed_keys};

pub(super) const PETRIFYING: &str = "pieces that turn to stone";
pub(super) const FLIPPING: &str = "flipped pieces";
pub(super) const TWO_BOARDS: &str = "games on two boards";
pub(super) const SHATAR: &str = "the mating rules of shatar";

/// Rules out of scope, and their keys. A key is off when it has the value after its `=`, or else
/// when [`is_off`] says so.
const UNSUPPORTED: &[(&str, &str)] = &[
    (PETRIFYING, "petrifyOnCaptureTypes petrifyBlastPieces"),
    ("walls in place of a move", "wallOrMove"),
    (
        "lines of N",
        "connectN connectPieceTypes=* connectVertical=true connectHorizontal=true \
         connectDiagonal=true connectRegion1White connectRegion2White connectRegion1Black \
         connectRegion2Black connectNxN collinearN connectValue=win",
    ),
    (FLIPPING, "flipEnclosedPieces"),
    ("drops that must touch other pieces", "enclosingDrop enclosingDropStart dropOnTop"),
    (TWO_BOARDS, "twoBoards"),
    ("games that end when the board is full", "adjudicateFullBoard"),
    (SHATAR, "shatarMateRule"),
    ("forced drops of one kind of piece", "mustDropType=*"),
    ("wins by castling", "castlingWins"),
    ("limits on castling to the same side", "oppositeCastling"),
];

/// Whether this is one of the ways to say that a game has no such rule.
pub(super) fn is_off(value: &str) -> bool {
    ["false", "none", "0", "-", ""].iter().any(|off| off.eq_ignore_ascii_case(value))
}

/// A key's rule, and the value that turns it off if that is an unusual one.
type Switch = (&'static str, Option<&'static str>);

static BY_FOLDED_KEY: Lazy<HashMap<String, Switch>> = Lazy::new(|| {
    let of_rule =
        |&(rule, list)| listed_keys(list).map(move |(key, off)| (fold_key(&key), (rule, off)));
    UNSUPPORTED.iter().flat_map(of_rule).collect()
});

fn switch(key: &str) -> Option<Switch> {
    BY_FOLDED_KEY.get(&fold_key(key)).copied()
}

/// The keys in their usual spelling.
pub(super) fn keys() -> impl Iterator<Item = String> {
    UNSUPPORTED.iter().flat_map(|&(_, list)| listed_keys(list)).map(|(key, _)| key)
}

/// The rule that a key belongs to.
pub(super) fn rule_of(key: &str) -> Option<&'static str> {
    switch(key).map(|(rule, _)| rule)
}

/// The rule that this value of a key turns on.
pub(super) fn rule_turned_on(key: &str, value: &str) -> Option<&'static str> {
    let (rule, off) = switch(key)?;
    let is_off = off.map_or_else(|| is_off(value), |off| off.eq_ignore_ascii_case(value));
    (!is_off).then_some(rule)
}
