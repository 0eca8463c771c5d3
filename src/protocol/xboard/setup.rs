//! Teaches XBoard a game: its `setup` line, and a `piece` line for each kind of piece.

use super::piece_moves;
use crate::board::{Color, Kind};
use crate::variant::betza::{Step, moves_like};
use crate::variant::{PieceRules, Rules, Variant};

/// XBoard has its own rules for these, and a `setup` would stop it from shuffling.
const KNOWN_TO_XBOARD: [&str; 6] =
    ["chess", "fischerandom", "capablanca", "gothic", "janus", "caparandom"];

// A slot in XBoard's table of pieces decides the picture, and some slots have rules of their own.
const PAWN: usize = 0;
const ARCHBISHOP: usize = 7;
/// The only other slot that promotes as a pawn does.
const LANCE: usize = 18;
const COBRA: usize = 19;
const SLOTS: usize = 32;

/// The slots whose pictures suggest a way of moving.
const PICTURES: [(&str, usize); 14] = [
    ("N", 1),
    ("B", 2),
    ("R", 3),
    ("Q", 4),
    ("F", 5),
    ("A", 6),
    ("BN", ARCHBISHOP),
    ("RN", 8),
    ("W", 9),
    ("K", 10),
    ("NN", 12),
    ("Z", 23),
    ("C", 24),
    ("QN", 29),
];

/// Whether XBoard has its own rules for the game that Gorgon calls `name`.
pub(crate) fn is_known_to_xboard(name: &str) -> bool {
    KNOWN_TO_XBOARD.contains(&name)
}

/// The answer to `variant`.
pub(super) fn definition(variant: &Variant) -> Vec<String> {
    if is_known_to_xboard(variant.name()) {
        return Vec::new();
    }
    let (rules, table) = (variant.rules(), piece_table(variant.rules()));
    let mut lines = vec![format!(
        "setup ({table}{}) {}x{}+0_{} {}",
        table.to_lowercase(),
        rules.files,
        rules.ranks,
        parent(rules),
        variant.start_fen(),
    )];
    for piece in &rules.pieces {
        let letter = piece.letter;
        let [white, black] = Color::BOTH.map(|color| piece_moves::describe(rules, piece, color));
        if white == black {
            lines.push(format!("piece {letter}& {white}"));
        } else {
            lines.push(format!("piece {letter} {white}"));
            lines.push(format!("piece {} {black}", letter.to_ascii_lowercase()));
        }
    }
    lines
}

pub(super) fn has_pushes(rules: &Rules) -> bool {
    rules.pieces.iter().any(|piece| piece.repulsion.is_some())
}

/// The kind that XBoard may treat as a chess pawn. It takes that piece's diagonal step to an empty
/// square for en passant, and deletes whatever stands behind the square.
pub(super) fn usual_pawn(rules: &Rules) -> Option<Kind> {
    let goes_straight = |step: &Step| !step.quiet || step.vector.0 == 0;
    let pawn = rules.pieces.iter().find(|p| p.pawn && p.steps.iter().all(goes_straight));
    pawn.map(|pawn| pawn.kind)
}

fn other_pawn(rules: &Rules) -> Option<Kind> {
    let usual = usual_pawn(rules);
    rules.pieces.iter().find(|p| p.pawn && Some(p.kind) != usual).map(|pawn| pawn.kind)
}

/// The game of XBoard's own whose special rules this one borrows.
fn parent(rules: &Rules) -> &'static str {
    if has_pushes(rules) {
        "bughouse" // allows a drop from an empty hand
    } else if rules.is_chess960() {
        "fischerandom"
    } else if other_pawn(rules).is_some() {
        "spartan" // keeps en passant away from the lance
    } else {
        "fairy"
    }
}

/// White's letters by slot. The king's comes last, however long the table is.
fn piece_table(rules: &Rules) -> String {
    let mut table = ['.'; SLOTS];
    if parent(rules) == "spartan" {
        // There Black's promotions default to this slot.
        let first_choice = rules.promotion.choices[Color::Black.index()].first();
        table[ARCHBISHOP] = first_choice.map_or('.', |&kind| rules.piece(kind).letter);
    }
    let mut homeless = Vec::new();
    for piece in rules.pieces.iter().filter(|piece| !piece.royal) {
        match fitting_slot(rules, piece).filter(|&slot| table[slot] == '.') {
            Some(slot) => table[slot] = piece.letter,
            None => homeless.push(piece.letter),
        }
    }
    let free: Vec<usize> = (5..SLOTS).filter(|&slot| slot != LANCE && table[slot] == '.').collect();
    for (slot, letter) in free.into_iter().zip(homeless) {
        table[slot] = letter;
    }
    // XBoard ignores a table with fewer slots than chess has.
    let used = String::from_iter(table);
    format!("{:.<5}{}", used.trim_end_matches('.'), rules.piece(rules.king).letter)
}

fn fitting_slot(rules: &Rules, piece: &PieceRules) -> Option<usize> {
    let usual_steps: Vec<Step> = piece.usual_steps().copied().collect();
    let pictured = PICTURES.iter().find(|(moves, _)| moves_like(&usual_steps, moves));
    match Some(piece.kind) {
        kind if kind == usual_pawn(rules) => Some(PAWN),
        kind if kind == other_pawn(rules) => Some(LANCE),
        _ if piece.repulsion.is_some() => Some(COBRA),
        _ => pictured.map(|&(_, slot)| slot),
    }
}
