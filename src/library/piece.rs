//! A piece as a value that needs no variant to be understood.

use std::fmt;

use crate::board::{self, Color};
use crate::variant::Rules;

/// A piece of either side. It is displayed as in FEN: `N` is a white knight and `n` a black one.
///
/// [`Variant::piece_name`](crate::Variant::piece_name) says what a game calls it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    letter: char,
}

impl Piece {
    pub(super) fn of(piece: board::Piece, rules: &Rules) -> Self {
        Self { color: piece.color(), letter: rules.piece(piece.kind()).letter }
    }

    /// Whose it is.
    pub fn color(self) -> Color {
        self.color
    }

    /// Its letter, as a capital for both sides.
    pub fn letter(self) -> char {
        self.letter
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.color {
            Color::White => self.letter,
            Color::Black => self.letter.to_ascii_lowercase(),
        };
        f.pad(&letter.to_string())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
