//! Which piece stands where, kept both by square and as sets.

use crate::board::lines::SINGLES;
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::variant::Rules;

/// Stands in for the square of a king that a side lacks.
pub(super) const NO_KING: Square = Square::from_index(u8::MAX);

#[derive(Clone)]
pub(super) struct Placement {
    by_square: [Option<Piece>; Square::COUNT],
    pub(super) by_kind: [Bitboard; Kind::COUNT],
    pub(super) by_color: [Bitboard; 2],
    pub(super) rook_like: Bitboard,
    pub(super) bishop_like: Bitboard,
    pub(super) kings: [Square; 2],
}

impl Placement {
    pub(super) fn empty() -> Self {
        Self {
            by_square: [None; Square::COUNT],
            by_kind: [Bitboard::EMPTY; Kind::COUNT],
            by_color: Default::default(),
            rook_like: Bitboard::EMPTY,
            bishop_like: Bitboard::EMPTY,
            kings: [NO_KING; 2],
        }
    }

    #[inline(always)]
    pub(super) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.by_square[square.index()]
    }

    #[inline(always)]
    pub(super) fn piece_on(&self, square: Square) -> Piece {
        debug_assert!(self.piece_at(square).is_some(), "{square} is empty");
        self.piece_at(square).unwrap_or(Piece::new(Color::White, Kind::from_index(0)))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, rules: &Rules, square: Square, piece: Piece) {
        debug_assert!(self.piece_at(square).is_none(), "{square} is occupied");
        self.by_square[square.index()] = Some(piece);
        self.toggle(rules, SINGLES[square.index()], piece);
        if piece.kind() == rules.king {
            self.kings[piece.color().index()] = square;
        }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, rules: &Rules, square: Square) -> Piece {
        let piece = self.piece_on(square);
        self.by_square[square.index()] = None;
        self.toggle(rules, SINGLES[square.index()], piece);
        piece
    }

    /// [`Self::take`] and [`Self::put`], with one write to each set.
    #[inline(always)]
    pub(super) fn shift(&mut self, rules: &Rules, from: Square, to: Square, piece: Piece) {
        debug_assert!(self.piece_at(from) == Some(piece) && self.piece_at(to).is_none());
        self.by_square[from.index()] = None;
        self.by_square[to.index()] = Some(piece);
        self.toggle(rules, SINGLES[from.index()] ^ SINGLES[to.index()], piece);
        if piece.kind() == rules.king {
            self.kings[piece.color().index()] = to;
        }
    }

    #[inline(always)]
    fn toggle(&mut self, rules: &Rules, squares: Bitboard, piece: Piece) {
        let kind = rules.piece(piece.kind());
        // Whole sets are written, since a wide read must wait for a narrower write to settle.
        self.by_kind[piece.kind().index()] ^= squares;
        self.by_color[piece.color().index()] ^= squares;
        let only_if = |condition: bool| squares & Bitboard::all_if(condition);
        self.rook_like ^= only_if(kind.rook_like);
        self.bishop_like ^= only_if(kind.bishop_like);
    }
}
