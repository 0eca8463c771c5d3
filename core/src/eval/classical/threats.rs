//! Terms for attacked pieces.

use super::Tally;
use super::roles::Role;
use super::survey::Survey;
use super::terms;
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
        let unguarded = victims & !enemy.guards();
        let (by_pawn, by_minor) = (officers & own.by(Role::Pawn), targets & by_minor);
        let (by_rook, hanging) = (targets & own.by(Role::Rook), unguarded & own.guards());
        for victim in by_pawn | by_minor | by_rook | hanging {
            let role = self.role_on(victim) as usize;
            tally.add(us, terms::THREAT_BY_PAWN, role, by_pawn.contains(victim).into());
            tally.add(us, terms::THREAT_BY_MINOR, role, by_minor.contains(victim).into());
            tally.add(us, terms::THREAT_BY_ROOK, role, by_rook.contains(victim).into());
            tally.add(us, terms::HANGING, role, hanging.contains(victim).into());
        }
        let by_king = unguarded & enemy.pawns & own.king_attacks;
        tally.add(us, terms::THREAT_BY_KING, 0, by_king.count() as i32);

        let ahead = own.pawns.forward(us) | (own.pawns & self.super_pawns).forward(us).beside();
        let safe = self.empty & !enemy.by(Role::Pawn) & (own.guards() | !enemy.guards());
        let next_threats = (ahead & safe).forward(us).beside() & officers;
        tally.add(us, terms::THREAT_BY_PAWN_STEP, 0, next_threats.count() as i32);
    }

    /// Whether `us` attacks nothing but pawns that pawns guard, and those not with a pawn.
    #[inline(always)]
    pub(super) fn has_nothing_to_win(&self, us: Color) -> bool {
        let (own, enemy) = self.sides(us);
        let secure = enemy.pawns & enemy.by(Role::Pawn) & !own.by(Role::Pawn);
        let zone = self.position.rules().promotion.zone[us.index()].narrow();
        let next = own.pawns.forward(us) | own.by(Role::Pawn);
        (own.guards() & enemy.pieces & !secure | next & zone).is_empty()
            && self.position.en_passant().is_none()
    }
}
