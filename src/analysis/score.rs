//! Scores and moves as the reports give them.

use serde_json::{Value, json};

use gorgon_core::board::Color;
use gorgon_core::engine::Score;
use gorgon_core::position::{Move, Position};
use gorgon_core::search::Chances;

/// `0.35`, `-1.20`, `#3` or `#-3` from White's side, given a score for `side`.
pub(super) fn for_white(score: Score, side: Color) -> String {
    let sign = i32::from(side.forward());
    match score {
        Score::Centipawns(centipawns) => format!("{:.2}", f64::from(centipawns * sign) / 100.0),
        Score::Mate(moves) => format!("#{}", moves * sign),
    }
}

/// As [`for_white`], with a plus sign where White is better.
pub(crate) fn signed(score: Score, side: Color) -> String {
    let text = for_white(score, side);
    if text.starts_with(['#', '-']) || text == "0.00" { text } else { format!("+{text}") }
}

pub(super) fn to_json(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}

/// In thousandths, for the side to move.
pub(super) fn chances_to_json(Chances { win, draw, loss }: Chances) -> Value {
    json!({ "win": win, "draw": draw, "loss": loss })
}

pub(super) fn chances_in_words(Chances { win, loss, .. }: Chances, side: Color) -> String {
    let mut wins = [win, loss].map(|thousandths| (thousandths + 5) / 10);
    wins.rotate_left(side.index());
    // Two halves that both round up would come to 101.
    let (white, black) = (wins[0], wins[1].min(100 - wins[0]));
    format!("White wins {white}%, draw {}%, Black wins {black}%", 100 - white - black)
}

pub(super) fn push_to_json(position: &Position, mv: Move) -> Option<Value> {
    let letter = |piece| position.rules().symbol_of(piece);
    position.displaced_by(mv).map(|push| {
        json!({
            "piece": letter(push.piece),
            "from": push.from.to_string(),
            "to": push.to.to_string(),
            "becomes": (push.becomes != push.piece).then(|| letter(push.becomes)),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_written_from_whites_side() {
        for (score, side, text) in [
            (Score::Centipawns(35), Color::White, "+0.35"),
            (Score::Centipawns(5), Color::Black, "-0.05"),
            (Score::Centipawns(0), Color::Black, "0.00"),
            (Score::Mate(3), Color::Black, "#-3"),
            (Score::Mate(-2), Color::Black, "#2"),
        ] {
            assert_eq!(signed(score, side), text);
        }
    }
}
