//! A square of a board of up to 16x16.

use std::fmt;

/// The most files, and the most ranks, that a board can have.
pub(crate) const MAX_SIDE: u8 = 16;

/// A square, from a1 to p16. It is displayed and parsed by that name.
// It is numbered 16 to a rank, whatever the board's width.
///
/// ```
/// # use gorgon_core::*;
/// let square: Square = "e10".parse()?;
/// assert_eq!(square.to_string(), "e10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Square(u8);

impl Square {
    pub(crate) const COUNT: usize = 256;

    /// Files and ranks count from 0.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < MAX_SIDE && rank < MAX_SIDE);
        Self(rank << 4 | file)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// 0 for the a-file.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!("e2".parse::<Square>()?.file(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 15
    }

    /// 0 for the first rank.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!("e2".parse::<Square>()?.rank(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 4
    }

    #[doc(hidden)]
    pub const fn is_dark(self) -> bool {
        (self.file() + self.rank()).is_multiple_of(2)
    }

    /// The square so many files and ranks away, if it lies within 16x16.
    #[inline(always)]
    #[doc(hidden)]
    pub fn offset(self, (files, ranks): (i8, i8)) -> Option<Self> {
        let file = self.file().wrapping_add_signed(files);
        let rank = self.rank().wrapping_add_signed(ranks);
        (file < MAX_SIDE && rank < MAX_SIDE).then(|| Self::new(file, rank))
    }

    /// The files and ranks to travel to reach `other`.
    #[inline(always)]
    pub(crate) const fn vector_to(self, other: Self) -> (i8, i8) {
        (other.file() as i8 - self.file() as i8, other.rank() as i8 - self.rank() as i8)
    }

    /// The number of king steps to `other`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// Reads a square such as `l12` from the front of `text`, and returns the rest too.
    #[doc(hidden)]
    pub fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        let file = file_from_letter(text.chars().next()?)?;
        let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let (number, rest) = text[1..].split_at(digits);
        let rank: u8 = number.parse().ok()?;
        let valid = (1..=MAX_SIDE).contains(&rank) && !number.starts_with('0');
        valid.then(|| (Self::new(file, rank - 1), rest))
    }

    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_prefix(text).and_then(|(square, rest)| rest.is_empty().then_some(square))
    }
}

pub fn file_letter(file: u8) -> char {
    char::from(b'a' + file)
}

pub(crate) fn file_from_letter(letter: char) -> Option<u8> {
    ('a'..='p').contains(&letter).then(|| letter as u8 - b'a')
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", file_letter(self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
