//! Squares, bitboards and lines: geometry, with no rules.

mod bitboard;
pub(crate) mod cpu;
pub(crate) mod lines;
mod piece;
mod square;

pub use bitboard::Bitboard;
pub(crate) use bitboard::Bits;
pub use piece::Color;
pub use piece::{Kind, KindSet, Piece};
pub use square::Square;
pub use square::file_letter;
pub(crate) use square::{MAX_SIDE, file_from_letter};
