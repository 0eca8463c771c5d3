//! Ranks, files and diagonals, and how far one sees along them.
//!
//! Any line folds into 16 bits, where the nearest blockers are found by arithmetic. The only
//! tables are a few kilobytes of masks, the same for every board.

use super::bitboard::{FILE_A, for_each_word};
use super::{Bitboard, Bits, Color, Square};

/// Builds `[Bitboard; $len]`, whose entry `$i` has the squares that meet `$test`.
macro_rules! masks {
    ($len:expr, |$i:ident, $file:ident, $rank:ident| $test:expr) => {{
        let mut table = [Bitboard::EMPTY; $len];
        let mut cell = 0;
        while cell < $len * 256 {
            let ($i, $file, $rank) = (cell / 256, cell % 16, cell / 16 % 16);
            if $test {
                table[$i].0[$rank / 4] |= 1 << (cell % 64);
            }
            cell += 1;
        }
        table
    }};
}

static DIAGONALS: [Bitboard; 32] = masks!(32, |i, file, rank| rank + 15 - file == i);
static ANTIDIAGONALS: [Bitboard; 32] = masks!(32, |i, file, rank| rank + file == i);
pub(crate) static SINGLES: [Bitboard; 256] = masks!(256, |i, file, rank| 16 * rank + file == i);
static RANKS_BELOW: [Bitboard; 32] = masks!(32, |i, _file, rank| rank < i);

#[inline(always)]
fn diagonal<const N: usize>(square: Square) -> Bits<N> {
    DIAGONALS[usize::from(square.rank() + 15 - square.file())].narrow()
}

#[inline(always)]
fn antidiagonal<const N: usize>(square: Square) -> Bits<N> {
    ANTIDIAGONALS[usize::from(square.rank() + square.file())].narrow()
}

#[inline(always)]
fn ranks_below<const N: usize>(rank: u32) -> Bits<N> {
    RANKS_BELOW[rank as usize % 32].narrow()
}

/// The ranks in front of `rank`, as `color` sees it.
#[inline(always)]
pub(crate) fn ranks_ahead<const N: usize>(color: Color, rank: u8) -> Bits<N> {
    match color {
        Color::White => !ranks_below(u32::from(rank) + 1),
        Color::Black => ranks_below(u32::from(rank)),
    }
}

/// The other squares of `square`'s rank and file.
#[inline(always)]
pub(crate) fn straight_lines<const N: usize>(square: Square) -> Bits<N> {
    Bits::file(square.file()) ^ Bits::rank(square.rank())
}

/// The other squares of `square`'s diagonals.
#[inline(always)]
pub(crate) fn diagonal_lines<const N: usize>(square: Square) -> Bits<N> {
    diagonal(square) ^ antidiagonal(square)
}

/// On a folded line, the bits from the nearest blocker below `place` to the nearest above it.
#[inline(always)]
fn visible(blockers: u64, place: u8) -> u64 {
    let below = blockers & ((1 << place) - 1);
    let above = blockers & (!1 << place);
    let nearest_below = 1 << (below | 1).ilog2();
    (above ^ above.wrapping_sub(nearest_below)) & 0xffff
}

#[inline(always)]
fn along_diagonal<const N: usize>(line: Bits<N>, file: u8, occupied: Bits<N>) -> Bits<N> {
    let mut stacked = 0;
    for_each_word!(word in N {
        stacked |= occupied.0[word] & line.0[word];
    });
    // A diagonal has one square on each file, so adding its ranks up carries nothing.
    let by_file = stacked.wrapping_mul(FILE_A) >> 48;
    line & Bits([visible(by_file, file) * FILE_A; N])
}

#[inline(always)]
fn along_file<const N: usize>(square: Square, occupied: Bits<N>) -> Bits<N> {
    /// Takes bit `16 * rank + 4 * word` to bit `48 + 4 * word + rank`.
    const GATHER: u64 = 1 << 48 | 1 << 33 | 1 << 18 | 1 << 3;
    let mut interleaved = 0;
    for_each_word!(word in N {
        interleaved |= (occupied.0[word] >> square.file() & FILE_A) << (4 * word);
    });
    let by_rank = interleaved.wrapping_mul(GATHER) >> 48;
    let lowest = (by_rank & ((1 << square.rank()) - 1) | 1).ilog2();
    let highest = (by_rank & (!1 << square.rank()) | 1 << 15).trailing_zeros();
    Bits::file(square.file()) & (ranks_below(lowest) ^ ranks_below(highest + 1))
}

/// What a rook on `square` sees, blockers included. The caller masks off what is not board.
#[inline(always)]
pub(crate) fn straight_view<const N: usize>(square: Square, occupied: Bits<N>) -> Bits<N> {
    let rank = square.rank();
    let by_file = occupied.0[usize::from(rank >> 2).min(N - 1)] >> (16 * (rank & 3)) & 0xffff;
    Bits::rank_bits(rank, visible(by_file, square.file())) ^ along_file(square, occupied)
}

/// What a bishop on `square` sees, blockers included. The caller masks off what is not board.
#[inline(always)]
pub(crate) fn diagonal_view<const N: usize>(square: Square, occupied: Bits<N>) -> Bits<N> {
    along_diagonal(diagonal(square), square.file(), occupied)
        ^ along_diagonal(antidiagonal(square), square.file(), occupied)
}

/// The whole line through two different squares, or nothing if they share none.
#[inline(always)]
pub(crate) fn through<const N: usize>(a: Square, b: Square) -> Bits<N> {
    match a.vector_to(b) {
        (0, _) => Bits::file(a.file()),
        (_, 0) => Bits::rank(a.rank()),
        (files, ranks) if files == ranks => diagonal(a),
        (files, ranks) if files == -ranks => antidiagonal(a),
        _ => Bits::EMPTY,
    }
}

#[inline(always)]
fn squares_below<const N: usize>(square: Square) -> Bits<N> {
    ranks_below(square.rank().into()) | Bits::rank_bits(square.rank(), (1 << square.file()) - 1)
}

/// The squares strictly between two squares of a line.
#[inline(always)]
pub(crate) fn between<const N: usize>(a: Square, b: Square) -> Bits<N> {
    through(a, b) & (squares_below(a) ^ squares_below(b)) & !Bits::of(a.min(b))
}

/// Whether nothing stands between two different squares of one rank.
#[inline(always)]
pub(crate) fn is_rank_clear<const N: usize>(a: Square, b: Square, occupied: Bits<N>) -> bool {
    debug_assert!(a.rank() == b.rank() && a != b);
    let (low, high) = (a.index().min(b.index()), a.index().max(b.index()));
    occupied.0[(low >> 6).min(N - 1)] & ((1 << (high & 63)) - (2 << (low & 63))) == 0
}

/// The smallest rectangle that holds both squares. No move from one to the other leaves it.
#[inline(always)]
pub(crate) fn rectangle<const N: usize>(a: Square, b: Square) -> Bits<N> {
    let span = |a: u8, b: u8| (u32::from(a.min(b)), u32::from(a.max(b)) + 1);
    let (files, ranks) = (span(a.file(), b.file()), span(a.rank(), b.rank()));
    Bits([((1 << files.1) - (1 << files.0)) * FILE_A; N])
        & (ranks_below(ranks.0) ^ ranks_below(ranks.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(from: Square, directions: [(i8, i8); 4], occupied: Bitboard) -> Bitboard {
        let mut seen = Bitboard::EMPTY;
        for direction in directions {
            let mut at = from;
            while let Some(next) = at.offset(direction) {
                seen.toggle(next);
                at = next;
                if occupied.contains(next) {
                    break;
                }
            }
        }
        seen
    }

    #[test]
    fn views_equal_a_walk_from_every_square() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..64 {
            let occupied: Bitboard =
                (0..round * 3).map(|_| Square::from_index(rng.u8(..))).collect();
            for from in Bitboard::ALL {
                let straight = walk(from, [(0, 1), (1, 0), (0, -1), (-1, 0)], occupied);
                let diagonal = walk(from, [(1, 1), (1, -1), (-1, 1), (-1, -1)], occupied);
                assert_eq!(straight_view(from, occupied), straight);
                assert_eq!(diagonal_view(from, occupied), diagonal);
            }
        }
    }

    #[test]
    fn a_rank_is_clear_when_nothing_is_between() {
        let mut rng = fastrand::Rng::with_seed(1);
        for a in Bitboard::ALL {
            let occupied: Bitboard = (0..40).map(|_| Square::from_index(rng.u8(..))).collect();
            for b in Bitboard::rank(a.rank()) ^ Bitboard::of(a) {
                assert_eq!(is_rank_clear(a, b, occupied), (between(a, b) & occupied).is_empty());
            }
        }
    }

    #[test]
    fn between_excludes_both_ends() {
        let square = |name| Square::parse(name).unwrap();
        let expected: Bitboard = ["o5", "n6"].map(square).into_iter().collect();
        assert_eq!(between(square("p4"), square("m7")), expected);
        assert_eq!(between(square("m7"), square("p4")), expected);
        assert_eq!(between(square("a1"), square("b3")), Bitboard::EMPTY);
    }
}
