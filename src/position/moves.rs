//! A move, packed into 24 bits.

use std::fmt;

use crate::board::{Kind, Square};

/// A move in some position. The position gives it meaning and [names](crate::Position::san) it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

/// The move is not legal in the position it was played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove;

const PROMOTION_SHIFT: u32 = 16;
const EN_PASSANT: u32 = 1 << 21;
const CASTLING: u32 = 1 << 22;
const PUSH: u32 = 1 << 23;

impl Move {
    /// No move. It is legal nowhere.
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const BITS: u32 = 24;

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square) -> Self {
        Self(from.index() as u32 | (to.index() as u32) << 8)
    }

    #[inline(always)]
    pub(super) const fn castling(king: Square, rook: Square) -> Self {
        Self(Self::new(king, rook).0 | CASTLING)
    }

    #[inline(always)]
    pub(super) const fn promoting_to(self, kind: Kind) -> Self {
        Self(self.0 | (kind.index() as u32 + 1) << PROMOTION_SHIFT)
    }

    pub(super) const fn as_en_passant(self) -> Self {
        Self(self.0 | EN_PASSANT)
    }

    pub(super) const fn as_push(self) -> Self {
        Self(self.0 | PUSH)
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits & ((1 << Self::BITS) - 1))
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn from(self) -> Square {
        Square::from_index(self.0 as u8)
    }

    /// Where the piece goes; in castling, where the rook stands.
    #[inline(always)]
    pub(crate) const fn to(self) -> Square {
        Square::from_index((self.0 >> 8) as u8)
    }

    /// The mover's choice for its pawn: the one that moves or, in a push, the one pushed.
    #[inline(always)]
    pub(crate) const fn promotion(self) -> Option<Kind> {
        match self.0 >> PROMOTION_SHIFT & 31 {
            0 => None,
            code => Some(Kind::from_index(code as usize - 1)),
        }
    }

    #[inline(always)]
    pub(crate) const fn is_en_passant(self) -> bool {
        self.0 & EN_PASSANT != 0
    }

    #[inline(always)]
    pub(crate) const fn is_castling(self) -> bool {
        self.0 & CASTLING != 0
    }

    /// Whether another piece is pushed at least one square.
    #[inline(always)]
    pub(crate) const fn is_push(self) -> bool {
        self.0 & PUSH != 0
    }

    /// Whether it only takes one piece to another square, capturing what may stand there.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 >> PROMOTION_SHIFT == 0
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        if self.is_plain() { Ok(()) } else { write!(f, "/{:02x}", self.0 >> PROMOTION_SHIFT) }
    }
}
