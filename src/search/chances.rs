//! What a score means: the chances to win, draw and lose from it.

use super::Score;
use crate::position::Position;

// In centipawns. `scripts/fit-chances` fits them to self-play.
/// Divided by the number of pieces, the lead at which half of the games are won.
const MARGIN: f64 = 2197.0;
/// The lead that multiplies the odds of a win by e, with no pieces and for each piece more.
const SPREAD: f64 = 94.0;
const SPREAD_PER_PIECE: f64 = 0.92;

/// Thousandths, for the side to move. They add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chances {
    pub(crate) win: u32,
    pub(crate) draw: u32,
    pub(crate) loss: u32,
}

impl Score {
    /// How games between equal engines end from this score in `position`. The more pieces there
    /// are, the fewer are drawn and the less a lead says.
    pub(crate) fn chances(self, position: &Position) -> Chances {
        let pieces = position.all_pieces().count() as f64;
        let wins = |lead: i32| {
            let odds = (f64::from(lead) - MARGIN / pieces) / (SPREAD + SPREAD_PER_PIECE * pieces);
            (1000.0 / (1.0 + libm::exp(-odds))).round() as u32
        };
        let (win, loss) = match self {
            Self::Mate(moves) if moves > 0 => (1000, 0),
            Self::Mate(_) => (0, 1000),
            Self::Centipawns(_) if position.is_dead() || !position.has_legal_move() => (0, 0),
            Self::Centipawns(lead) => (wins(lead), wins(-lead)),
        };
        let loss = loss.min(1000 - win);
        Chances { win, draw: 1000 - win - loss, loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn chances_rise_with_the_score_and_are_alike_for_both_sides() {
        for name in ["chess", "star14"] {
            let position = Position::start(&Variant::built_in(name).unwrap());
            let at = |lead| Score::Centipawns(lead).chances(&position);
            for lead in (-3000..3000).step_by(25) {
                assert!(at(lead).win <= at(lead + 25).win);
                assert!(at(lead).win.abs_diff(at(-lead).loss) <= 1);
            }
            assert!(at(0).draw > 0 && at(300).win > 600 && at(3000).win == 1000);
            assert_eq!(Score::Mate(-3).chances(&position).loss, 1000);
        }
    }
}
