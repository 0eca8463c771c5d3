//! A game compiled to the tables that the move generator reads.

use std::ops::Deref;

use super::forms::piece_written;
use super::layout::Shape;
use super::traits::Traits;
use super::{
    Captured, Captures, Castling, Drops, EndingRules, Form, Passing, PieceRules, Promotion,
    Royalty, Walling, Walls,
};
use crate::board::{Bitboard, Color, Kind, Piece};

pub struct Rules {
    pub shape: Shape,
    pub(crate) start_fen: String,
    /// Indexed by [`Kind`].
    pub pieces: Vec<PieceRules>,
    /// Any kind, in a game with no royal one.
    pub king: Kind,
    pub royalty: Royalty,
    pub endings: EndingRules,
    pub captures: Captures,
    pub drops: Option<Drops>,
    /// By colour.
    pub passing: [Passing; 2],
    pub promotion: Promotion,
    pub castling: Option<Castling>,
    pub walls: Option<Walls>,
    /// The squares that the diagonals of both palaces join.
    pub(crate) palace_diagonals: Bitboard,
    /// The squares on which each colour may capture en passant.
    pub(crate) en_passant_zone: [Bitboard; 2],
    /// The half-moves without a capture or pawn move that draw the game.
    pub clock_limit: u32,
    /// The occurrences of one position that draw the game.
    pub repetition_limit: u32,
    /// Where each colour's pawns can ever stand.
    pub(crate) pawn_squares: [Bitboard; 2],
    pub traits: Traits,
}

impl Rules {
    #[inline(always)]
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind.index()]
    }

    /// The kind with this letter, in either case.
    pub fn kind_of(&self, letter: char) -> Option<Kind> {
        let letter = letter.to_ascii_uppercase();
        self.pieces.iter().find(|piece| piece.letter == letter).map(|piece| piece.kind)
    }

    /// The piece that a FEN means by a letter and its sign.
    pub(crate) fn piece_written(&self, letter: char, form: Form) -> Option<Piece> {
        piece_written(&self.pieces, letter, form)
    }

    /// The piece as a FEN writes it: its letter, and the sign of a promoted form.
    pub fn symbol_of(&self, piece: Piece) -> String {
        self.piece(piece.kind()).form.write(self.letter_of(piece))
    }

    /// The piece's letter in FEN: upper case for White.
    pub fn letter_of(&self, piece: Piece) -> char {
        let letter = self.piece(piece.kind()).letter;
        match piece.color() {
            Color::White => letter,
            Color::Black => letter.to_ascii_lowercase(),
        }
    }

    /// A rank counted from `color`'s side of the board.
    #[inline(always)]
    pub fn relative_rank(&self, color: Color, rank: u8) -> u8 {
        match color {
            Color::White => rank,
            Color::Black => self.ranks - 1 - rank,
        }
    }

    /// Whether some piece promotes in the manner of shogi.
    pub fn has_turning(&self) -> bool {
        self.pieces.iter().any(|piece| piece.turns_into.is_some())
    }

    /// Whether shogi's conventions hold: positions come as SFEN too, and problems lack a king.
    pub(crate) fn is_like_shogi(&self) -> bool {
        self.has_turning()
            && self.castling.is_none()
            && !self.has_gating()
            && !self.pieces.iter().any(|piece| piece.captures_en_passant)
    }

    #[inline(always)]
    pub fn has_duck(&self) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.rule == Walling::Duck)
    }

    pub fn has_gating(&self) -> bool {
        self.drops.as_ref().is_some_and(|drops| drops.has_gating)
    }

    #[inline(always)]
    pub fn captures_go_to_hand(&self) -> bool {
        self.drops.as_ref().is_some_and(|drops| drops.captured != Captured::Lost)
    }

    /// Whether a FEN's castling field lists the pieces that still have their first move, as in
    /// Cambodian chess. They all start on the first rank.
    pub fn lists_unmoved(&self) -> bool {
        let first_moves = || self.pieces.iter().filter_map(|piece| piece.first_moves.as_ref());
        let first_ranks = [0, self.ranks - 1].map(Bitboard::rank);
        self.castling.is_none()
            && !self.has_gating()
            && first_moves().any(|first| !first.lost_to.is_empty())
            && first_moves().filter(|first| first.needs_unmoved).all(|first| {
                (first.zone[0] & !first_ranks[0] | first.zone[1] & !first_ranks[1]).is_empty()
            })
    }

    pub fn is_chess960(&self) -> bool {
        self.castling.as_ref().is_some_and(|castling| castling.chess960)
    }

    /// Whole ranks by number, and other squares by name.
    pub fn region_words(&self, squares: Bitboard) -> Vec<String> {
        let mut words = Vec::new();
        for rank in 0..self.ranks {
            let part = squares & Bitboard::rank(rank);
            if part.any() && part == self.squares & Bitboard::rank(rank) {
                words.push(format!("rank {}", rank + 1));
            } else {
                words.extend(part.into_iter().map(|square| square.to_string()));
            }
        }
        words
    }
}

impl Deref for Rules {
    type Target = Shape;

    #[inline(always)]
    fn deref(&self) -> &Shape {
        &self.shape
    }
}
