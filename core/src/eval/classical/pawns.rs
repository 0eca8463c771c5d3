//! Terms for pawns of every kind.

use super::Tally;
use super::roles::Role;
use super::survey::Survey;
use super::terms::{self, FAR, Term};
use crate::board::{Bits, Color, Square, lines};

impl<const N: usize> Survey<'_, N> {
    #[inline(always)]
    pub(super) fn pawn_structure(&self, us: Color, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        let (pawns, guarded, enemy_half) = (own.pawns, own.by(Role::Pawn), self.enemy_half(us));
        let chained = guarded | pawns.beside();
        self.count_pawns(us, terms::ISOLATED, pawns & !pawns.files().beside(), tally);
        self.count_pawns(us, terms::DOUBLED, pawns & own.pawn_fronts, tally);
        self.count_pawns(us, terms::SIDE_BY_SIDE, pawns & pawns.beside(), tally);
        self.count_pawns(us, terms::SUPPORTED, pawns & guarded, tally);
        self.count_pawns(us, terms::EXPOSED, pawns & !chained & !enemy.pawn_fronts, tally);
        self.count_pawns(us, terms::ADVANCED_CHAIN, pawns & chained & enemy_half, tally);
    }

    #[inline(always)]
    fn count_pawns(&self, us: Color, term: Term, pawns: Bits<N>, tally: &mut impl Tally) {
        tally.add(us, term, Role::Pawn as usize, (pawns & !self.super_pawns).count() as i32);
        if self.super_pawns.any() {
            tally.add(
                us,
                term,
                Role::SuperPawn as usize,
                (pawns & self.super_pawns).count() as i32,
            );
        }
    }

    #[inline(always)]
    pub(super) fn passers(&self, us: Color, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        let rules = self.position.rules();
        let zone = rules.promotion.zone[us.index()].narrow::<N>();
        let passers = own.pawns & !(enemy.pawn_fronts | enemy.pawn_fronts.beside());
        for pawn in passers {
            let path = Bits::file(pawn.file()) & lines::ranks_ahead(us, pawn.rank());
            let (Some(stop), true) = (pawn.offset((0, us.forward())), (path & zone).any()) else {
                continue;
            };
            let path = path & rules.squares.narrow();
            let steps = (path & !zone).count() as usize + 1;
            let index = steps.min(FAR) - 1;
            let is_super = usize::from(self.super_pawns.contains(pawn));
            let hazards = enemy.pieces | enemy.guards() & !own.guards();
            let connected = (own.by(Role::Pawn) | own.pawns.beside()).contains(pawn);
            let distance = |king: Square| i32::from(king.distance(stop).min(8));
            tally.add(us, terms::PASSED, is_super * FAR + index, 1);
            tally.add(us, terms::PASSER_CONNECTED, index, connected.into());
            tally.add(us, terms::PASSER_BLOCKED, index, self.blockers.contains(stop).into());
            tally.add(us, terms::PASSER_STEP_SAFE, index, (!hazards.contains(stop)).into());
            let is_clear = (path & (enemy.pieces | enemy.guards())).is_empty();
            tally.add(us, terms::PASSER_PATH_SAFE, index, is_clear.into());
            tally.add(us, terms::PASSER_OWN_KING_DISTANCE, index, distance(own.king));
            tally.add(us, terms::PASSER_ENEMY_KING_DISTANCE, index, distance(enemy.king));
            if enemy.officers == 0 && (path & self.blockers).is_empty() {
                let goal = if us == Color::White {
                    (path & zone).lowest()
                } else {
                    (path & zone).highest()
                };
                let head_start = usize::from(self.position.side_to_move() != us);
                let outruns = usize::from(enemy.king.distance(goal)) > steps + head_start;
                tally.add(us, terms::PASSER_UNSTOPPABLE, 0, outruns.into());
            }
        }
    }
}
