//! Guides the search to mate against a king that is bare, or nearly so.

use super::Endings;
use super::material::corners;
use crate::board::{Bitboard, Color, Square};
use crate::position::Position;

fn steps_apart(one: Square, other: Square) -> i32 {
    let (files, ranks) = one.vector_to(other);
    i32::from(files.abs() + ranks.abs())
}

impl Endings {
    /// What to add to the `lead` of a side with no pawns, which can make progress only against the king.
    pub(super) fn hunt(&self, position: &Position, strong: Color, lead: i32) -> i32 {
        const USUAL_DRIVE: i32 = -350;
        let weight = (lead - 150).clamp(0, 400);
        ((self.drive_to_mate(position, strong) - USUAL_DRIVE) * weight / 250).max(-lead / 2)
    }

    /// Rewards a small cage, the kings' closeness, and an edge or the corner where mate can be forced.
    pub(in crate::eval) fn drive_to_mate(&self, position: &Position, strong: Color) -> i32 {
        let (rules, own) = (position.rules(), position.colored::<4>(strong));
        let (king, bare) = (position.king(strong), position.king(!strong));
        let (blockers, mut free, mut has_major) = (own | rules.holes, rules.squares & !own, false);
        for at in own {
            let piece = rules.piece(position.piece_on(at).kind());
            free &= !piece.movement.capture[strong.index()].targets(at, blockers);
            has_major |= piece.rook_like;
        }
        let (mut cage, mut grown) = (Bitboard::EMPTY, Bitboard::of(bare));
        while cage != grown {
            cage = grown;
            grown |= cage.with_neighbours() & free;
        }

        let officers = own & !position.pawns() & !Bitboard::of(king);
        let shade = self.bound_shade(position, officers).filter(|_| !has_major);
        let to_corner =
            shade.and_then(|dark| corners(position, dark).map(|at| steps_apart(bare, at)).min());
        let inset = |place: u8, side: u8| i32::from(place.min(side - 1 - place));
        let (across, up) = (inset(bare.file(), rules.files), inset(bare.rank(), rules.ranks));
        let apart = steps_apart(king, bare) + i32::from(king.distance(bare));
        let to_go = match to_corner {
            // The way from the wrong corner to the right one leads through a larger cage.
            Some(steps) => {
                let straggling: u8 =
                    officers.into_iter().map(|at| at.distance(king).min(4)).take(2).sum();
                80 * steps + cage.count().min(24) as i32 + 3 * i32::from(straggling)
            }
            None => 14 * (across + up) + 2 * cage.count() as i32,
        };
        -to_go - 20 * across.min(up) - 12 * apart
    }
}
