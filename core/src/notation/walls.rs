//! The end of a move that places the duck or a wall: `e2e4,e4d5` in coordinates, `e4,d5` in SAN.

use super::MoveFault;
use crate::board::Square;
use crate::order::OrderBy;
use crate::position::{Move, Position};

impl Position {
    /// A text without its wall, and the wall. The square before that may be left out, and `@` may
    /// stand for the comma.
    pub(super) fn split_wall<'a>(
        &self,
        text: &'a str,
    ) -> Result<(&'a str, Option<Square>), MoveFault> {
        match text.split_once([',', '@']).filter(|_| self.rules().walls.is_some()) {
            None => Ok((text, None)),
            Some((front, end)) => {
                let (first, rest) = Square::parse_prefix(end).ok_or(MoveFault::Unreadable)?;
                let wall = if rest.is_empty() { Some(first) } else { Square::parse(rest) };
                Ok((front, Some(wall.ok_or(MoveFault::Unreadable)?)))
            }
        }
    }

    /// The legal moves, each once and without its wall.
    pub(super) fn bare_moves(&self) -> Vec<Move> {
        let mut moves = self.legal_moves();
        if self.rules().walls.is_some() {
            moves.iter_mut().for_each(|mv| *mv = mv.without_wall());
            moves.order_by(|mv| mv.to_bits());
            moves.dedup();
        }
        moves
    }

    /// One of [`Self::bare_moves`] with the wall that its text named.
    pub(super) fn walled(&self, mv: Move, wall: Option<Square>) -> Result<Move, MoveFault> {
        if self.rules().walls.is_none() {
            return Ok(mv);
        }
        let wall = wall.ok_or(MoveFault::NoWall)?;
        let whole = mv.with_wall(wall);
        if whole.wall() == Some(wall) && self.allows(whole) {
            Ok(whole)
        } else {
            Err(MoveFault::Illegal)
        }
    }
}
