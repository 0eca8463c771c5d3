//! Colours, and pieces as numbers. What a kind of piece does is the variant's business.

use std::{fmt, ops::Not};

/// One of the two players.
///
/// ```
/// # use gorgon_core::*;
/// assert_eq!((!Color::White).to_string(), "Black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The player who starts on the first rank.
    White,
    /// The player who starts on the last rank.
    Black,
}

impl Color {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// `BOTH.map(of)`, without the dozen functions that an array's `map` compiles at each use.
    #[inline(always)]
    pub(crate) fn each<T>(mut of: impl FnMut(Self) -> T) -> [T; 2] {
        [of(Self::White), of(Self::Black)]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The change of rank of a step forward.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn forward(self) -> i8 {
        1 - 2 * self as i8
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A kind of piece: its place in the variant's list of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
pub struct Kind(u8);

impl Kind {
    /// A power of two, so that a mask replaces bounds checks.
    pub(crate) const COUNT: usize = 32;

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

/// Some kinds of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct KindSet(u32);

impl KindSet {
    pub const ALL: Self = Self(!0);

    #[inline(always)]
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// The kinds of a set, lowest first.
pub struct Kinds(u32);

impl IntoIterator for KindSet {
    type Item = Kind;
    type IntoIter = Kinds;

    #[inline(always)]
    fn into_iter(self) -> Kinds {
        Kinds(self.0)
    }
}

impl Iterator for Kinds {
    type Item = Kind;

    #[inline(always)]
    fn next(&mut self) -> Option<Kind> {
        let first = (self.0 != 0).then(|| Kind(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | 1 << kind.index()))
    }
}

/// A kind and a colour. Never zero, so that `Option<Piece>` is one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(std::num::NonZeroU8);

impl Piece {
    pub(crate) const COUNT: usize = 2 * Kind::COUNT;

    #[inline(always)]
    pub const fn new(color: Color, kind: Kind) -> Self {
        Self(std::num::NonZeroU8::new(0x80 | kind.0 << 1 | color as u8).expect("top bit is set"))
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize % Self::COUNT
    }

    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind::from_index(self.index() >> 1)
    }

    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & 1 == 0 { Color::White } else { Color::Black }
    }
}
