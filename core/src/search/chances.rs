//! What a score means: the chances to win, draw and lose from it.

use super::Score;
use crate::position::Position;

// In centipawns. `scripts/tune/chances` fits them to self-play.
/// Divided by the number of pieces, the lead at which half of the games are won.
const MARGIN: f64 = 1915.0;
/// The lead that multiplies the odds of a win by e, with no pieces and for each piece more.
const SPREAD: f64 = 79.0;
const SPREAD_PER_PIECE: f64 = 1.07;

/// The most that an estimate gives to any result, so that it never rounds to 100%.
const MOST_UNPROVED: u32 = 990;

/// Thousandths, for the side to move. They add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

impl Score {
    /// How games between equal engines end from this score in `position`. The more pieces there
    /// are, the fewer are drawn and the less a lead says.
    #[doc(hidden)]
    pub fn chances(self, position: &Position) -> Chances {
        self.chances_if(false, position)
    }

    /// Only a mate, a finished game and a score that `is_exact` are certain.
    #[doc(hidden)]
    pub fn chances_if(self, is_exact: bool, position: &Position) -> Chances {
        let pieces = position.all_pieces().count() as f64;
        let wins = |lead: i32| {
            let odds = (f64::from(lead) - MARGIN / pieces) / (SPREAD + SPREAD_PER_PIECE * pieces);
            ((1000.0 / (1.0 + libm::exp(-odds))).round() as u32).min(MOST_UNPROVED)
        };
        let (win, loss) = match self {
            Self::Mate(moves) if moves > 0 => (1000, 0),
            Self::Mate(_) => (0, 1000),
            Self::Centipawns(_) if position.is_dead() || !position.has_legal_move() => (0, 0),
            Self::Centipawns(lead) if is_exact => {
                (1000 * u32::from(lead > 0), 1000 * u32::from(lead < 0))
            }
            Self::Centipawns(lead) => {
                // Nor is a draw certain. The doubt goes to the side that leads.
                let doubt = (1000 - MOST_UNPROVED).saturating_sub(wins(lead) + wins(-lead));
                let share = |lead: i32| doubt * (lead.signum() + 1) as u32 / 2;
                (wins(lead) + share(lead), wins(-lead) + share(-lead))
            }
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
            assert!(at(0).draw > 0 && at(300).win > 600 && at(3000).win == MOST_UNPROVED);
            assert_eq!(Score::Mate(-3).chances(&position).loss, 1000);
        }
    }

    #[test]
    fn only_a_proved_result_is_certain() {
        let position =
            Position::from_fen(&Variant::built_in("chess").unwrap(), "8/8/8/4k3/8/8/8/R3K3 w")
                .unwrap();
        for lead in -5000..5000 {
            let Chances { win, draw, loss } = Score::Centipawns(lead).chances(&position);
            assert!(
                win.max(draw).max(loss) <= MOST_UNPROVED && win + draw + loss == 1000,
                "{lead}"
            );
        }
        assert_eq!(Score::Centipawns(0).chances_if(true, &position).draw, 1000);
    }
}
