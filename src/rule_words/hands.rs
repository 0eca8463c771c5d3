//! Pieces in hand, in words.

use super::phrases::{a, holding, name, zones};
use gorgon_core::board::{Color, KindSet};
use gorgon_core::position::Position;
use gorgon_core::variant::{Captured, DropMate, Form, Variant};

/// The kinds that can be in hand in a game from the start position.
pub(crate) fn held_kinds(variant: &Variant) -> KindSet {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let Some(drops) = &rules.drops else { return KindSet::default() };
    let in_hand = Color::BOTH.into_iter().flat_map(|color| start.hand(color));
    let promoted = rules.promotion.choices.iter().flatten().copied();
    let on_board = start.all_pieces().map(|(_, piece)| piece.kind()).chain(promoted);
    let captured = on_board
        .filter(|&kind| rules.captures_go_to_hand() && !rules.piece(kind).royal)
        .map(|kind| drops.terms[kind.index()].returns_as);
    in_hand.map(|held| held.0.kind()).chain(captured).collect()
}

pub(super) fn in_words(variant: &Variant) -> Vec<String> {
    let (rules, held) = (variant.rules(), held_kinds(variant));
    let Some(drops) = &rules.drops else { return Vec::new() };
    let mut sentences = holding([
        (
            drops.captured == Captured::Demoted,
            "A captured piece joins the capturer's hand, as what it was before any promotion.",
        ),
        (
            drops.captured == Captured::Unchanged,
            "A captured piece joins the capturer's hand as it is.",
        ),
        (
            drops.are_moves,
            "In place of a move, a side may drop a piece from its hand on an empty square.",
        ),
        (
            drops.has_gating,
            "When a piece first leaves its start square on the first rank, one from the hand may \
             enter on that square in the same move.",
        ),
        (drops.are_forced, "A side that can drop must do so."),
        (!drops.may_check, "No drop may give check."),
        (drops.may_be_turned, "A piece may be dropped in its promoted form."),
    ]);
    let verb = if drops.are_moves { "Drop" } else { "Bring in" };
    for piece in rules.pieces.iter().filter(|p| p.form == Form::Unpromoted && held.contains(p.kind))
    {
        let terms = &drops.terms[piece.kind.index()];
        if terms.zone.iter().all(|zone| zone.is_empty()) {
            continue;
        }
        let mut limits =
            Vec::from_iter(zones(rules, terms.zone).map(|place| format!("only {place}")));
        limits.extend(
            terms.file_limit.map(|most| format!("not on a file where its side has {most}")),
        );
        limits.extend(holding([
            (terms.mate == DropMate::IsIllegal, "not so as to give mate"),
            (terms.needs_both_shades, "on light and dark squares alike"),
        ]));
        let piece = a(&name(rules, piece.kind));
        if !limits.is_empty() {
            sentences.push(format!("{verb} {piece} {}.", limits.join("; ")));
        }
        if terms.mate == DropMate::Loses {
            sentences.push(format!("A side that gives mate by dropping {piece} loses."));
        }
    }
    sentences
}
