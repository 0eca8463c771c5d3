//! Castling, in words.

use super::phrases::{holding, listed, name};
use gorgon_core::board::{Color, Square};
use gorgon_core::position::Position;
use gorgon_core::variant::{Variant, Wing};

/// For each wing on which `color` can castle: its rook's square, and where king and rook may land.
fn ways(start: &Position, color: Color) -> impl Iterator<Item = (Square, &[(Square, Square)])> {
    Wing::BOTH.into_iter().filter_map(move |wing| {
        let castling = start.rules().castling.as_ref()?;
        let home = castling.rook_home[color.index()][wing.index()].filter(|_| castling.after_drops);
        Some((start.castling_rook(color, wing).or(home)?, castling.landings(color, wing)))
    })
}

/// "e1-g1 with h1-f1, e1-c1 with a1-d1"
pub(super) fn castling_line(start: &Position) -> String {
    let mut moves = Vec::new();
    let homes = start.rules().castling.iter().flat_map(|castling| castling.king_home);
    for (color, king) in Color::BOTH.into_iter().zip(homes) {
        for (rook, landings) in ways(start, color) {
            moves.extend(landings.iter().map(|to| format!("{king}-{} with {rook}-{}", to.0, to.1)));
        }
    }
    if moves.is_empty() { "none".to_owned() } else { moves.join(", ") }
}

pub(super) fn in_words(variant: &Variant) -> Vec<String> {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let is_possible = Color::BOTH.into_iter().any(|color| ways(&start, color).next().is_some());
    let Some(castling) = rules.castling.as_ref().filter(|_| is_possible) else {
        return vec!["There is no castling.".to_owned()];
    };
    let king = name(rules, castling.king);
    let [white, black] = Color::BOTH.map(|color| {
        let ways = Vec::from_iter(ways(&start, color).filter_map(|(rook, landings)| {
            let partner = start.piece_at(rook).map(|piece| piece.kind());
            let usual = castling.partners[color.index()].first().copied();
            let partner = name(rules, partner.or(usual)?);
            let origin = if rules.is_chess960() { String::new() } else { format!(" from {rook}") };
            let squares = listed(landings.iter().map(|landing| landing.0.to_string()), "or");
            let rook_to = match landings.iter().all(|landing| landing.1 == landings[0].1) {
                true => landings.first()?.1.to_string(),
                false => "its other side".to_owned(),
            };
            Some(format!("to {squares} and the {partner}{origin} to {rook_to}"))
        }));
        match ways.is_empty() {
            true => format!("{color} cannot castle"),
            false => format!("{color}'s {king} goes {}", ways.join(", or ")),
        }
    });
    let files = |side: &str| side["White".len()..].replace(char::is_numeric, "");
    let black = if files(&white) == files(&black) { "Black does likewise" } else { &black };
    let safety = match rules.royalty.kinds.iter().any(|royals| royals.contains(castling.king)) {
        true => format!("the {king} may not leave, cross or enter an attacked square"),
        false => "attacks do not matter".to_owned(),
    };
    let mut sentences = vec![
        format!("Castling is one move. {white}; {black}."),
        format!(
            "Neither piece may have moved, the squares between them must be empty, and {safety}."
        ),
    ];
    sentences.extend(holding([(
        castling.outlasts_displacement,
        "One that another piece has moved may castle again once it is back.",
    )]));
    sentences
}
