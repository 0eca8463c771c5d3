//! The evaluation of a game that is won by walling the enemy in, such as amazons or joust. A side
//! can count on a move for each square that it reaches first.

use arrayvec::ArrayVec;

use crate::board::{Bits, Piece};
use crate::position::Position;
use crate::variant::{Fate, Rules};

/// For each square that a side reaches in fewer moves, and in fewer king's steps.
const NEARER: i32 = 30;
const NEARER_ON_FOOT: i32 = 15;
/// For the mover, for each square that both reach as soon.
const CONTESTED: i32 = 6;
/// For each piece that can move.
const FREE: i32 = 40;
/// For a mover that has no move.
const WALLED_IN: i32 = -2000;

/// Whether walls stay, the pieces only move about, and a side loses only by having no move.
pub(super) fn decides(rules: &Rules) -> bool {
    rules.walls.is_some()
        && !rules.has_duck()
        && rules.endings.stalemate == Fate::Loss
        && rules.endings.has_no_other_aim()
        && rules.drops.is_none()
        && rules.pieces.iter().all(|piece| !piece.can_capture() && !piece.can_change())
        && rules.pieces.iter().all(|piece| piece.displacement.is_none())
}

/// For the side to move, in centipawns.
#[inline(never)]
pub(super) fn evaluate<const N: usize>(position: &Position) -> i32 {
    let (us, blockers) = (position.side_to_move(), position.blockers::<N>());
    let empty = position.rules().squares.narrow() & !blockers;
    let lead = |[ours, theirs]: [Bits<N>; 2]| ours.count() as i32 - theirs.count() as i32;

    // Each kind of piece spreads from where it stands, a move at a time.
    let (mut fronts, mut free) = (ArrayVec::<_, { Piece::COUNT }>::new(), [0; 2]);
    for piece in &position.rules().pieces {
        for (side, color) in [us, !us].into_iter().enumerate() {
            let (reach, mut front) = (&piece.movement.quiet[color.index()], Bits::EMPTY);
            for from in position.pieces::<N>(color, piece.kind) {
                let targets = reach.targets(from, blockers) & empty;
                free[side] += i32::from(targets.any());
                front |= targets;
            }
            fronts.push((side, reach, front));
        }
    }
    if free[0] == 0 {
        return WALLED_IN;
    }
    let (mut score, mut open) = (FREE * (free[0] - free[1]), empty);
    while fronts.iter().any(|(.., front)| front.any()) {
        let mut rings = [Bits::EMPTY; 2];
        fronts.iter().for_each(|&(side, _, front)| rings[side] |= front);
        score += NEARER * lead(rings) + CONTESTED * (rings[0] & rings[1]).count() as i32;
        open &= !(rings[0] | rings[1]);
        for (_, reach, front) in &mut fronts {
            let targets = front.into_iter().map(|from| reach.targets(from, blockers));
            *front = open & targets.fold(Bits::EMPTY, |all, some| all | some);
        }
    }

    // A far square is soon cut off, however quickly a rider reaches it now.
    let (mut rings, mut open) = ([us, !us].map(|color| position.colored::<N>(color)), empty);
    while (rings[0] | rings[1]).any() {
        rings = rings.map(|ring| ring.with_neighbours() & open);
        score += NEARER_ON_FOOT * lead(rings);
        open &= !(rings[0] | rings[1]);
    }
    score
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn the_side_with_the_larger_room_is_ahead() {
        let variant = Variant::built_in("snailtrail").unwrap();
        let score = |fen| evaluate::<2>(&Position::from_fen(&variant, fen).unwrap());
        let lead = (NEARER + NEARER_ON_FOOT) * (27 - 13);
        assert_eq!(score("6p/7/*******/7/7/7/P6 w"), lead);
        assert_eq!(score("6p/7/*******/7/7/7/P6 b"), -lead);
        assert_eq!(score("6p/7/7/7/7/**5/P*5 w"), WALLED_IN);
    }

    #[test]
    fn it_decides_only_games_of_walls_alone() {
        let decides = |name| decides(Variant::built_in(name).unwrap().rules());
        assert!(["amazons", "isolation", "joust", "snailtrail"].into_iter().all(decides));
        assert!(!["duck", "clobber", "fox-and-hounds"].into_iter().any(decides));
    }
}
