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

mod analysis;
mod arena;
mod board;
mod catalog;
#[doc(hidden)]
pub mod cli;
mod engine;
mod eval;
mod notation;
mod position;
mod protocol;
mod search;
mod study;
mod train;
mod variant;
mod web;

pub use board::Color;
pub use engine::{BestMove, Bound, Clock, Engine, EngineError, Event, Limits, Line, Score};
pub use notation::{FenError, MoveError};
pub use position::{Game, IllegalMove, Move, Outcome, Position};
pub use variant::{Variant, VariantError};
