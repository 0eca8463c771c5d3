//! Terms for the pieces other than pawns and kings.

use super::roles::Role;
use super::survey::Survey;
use super::{Tally, terms};
use crate::board::{Bits, Color, Square, lines};

/// By how many steps two squares are closer than eight.
#[inline(always)]
fn nearness(a: Square, b: Square) -> i32 {
    /// By the difference of ranks, then of files, each plus 15.
    static TABLE: [u8; 32 * 32] = {
        let (mut table, mut index) = ([0; 32 * 32], 0usize);
        while index < table.len() {
            let (ranks, files) = ((index / 32).abs_diff(15), (index % 32).abs_diff(15));
            table[index] = 8u8.saturating_sub(if ranks > files { ranks } else { files } as u8);
            index += 1;
        }
        table
    };
    let spread = |square: Square| square.index() + (square.index() & 0xf0);
    TABLE[(spread(a) + (15 * 32 + 15 - spread(b))) % TABLE.len()].into()
}

impl<const N: usize> Survey<'_, N> {
    /// Also records `us`'s attacks.
    #[inline(always)]
    pub(super) fn officers(&mut self, us: Color, tally: &mut impl Tally) {
        let (position, rules) = (self.position, self.position.rules());
        let (own, enemy) = self.sides(us);
        let (enemy_king, king_zone) = (enemy.king, enemy.king_zone);
        let safe = !(own.pawns | Bits::of(own.king) | enemy.by(Role::Pawn));
        let outposts = own.by(Role::Pawn) & !enemy.pawn_fronts.beside() & self.enemy_half(us);
        let (own_files, enemy_files) = (own.pawns.files(), enemy.pawns.files());

        for (piece, profile) in rules.pieces.iter().zip(&self.evaluator.profiles) {
            let these = position.pieces::<N>(us, piece.kind);
            if piece.pawn || piece.royal || these.is_empty() {
                continue;
            }
            let (role, count) = (profile.role, these.count() as i32);
            let index = role as usize;
            let movement = &piece.movement;
            let reach = if role == Role::Pusher { &movement.quiet } else { &movement.capture };
            let (mut attacks, mut attackers, mut near_enemy) = (Bits::EMPTY, 0, 0);
            for from in these {
                let targets = reach[us.index()].targets(from, self.blockers);
                attacks |= targets;
                tally.add_mobility(us, role, (targets & safe).count());
                attackers += usize::from((targets & king_zone).any());
                near_enemy += nearness(from, enemy_king);
            }
            let hits = (attacks & king_zone).count() as i32;
            tally.add(us, terms::KING_ZONE_ATTACKS, index, hits);
            tally.add(us, terms::ENEMY_KING_NEARNESS, index, near_enemy);
            if (these & outposts).any() {
                tally.add(us, terms::OUTPOST, index, (these & outposts).count() as i32);
            }
            match role {
                Role::Bishop => self.bishops(us, these, tally),
                Role::Rook => {
                    let half_open = these & !own_files;
                    tally.add(us, terms::HALF_OPEN_FILE, index, half_open.count() as i32);
                    tally.add(
                        us,
                        terms::OPEN_FILE,
                        index,
                        (half_open & !enemy_files).count() as i32,
                    );
                }
                _ => {}
            }
            if piece.push().is_some() {
                self.push_targets(us, these, tally);
            }

            let own = &mut self.sides[us.index()];
            own.officers += count * profile.phase;
            own.has_queen |= role == Role::Queen;
            if let Some(by_role) = own.attacks_by.get_mut(index) {
                *by_role |= attacks;
                own.attacks |= attacks;
                own.king_attackers += attackers;
                own.king_zone_hits += hits;
            }
        }
    }

    #[inline(always)]
    fn bishops(&self, us: Color, bishops: Bits<N>, tally: &mut impl Tally) {
        let pawns = self.sides(us).0.pawns;
        let (dark, light) = ((bishops & Bits::DARK).count(), (bishops & !Bits::DARK).count());
        let in_the_way =
            dark * (pawns & Bits::DARK).count() + light * (pawns & !Bits::DARK).count();
        tally.add(us, terms::BISHOP_PAIR, 0, i32::from(dark > 0 && light > 0));
        tally.add(us, terms::BISHOP_PAWNS, 0, in_the_way as i32);
    }

    #[inline(always)]
    fn push_targets(&self, us: Color, pushers: Bits<N>, tally: &mut impl Tally) {
        let (own, enemy) = self.sides(us);
        let mut seen = Bits::EMPTY;
        let mut in_reach = Bits::EMPTY;
        for from in pushers {
            // A push needs a move first, so what stands next to the pusher is out of reach.
            let next = Bits::of(from).with_neighbours();
            let view = lines::straight_view(from, self.blockers)
                | lines::diagonal_view(from, self.blockers);
            seen |= view & !next;
            in_reach |= view & !next & next.with_neighbours().with_neighbours();
        }
        let king = Bits::of(enemy.king);
        let targets = [
            seen & enemy.pawns,
            seen & enemy.pieces & !enemy.pawns & !king,
            seen & king,
            in_reach & own.pawns,
        ];
        for (index, targets) in targets.into_iter().enumerate() {
            tally.add(us, terms::PUSH_TARGETS, index, targets.count() as i32);
        }
    }
}
