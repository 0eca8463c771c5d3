//! A game drawn in plain text, so that its author can see that it is the one they meant.

use super::{betza_line, castling_line, of_piece, sections};
use gorgon_core::board::{Bitboard, Color, Square};
use gorgon_core::notation::diagram;
use gorgon_core::position::Position;
use gorgon_core::variant::betza::Path;
use gorgon_core::variant::{Form, Movement, PieceRules, Rules, Variant};

const LEGEND: &str = "Each piece's moves for White: * moves or captures, o only moves, x only captures, 1 first move";

const HOPS: &str = "Over one piece on the way: ^ moves or captures, u only moves, v only captures, + both o and v, # both x and u";

/// The start position, the rules in words, and each piece's moves.
pub(crate) fn rules_summary(variant: &Variant) -> String {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let lines = [
        format!("FEN: {}", start.fen()),
        format!("Legal first moves: {}", start.legal_moves().len()),
        format!("Castling: {}", castling_line(&start)),
    ];
    let words = sections(variant).map(|(title, words)| format!("{title}\n{}", indented(words)));
    let mut parts = vec![
        format!("{}, {}x{}", variant.title(), rules.files, rules.ranks),
        start.diagram(),
        lines.join("\n"),
        Vec::from_iter(words).join("\n"),
        if rules.pieces.iter().any(hops) { format!("{LEGEND}\n{HOPS}") } else { LEGEND.to_owned() },
    ];
    let lettered = rules.pieces.iter().filter(|piece| piece.form == Form::Unpromoted);
    parts.extend(lettered.map(|piece| piece_diagram(variant, piece)));
    parts.join("\n\n")
}

fn indented(sentences: Vec<String>) -> String {
    format!("  {}", sentences.join("\n  "))
}

fn piece_diagram(variant: &Variant, piece: &PieceRules) -> String {
    let rules = variant.rules();
    let from = showing_square(rules, piece);
    let reach = |movement: &Movement| {
        [&movement.quiet, &movement.capture].map(|mode| mode[0].targets(from, rules.holes))
    };
    let [quiet, capture] = reach(&piece.movement);
    let first = piece.first_moves.as_ref().map(|first| reach(&first.movement)).unwrap_or_default();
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
    format!("{}\n{board}\n{}", betza_line(variant, piece), indented(of_piece(rules, piece)))
}

fn hops(piece: &PieceRules) -> bool {
    piece.steps.iter().any(|step| matches!(step.path, Path::Hop | Path::Grasshop))
}

/// The square nearest the centre, in its zone, and where it has its first move if it has one.
fn showing_square(rules: &Rules, piece: &PieceRules) -> Square {
    let zone = piece.first_moves.as_ref().map(|first| first.zone[Color::White.index()]);
    let own = piece.zone[Color::White.index()];
    let mut choices = zone.map(|zone| zone & own).into_iter().chain([own]);
    let squares = choices.find(|zone| zone.any()).unwrap_or(rules.squares);
    let off_centre = |square: &Square| {
        (2 * square.file() + 1).abs_diff(rules.files)
            + (2 * square.rank() + 1).abs_diff(rules.ranks)
    };
    squares.into_iter().min_by_key(off_centre).unwrap_or_default()
}
