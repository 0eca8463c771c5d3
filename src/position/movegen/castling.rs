//! Castling, from the usual squares or shuffled ones.

use super::Sink;
use crate::board::{Bits, Square, lines};
use crate::position::{Move, Position};
use crate::variant::Wing;

impl Position {
    #[inline(always)]
    pub(super) fn castling_moves<const N: usize>(&self, sink: &mut impl Sink) {
        let king = self.king(self.side);
        for wing in Wing::BOTH {
            if let Some(rook) = self.castling_rook(self.side, wing)
                && (lines::between::<N>(king, rook) & self.blockers()).is_empty()
                && self.can_castle::<N>(king, rook)
            {
                sink.add(Move::castling(king, rook));
            }
        }
    }

    #[inline(never)]
    fn can_castle<const N: usize>(&self, king: Square, rook: Square) -> bool {
        let (king_to, rook_to) = self.castling_landing(Move::castling(king, rook));
        let others = self.blockers::<N>() & !Bits::of(king) & !Bits::of(rook);
        let crossed = lines::between(king, king_to);
        let landed = Bits::of(king_to) | Bits::of(rook_to);
        let is_safe = |square, blockers| self.attackers(square, !self.side, blockers).is_empty();
        !self.in_check()
            && ((crossed | lines::between(rook, rook_to) | landed) & others).is_empty()
            && crossed.into_iter().all(|square| is_safe(square, self.blockers()))
            && is_safe(king_to, others | Bits::of(rook))
            // The rook may have been shielding the king's new square.
            && is_safe(king_to, others | landed)
    }
}
