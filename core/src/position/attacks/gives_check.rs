//! Whether a move gives check, without making it.

use crate::board::{Bits, Color, Kind, lines};
use crate::position::attacks::Lookahead;
use crate::position::{Move, Position};

/// How the side to move can give check in one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checks<const N: usize> {
    /// What the enemy king would see as a rook, and as a bishop.
    straight: Bits<N>,
    diagonal: Bits<N>,
    /// The pieces whose moves are tested one by one: they may give a discovered check, or
    /// they capture in some way that is neither a leap nor a full slide.
    suspects: Bits<N>,
    /// On the general path, the suspects that give no check but by attacking the king themselves.
    direct: Bits<N>,
    /// The squares to which any move is tested, on the general path. The goal is among them, so
    /// that the search takes a close look at moves there.
    tested: Bits<N>,
}

impl Position {
    #[inline(always)]
    pub(crate) fn checks<const N: usize>(&self) -> Checks<N> {
        let (rules, king, blockers) = (self.rules(), self.king(!self.side), self.blockers());
        let mut suspects = self.x_rays_to(king, !self.side).1;
        let shields = suspects;
        for &kind in &rules.traits.unusual_checkers {
            suspects |= self.of_kind(kind);
        }
        let mut checks = Checks {
            straight: lines::straight_view(king, blockers),
            diagonal: lines::diagonal_view(king, blockers),
            suspects: suspects & self.colored(self.side),
            direct: Bits::EMPTY,
            tested: Bits::EMPTY,
        };
        if rules.traits.general {
            checks = self.general_checks(checks, shields);
        }
        checks
    }

    /// Widens what would do against one ordinary king to the game's own rules.
    #[cold]
    #[inline(never)]
    fn general_checks<const N: usize>(&self, mut checks: Checks<N>, shields: Bits<N>) -> Checks<N> {
        let (rules, us) = (self.rules(), self.side);
        let candidates =
            |color: Color| self.pieces_of::<N>(color, rules.royalty.kinds[color.index()]);
        let kings = candidates(!us);
        if kings.is_empty() {
            checks = Checks::default();
        } else if kings.has_several()
            || rules.captures.explode && (kings.with_neighbours() & candidates(us)).any()
            || rules.traits.has_dependent_attacks && self.has_latent_attacks::<N>(!us)
        {
            (checks.suspects, checks.tested) = (self.colored(us), Bits::ALL);
        }
        if kings.any()
            && !rules.captures.explode
            && !rules.traits.has_dependent_attacks
            && !kings.has_several()
        {
            checks.direct = checks.suspects & !shields;
        }
        if kings.any() && rules.traits.has_hoppers {
            checks.tested |= shields;
        }
        if kings.any() && rules.captures.explode {
            checks.suspects |= candidates(us);
            checks.tested |= self.colored(!us);
        }
        if kings.any() {
            checks.suspects |= self.pieces_of(us, rules.captures.mutually_immune);
        }
        if kings.any() && rules.traits.has_dependent_attacks {
            checks.suspects |= self.pieces_of(us, rules.traits.slingers);
            // A piece that would give check may be paralysed on arrival.
            for piece in rules.pieces.iter().filter(|_| !rules.traits.paralysers.is_empty()) {
                checks.tested |= self.checking_squares(&checks, piece.kind);
            }
        }
        if let Some(goal) = &rules.endings.goal {
            checks.tested |= goal.zone[us.index()].narrow();
        }
        checks
    }

    /// The squares on which a drop of a kind may give check.
    #[inline(always)]
    pub(crate) fn may_check_by_drop<const N: usize>(
        &self,
        checks: &Checks<N>,
        kind: Kind,
    ) -> Bits<N> {
        let piece = self.rules().piece(kind);
        if piece.first_moves.as_ref().is_some_and(|first| first.captures)
            || piece.is_tested
            || piece.slings()
        {
            return Bits::ALL;
        }
        let (king, inverse) =
            (self.king(!self.side), &piece.movement.capture[(!self.side).index()]);
        inverse.targets(king, self.blockers()) | checks.tested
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
        if !mv.is_plain() || checks.suspects.contains(mv.from()) || checks.tested.contains(mv.to())
        {
            return self.leaves_enemy_in_check::<N>(checks, mv);
        }
        self.checking_squares(checks, self.piece_on(mv.from()).kind()).contains(mv.to())
    }

    /// The squares on which a plain move of one of the mover's pieces of a kind may give check.
    #[inline(always)]
    pub(crate) fn may_check_on<const N: usize>(&self, checks: &Checks<N>, kind: Kind) -> Bits<N> {
        let suspects = checks.suspects & self.of_kind(kind);
        if suspects.is_empty() {
            self.checking_squares(checks, kind) | checks.tested
        } else if (suspects & !checks.direct).is_empty() {
            self.may_attack_king_from(checks, kind)
        } else {
            Bits::ALL
        }
    }

    /// For the kind of a `direct` suspect.
    #[inline(always)]
    fn may_attack_king_from<const N: usize>(&self, checks: &Checks<N>, kind: Kind) -> Bits<N> {
        self.rules().traits.origins(kind, self.king(!self.side), self.side).narrow() | checks.tested
    }

    #[inline(never)]
    fn leaves_enemy_in_check<const N: usize>(&self, checks: &Checks<N>, mv: Move) -> bool {
        if mv.is_plain()
            && checks.direct.contains(mv.from())
            && !self.may_attack_king_from(checks, self.piece_on(mv.from()).kind()).contains(mv.to())
        {
            return false;
        }
        if let Some(kind) = mv.dropped()
            && !self.may_check_by_drop(checks, kind).contains(mv.to())
        {
            return false;
        }
        let after = Lookahead::<N>::after(self, &self.change_of(mv));
        match self.rules().traits.general {
            true => after.checkers(!self.side).any(),
            false => after.attacks_king(!self.side),
        }
    }
}
