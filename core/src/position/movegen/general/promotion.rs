//! Promotion as a move of its own, as in sittuyin.

use super::super::{Sink, Stage};
use super::{Generator, Part};
use crate::board::{Bits, Color};
use crate::position::attacks::Lookahead;
use crate::position::{Move, Position};

impl<const N: usize> Generator<'_, N> {
    /// A pawn among `movers` stays or steps as the piece that it becomes. That piece may attack no
    /// enemy, and the move may give no check.
    #[inline(never)]
    pub(super) fn promotions_in_place(&mut self, movers: Bits<N>) {
        let position = self.position;
        let (rules, us) = (position.rules(), position.side);
        let Some(zone) = &rules.promotion.in_place else { return };
        let mut pawns = position.pawns::<N>() & position.colored(us);
        if pawns.has_several() {
            pawns &= zone[us.index()].narrow();
        }
        for from in pawns & movers {
            for kind in position.promotions(us, from) {
                let reach = &rules.piece(kind).movement.capture[us.index()];
                for to in reach.targets(from, self.blockers) & self.empty | Bits::of(from) {
                    let mv = Move::new(from, to).promoting_to(kind);
                    let attacked = reach.targets(to, self.blockers ^ Bits::of(from));
                    if (attacked & self.enemies).is_empty()
                        && position.is_allowed::<N>(mv)
                        && !position.checks_by::<N>(mv, us)
                    {
                        self.sink.add(mv);
                    }
                }
            }
        }
    }
}

impl Position {
    fn checks_by<const N: usize>(&self, mv: Move, us: Color) -> bool {
        Lookahead::<N>::after(self, &self.change_of(mv)).checkers(!us).any()
    }

    /// Whether the mover has a king and a pawn, and no move but to promote, which nobody is made to.
    pub(in crate::position) fn can_only_promote(&self) -> bool {
        let own = self.colored::<4>(self.side);
        if own.count() != 2 || (own & self.pawns()).count() != 1 || self.in_check() {
            return false;
        }
        let mut moves = Vec::<Move>::new();
        self.generate_general(Stage::All, Part::All, &mut moves);
        !moves.is_empty() && moves.iter().all(|mv| mv.promotion().is_some())
    }
}
