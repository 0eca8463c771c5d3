//! Moves as UCI writes them: `e2e4`, `b9a10q`.

use super::{MoveError, MoveFault};
use crate::board::Square;
use crate::position::{Move, Position};

impl Position {
    /// Writes a move in coordinates. A move that is not legal here is written as `0000`.
    pub fn coordinates(&self, mv: Move) -> String {
        if !self.is_legal::<4>(mv) {
            return "0000".to_owned();
        }
        let mut text = format!("{}{}", mv.from(), self.written_target(mv));
        let promotion = mv.promotion().map(|kind| self.rules().piece(kind).letter);
        text.extend(promotion.map(|letter| letter.to_ascii_lowercase()));
        text
    }

    /// The second square of a legal move's name. Castling is the king's move, unless that would
    /// look like an ordinary one or the game is shuffled: then the king takes its rook.
    pub(crate) fn written_target(&self, mv: Move) -> Square {
        if !mv.is_castling() || self.rules().is_chess960() {
            return mv.to();
        }
        let (king, (king_to, _)) =
            (self.rules().piece(self.rules().king), self.castling_landing(mv));
        let first_moves = king.privilege.as_ref().map(|privilege| &privilege.movement);
        let looks_ordinary = first_moves.into_iter().chain([&king.movement]).any(|movement| {
            let quiet = &movement.quiet[self.side_to_move().index()];
            quiet.targets::<4>(mv.from(), self.blockers()).contains(king_to)
        });
        let goes_outward =
            (king_to.file() > mv.from().file()) == (mv.to().file() > mv.from().file());
        if looks_ordinary || king_to == mv.from() || !goes_outward { mv.to() } else { king_to }
    }

    /// Reads a legal move in coordinates. King takes rook is always understood as castling.
    pub(crate) fn parse_coordinates(&self, text: &str) -> Result<Move, MoveError> {
        let parts = || {
            let (from, rest) = Square::parse_prefix(text)?;
            let (to, rest) = Square::parse_prefix(rest)?;
            match rest.as_bytes() {
                [] => Some((from, to, None)),
                [letter] if letter.is_ascii_alphabetic() => {
                    Some((from, to, Some(char::from(*letter))))
                }
                _ => None,
            }
        };
        let (from, to, promotion) = parts().ok_or_else(|| MoveFault::Unreadable.of(text))?;
        // Long move lists are resent before every move, so the usual case generates nothing.
        if promotion.is_none() && self.is_legal::<4>(Move::new(from, to)) {
            return Ok(Move::new(from, to));
        }
        let fits =
            |mv: &Move| mv.from() == from && (mv.to() == to || self.written_target(*mv) == to);
        self.choose(self.legal_moves().into_iter().filter(fits), promotion).map_err(|f| f.of(text))
    }

    /// A line of legal moves in coordinates.
    pub(crate) fn coordinate_line(&self, moves: &[Move]) -> Vec<String> {
        let mut position = self.clone();
        let name = |&mv: &Move| {
            let name = position.coordinates(mv);
            position.play(mv).ok().map(|()| name)
        };
        moves.iter().map_while(name).collect()
    }
}
