//! Gorgon plays chess variants on boards of up to 16x16: Stheno Chess, Golden, Diamond and Star
//! Chess, chess itself, and games that users define.
//!
//! Play moves, and read and write them:
//!
//! ```
//! use gorgon_chess::{Position, Variant};
//!
//! let stheno = Variant::built_in("stheno")?;
//! let mut position = Position::from_fen(&stheno, "5k4/*8*/*8*/*2n5*/*8*/*8*/*8*/3S1K4 w")?;
//! let push = position.parse_move("d1d3")?;
//! assert_eq!(position.san(push), "Sd3");
//! position.play(push)?;
//! assert_eq!(position.fen(), "3n1k4/*8*/*8*/*8*/*8*/*2S5*/*8*/5K4 b - - 1 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Ask the engine:
//!
//! ```
//! use gorgon_chess::{Engine, Game, Limits, Position, Score, Variant};
//!
//! let golden = Variant::built_in("golden")?;
//! let game = Game::new(Position::from_fen(&golden, "6k5/12/6K5/12/12/12/12/R11 w")?);
//! let result = Engine::new().search(&game, &Limits::depth(4));
//! assert_eq!(result.score, Score::Mate(1));
//! assert_eq!(result.best.map(|mv| game.position().san(mv)).as_deref(), Some("Ra8#"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | load your own games | [`Variant::from_file`], [`Catalog`] |
//! | look at a position and its moves | [`Position::piece`], [`Position::describe`] |
//! | draw it | [`Position::to_svg`], or display it |
//! | read and write PGN | [`PgnReader`], [`PgnGame`] |
//! | search with your own network | [`Engine::set_network`] |
//!
//! The default feature `cli` adds the `gorgon` command. With `default-features = false` the crate
//! has the same API, and no web server, argument parser or tournament runner.

// Without the command, the page uses only a part of the analysis.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExample;

#[cfg(any(feature = "cli", feature = "wasm"))]
mod analysis;
#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(all(test, feature = "cli"))]
mod mutation_tests;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "python")]
mod python;
#[cfg(any(feature = "cli", feature = "wasm"))]
mod rule_words;
#[cfg(feature = "cli")]
mod study;
#[cfg(any(feature = "cli", feature = "wasm"))]
mod web;

#[doc(inline)]
pub use gorgon_core::{
    Added, BestMove, Bound, Catalog, Cause, Clock, Color, Engine, EngineError, Event, FenError,
    Game, GameResult, IllegalMove, Limits, Line, Move, MoveDetails, MoveError, Network, Outcome,
    PgnError, PgnGame, PgnReader, Piece, Ply, Position, Push, Score, Solving, Square, SquareError,
    Variant, VariantError, Variation,
};
