//! Sets of squares.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares in `N` words of four ranks each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const N: usize>(pub(crate) [u64; N]);

/// The stored form of every set. Hot code [narrows](Bits::narrow) it to the words its board uses.
pub type Bitboard = Bits<4>;

/// The a-file's bits in one word.
pub(super) const FILE_A: u64 = 0x0001_0001_0001_0001;

/// Runs a block for each of the `N` words, from the first up.
///
/// These operations are inlined many thousand times. As loops or closures each copy would have to
/// be unrolled and inlined anew, which is a good part of the whole build.
macro_rules! for_each_word {
    ($word:ident in $n:ident $body:block) => {
        for_each_word!($word in $n $body 0 1 2 3)
    };
    ($word:ident in $n:ident $body:block $($index:literal)+) => {$(
        #[allow(unused_assignments, reason = "the last word's carry goes nowhere")]
        if const { $index < $n } {
            let $word: usize = $index;
            $body
        }
    )+};
}
pub(super) use for_each_word;

/// The set whose words are the values of an expression.
macro_rules! from_words {
    (|$word:ident| $value:expr) => {{
        let mut words = [0; N];
        for_each_word!($word in N { words[$word] = $value });
        Bits(words)
    }};
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub(crate) const ALL: Self = Self([!0; N]);
    pub(crate) const DARK: Self = Self([0xaaaa_5555_aaaa_5555; N]);

    #[inline(always)]
    pub fn of(square: Square) -> Self {
        let index = square.index();
        from_words!(|word| u64::from(index >> 6 == word) << (index & 63))
    }

    #[inline(always)]
    pub(crate) fn file(file: u8) -> Self {
        Self([FILE_A << file; N])
    }

    #[inline(always)]
    pub fn rank(rank: u8) -> Self {
        Self::rank_bits(rank, 0xffff)
    }

    #[inline(always)]
    pub(crate) fn rank_bits(rank: u8, bits: u64) -> Self {
        let placed = bits << (16 * (rank & 3));
        from_words!(|word| select_unpredictable(usize::from(rank >> 2) == word, placed, 0))
    }

    #[inline(always)]
    pub(crate) fn widen(self) -> Bitboard {
        let mut words = [0; 4];
        for_each_word!(word in N { words[word] = self.0[word] });
        Bits(words)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = 0;
        for_each_word!(word in N {
            any |= self.0[word];
        });
        any == 0
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    pub(crate) fn has_several(self) -> bool {
        self.without_first().any()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for_each_word!(word in N {
            count += self.0[word].count_ones();
        });
        count
    }

    /// `square` must lie within the `N` words.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.0[(square.index() >> 6).min(N - 1)] >> (square.index() & 63) & 1 != 0
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub fn lowest(self) -> Square {
        let mut index = 64 * (N as u32 - 1) + self.0[N - 1].trailing_zeros();
        for_each_word!(step in N {
            if step > 0 {
                let word = N - 1 - step;
                let here = 64 * word as u32 + self.0[word].trailing_zeros();
                index = select_unpredictable(self.0[word] != 0, here, index);
            }
        });
        Square::from_index(index as u8)
    }

    /// The highest square of a set that is not empty.
    #[inline(always)]
    pub(crate) fn highest(self) -> Square {
        let mut index = 0;
        for_each_word!(word in N {
            let here = 64 * word as u32 + (self.0[word] | 1).ilog2();
            index = select_unpredictable(self.0[word] != 0, here, index);
        });
        Square::from_index(index as u8)
    }

    #[inline(always)]
    fn without_first(mut self) -> Self {
        let mut borrow = true;
        for_each_word!(word in N {
            let less;
            (less, borrow) = self.0[word].overflowing_sub(u64::from(borrow));
            self.0[word] &= less;
        });
        self
    }

    /// Every square moved one rank towards `color`'s far side.
    #[inline(always)]
    pub(crate) fn forward(self, color: Color) -> Self {
        let words = self.0;
        match color {
            Color::White => {
                from_words!(
                    |w| words[w] << 16 | if w > 0 { words[w.wrapping_sub(1)] >> 48 } else { 0 }
                )
            }
            Color::Black => {
                from_words!(|w| words[w] >> 16 | if w + 1 < N { words[w + 1] << 48 } else { 0 })
            }
        }
    }

    #[inline(always)]
    pub(crate) fn east(self) -> Self {
        from_words!(|word| self.0[word] << 1 & !FILE_A)
    }

    #[inline(always)]
    pub(crate) fn west(self) -> Self {
        from_words!(|word| (self.0[word] & !FILE_A) >> 1)
    }

    /// The squares to the left and right of these.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        self.east() | self.west()
    }

    /// These squares and those a king's step from them.
    #[inline(always)]
    pub(crate) fn with_neighbours(self) -> Self {
        let row = self | self.beside();
        row | row.forward(Color::White) | row.forward(Color::Black)
    }

    #[inline(always)]
    pub(crate) fn knight_leaps(self) -> Self {
        let (one, two) = (self.beside(), self.east().east() | self.west().west());
        (one.forward(Color::White) | two).forward(Color::White)
            | (one.forward(Color::Black) | two).forward(Color::Black)
    }

    /// These squares and all beyond them on their files, towards `color`'s far side.
    #[inline(always)]
    pub(crate) fn filled_forward(mut self, color: Color) -> Self {
        let mut carried = 0;
        for_each_word!(step in N {
            let word = &mut self.0[if color == Color::White { step } else { N - 1 - step }];
            *word |= carried;
            if color == Color::White {
                *word |= *word << 16;
                *word |= *word << 32;
                carried = *word >> 48;
            } else {
                *word |= *word >> 16;
                *word |= *word >> 32;
                carried = *word << 48;
            }
        });
        self
    }

    /// The whole files that these squares are on.
    #[inline(always)]
    pub(crate) fn files(self) -> Self {
        let mut stacked = 0;
        for_each_word!(word in N {
            stacked |= self.0[word];
        });
        stacked |= stacked.rotate_left(32);
        Self([stacked | stacked.rotate_left(16); N])
    }
}

impl Bitboard {
    #[inline(always)]
    pub(crate) fn narrow<const N: usize>(&self) -> Bits<N> {
        from_words!(|word| self.0[word])
    }

    #[inline(always)]
    pub(crate) fn all_if(condition: bool) -> Self {
        Self([u64::from(condition).wrapping_neg(); 4])
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: Square) {
        self.toggle_if(square, true);
    }

    #[inline(always)]
    pub(crate) fn toggle_if(&mut self, square: Square, condition: bool) {
        self.0[square.index() >> 6] ^= u64::from(condition) << (square.index() & 63);
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident $sign:tt;)*) => {$(
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                from_words!(|word| self.0[word] $sign other.0[word])
            }
        }

        impl<const N: usize> $assign for Bits<N> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand BitAndAssign bitand_assign &;
    BitOr bitor BitOrAssign bitor_assign |;
    BitXor bitxor BitXorAssign bitxor_assign ^;
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        from_words!(|word| !self.0[word])
    }
}

/// The squares of a set, lowest first.
pub struct Squares<const N: usize>(Bits<N>);

impl<const N: usize> Iterator for Squares<N> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.lowest();
        self.0 = self.0.without_first();
        Some(square)
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Square;
    type IntoIter = Squares<N>;

    #[inline(always)]
    fn into_iter(self) -> Squares<N> {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}
