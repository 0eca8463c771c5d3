//! A board's squares, numbered without gaps, and its mirrors.

use crate::board::{Bitboard, Bits, Square};
use crate::variant::layout::Shape;

/// One of the eight ways to mirror a board: across, up and down, and then in its diagonal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mirror(u8);

impl Mirror {
    pub(super) const NONE: Self = Self(0);
    pub(super) const FILES: Self = Self(1);
    pub(super) const RANKS: Self = Self(2);
    const DIAGONAL: Self = Self(4);

    fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }

    /// This mirror, applied after [`Self::RANKS`].
    pub(super) fn after_ranks(self) -> Self {
        Self(self.0 ^ Self::RANKS.0)
    }

    pub(super) fn vector(self, (files, ranks): (i8, i8)) -> (i8, i8) {
        let files = if self.has(Self::FILES) { -files } else { files };
        let ranks = if self.has(Self::RANKS) { -ranks } else { ranks };
        if self.has(Self::DIAGONAL) { (ranks, files) } else { (files, ranks) }
    }
}

/// A set of mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mirrors(u8);

impl Mirrors {
    pub(super) const ALL: Self = Self(u8::MAX);
    pub(super) const NONE: Self = Self(1);

    pub(super) fn iter(self) -> impl Iterator<Item = Mirror> {
        (0..8).filter(move |bit| self.0 >> bit & 1 != 0).map(Mirror)
    }

    pub(super) fn filter(self, keeps: impl Fn(Mirror) -> bool) -> Self {
        Self(self.iter().filter(|&mirror| keeps(mirror)).map(|mirror| 1 << mirror.0).sum())
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }
}

pub(super) struct Geometry {
    pub(super) squares: Vec<Square>,
    numbers: [u8; Square::COUNT],
    images: [[Square; Square::COUNT]; 8],
    files: u8,
    ranks: u8,
    /// Those that map the board onto itself.
    pub(super) mirrors: Mirrors,
}

impl Geometry {
    pub(super) fn new(shape: &Shape) -> Self {
        let (files, ranks, squares) = (shape.files, shape.ranks, Vec::from_iter(shape.squares));
        let (mut numbers, mut images) = ([0; Square::COUNT], [[squares[0]; Square::COUNT]; 8]);
        for (number, square) in squares.iter().enumerate() {
            numbers[square.index()] = number as u8;
            for mirror in Mirrors::ALL.iter() {
                let (file, rank) = (square.file(), square.rank());
                let file = if mirror.has(Mirror::FILES) { files - 1 - file } else { file };
                let rank = if mirror.has(Mirror::RANKS) { ranks - 1 - rank } else { rank };
                images[usize::from(mirror.0)][square.index()] = match mirror.has(Mirror::DIAGONAL) {
                    true => Square::new(rank, file),
                    false => Square::new(file, rank),
                };
            }
        }
        let mirrors = Mirrors::ALL.filter(|mirror| {
            let image = |square: &Square| images[usize::from(mirror.0)][square.index()];
            (files == ranks || !mirror.has(Mirror::DIAGONAL))
                && squares.iter().all(|square| shape.squares.contains(image(square)))
        });
        Self { squares, numbers, images, files, ranks, mirrors }
    }

    pub(super) fn size(&self) -> usize {
        self.squares.len()
    }

    #[inline(always)]
    pub(super) fn number(&self, square: Square) -> usize {
        self.numbers[square.index()].into()
    }

    #[inline(always)]
    pub(super) fn image(&self, mirror: Mirror, square: Square) -> Square {
        self.images[usize::from(mirror.0 & 7)][square.index()]
    }

    /// The squares whose images are `set`, which must lie on the board.
    #[inline(always)]
    pub(super) fn preimage(&self, mirror: Mirror, set: Bitboard) -> Bitboard {
        if mirror == Mirror::NONE { set } else { Bits(self.mirrored(mirror, set.0)) }
    }

    #[inline]
    fn mirrored(&self, mirror: Mirror, mut words: [u64; 4]) -> [u64; 4] {
        if mirror.has(Mirror::DIAGONAL) {
            words = transposed(words);
        }
        if mirror.has(Mirror::FILES) {
            for word in &mut words {
                for (shift, low) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
                    let low = in_each_rank(low);
                    *word = (*word & low) << shift | *word >> shift & low;
                }
                *word >>= 16 - self.files;
            }
        }
        if mirror.has(Mirror::RANKS) {
            let from = std::mem::take(&mut words);
            for rank in 0..usize::from(self.ranks) {
                let to = usize::from(self.ranks) - 1 - rank;
                words[to / 4 % 4] |=
                    (from[rank / 4 % 4] >> (rank % 4 * 16) & 0xffff) << (to % 4 * 16);
            }
        }
        words
    }
}

const fn in_each_rank(bits: u64) -> u64 {
    bits * 0x0001_0001_0001_0001
}

/// Swaps the corners of each block of two by two squares, then of four by four, and so on.
#[inline(always)]
fn transposed(mut words: [u64; 4]) -> [u64; 4] {
    for word in &mut words {
        for (shift, corners) in [(15, 0x0000_aaaa_0000_aaaa), (30, 0x0000_0000_cccc_cccc)] {
            let differing = (*word ^ *word >> shift) & corners;
            *word ^= differing | differing << shift;
        }
    }
    for (low, high, shift, corners) in
        [(0, 1, 4, 0x0f0f), (2, 3, 4, 0x0f0f), (0, 2, 8, 0x00ff), (1, 3, 8, 0x00ff)]
    {
        let differing = (words[low] >> shift ^ words[high]) & in_each_rank(corners);
        words[high] ^= differing;
        words[low] ^= differing << shift;
    }
    words
}

/// The squares a king's step from any of these. Some may be off the board.
#[inline(always)]
pub(super) fn ring(squares: Bitboard) -> Bitboard {
    use crate::board::Color::{Black, White};

    let row = squares | squares.beside();
    squares.beside() | row.forward(White) | row.forward(Black)
}

/// Visits a set's squares. For full sets this is quicker than its iterator.
#[inline(always)]
pub(super) fn each(set: Bitboard, mut visit: impl FnMut(Square)) {
    for (place, mut word) in set.0.into_iter().enumerate() {
        while word != 0 {
            visit(Square::from_index((64 * place as u32 + word.trailing_zeros()) as u8));
            word &= word - 1;
        }
    }
}
