//! A game drawn in plain text, so that its author can see that it is the one they meant.

use crate::board::{Bitboard, Color, Square};
use crate::notation::diagram;
use crate::position::Position;
use crate::variant::{Movement, PieceRules, Rules, Variant, Wing};

const LEGEND: &str = "Each piece's moves for White: * moves or captures, o only moves, x only captures, 1 first move";

/// The start position, the special rules, and each piece's moves.
pub(crate) fn rules_summary(variant: &Variant) -> String {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let mut parts = vec![
        format!("{}, {}x{}", variant.title(), rules.files, rules.ranks),
        start.diagram(),
        format!(
            "FEN: {}\nLegal first moves: {}\nCastling: {}\nPromotion: {}",
            start.fen(),
            start.legal_moves().len(),
            castling(&start),
            promotion(rules)
        ),
        LEGEND.to_owned(),
    ];
    parts.extend(rules.pieces.iter().map(|piece| piece_diagram(variant, piece)));
    parts.join("\n\n")
}

fn castling(start: &Position) -> String {
    let describe = |color: Color, wing| {
        let (king, rook) = (start.king(color), start.castling_rook(color, wing)?);
        let (king_to, rook_to) = start.rules().castling.as_ref()?.landing(color, wing)?;
        Some(format!("{king}-{king_to} with {rook}-{rook_to}"))
    };
    let ways = Color::BOTH.into_iter().flat_map(|c| Wing::BOTH.map(|wing| describe(c, wing)));
    or_none(ways.flatten().collect::<Vec<_>>().join(", "))
}

fn promotion(rules: &Rules) -> String {
    let describe = |color: Color| {
        let zone = rules.promotion.zone[color.index()];
        let choices = rules.promotion.choices[color.index()].iter();
        let letters: String = choices.map(|&kind| rules.piece(kind).letter).collect();
        let verb = if rules.promotion.optional { "may promote" } else { "promotes" };
        zone.any().then(|| format!("{color} {verb} to {letters} on {}", region(rules, zone)))
    };
    or_none(Color::BOTH.into_iter().filter_map(describe).collect::<Vec<_>>().join("; "))
}

fn or_none(text: String) -> String {
    if text.is_empty() { "none".to_owned() } else { text }
}

fn region(rules: &Rules, squares: Bitboard) -> String {
    or_none(region_words(rules, squares).join(", "))
}

/// Whole ranks by number, and other squares by name.
pub(crate) fn region_words(rules: &Rules, squares: Bitboard) -> Vec<String> {
    let mut words = Vec::new();
    for rank in 0..rules.ranks {
        let part = squares & Bitboard::rank(rank);
        if part.any() && part == rules.squares & Bitboard::rank(rank) {
            words.push(format!("rank {}", rank + 1));
        } else {
            words.extend(part.into_iter().map(|square| square.to_string()));
        }
    }
    words
}

fn piece_diagram(variant: &Variant, piece: &PieceRules) -> String {
    let rules = variant.rules();
    let from = showing_square(rules, piece);
    let reach = |movement: &Movement| {
        [&movement.quiet, &movement.capture].map(|mode| mode[0].targets(from, rules.holes))
    };
    let [quiet, capture] = reach(&piece.movement);
    let first = piece.privilege.as_ref().map(|first| reach(&first.movement)).unwrap_or_default();
    let board = diagram::draw(rules, |to| match (quiet.contains(to), capture.contains(to)) {
        _ if to == from => piece.letter,
        (true, true) => '*',
        (true, false) => 'o',
        (false, true) => 'x',
        _ if (first[0] | first[1]).contains(to) => '1',
        _ => '.',
    });
    let moves = variant.definition().value(&format!("pieces.{}.moves", piece.letter));
    let mut facts = vec![or_none(moves.unwrap_or_default().trim().to_owned())];
    facts.extend(traits(rules, piece));
    let name = Some(&piece.name).filter(|name| **name != piece.letter.to_string());
    let name = name.map_or(String::new(), |name| format!(" ({name})"));
    format!("{}{name}: {}\n{board}", piece.letter, facts.join("; "))
}

fn traits(rules: &Rules, piece: &PieceRules) -> impl Iterator<Item = String> {
    let first_move = piece.privilege.as_ref().map(|first| match first.needs_unmoved {
        true => "first move while unmoved".to_owned(),
        false => format!("first move from {}", region(rules, first.zone[Color::White.index()])),
    });
    let flags = [
        (piece.royal, "royal"),
        (piece.pawn, "pawn"),
        (piece.captures_en_passant, "captures en passant"),
        (piece.repulsion.is_some(), "pushes the first piece in the line of its move"),
    ];
    flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned()).chain(first_move)
}

/// The square nearest the centre, among those where the piece has its first move if it has one.
fn showing_square(rules: &Rules, piece: &PieceRules) -> Square {
    let zone = piece.privilege.as_ref().map(|first| first.zone[Color::White.index()]);
    let squares = zone.filter(|zone| zone.any()).unwrap_or(rules.squares);
    let off_centre = |square: &Square| {
        (2 * square.file() + 1).abs_diff(rules.files)
            + (2 * square.rank() + 1).abs_diff(rules.ranks)
    };
    squares.into_iter().min_by_key(off_centre).unwrap_or_default()
}
