//! Gorgon.

mod analysis;
mod arena;
mod board;
mod catalog;
#[doc(hidden)]
pub mod cli;
mod notation;
mod position;
mod study;
mod variant;
mod web;

pub use board::Color;
pub use notation::{FenError, MoveError};
pub use position::{Game, IllegalMove, Move, Outcome, Position};
pub use variant::{Variant, VariantError};
