//! The duck and the walls, one of which is put down with every move of a game that has them.
//!
//! The generator gives moves without their walls. [`Position::add_walls`] makes them whole.

use super::{Change, Move, Position};
use crate::board::{Bitboard, Bits, Color, Square};
use crate::variant::Walling;

impl Position {
    /// The walls, or the duck. Missing squares are not among them.
    #[doc(hidden)]
    pub fn walls(&self) -> Bitboard {
        self.obstacles & !self.rules().holes
    }

    /// Where the mover may put a wall once `change` is made.
    pub(crate) fn wall_squares(&self, change: &Change) -> Bitboard {
        let (rules, side) = (self.rules(), self.side.index());
        let Some(walls) = &rules.walls else { return Bitboard::EMPTY };
        let mut blockers = self.blockers::<4>();
        change.for_each_removed(|_, square| blockers.toggle(square));
        change.for_each_added(|_, square| blockers.toggle(square));
        let ((piece, from), (_, to)) = (change.mover.from, change.mover.to);
        let allowed = match walls.rule {
            Walling::Duck | Walling::Anywhere => Bitboard::ALL,
            Walling::Arrow => rules.piece(piece.kind()).movement.quiet[side].targets(to, blockers),
            Walling::Trail => Bitboard::of(from),
            Walling::Edge => {
                let old = self.obstacles;
                (old.beside() | old.forward(Color::White) | old.forward(Color::Black))
                    | (Bits::file(0) | Bits::file(rules.files - 1))
                    | (Bits::rank(0) | Bits::rank(rules.ranks - 1))
            }
        };
        allowed & walls.zone[side] & !blockers
    }

    /// Replaces each of `moves[first..]` by one move for each wall that can follow it.
    pub(super) fn add_walls(&self, moves: &mut Vec<Move>, first: usize) {
        if self.rules().walls.is_some() {
            for mv in moves.split_off(first) {
                let squares = self.wall_squares(&self.change_of(mv));
                moves.extend(squares.into_iter().map(|wall| mv.with_wall(wall)));
            }
        }
    }

    /// Whether `mv`, which is legal but for that, has a wall if and where it should.
    pub(super) fn has_legal_wall(&self, mv: Move) -> bool {
        match mv.wall() {
            Some(wall) => self.wall_squares(&self.change_of(mv)).contains(wall),
            None => self.rules().walls.is_none(),
        }
    }

    pub(super) fn put_wall(&mut self, wall: Square) {
        let left =
            if self.rules().has_duck() { self.state.general.duck.replace(wall) } else { None };
        if !self.rules().has_duck() {
            // A wall stays, so no position recurs. The move limit takes no notice of it.
            self.state.reversible_plies = 0;
        }
        for square in left.into_iter().chain([wall]) {
            self.obstacles.toggle(square);
            self.state.keys.toggle_wall(square);
        }
    }

    /// Undoes [`Self::put_wall`], once the state is restored.
    pub(super) fn take_wall_back(&mut self, wall: Square) {
        for square in self.state.general.duck.into_iter().chain([wall]) {
            self.obstacles.toggle(square);
        }
    }

    /// Whether a position can have these walls, which it does not have yet.
    pub(super) fn can_have_walls(&self, walls: Bitboard) -> bool {
        (walls & (self.blockers() | !self.rules().squares)).is_empty()
            && (walls.is_empty() || self.rules().walls.is_some())
            && !(self.rules().has_duck() && walls.has_several())
    }
}
