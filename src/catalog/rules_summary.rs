//! A game drawn in plain text, so that its author can see that it is the one they meant.

use super::rule_words::{piece_facts, rule_lines};
use crate::board::{Bitboard, Color, Square};
use crate::notation::diagram;
use crate::position::Position;
use crate::variant::betza::Path;
use crate::variant::{Form, Movement, PieceRules, Rules, Variant, Wing};

const LEGEND: &str = "Each piece's moves for White: * moves or captures, o only moves, x only captures, 1 first move";

const HOPS: &str = "Over one piece on the way: ^ moves or captures, u only moves, v only captures, + both o and v, # both x and u";

/// The start position, the special rules, and each piece's moves.
pub(crate) fn rules_summary(variant: &Variant) -> String {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let mut lines = vec![
        format!("FEN: {}", start.fen()),
        format!("Legal first moves: {}", start.legal_moves().len()),
        format!("Castling: {}", castling(&start)),
        format!("Promotion: {}", promotion(rules)),
    ];
    lines.extend(rule_lines(rules));
    let mut parts = vec![
        format!("{}, {}x{}", variant.title(), rules.files, rules.ranks),
        start.diagram(),
        lines.join("\n"),
        if rules.pieces.iter().any(hops) { format!("{LEGEND}\n{HOPS}") } else { LEGEND.to_owned() },
    ];
    let lettered = rules.pieces.iter().filter(|piece| piece.form == Form::Plain);
    parts.extend(lettered.map(|piece| piece_diagram(variant, piece)));
    parts.join("\n\n")
}

fn castling(start: &Position) -> String {
    let Some(castling) = &start.rules().castling else { return or_none(String::new()) };
    let mut ways = Vec::new();
    for (color, wing) in Color::BOTH.into_iter().flat_map(|c| Wing::BOTH.map(|wing| (c, wing))) {
        let (king, home) = (castling.king_home[color.index()], castling.rook_home[color.index()]);
        let once_dropped = home[wing.index()].filter(|_| castling.after_drops);
        let Some(rook) = start.castling_rook(color, wing).or(once_dropped) else { continue };
        for (king_to, rook_to) in castling.landings(color, wing) {
            ways.push(format!("{king}-{king_to} with {rook}-{rook_to}"));
        }
    }
    or_none(ways.join(", "))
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

pub(super) fn region(rules: &Rules, squares: Bitboard) -> String {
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
    let [quiet_hop, capturing_hop] = [&piece.movement.quiet, &piece.movement.capture].map(|mode| {
        let hurdles = rules.squares.into_iter().filter(|_| hops(piece));
        let over = hurdles.map(|at| mode[0].targets(from, rules.holes | Bitboard::of(at)));
        over.fold(Bitboard::EMPTY, |all, some| all | some)
    });
    let board = diagram::draw(rules, |to| {
        let hops = (
            quiet_hop.contains(to) && !quiet.contains(to),
            capturing_hop.contains(to) && !capture.contains(to),
        );
        match (hops, quiet.contains(to), capture.contains(to)) {
            _ if to == from => piece.letter,
            ((true, true), ..) => '^',
            ((true, _), _, true) => '#',
            ((_, true), true, _) => '+',
            ((true, _), ..) => 'u',
            ((_, true), ..) => 'v',
            (_, true, true) => '*',
            (_, true, false) => 'o',
            (_, false, true) => 'x',
            _ if (first[0] | first[1]).contains(to) => '1',
            _ => '.',
        }
    });
    let moves = variant.definition().value(&format!("pieces.{}.moves", piece.letter));
    let mut facts = vec![or_none(moves.unwrap_or_default().trim().to_owned())];
    facts.extend(piece_facts(rules, piece));
    if piece.steps.iter().any(|step| step.blockable && !step.first_move) {
        facts.push("a piece on the way blocks its leap".to_owned());
    }
    let name = Some(&piece.name).filter(|name| **name != piece.letter.to_string());
    let name = name.map_or(String::new(), |name| format!(" ({name})"));
    format!("{}{name}: {}\n{board}", piece.letter, facts.join("; "))
}

fn hops(piece: &PieceRules) -> bool {
    piece.steps.iter().any(|step| matches!(step.path, Path::Hop | Path::Grasshop))
}

/// The square nearest the centre, in its zone, and where it has its first move if it has one.
fn showing_square(rules: &Rules, piece: &PieceRules) -> Square {
    let zone = piece.privilege.as_ref().map(|first| first.zone[Color::White.index()]);
    let own = piece.zone[Color::White.index()];
    let mut choices = zone.map(|zone| zone & own).into_iter().chain([own]);
    let squares = choices.find(|zone| zone.any()).unwrap_or(rules.squares);
    let off_centre = |square: &Square| {
        (2 * square.file() + 1).abs_diff(rules.files)
            + (2 * square.rank() + 1).abs_diff(rules.ranks)
    };
    squares.into_iter().min_by_key(off_centre).unwrap_or_default()
}
