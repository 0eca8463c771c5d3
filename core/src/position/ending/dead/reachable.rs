//! Plays out every line from a position that has few.

use std::collections::HashSet;

use crate::board::Color;
use crate::position::{LastMove, Position};

/// The positions to visit among many pieces, which is enough for a line of forced moves.
const FORCED_LINES: usize = 64;
/// The most for two pieces that move freely, beside any pawns that are locked.
const TWO_PIECES: usize = 40_000;

impl Position {
    /// Whether it is certain that no line of play from here ends in a win for `color`.
    pub(super) fn reaches_no_win(&self, color: Color) -> bool {
        let (rules, endings) = (self.rules(), &self.rules().endings);
        if endings.can_be_won_by_repeating() {
            return false;
        }
        let two_pieces = TWO_PIECES.min(2 * (rules.squares.count() as usize).pow(2));
        let (mut position, mut seen) = (self.clone(), HashSet::new());
        let mut line = vec![(None, self.legal_moves())];
        while let Some((undo, moves)) = line.last_mut() {
            let Some(mv) = moves.pop() else {
                undo.iter().for_each(|undo| position.unmake(undo));
                line.pop();
                continue;
            };
            let undo = position.make_out_of_line(mv);
            let is_ordinary = position.state.general.last_move == LastMove::Ordinary;
            if !seen.insert((position.key(), is_ordinary)) {
                position.unmake(&undo);
                continue;
            }
            let moves = position.legal_moves();
            let officers = position.piece_count() - position.pawns::<4>().count();
            if seen.len() > if officers <= 2 { two_pieces } else { FORCED_LINES }
                || moves.is_empty() && position.outcome_without_moves().winner() == Some(color)
            {
                return false;
            }
            line.push((Some(undo), moves));
        }
        true
    }
}
