//! A game's rules for a newcomer: the words that `gorgon rules` prints, with pictures.

mod pushes;
mod reach;

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::rule_words;
use gorgon_core::order::OrderBy;
use gorgon_core::variant::{Form, PieceRules, Variant};

/// The pieces, the unusual ones first, and then the other rules.
pub(super) fn guide(variant: &Variant) -> Value {
    let rules = variant.rules();
    let mut pieces = Vec::from_iter(rules.pieces.iter().filter(|p| p.form == Form::Unpromoted));
    let mut notation = vec![format!("FEN: {}", variant.start_fen())];
    notation.extend(pieces.iter().map(|piece| rule_words::betza_line(variant, piece)));
    pieces.order_by(|piece| {
        let is_familiar = is_familiar(piece);
        (piece.displacement.is_none(), is_familiar, piece.pawn && is_familiar, chess_order(piece))
    });
    let pieces = pieces.into_iter().map(|piece| {
        let examples = pushes::examples(variant, piece);
        let mut words = rule_words::of_piece(rules, piece);
        words.retain(|sentence| examples.iter().all(|example| example["words"] != **sentence));
        json!({
            "letter": piece.letter,
            "name": piece.name,
            "words": words.join(" "),
            "picture": reach::picture(piece),
            "examples": examples,
        })
    });
    let sections = rule_words::sections(variant)
        .map(|(title, sentences)| json!({ "title": title, "words": sentences.join(" ") }));
    json!({
        "pieces": pieces.collect::<Value>(),
        "rules": sections.collect::<Value>(),
        "notation": notation.join("\n"),
    })
}

fn is_familiar(piece: &PieceRules) -> bool {
    let is_chess_pawn = piece.setwise_pawn.is_some_and(|pawn| !pawn.diagonal_step);
    let has_more = piece.first_moves.is_some() || piece.paralysis.is_some();
    is_chess_pawn || piece.orthodox.is_some() && !has_more
}

/// Other pieces, then the king down to the knight.
fn chess_order(piece: &PieceRules) -> Option<Reverse<u8>> {
    piece.orthodox.map(|orthodox| Reverse(orthodox as u8))
}
