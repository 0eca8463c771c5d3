//! A piece as a value that needs no variant to be understood.

use std::fmt;

use crate::board::{self, Color};
use crate::variant::{Form, Rules};

/// A piece of either side. It is displayed as in FEN: `N` is a white knight and `n` a black one,
/// `+P` is a pawn promoted as in shogi, and `Q~` a queen that will be a pawn again when captured.
///
/// [`Variant::piece_name`](crate::Variant::piece_name) says what a game calls it.
///
/// ```
/// # use gorgon_core::*;
/// # let position = Position::from_fen(&Variant::built_in("crazyhouse")?, "k7/8/8/8/8/8/1q~6/7K w")?;
/// let piece = position.piece("b2".parse()?).unwrap();
/// assert_eq!(piece.to_string(), "q~");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    letter: char,
    form: Form,
}

impl Piece {
    pub(super) fn of(piece: board::Piece, rules: &Rules) -> Self {
        let kind = rules.piece(piece.kind());
        Self { color: piece.color(), letter: kind.letter, form: kind.form }
    }

    /// Whose it is.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::from_fen(&Variant::built_in("crazyhouse")?, "k7/8/8/8/8/8/1q~6/7K w")?;
    /// let piece = position.piece("b2".parse()?).unwrap();
    /// assert_eq!(piece.color(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn color(self) -> Color {
        self.color
    }

    /// Its letter, as a capital for both sides.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::from_fen(&Variant::built_in("crazyhouse")?, "k7/8/8/8/8/8/1q~6/7K w")?;
    /// let piece = position.piece("b2".parse()?).unwrap();
    /// assert_eq!(piece.letter(), 'Q');
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn letter(self) -> char {
        self.letter
    }

    /// Whether FEN marks it with `+` or `~`. It does so only where the rules tell such a piece from
    /// an ordinary one.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::from_fen(&Variant::built_in("crazyhouse")?, "k7/8/8/8/8/8/1q~6/7K w")?;
    /// let piece = position.piece("b2".parse()?).unwrap();
    /// assert!(piece.is_promoted());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_promoted(self) -> bool {
        self.form != Form::Unpromoted
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.color {
            Color::White => self.letter,
            Color::Black => self.letter.to_ascii_lowercase(),
        };
        f.pad(&self.form.write(letter))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
