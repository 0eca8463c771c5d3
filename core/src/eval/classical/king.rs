//! Terms for the king's safety.

use super::roles::Role;
use super::survey::Survey;
use super::{Tally, terms};
use crate::board::{Bits, Color, lines};

impl<const N: usize> Survey<'_, N> {
    #[inline(always)]
    pub(super) fn king_shelter(&self, us: Color, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        let king = Bits::of(own.king);
        let abreast = (king | king.beside()) & self.position.rules().squares.narrow();
        let first = abreast.forward(us);
        let second = first.forward(us);
        tally.add(us, terms::SHELTER, 0, (first & own.pawns).count() as i32);
        tally.add(us, terms::SHELTER, 1, (second & own.pawns).count() as i32);
        tally.add(
            us,
            terms::STORM,
            0,
            ((second | second.forward(us)) & enemy.pawns).count() as i32,
        );
        let unsheltered = abreast & !own.pawns.filled_forward(!us);
        tally.add(us, terms::KING_FILES, 0, unsheltered.count() as i32);
        tally.add(us, terms::KING_FILES, 1, (unsheltered & !enemy.pawn_fronts).count() as i32);

        let pawns = own.pawns | enemy.pawns;
        if pawns.any() {
            let (mut reach, mut distance) = (king.with_neighbours(), 0);
            while distance < 8 && (reach & pawns).is_empty() {
                (reach, distance) = (reach.with_neighbours(), distance + 1);
            }
            tally.add(us, terms::KING_PAWN_DISTANCE, 0, distance);
        }
    }

    /// `us`'s attack on the enemy king.
    #[inline(always)]
    pub(super) fn king_attack(&self, us: Color, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        if !self.position.rules().squares.contains(enemy.king) {
            return;
        }
        let with_queen = usize::from(own.has_queen);
        let attackers = own.king_attackers.clamp(1, 5) - 1;
        tally.add(us, terms::KING_ATTACKERS, 5 * with_queen + attackers, own.king_zone_hits);
        let weak = enemy.king_zone & own.attacks & !enemy.attacks;
        tally.add(us, terms::KING_WEAK_SQUARES, with_queen, weak.count() as i32);

        let straight = lines::straight_view(enemy.king, self.blockers);
        let diagonal = lines::diagonal_view(enemy.king, self.blockers);
        tally.add(
            !us,
            terms::KING_EXPOSURE,
            0,
            ((straight | diagonal) & self.empty).count() as i32,
        );
        let checks = [
            (Role::Knight, Bits::of(enemy.king).knight_leaps()),
            (Role::Bishop, diagonal),
            (Role::Rook, straight),
            (Role::Queen, straight | diagonal),
        ];
        // Most of the time no piece is within reach of a check.
        if ((checks[0].1 | checks[3].1) & own.attacks & !own.pieces).is_empty() {
            return;
        }
        for (role, squares) in checks {
            let squares = squares & own.by(role) & !own.pieces;
            tally.add(
                us,
                terms::SAFE_CHECK,
                role as usize,
                (squares & !enemy.guards()).any().into(),
            );
            tally.add(
                us,
                terms::UNSAFE_CHECK,
                role as usize,
                (squares & enemy.guards()).any().into(),
            );
        }
    }
}
