//! The endings that look back over the moves played, and not only over the positions.

use crate::position::{Change, Outcome, Position};
use crate::variant::Cause;

/// The checks by one side that count towards xiangqi's move limit.
const COUNTED_CHECKS: usize = 10;

/// A move that was played.
#[derive(Clone, Copy)]
pub(in crate::position) struct Ply {
    pub(in crate::position) change: Change,
    /// Its player was in check before it.
    pub(in crate::position) was_in_check: bool,
}

impl Position {
    /// The move that led to the position `back` half-moves ago.
    pub(super) fn move_back(&self, back: usize) -> Option<&Change> {
        self.record.iter().nth_back(back).map(|ply| &ply.change)
    }

    fn was_in_check(&self, back: usize) -> bool {
        match back.checked_sub(1) {
            None => self.in_check(),
            Some(back) => self.record.iter().nth_back(back).is_some_and(|ply| ply.was_in_check),
        }
    }

    /// What the move limit of a game with a chase rule leaves out: each check of one side beyond
    /// its tenth, and the reply.
    pub(super) fn plies_spent_checking(&self) -> u32 {
        if self.rules().endings.chase.is_none() {
            return 0;
        }
        let plies =
            (self.halfmove_clock() as usize).min(self.reversible_plies()).min(self.record.len());
        let checks = |first: usize| {
            (0..plies).step_by(2).filter(|back| self.was_in_check(back + first)).count()
        };
        2 * checks(0).max(checks(1)).saturating_sub(COUNTED_CHECKS) as u32
    }

    /// The ending of modern janggi, if the last move has brought it about within `known` half-moves.
    pub(super) fn outcome_of_move_repetition(&self, known: usize) -> Option<Outcome> {
        let fate = self.rules().endings.move_repetition?;
        self.has_repeated_move(self.reversible_plies().min(known))?
            .then(|| self.outcome_of(Cause::MoveRepetition, fate, !self.side))
    }

    /// Whether the last mover has taken a piece to and fro twice, back to a square that it had come to
    /// without a capture. A pass in between changes nothing. A side that was in check is excused, and so
    /// is a piece that cannot leave its palace.
    fn has_repeated_move(&self, plies: usize) -> Option<bool> {
        let (rules, mover) = (self.rules(), !self.side);
        let squares = |back: usize| {
            let change = self.move_back(back).filter(|change| change.is_plain)?;
            Some((change.mover.from.1, change.mover.to.1))
        };
        let ((from, to), piece) = (squares(0)?, self.move_back(0)?.mover.to.0);
        // After a pass, the run begins one move earlier.
        let first = if self.move_back(2)?.is_pass() { 4 } else { 2 };
        let last = first + 6;
        let enemy_palace = rules.piece(rules.king).zone[self.side.index()];
        let arrival = self.move_back(last).filter(|_| last <= plies)?;
        Some(
            [first, first + 2, first + 4].map(squares)
                == [(to, from), (from, to), (to, from)].map(Some)
                && arrival.captured.is_none()
                && arrival.mover.to.1 == to
                && (rules.piece(piece.kind()).zone[mover.index()] & enemy_palace).any()
                && !(1..=plies.min(last + 1)).step_by(2).any(|back| self.was_in_check(back)),
        )
    }
}
