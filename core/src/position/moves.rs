//! A move, packed into 24 bits, and 8 more for the square of a duck or a wall.

use std::fmt;

use crate::board::{Kind, Square};

/// A move in some position. The position gives it meaning and [names](crate::Position::san) it.
///
/// ```
/// # use gorgon_core::*;
/// # let position = Position::start(&Variant::built_in("chess")?);
/// let mv: Move = position.parse_move("e4")?;
/// assert!(position.legal_moves().contains(&mv));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

/// The move is not legal in the position it was played in.
///
/// ```
/// # use gorgon_core::*;
/// # let mut position = Position::start(&Variant::built_in("chess")?);
/// let mv = position.parse_move("e4")?;
/// position.play(mv)?;
/// assert!(matches!(position.play(mv), Err(IllegalMove { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove;

/// Five bits name a kind of piece, or which of several castling moves this is.
const KIND_SHIFT: u32 = 16;
/// Two bits tell the sort of move.
const SORT: u32 = 3 << 21;
const EN_PASSANT: u32 = 1 << 21;
const CASTLING: u32 = 2 << 21;
/// With a kind it is a gating move, or a drop if the squares are the same. With none a piece turns
/// over, or it is a pass if the squares are the same.
const SPECIAL: u32 = 3 << 21;
/// In castling, which pushes nothing, it puts a gated piece on the rook's square.
const PUSH: u32 = 1 << 23;
/// The wall's square is stored inverted, so that no wall is all zeros.
const WALL_SHIFT: u32 = Move::BITS;

impl Move {
    /// No move. It is legal nowhere.
    pub(crate) const NONE: Self = Self(0);
    /// The bits of a move without a wall, which is all that the search stores.
    pub(crate) const BITS: u32 = 24;

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square) -> Self {
        Self(from.index() as u32 | (to.index() as u32) << 8)
    }

    #[inline(always)]
    pub(crate) const fn castling(king: Square, rook: Square) -> Self {
        Self(Self::new(king, rook).0 | CASTLING)
    }

    #[inline(always)]
    pub(super) const fn promoting_to(self, kind: Kind) -> Self {
        Self(self.0 | (kind.index() as u32 + 1) << KIND_SHIFT)
    }

    #[inline(always)]
    pub(crate) const fn drop(kind: Kind, to: Square) -> Self {
        Self(Self::new(to, to).promoting_to(kind).0 | SPECIAL)
    }

    /// The square is any that the mover has a piece on.
    pub(super) const fn pass(square: Square) -> Self {
        Self(Self::new(square, square).0 | SPECIAL)
    }

    pub(super) const fn turning(self) -> Self {
        Self(self.0 | SPECIAL)
    }

    /// A piece from the hand follows it onto its start square, or in castling onto the rook's.
    pub(super) const fn gating(self, kind: Kind, at_rook: bool) -> Self {
        let sort = if self.is_castling() { CASTLING } else { SPECIAL };
        Self(self.promoting_to(kind).0 | sort | if at_rook { PUSH } else { 0 })
    }

    /// Castling to another than the first of the king's squares.
    pub(crate) const fn with_choice(self, choice: usize) -> Self {
        Self(self.0 | (choice as u32) << KIND_SHIFT)
    }

    pub(super) const fn as_en_passant(self) -> Self {
        Self(self.0 | EN_PASSANT)
    }

    pub(super) const fn as_push(self) -> Self {
        Self(self.0 | PUSH)
    }

    #[inline(always)]
    pub(crate) const fn with_wall(self, wall: Square) -> Self {
        Self(self.without_wall().0 | (!(wall.index() as u8) as u32) << WALL_SHIFT)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn without_wall(self) -> Self {
        Self::from_bits(self.0)
    }

    /// Where it puts the duck, or a wall.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn wall(self) -> Option<Square> {
        match (self.0 >> WALL_SHIFT) as u8 {
            0 => None,
            code => Some(Square::from_index(!code)),
        }
    }

    /// The move without a wall that the lowest bits stand for.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits & ((1 << Self::BITS) - 1))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0 as u8)
    }

    /// Where the piece goes; in castling, where the rook stands.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn to(self) -> Square {
        Square::from_index((self.0 >> 8) as u8)
    }

    /// The mover's choice for its pawn: the one that moves or, in a push, the one pushed.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn promotion(self) -> Option<Kind> {
        if self.0 & CASTLING == 0 { self.kind() } else { None }
    }

    #[inline(always)]
    pub(super) const fn kind(self) -> Option<Kind> {
        match self.choice() {
            0 => None,
            code => Some(Kind::from_index(code - 1)),
        }
    }

    /// In castling without gating, which of the king's squares it goes to.
    #[inline(always)]
    pub(crate) const fn choice(self) -> usize {
        (self.0 >> KIND_SHIFT & 31) as usize
    }

    /// Whether it is a drop or a pass, in which nothing on the board moves.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn stays(self) -> bool {
        self.0 & SORT == SPECIAL && self.0 as u8 == (self.0 >> 8) as u8
    }

    /// The kind that it drops.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn dropped(self) -> Option<Kind> {
        if self.stays() { self.kind() } else { None }
    }

    #[doc(hidden)]
    pub const fn is_pass(self) -> bool {
        self.stays() && self.choice() == 0
    }

    /// Whether the piece promotes or demotes in the manner of shogi.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn turns(self) -> bool {
        self.0 & SORT == SPECIAL && !self.stays() && self.choice() == 0
    }

    /// The kind that enters behind it, and where. Castling has one only in a game with gating.
    #[inline(always)]
    pub(super) fn gate(self) -> Option<(Kind, Square)> {
        let square = if self.is_castling() && self.0 & PUSH != 0 { self.to() } else { self.from() };
        Some((self.kind().filter(|_| self.0 & CASTLING != 0 && !self.stays())?, square))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn is_en_passant(self) -> bool {
        self.0 & SORT == EN_PASSANT
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn is_castling(self) -> bool {
        self.0 & SORT == CASTLING
    }

    /// Whether another piece is pushed, slung, pulled or swapped.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn is_push(self) -> bool {
        self.0 & PUSH != 0 && !self.is_castling()
    }

    /// Whether it only takes one piece to another square, capturing what may stand there.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 >> KIND_SHIFT == 0
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        if self.is_plain() { Ok(()) } else { write!(f, "/{:02x}", self.0 >> KIND_SHIFT) }
    }
}
