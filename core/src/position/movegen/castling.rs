//! Castling, from the usual squares or shuffled ones, by a king that may not be royal, to any of
//! the squares that it may choose.

use super::outlet::Outlet;
use super::{Sink, Stage};
use crate::board::{Bits, Square, lines};
use crate::position::attacks::Lookahead;
use crate::position::{Move, Position};
use crate::variant::Wing;

impl Position {
    /// Calls `castle` with the king and each rook that has the right, and nothing in between.
    #[inline(always)]
    pub(super) fn for_each_castling_pair<const N: usize>(
        &self,
        mut castle: impl FnMut(Square, Square),
    ) {
        let king = self.castling_kings[self.side.index()];
        for wing in Wing::BOTH {
            if let Some(rook) = self.castling_rook(self.side, wing)
                && lines::is_rank_clear::<N>(king, rook, self.blockers())
            {
                castle(king, rook);
            }
        }
    }

    #[inline(always)]
    pub(super) fn castling_moves<const N: usize>(&self, sink: &mut impl Sink) {
        self.for_each_castling_pair::<N>(
            #[inline(always)]
            |king, rook| Outlet::new(self, Stage::All, Some(sink)).castle::<N>(king, rook),
        );
    }

    /// Whether no third piece stands where the king or the rook passes or lands.
    fn has_room_to_castle<const N: usize>(
        &self,
        (king, rook): (Square, Square),
        (king_to, rook_to): (Square, Square),
    ) -> bool {
        let others = self.blockers::<N>() & !Bits::of(king) & !Bits::of(rook);
        let passed = lines::between(king, king_to) | lines::between(rook, rook_to);
        ((passed | Bits::of(king_to) | Bits::of(rook_to)) & others).is_empty()
    }
}

impl Outlet<'_> {
    /// Passes on the legal ways in which `king` castles with `rook`.
    #[inline(never)]
    pub(super) fn castle<const N: usize>(&mut self, king: Square, rook: Square) {
        let (position, us) = (self.position, self.position.side);
        let Some(castling) = &position.rules().castling else { return };
        if (position.paralysed(us) & (Bits::of(king) | Bits::of(rook))).any() {
            return;
        }
        let (mut lookahead, explodes) =
            (Lookahead::<N>::now(position), position.rules().captures.explode);
        let is_royal = lookahead.royals(us).contains(king);
        if explodes {
            // Beside the other king it is not in check, but it still stands in an attacker's line.
            lookahead = lookahead.without(king);
        }
        let is_safe = |at| lookahead.threats_to(at, us).is_empty() && !lookahead.faces_king(at, us);
        let may_land = |from: Square, to: Square| {
            let zone = &position.rules().piece(position.piece_on(from).kind()).zone[us.index()];
            castling.ignores_zones || from == to || zone.contains(to)
        };
        self.begin_kind(castling.king);
        for (choice, &(king_to, rook_to)) in
            castling.landings(us, Wing::of(king, rook)).iter().enumerate()
        {
            let mut crossed = lines::between::<N>(king, king_to) | Bits::of(king);
            let is_clear = position.has_room_to_castle::<N>((king, rook), (king_to, rook_to));
            if !explodes {
                crossed |= Bits::of(king_to);
            }
            if is_clear
                && may_land(king, king_to)
                && may_land(rook, rook_to)
                && (!is_royal || crossed.into_iter().all(is_safe))
            {
                self.offer_with_gating::<N>(Move::castling(king, rook).with_choice(choice));
            }
        }
    }
}
