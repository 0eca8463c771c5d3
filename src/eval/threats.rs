//! Terms for attacked pieces.

use super::Tally;
use super::roles::Role;
use super::survey::Survey;
use super::terms::{self, Term};
use crate::board::{Bits, Color};

impl<const N: usize> Survey<'_, N> {
    #[inline(always)]
    pub(super) fn threats(&self, us: Color, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        let victims = enemy.pieces & !Bits::of(enemy.king);
        let officers = victims & !enemy.pawns;
        // A pawn that a pawn guards is no target.
        let targets = officers | victims & !enemy.by(Role::Pawn);
        let by_minor = own.by(Role::Knight) | own.by(Role::Bishop);
        self.count_victims(us, terms::THREAT_BY_PAWN, officers & own.by(Role::Pawn), tally);
        self.count_victims(us, terms::THREAT_BY_MINOR, targets & by_minor, tally);
        self.count_victims(us, terms::THREAT_BY_ROOK, targets & own.by(Role::Rook), tally);
        let unguarded = victims & !enemy.guards();
        self.count_victims(us, terms::HANGING, unguarded & own.guards(), tally);
        let by_king = unguarded & enemy.pawns & own.king_attacks;
        tally.add(us, terms::THREAT_BY_KING, 0, by_king.count() as i32);

        let ahead = own.pawns.forward(us) | (own.pawns & self.super_pawns).forward(us).beside();
        let safe = self.empty & !enemy.by(Role::Pawn) & (own.guards() | !enemy.guards());
        let next_threats = (ahead & safe).forward(us).beside() & officers;
        tally.add(us, terms::THREAT_BY_PAWN_STEP, 0, next_threats.count() as i32);
        let own_officers = own.pieces & !own.pawns & !Bits::of(own.king);
        tally.add(us, terms::GUARDED, 0, (own_officers & own.guards()).count() as i32);
        tally.add(us, terms::PINNED, 0, (own_officers & self.position.pinned()).count() as i32);
    }

    #[inline(always)]
    fn count_victims(&self, us: Color, term: Term, victims: Bits<N>, tally: &mut impl Tally) {
        for victim in victims {
            tally.add(us, term, self.role_on(victim) as usize, 1);
        }
    }
}
