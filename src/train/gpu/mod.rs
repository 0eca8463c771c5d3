//! Self-play on a GPU, by the separate program in `gpu/`.
//!
//! The engine sends it the rules and the network as tables, and the position after each opening. It
//! checks every move that comes back, and plays the simple endings itself.

mod answer;
mod job;
mod limits;
mod rays;

use std::sync::Arc;

pub(crate) use answer::Played;
pub(crate) use job::write as write_job;

use super::self_play::{self, Starts};
use crate::board::{Color, Kind, Piece};
use crate::eval::network::Tables;
use crate::eval::{EvalChoice, Evaluator};
use crate::position::{Game, Position};
use crate::variant::Variant;

/// Some seeded games of one variant.
pub(crate) struct Series {
    pub(crate) start: Position,
    /// The games to play.
    pub(crate) numbers: Vec<u32>,
    seed: u64,
    tables: Arc<Tables>,
    evaluator: Evaluator,
}

impl Series {
    /// The error says why the player cannot play the game.
    pub(crate) fn new(variant: &Variant, choice: &EvalChoice, seed: u64) -> Result<Self, String> {
        limits::admit(variant)?;
        let tables = Arc::new(choice.tables(variant).ok_or("the GPU's player needs a network")?);
        let (start, evaluator) = (Position::start(variant), choice.evaluator(variant));
        Ok(Self { start, numbers: Vec::new(), seed, tables, evaluator })
    }

    fn opening(&self, number: u32) -> Game {
        self_play::opening(&self.start, Starts::Varied, self.seed, number)
    }

    /// What the player's pawns promote to.
    fn best_promotion(&self, color: Color) -> Option<Kind> {
        let choices = self.start.rules().promotion.choices[color.index()].iter().copied();
        choices.max_by_key(|&kind| self.evaluator.value(Piece::new(color, kind)))
    }
}
