//! Start positions that show a network what games from the usual one seldom do.

use fastrand::Rng;

use crate::board::{Color, Square};
use crate::order::OrderBy;
use crate::position::Position;
use crate::position::setup::Setup;

/// The usual start in half of all games. In a quarter its officers are shuffled. In the rest they
/// are thinned out too, so that the game is soon an ending.
pub(super) fn varied(start: &Position, chance: &mut Rng) -> Position {
    let (mut setup, sort) = (start.to_setup(), chance.u8(..4));
    if sort < 2 {
        return start.clone();
    }
    setup.castling.clear();
    shuffle(start, &mut setup, chance);
    if sort == 3 {
        thin_out(start, &mut setup, chance);
    }
    Position::from_setup(start.variant(), &setup).unwrap_or_else(|_| start.clone())
}

/// Each side's king and officers change places at random.
fn shuffle(start: &Position, setup: &mut Setup, chance: &mut Rng) {
    for color in Color::BOTH {
        let officers = setup.pieces.iter_mut().filter(|(_, piece)| {
            let kind = start.rules().piece(piece.kind());
            piece.color() == color && !kind.pawn && kind.zone == [start.rules().squares; 2]
        });
        let mut squares: Vec<&mut Square> = officers.map(|(square, _)| square).collect();
        let mut shuffled = Vec::from_iter(squares.iter().map(|square| **square));
        shuffled.order_by(|_| chance.u32(..));
        squares.iter_mut().zip(shuffled).for_each(|(square, new)| **square = new);
    }
}

/// Both sides keep as many of each kind, but not the same ones.
fn thin_out(start: &Position, setup: &mut Setup, chance: &mut Rng) {
    let (officers, pawns) = (chance.u8(10..50), chance.u8(30..80));
    setup.pieces.order_by(|_| chance.u32(..));
    for kind in start.rules().pieces.iter().filter(|kind| !kind.royal) {
        let percent = if kind.pawn { pawns } else { officers };
        let [white, black] = Color::each(|color| start.pieces::<4>(color, kind.kind).count());
        let lost = (0..white.min(black)).filter(|_| chance.u8(..100) >= percent).count();
        let mut to_lose = [lost; 2];
        setup.pieces.retain(|(_, piece)| {
            let left = &mut to_lose[piece.color().index()];
            let goes = piece.kind() == kind.kind && *left > 0;
            *left -= usize::from(goes);
            !goes
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn starts_are_usual_shuffled_or_thin_and_always_even() {
        for name in ["chess", "star14", "crazyhouse", "omega"] {
            let start = Position::start(&Variant::built_in(name).unwrap());
            let (mut chance, mut sorts) = (Rng::with_seed(1), [0; 3]);
            for _ in 0..200 {
                let first = varied(&start, &mut chance);
                for kind in &start.rules().pieces {
                    let counts = Color::each(|side| first.pieces::<4>(side, kind.kind).count());
                    assert_eq!(counts[0], counts[1], "{first:?}");
                }
                let is_thin = first.all_pieces().count() < start.all_pieces().count();
                sorts[usize::from(first.fen() != start.fen()) + usize::from(is_thin)] += 1;
            }
            assert!(sorts.iter().all(|&count| count > 20), "{name}: {sorts:?}");
        }
    }
}
