//! How bad a move is, from the scores before and after it.

use gorgon_core::board::Color;
use gorgon_core::engine::Score;
use gorgon_core::position::{Outcome, Position};

/// Beyond this many centipawns a game is simply won, and a mate loses no more.
const DECISIVE: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// What a glyph says of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Good,
    Bad(Fault),
}

impl Fault {
    const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges by the expected result, so that a pawn matters less in a game already decided.
    /// Both scores are those of the side to move in `position`.
    pub(super) fn of(best: Score, played: Score, position: &Position) -> Option<Self> {
        let mates = |score| matches!(score, Score::Mate(1..));
        match expected_points(best, position) - expected_points(played, position) {
            0.24.. => Some(Self::Blunder),
            0.16.. => Some(Self::Mistake),
            0.08.. => Some(Self::Inaccuracy),
            _ => (mates(best) && !mates(played)).then_some(Self::Inaccuracy),
        }
    }

    /// The fault whose name begins `text`.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|fault| text.starts_with(fault.name()))
    }

    pub(super) fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// PGN's number for `?!`, `?` or `??`.
    pub(super) fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl Mark {
    pub(crate) fn of_nag(nag: u8) -> Option<Self> {
        Fault::ALL.map(Self::Bad).into_iter().chain([Self::Good]).find(|mark| mark.nag() == nag)
    }

    pub(crate) fn nag(self) -> u8 {
        match self {
            Self::Good => 1,
            Self::Bad(fault) => fault.nag(),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Good => "Good",
            Self::Bad(fault) => fault.name(),
        }
    }
}

/// The centipawns that the mover gave away.
pub(super) fn loss(best: Score, played: Score) -> u32 {
    (centipawns(best) - centipawns(played)).max(0).unsigned_abs()
}

/// What an ended game is worth to the side whose move it would be. In some games that side has won.
pub(crate) fn of_ending(outcome: Outcome, side: Color) -> Score {
    outcome.winner().map_or(Score::Centipawns(0), |winner| Score::Mate((winner == side).into()))
}

/// The mover's score, given the opponent's in the position after the move.
pub(crate) fn before_move(reply: Score) -> Score {
    match reply {
        Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
        Score::Mate(moves @ 1..) => Score::Mate(-moves),
        Score::Mate(moves) => Score::Mate(1 - moves),
    }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-DECISIVE, DECISIVE),
        Score::Mate(1..) => DECISIVE,
        Score::Mate(_) => -DECISIVE,
    }
}

/// What the side to move can expect, with a draw as half a point, by the chances that are shown.
pub(crate) fn expected_points(score: Score, position: &Position) -> f64 {
    let chances = score.chances(position);
    f64::from(2 * chances.win + chances.draw) / 2000.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use Score::{Centipawns, Mate};

    #[test]
    fn a_fault_is_measured_by_what_it_does_to_the_result() {
        let start = Position::start(&crate::Variant::built_in("chess").unwrap());
        for (best, played, fault) in [
            (Centipawns(18), Centipawns(-18), None),
            (Centipawns(20), Centipawns(-20), Some(Fault::Inaccuracy)),
            (Centipawns(30), Centipawns(-30), Some(Fault::Inaccuracy)),
            (Centipawns(0), Centipawns(-120), Some(Fault::Mistake)),
            (Centipawns(0), Centipawns(-300), Some(Fault::Blunder)),
            (Centipawns(1500), Centipawns(900), None),
            (Centipawns(0), Mate(-1), Some(Fault::Blunder)),
            (Mate(2), Centipawns(2000), Some(Fault::Inaccuracy)),
            (Mate(2), Mate(5), None),
            (Centipawns(-50), Centipawns(200), None),
        ] {
            assert_eq!(Fault::of(best, played, &start), fault, "{best:?} {played:?}");
        }
    }

    #[test]
    fn a_mate_is_one_move_further_off_before_the_move_that_leads_to_it() {
        assert_eq!(before_move(Mate(0)), Mate(1));
        assert_eq!(before_move(Mate(-2)), Mate(3));
        assert_eq!(before_move(Mate(2)), Mate(-2));
    }
}
