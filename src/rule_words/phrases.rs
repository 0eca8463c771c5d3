//! The parts that sentences about rules are made of.

use gorgon_core::board::{Bitboard, Color, Kind, KindSet, Piece};
use gorgon_core::variant::{Form, Rules};

pub(super) fn name(rules: &Rules, kind: Kind) -> String {
    rules.name_in_a_sentence(Piece::new(Color::White, kind))
}

/// "king or queen", without the promoted forms, which count as what they move as.
pub(super) fn names(rules: &Rules, kinds: KindSet) -> String {
    if kinds == KindSet::ALL {
        return "piece".to_owned();
    }
    let unpromoted = kinds.into_iter().filter(|&kind| rules.piece(kind).form == Form::Unpromoted);
    listed(unpromoted.map(|kind| name(rules, kind)), "or")
}

/// With its indefinite article.
pub(super) fn a(noun: &str) -> String {
    let has_vowel = noun.starts_with(|first| "AEIOaeio".contains(first));
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}

/// "a, b or c"
pub(super) fn listed(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().collect();
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} {conjunction} {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "on rank 2 or c3", "on ranks 2 to 7" or "within c3–f6"
pub(super) fn region(rules: &Rules, squares: Bitboard) -> String {
    let is_band = || {
        squares
            .into_iter()
            .all(|at| (rules.squares & Bitboard::rank(at.rank()) & !squares).is_empty())
    };
    match rules.rectangle(squares) {
        Some((low, high)) if is_band() && high.rank() >= low.rank() + 2 => {
            format!("on ranks {} to {}", low.rank() + 1, high.rank() + 1)
        }
        Some((low, high)) if !is_band() && squares.count() > 4 => format!("within {low}–{high}"),
        _ => format!("on {}", listed(rules.region_words(squares), "or")),
    }
}

/// A zone in words, unless it is the whole board: "on rank 8 (Black's: on rank 1)".
pub(super) fn zones(rules: &Rules, zone: [Bitboard; 2]) -> Option<String> {
    let place = |color: Color| match zone[color.index()] & rules.squares {
        zone if zone == rules.squares => "anywhere".to_owned(),
        zone if zone.is_empty() => "nowhere".to_owned(),
        zone if Some(zone) == rules.palace(color) => "in its palace".to_owned(),
        zone if Some(zone) == rules.river_bank(color) => "on its side of the river".to_owned(),
        zone if Some(zone) == rules.river_bank(!color) => "across the river".to_owned(),
        zone => region(rules, zone),
    };
    match Color::BOTH.map(place) {
        [white, black] if white != black => Some(format!("{white} (Black's: {black})")),
        [both, _] => Some(both).filter(|both| both != "anywhere"),
    }
}

/// One sentence if it holds for both sides, or else each side's own.
pub(super) fn by_color(sentence: impl Fn(Color) -> Option<String>) -> Vec<String> {
    match Color::BOTH.map(&sentence) {
        [white, black] if white == black => white.into_iter().collect(),
        sentences => (Color::BOTH.into_iter().zip(sentences))
            .filter_map(|(color, sentence)| Some(format!("For {color}: {}", sentence?)))
            .collect(),
    }
}

/// The sentences whose conditions hold.
pub(super) fn holding<const N: usize>(sentences: [(bool, &str); N]) -> Vec<String> {
    sentences.into_iter().filter(|entry| entry.0).map(|entry| entry.1.to_owned()).collect()
}
