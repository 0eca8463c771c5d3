//! Pieces and colours. As in python-chess, White is `True`.

use pyo3::prelude::*;

use crate::{Color, Position};

pub(super) fn is_white(color: Color) -> bool {
    color == Color::White
}

pub(super) fn color_of(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// A piece of either side.
#[pyclass(module = "gorgon", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    piece: crate::Piece,
    /// What its game calls it, such as "Stheno".
    #[pyo3(get)]
    name: String,
}

impl Piece {
    pub(super) fn of(piece: crate::Piece, position: &Position) -> Self {
        Self { piece, name: position.variant().piece_name(piece).unwrap_or_default().to_owned() }
    }
}

#[pymethods]
impl Piece {
    /// WHITE or BLACK.
    #[getter]
    fn color(&self) -> bool {
        is_white(self.piece.color())
    }

    /// Its letter, as a capital for both sides.
    #[getter]
    fn letter(&self) -> char {
        self.piece.letter()
    }

    /// Whether FEN marks it with "+" or "~".
    #[getter]
    fn promoted(&self) -> bool {
        self.piece.is_promoted()
    }

    /// The piece as FEN writes it.
    fn symbol(&self) -> String {
        self.piece.to_string()
    }

    fn __str__(&self) -> String {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("<Piece {}: {} {}>", self.piece, self.piece.color(), self.name)
    }
}
