//! Pushing, slinging, pulling and swapping, in words.

use super::phrases::{a, holding, name};
use gorgon_core::board::Color;
use gorgon_core::variant::betza::UNLIMITED;
use gorgon_core::variant::{Displacement, Effect, Partners, PieceRules, Rules, Throw};

pub(super) fn in_words(rules: &Rules, piece: &PieceRules) -> Vec<String> {
    let mut sentences = holding([
        (
            piece.push().is_some(),
            "Where it stops, it pushes the first piece in the line of its move. The push is \
         compulsory, and never captures.",
        ),
        (piece.slings(), "It can capture and give check by slinging another piece."),
    ]);
    sentences.extend(cases(rules, piece));
    sentences
}

/// The sentences that a picture can go with. A push has one for an enemy, one for a friend and, if
/// pawns promote, one for that.
pub(crate) fn cases(rules: &Rules, piece: &PieceRules) -> Vec<String> {
    let Some(Displacement { effect, range, moves_king }) = piece.displacement else {
        return Vec::new();
    };
    let king = if moves_king { "the king too" } else { "but never the king" };
    let reach = match range {
        UNLIMITED => format!("from any distance, {king}"),
        1 => format!("from the very next square, {king}"),
        _ => format!("from up to {range} squares away, {king}"),
    };
    let behind = format!("the first piece behind it, of either colour, {reach}");
    let mut cases = vec![match effect {
        Effect::Push => format!(
            "An enemy piece is pushed {reach}. It slides on until another piece or the edge stops it."
        ),
        Effect::Sling(throw) => format!(
            "When it moves to an empty square, it must sling {behind}. That piece flies over it, {}.",
            match throw {
                Throw::Far => "and captures the first enemy in line or else goes as far as it can",
                Throw::Near => "to the next square, where it captures any enemy",
            }
        ),
        Effect::Pull => {
            format!("When it moves, it must pull {behind}. That piece stops just behind it.")
        }
        Effect::Swap(partners) => format!(
            "It may change places with {} that it could move to but not capture, {reach}.",
            match partners {
                Partners::Enemies => "an enemy piece",
                Partners::Friends => "a piece of its own side",
                Partners::Any => "any piece",
            }
        ),
    }];
    if effect == Effect::Push {
        cases.push(
            "Your own pawn is pushed only from the very next square, and your other pieces never. \
             No pawn is pushed back onto its own first rank."
                .to_owned(),
        );
        cases.extend(rules.promotion.choices[Color::Black.index()].first().map(|&kind| {
            format!(
                "Beware: an enemy pawn that you push home, to where it promotes, becomes {} for \
                 your opponent.",
                a(&name(rules, kind))
            )
        }));
    }
    cases
}
