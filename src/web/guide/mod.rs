//! A game's rules for a newcomer, in words and pictures. All of it follows from the compiled rules.

mod moves;
mod pushes;

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::view::color_name;
use crate::board::{Bitboard, Color, Kind, Piece};
use crate::catalog::region_words;
use crate::position::Position;
use crate::variant::{PieceRules, Rules, Variant, Wing};

/// The pieces, the unusual ones first, and then the other rules.
pub(super) fn guide(variant: &Variant) -> Value {
    let rules = variant.rules();
    let mut pieces: Vec<&PieceRules> = rules.pieces.iter().collect();
    pieces.sort_by_key(|piece| {
        (
            piece.repulsion.is_none(),
            is_familiar(piece),
            piece.pawn && is_familiar(piece),
            chess_order(piece),
        )
    });
    let pieces = pieces.into_iter().map(|piece| {
        json!({
            "letter": piece.letter,
            "name": piece.name,
            "words": moves::in_words(rules, piece),
            "picture": moves::picture(piece),
            "examples": pushes::examples(variant, piece),
        })
    });
    let sections = [
        ("The aim", Some(aim(rules))),
        ("The board", missing_squares(rules)),
        ("Promotion", promotion(rules)),
        ("Castling", Some(castling(variant))),
        ("En passant", en_passant(rules)),
        ("Draws", Some(draws(rules))),
    ];
    let sections = (sections.into_iter())
        .filter_map(|(title, words)| Some(json!({ "title": title, "words": words? })));
    json!({ "pieces": pieces.collect::<Value>(), "rules": sections.collect::<Value>() })
}

fn is_familiar(piece: &PieceRules) -> bool {
    let is_chess_pawn = piece.plain_pawn.is_some_and(|pawn| !pawn.diagonal_step);
    is_chess_pawn || piece.orthodox.is_some() && piece.privilege.is_none()
}

/// Other pieces, then the king down to the knight.
fn chess_order(piece: &PieceRules) -> Option<Reverse<u8>> {
    piece.orthodox.map(|orthodox| Reverse(orthodox as u8))
}

fn name(rules: &Rules, kind: Kind) -> String {
    rules.name_in_a_sentence(Piece::new(Color::White, kind))
}

/// "a, b or c"
fn listed(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().collect();
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} {conjunction} {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "on rank 2 or c3"
fn region(rules: &Rules, squares: Bitboard) -> String {
    format!("on {}", listed(region_words(rules, squares), "or"))
}

fn aim(rules: &Rules) -> String {
    let king = name(rules, rules.king);
    format!(
        "Checkmate the enemy {king}: attack it so that no move saves it. No move may leave your \
         own {king} attacked."
    )
}

fn missing_squares(rules: &Rules) -> Option<String> {
    let words = "Some squares are missing. They stop a sliding piece as the edge of the board \
                 does, but a leap passes over them.";
    rules.holes.any().then(|| words.to_owned())
}

fn promotion(rules: &Rules) -> Option<String> {
    let promotion = &rules.promotion;
    let verb = if promotion.optional { "may become" } else { "becomes" };
    let sentence = |color: Color| {
        let (zone, choices) = (promotion.zone[color.index()], &promotion.choices[color.index()]);
        let choices = listed(choices.iter().map(|&kind| name(rules, kind)), "or");
        let (owner, zone) = (color_name(color), zone.any().then(|| region(rules, zone))?);
        (!choices.is_empty())
            .then(|| format!("A {owner} pawn that arrives {zone} {verb} {}.", a(&choices)))
    };
    let sentences: Vec<String> = Color::BOTH.into_iter().filter_map(sentence).collect();
    let has_pawns = rules.pieces.iter().any(|piece| piece.pawn);
    (has_pawns && !sentences.is_empty()).then(|| sentences.join(" "))
}

/// With its indefinite article.
fn a(noun: &str) -> String {
    let has_vowel = noun.starts_with(|first| "AEIOaeio".contains(first));
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}

fn castling(variant: &Variant) -> String {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let king = name(rules, rules.king);
    let way = |wing| {
        let rook = start.castling_rook(Color::White, wing)?;
        let (king_to, rook_to) = rules.castling.as_ref()?.landing(Color::White, wing)?;
        let partner = name(rules, start.piece_at(rook)?.kind());
        let origin = if rules.is_chess960() { String::new() } else { format!(" from {rook}") };
        Some(format!("to {king_to} and the {partner}{origin} to {rook_to}"))
    };
    let ways: Vec<String> = Wing::BOTH.into_iter().filter_map(way).collect();
    if ways.is_empty() {
        return "There is no castling.".to_owned();
    }
    format!(
        "In one move White's {king} goes {}; Black does likewise. Neither piece may have moved, \
         the squares between them must be empty, and the {king} may not leave, cross or enter an \
         attacked square.",
        ways.join(", or ")
    )
}

fn en_passant(rules: &Rules) -> Option<String> {
    let names = |test: fn(&PieceRules) -> bool| {
        let pieces = rules.pieces.iter().filter(|piece| test(piece));
        Some(listed(pieces.map(|piece| name(rules, piece.kind)), "or"))
            .filter(|all| !all.is_empty())
    };
    let passers = names(|piece| !piece.passing_moves.is_empty())?;
    let capturers = names(|piece| piece.captures_en_passant)?;
    Some(format!(
        "When {} has just passed over a square with its long first step, an enemy {capturers} \
         that attacks that square may capture it there, on the next move only.",
        a(&passers)
    ))
}

fn draws(rules: &Rules) -> String {
    // A limit that is switched off is beyond any game's length.
    let limit = |count: u32| Some(count).filter(|&count| count < 1 << 20);
    let ways = [
        Some("when the side to move has no move and is not in check".to_owned()),
        limit(rules.repetition_limit).map(|times| format!("when a position occurs {times} times")),
        limit(rules.clock_limit)
            .map(|plies| format!("after {} moves each with no capture or pawn move", plies / 2)),
        Some("and when too few pieces are left for a mate".to_owned()),
    ];
    format!("The game is drawn {}.", ways.into_iter().flatten().collect::<Vec<_>>().join("; "))
}
