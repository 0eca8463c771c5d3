//! Teaches XBoard a game: its `setup` line, and a `piece` line for each kind of piece.

use super::piece_moves;
use super::piece_table::{PieceTable, other_pawn};
use gorgon_core::board::Color;
use gorgon_core::variant::{Fate, Form, Rules, Variant};

/// XBoard's own rules for these are ours, and a `setup` would stop it from shuffling.
#[rustfmt::skip]
const KNOWN_TO_XBOARD: [&str; 21] = [
    "chess", "fischerandom", "capablanca", "gothic", "janus", "caparandom", "crazyhouse", "atomic",
    "3check", "losers", "suicide", "giveaway", "shatranj", "shogi", "seirawan", "knightmate",
    "spartan", "grand", "xiangqi", "makruk", "asean",
];

/// XBoard takes a name that holds one of these for that game.
#[rustfmt::skip]
const FOUND_ANYWHERE: [&str; 15] = [
    "wildcastle", "nocastle", "fischerandom", "bughouse", "crazyhouse", "losers",
    "suicide", "giveaway", "twokings", "kriegspiel", "atomic", "3check", "shatranj", "frc", "960",
];

/// It does so too if a name's first word is one of these.
#[rustfmt::skip]
const FOUND_AT_THE_START: [&str; 23] = [
    "shogi", "chu", "courier", "gothic", "capablanca", "knightmate", "fairy", "cylinder", "falcon",
    "caparandom", "berolina", "janus", "super", "great", "twilight", "makruk", "seirawan", "grand",
    "spartan", "xiangqi", "asean", "lion", "elven",
];

/// Whether XBoard has its own rules for the game that Gorgon calls `name`.
pub(crate) fn is_known_to_xboard(name: &str) -> bool {
    KNOWN_TO_XBOARD.contains(&name)
}

/// Whether XBoard's Test Legality may stay on. With it, XBoard 4.9 takes an engine's gating on the
/// rook's square for castling as in Chess960, and passes another move on to the second engine.
pub(crate) fn xboard_can_judge(name: &str, rules: &Rules) -> bool {
    is_known_to_xboard(name) && !rules.has_gating()
}

/// The part of a game's name that makes XBoard take it for a game of its own.
pub(crate) fn misleading_part(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let first_word = name.split(|c: char| !c.is_ascii_alphabetic()).next();
    let mut anywhere = FOUND_ANYWHERE.into_iter();
    let at_the_start = || FOUND_AT_THE_START.into_iter().find(|&own| Some(own) == first_word);
    anywhere.find(|own| name.contains(own)).or_else(at_the_start).filter(|&own| own != name)
}

/// The answer to `variant`.
pub(super) fn definition(variant: &Variant) -> Vec<String> {
    if is_known_to_xboard(variant.name()) {
        return Vec::new();
    }
    let (rules, table) = (variant.rules(), table(variant));
    let mut lines = vec![format!(
        "setup ({}{}) {}x{}+{}_{} {}",
        table.letters,
        table.letters.to_lowercase(),
        rules.files,
        rules.ranks,
        table.holdings.len(),
        // Under a name of its own, XBoard would give a second engine the parent's.
        own_name(variant).unwrap_or(parent(rules)),
        start_fen(variant, &table),
    )];
    let shown = rules.pieces.iter().filter(|piece| table.letters.contains(piece.letter));
    for piece in shown.filter(|piece| piece.form != Form::Marked) {
        let symbol = piece.form.write(piece.letter);
        let [white, black] = Color::BOTH.map(|color| piece_moves::describe(rules, piece, color));
        if white == black {
            lines.push(format!("piece {symbol}& {white}"));
        } else {
            lines.push(format!("piece {symbol} {white}"));
            lines.push(format!("piece {} {black}", symbol.to_lowercase()));
        }
    }
    lines
}

fn own_name(variant: &Variant) -> Option<&'static str> {
    FOUND_ANYWHERE.into_iter().chain(FOUND_AT_THE_START).find(|&own| own == variant.name())
}

pub(super) fn table(variant: &Variant) -> PieceTable {
    let rules = variant.rules();
    // The drop that finishes a push would take a piece out of the hand.
    let shows_hands = rules.drops.is_some() && !has_pushes(rules);
    PieceTable::new(variant, shows_hands, parent(rules) == "spartan")
}

/// XBoard reads no count of checks, and no hands unless it shows them.
fn start_fen(variant: &Variant, table: &PieceTable) -> String {
    let mut fields = variant.start_fen().split(' ');
    let first = fields.next().unwrap_or_default();
    let board = first.split_once('[').filter(|_| table.holdings.is_empty()).map_or(first, |p| p.0);
    let rest = fields.filter(|field| !field.contains('+'));
    [board].into_iter().chain(rest).collect::<Vec<_>>().join(" ")
}

pub(super) fn has_pushes(rules: &Rules) -> bool {
    rules.pieces.iter().any(|piece| piece.displacement.is_some())
}

/// What XBoard cannot be taught to show of a game.
pub(super) fn beyond_xboard(variant: &Variant) -> Option<&'static str> {
    let rules = variant.rules();
    let (captures, drops) = (&rules.captures, rules.drops.as_ref());
    let is_atomic = parent(rules) == "atomic"
        && other_pawn(rules).is_none()
        && rules.pieces.iter().all(|piece| {
            captures.exploding_capturers.contains(piece.kind)
                && captures.bystanders.contains(piece.kind) != piece.pawn
        });
    let faults = [
        (captures.explode && !is_atomic, "its explosions"),
        (drops.is_some() && has_pushes(rules), "hands in a game with pushes"),
        (rules.has_gating() && rules.captures_go_to_hand(), "both gating and captures to hand"),
        (drops.is_some_and(|drops| drops.may_be_turned), "the drop of a promoted piece"),
        (rules.walls.is_some(), "the duck or walls"),
        (!table(variant).has_room, "so many kinds of piece that promote"),
    ];
    faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
}

/// The game of XBoard's own whose special rules this one borrows.
fn parent(rules: &Rules) -> &'static str {
    if has_pushes(rules) {
        "bughouse" // allows a drop from an empty hand
    } else if rules.has_gating() {
        "seirawan"
    } else if rules.drops.is_some() && !rules.captures_go_to_hand() {
        "bughouse" // keeps captures out of the hand
    } else if rules.is_chess960() {
        "fischerandom"
    } else if rules.drops.is_some() {
        "fairy"
    } else if rules.captures.explode {
        "atomic"
    } else if other_pawn(rules).is_some() {
        // It keeps en passant away from the lance. Its price is that XBoard's test for mate turns
        // any Black pawn that could promote into a lance.
        "spartan"
    } else if rules.endings.extinctions.iter().any(|rule| rule.fate == Fate::Win) {
        "giveaway" // lets a side with no pieces win
    } else {
        "fairy"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_xboard_would_mistake_is_noticed() {
        for (name, part) in [
            ("stheno-crazyhouse", Some("crazyhouse")),
            ("grand-prix", Some("grand")),
            ("my960", Some("960")),
            ("crazyhouse", None),
            ("minishogi", None),
            ("grandmaster", None),
        ] {
            assert_eq!(misleading_part(name), part, "{name}");
        }
    }
}
