//! Start positions for games whose first rank is shuffled.

use fastrand::Rng;

use crate::board::{Color, Piece, Square};
use crate::order::OrderBy;
use crate::position::Position;
use crate::position::setup::CastlingRight;

const ATTEMPTS: usize = 1000;

/// A random start position of a game with Chess960's castling; in any other game, `start` itself.
pub fn shuffled(start: &Position, random: &mut Rng) -> Position {
    let attempts = if start.rules().is_chess960() { ATTEMPTS } else { 0 };
    (0..attempts).find_map(|_| try_shuffle(start, random)).unwrap_or_else(|| start.clone())
}

/// Moves both sides' first ranks about in the same way, if the result keeps Chess960's conditions.
fn try_shuffle(start: &Position, random: &mut Rng) -> Option<Position> {
    let mut setup = start.to_setup();
    let home: Vec<(Square, Piece)> =
        setup.pieces.iter().copied().filter(|(square, _)| square.rank() == 0).collect();
    let mut files: Vec<u8> = home.iter().map(|(square, _)| square.file()).collect();
    files.order_by(|_| random.u32(..));
    let new_file = |file: u8| Some(files[home.iter().position(|(s, _)| s.file() == file)?]);

    let bishop = start.rules().kind_of('B');
    let bishops = || home.iter().filter(|(_, piece)| Some(piece.kind()) == bishop);
    let dark_before = bishops().filter(|(square, _)| square.is_dark()).count();
    let moved_to = |&(square, _): &(Square, Piece)| Some(Square::new(new_file(square.file())?, 0));
    if bishops().filter_map(moved_to).filter(|square| square.is_dark()).count() != dark_before {
        return None;
    }
    let king = start.castling_king(Color::White).map_or(0, Square::file);
    for (_, right) in &mut setup.castling {
        let CastlingRight::RookOnFile(rook) = right else { return None };
        if (*rook < king) != (new_file(*rook)? < new_file(king)?) {
            return None;
        }
        *rook = new_file(*rook)?;
    }
    for (square, piece) in &mut setup.pieces {
        if start.rules().relative_rank(piece.color(), square.rank()) == 0 {
            *square = Square::new(new_file(square.file())?, square.rank());
            if start.rules().holes.contains(*square) {
                return None;
            }
        }
    }
    Position::from_setup(start.variant(), &setup).ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Variant;

    #[test]
    fn chess960_has_960_start_positions_and_chess_one() {
        for (name, count) in [("chess960", 960), ("chess", 1)] {
            let start = Position::start(&Variant::built_in(name).unwrap());
            let mut random = Rng::with_seed(1);
            let fens: HashSet<_> =
                (0..12_000).map(|_| shuffled(&start, &mut random).fen()).collect();
            assert_eq!(fens.len(), count);
        }
    }
}
