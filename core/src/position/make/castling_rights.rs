//! Castling rights that outlast a displacement, as in Mangonel Chess.
//!
//! A right in the usual sense holds while both its pieces are at home. A king or rook that has not moved
//! of its own accord, but has no such right now, is marked in `State::moved`.

use crate::board::{Bitboard, Color, Piece};
use crate::position::{Change, Position, castling_bit};
use crate::variant::{Castling, Wing};

impl Position {
    #[inline(always)]
    pub(in crate::position) fn lasting_castling(&self) -> Option<&Castling> {
        self.rules().castling.as_ref().filter(|castling| castling.outlasts_displacement)
    }

    /// The kings and rooks that can castle, now or once they are back.
    #[inline(never)]
    pub(in crate::position) fn castlers(&self) -> Bitboard {
        let mut castlers = self.marked_castlers();
        for color in Color::BOTH {
            for rook in Wing::BOTH.into_iter().filter_map(|wing| self.castling_rook(color, wing)) {
                castlers |= Bitboard::of(rook) | Bitboard::of(self.castling_kings[color.index()]);
            }
        }
        castlers
    }

    fn marked_castlers(&self) -> Bitboard {
        let Some(castling) = self.lasting_castling() else { return Bitboard::EMPTY };
        let [white, black] = Color::each(|color| self.pieces_of(color, castling.kinds(color)));
        (white | black) & self.state.moved
    }

    /// Once the pieces of `change` have moved. `before` is what [`Self::castlers`] was.
    #[inline(never)]
    pub(super) fn follow_castlers(&mut self, before: Bitboard, change: &Change) {
        let mut castlers = before;
        change.for_each_removed(|_, square| castlers &= !Bitboard::of(square));
        // The rook in castling counts as displaced, but its king has moved.
        if let Some(other) = change.other.filter(|other| before.contains(other.from.1)) {
            castlers |= Bitboard::of(other.to.1);
        }
        self.set_castlers(castlers);
    }

    /// Gives rights to those of `castlers` that are at home, and marks the others that may yet castle.
    pub(in crate::position) fn set_castlers(&mut self, castlers: Bitboard) {
        let Some(castling) = self.lasting_castling() else { return };
        let (mut rights, mut marked) = (0, Bitboard::EMPTY);
        for color in Color::BOTH {
            let own = castlers & self.pieces_of(color, castling.kinds(color));
            let (kings, home) =
                (own & self.of_kind(castling.king), self.castling_kings[color.index()]);
            if kings.is_empty() || kings == own {
                continue;
            }
            marked |= own;
            for wing in Wing::BOTH {
                let rook = self.castling_rooks[color.index()][wing.index()];
                let is_bound = self.rights_lost_at[rook.index()] & castling_bit(color, wing) != 0;
                if is_bound && kings.contains(home) && (own & !kings).contains(rook) {
                    rights |= castling_bit(color, wing);
                    marked &= !(Bitboard::of(home) | Bitboard::of(rook));
                }
            }
        }
        (marked ^ self.marked_castlers()).into_iter().for_each(|square| self.toggle_moved(square));
        self.state.keys.toggle_castling(self.state.castling_rights);
        self.state.castling_rights = rights;
        self.state.keys.toggle_castling(rights);
    }

    /// Whether a FEN may list such a piece as one that can still castle.
    pub(in crate::position) fn may_be_a_castler(&self, piece: Piece) -> bool {
        self.lasting_castling().is_some_and(|rule| rule.kinds(piece.color()).contains(piece.kind()))
    }
}
