//! Squares, bitboards and lines: geometry, with no rules.

mod bitboard;
pub(crate) mod cpu;
pub(crate) mod lines;
mod piece;
mod square;

pub(crate) use bitboard::{Bitboard, Bits};
pub use piece::Color;
pub(crate) use piece::{Kind, KindSet, Piece};
pub use square::Square;
pub(crate) use square::{MAX_SIDE, file_from_letter, file_letter};
