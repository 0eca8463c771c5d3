//! Surveys a row one position at a time, by the real move generator, and so under any rules.

use super::Setting;
use super::plane::Row;
use crate::board::{Bitboard, Color, Square};
use crate::endgame::ending::Squares;
use crate::endgame::pace::Halt;
use crate::endgame::probe::Probe;
use crate::position::{Move, Position};

impl Setting<'_> {
    /// `squares` has all the men but the column's.
    pub(super) fn survey_by_moves(
        &self,
        mut squares: Squares,
        side: Color,
        free: Bitboard,
    ) -> Result<Row, Halt> {
        let (mut row, rules) = (Row::new(), self.model.rules());
        for column in free {
            if let Some(man) = self.layout.free.checked_sub(1) {
                squares[man] = column;
            }
            let position = self.ending.scene(&squares, side).position(self.model);
            let Some(mut position) = position.filter(|p| !Probe::is_left_out(p)) else { continue };
            let moves = position.legal_moves();
            let mut has_quiet_move = false;
            for &mv in &moves {
                if self.is_inner(&position, &squares, mv) {
                    has_quiet_move = true;
                } else {
                    row.add_exit(column, self.probe.value_of_move(&position, mv, self.metric)?);
                }
            }
            if moves.is_empty() {
                let value = Probe::final_value(&position);
                // Only an explosion can end a game with the last mover in check, and not a quiet move.
                if rules.captures.explode {
                    position.pass::<4>();
                    if position.in_check() {
                        continue;
                    }
                }
                row.add_result(column, value);
            }
            row.legal.toggle(column);
            row.still.toggle_if(column, !has_quiet_move);
        }
        Ok(row)
    }

    /// Whether the solver makes this legal move itself.
    fn is_inner(&self, position: &Position, squares: &Squares, mv: Move) -> bool {
        let man_on = |at: Square| squares[..self.ending.men.len()].iter().position(|&s| s == at);
        let Some(mover) = man_on(mv.from()).and_then(|man| self.movers.get(man)) else {
            return false;
        };
        let stays = |push: crate::position::Push| {
            man_on(push.from)
                .is_some_and(|man| self.stays_when_pushed(&self.ending.men[man], push.to))
        };
        position.piece_at(mv.to()).is_none()
            && mover.ways(self.model, mv.from()).inner.contains(mv.to())
            && (mv.is_plain() || position.push_of(mv).is_some_and(stays))
    }
}
