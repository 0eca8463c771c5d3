//! The rules, evaluation and search of Gorgon.
//!
//! Depend on `gorgon-chess`, which exports the items below. What is hidden from this reference is
//! public only for that crate's front ends, and may change in any release.

// Much of it serves only the front ends. The default build is the one that finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unreachable_pub))]
#![allow(rustdoc::private_intra_doc_links, reason = "hidden items are read in the source")]

#[doc(hidden)]
pub mod bench;
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod endgame;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod files;
mod library;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod order;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod position;
#[doc(hidden)]
pub mod search;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod self_play;
#[doc(hidden)]
pub mod syzygy;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod train;
#[doc(hidden)]
pub mod variant;

pub use board::{Color, Square};
pub use catalog::Catalog;
pub use engine::{
    BestMove, Bound, Clock, Engine, EngineError, Event, Limits, Line, Score, Solving,
};
pub use library::{Added, MoveDetails, Network, PgnError, PgnReader, Piece, Push, SquareError};
pub use notation::pgn::{GameResult, PgnGame, Ply, Variation};
pub use notation::{FenError, MoveError};
pub use position::{Game, IllegalMove, Move, Outcome, Position};
pub use variant::{Cause, Variant, VariantError};
