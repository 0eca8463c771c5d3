//! Whether a move gives check, without making it.

use super::{Move, Position};
use crate::board::{Bits, Kind, lines};

/// How the side to move can give check in one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checks<const N: usize> {
    /// What the enemy king would see as a rook, and as a bishop.
    straight: Bits<N>,
    diagonal: Bits<N>,
    /// The pieces whose moves are tested one by one: they may uncover a check, or they
    /// capture in some way that is neither a leap nor a full slide.
    suspects: Bits<N>,
}

impl Position {
    #[inline(always)]
    pub(crate) fn checks<const N: usize>(&self) -> Checks<N> {
        let (rules, king, blockers) = (self.rules(), self.king(!self.side), self.blockers());
        let mut suspects = self.lines_to_king(!self.side).1;
        for &kind in &rules.traits.unusual_checkers {
            suspects |= self.of_kind(kind);
        }
        Checks {
            straight: lines::straight_view(king, blockers),
            diagonal: lines::diagonal_view(king, blockers),
            suspects: suspects & self.colored(self.side),
        }
    }

    /// The squares from which one of the mover's pieces that is no suspect gives check.
    #[inline(always)]
    fn checking_squares<const N: usize>(&self, checks: &Checks<N>, kind: Kind) -> Bits<N> {
        let piece = self.rules().piece(kind);
        let only_if = |condition: bool| if condition { Bits::ALL } else { Bits::EMPTY };
        piece.movement.capture[(!self.side).index()].leaps(self.king(!self.side))
            | checks.straight & only_if(piece.rook_like)
            | checks.diagonal & only_if(piece.bishop_like)
    }

    /// Whether the legal move `mv` gives check.
    #[inline(always)]
    pub(crate) fn gives_check<const N: usize>(&self, checks: &Checks<N>, mv: Move) -> bool {
        if !mv.is_plain() || checks.suspects.contains(mv.from()) {
            return self.leaves_enemy_in_check::<N>(mv);
        }
        self.checking_squares(checks, self.piece_on(mv.from()).kind()).contains(mv.to())
    }

    /// The squares on which a plain move of one of the mover's pieces of a kind may give check.
    #[inline(always)]
    pub(crate) fn may_check_on<const N: usize>(&self, checks: &Checks<N>, kind: Kind) -> Bits<N> {
        if (checks.suspects & self.of_kind(kind)).any() {
            Bits::ALL
        } else {
            self.checking_squares(checks, kind)
        }
    }

    #[inline(never)]
    fn leaves_enemy_in_check<const N: usize>(&self, mv: Move) -> bool {
        let (change, us) = (self.change_of(mv), self.side);
        let (mut vacated, mut entered, mut king) = (Bits::<N>::EMPTY, Bits::EMPTY, self.king(!us));
        change.for_each_removed(|_, square| vacated |= Bits::of(square));
        change.for_each_added(|_, square| entered |= Bits::of(square));
        if let Some(pushed) = change.other.filter(|pushed| pushed.from.1 == king) {
            king = pushed.to.1;
        }
        let blockers = self.blockers() & !vacated | entered;
        let mut is_check = (self.attackers(king, us, blockers) & !vacated).any();
        change.for_each_added(|piece, at| {
            is_check |= piece.color() == us && self.attacks_on_arrival((piece, at), king, blockers);
        });
        is_check
    }
}
