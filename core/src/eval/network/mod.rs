//! An efficiently updated neural network, in which every piece has neurons of its own.
//!
//! A piece's neurons add up one row of weights for its square, and one for each other piece, chosen
//! by the two kinds and the offset between them. Those rows are the same all over the board, and on
//! every board, which is what lets a few million positions train them. The evaluation is the
//! material plus a weighted sum of the neurons' clipped squares. Both colours and both wings share
//! the rows, and pieces in hand and counted checks have neurons too.

mod built_in;
pub(crate) mod features;
mod file;
mod fit;
mod general;
pub(crate) mod inputs;
mod lanes;
pub(crate) mod likeness;
pub(crate) mod offsets;
pub mod shelf;
#[cfg(feature = "cli")]
mod shrink;
mod stack;
mod tables;

use serde::{Deserialize, Serialize};

pub(crate) use file::FORMAT;
pub(crate) use fit::Fit;
pub(crate) use stack::Stack;
pub use tables::Tables;

use crate::board::Color;
use crate::position::Position;
use features::Family;
use lanes::{LANES, Lanes};

/// Neurons for each piece. Twice as many fit the games only 1% better, and a second layer or real
/// attacks as inputs too little to pay for their time.
pub(crate) const WIDTH: usize = 32;
/// The input at which a neuron is fully on.
pub(crate) const ONE: i16 = 1024;
/// Units of an output weight in a centipawn.
pub(crate) const OUTPUT_GRAIN: i32 = 128;
/// The steps from the endgame's weights to the middlegame's.
pub(crate) const PHASES: i32 = 16;

/// One number for each of a piece's neurons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row([Lanes; WIDTH / LANES]);

impl Row {
    pub(crate) fn from_fn(mut number: impl FnMut(usize) -> i16) -> Self {
        let lanes = |part| Lanes(std::array::from_fn(|lane| number(part * LANES + lane)));
        Self(std::array::from_fn(lanes))
    }

    pub(crate) fn get(&self, neuron: usize) -> i16 {
        self.0[neuron / LANES].0[neuron % LANES]
    }
}

/// A kind of piece that a network knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KnownKind {
    pub(crate) name: String,
    /// What it does, in one spelling.
    pub(crate) moves: String,
    /// How much it makes the game a middlegame.
    pub(crate) phase: u16,
}

/// A board, with kinds of piece, that a network was trained for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KnownGame {
    pub(crate) name: String,
    pub(crate) files: u8,
    pub(crate) ranks: u8,
    pub(crate) holes: Vec<String>,
    /// How it is won, where that is not as in chess.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) rules: String,
    /// Places in [`Scope::kinds`], rising.
    pub(crate) kinds: Vec<usize>,
    /// The sum of the pieces' phases in a full middlegame.
    pub(crate) full_phase: u16,
}

impl KnownGame {
    pub(crate) fn half_files(&self) -> usize {
        usize::from(self.files).div_ceil(2)
    }

    pub(crate) fn square_rows(&self) -> usize {
        self.kinds.len() * usize::from(self.ranks) * self.half_files()
    }

    /// The place in [`GameWeights::squares`] of the game's `nth` kind on a folded square.
    pub(crate) fn square_row(&self, nth: usize, (file, rank): (usize, usize)) -> usize {
        (nth * usize::from(self.ranks) + rank) * self.half_files() + file
    }

    /// The folded square that stands for one of a board with so many `ranks`: as far from the nearer
    /// end and the nearer edge, or else in the middle.
    pub(crate) fn nearest(&self, (file, rank): (usize, usize), ranks: usize) -> (usize, usize) {
        let own = usize::from(self.ranks);
        let rank = match 2 * rank < ranks {
            true => rank.min((own - 1) / 2),
            false => (own + rank).saturating_sub(ranks).clamp(own / 2, own - 1),
        };
        (file.min(self.half_files() - 1), rank)
    }
}

/// From 0 in the endgame to [`PHASES`], given the sum of the pieces' phases.
#[inline(always)]
pub(crate) fn phase_step(phase: i32, full_phase: u16) -> i32 {
    (phase * PHASES / i32::from(full_phase).max(1)).min(PHASES)
}

/// What a network is for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub(crate) kinds: Vec<KnownKind>,
    pub(crate) games: Vec<KnownGame>,
    /// Its one game is the model from which it derives others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) general: bool,
    /// The games that it then serves.
    #[serde(flatten)]
    pub(crate) family: Family,
}

impl Scope {
    /// Numbers the ways in which one piece can see another.
    #[inline(always)]
    pub(crate) fn pair(&self, viewer: usize, seen: usize, is_enemy: bool) -> usize {
        (viewer * self.kinds.len() + seen) * 2 + usize::from(is_enemy)
    }

    /// A pair's viewer, and the kind that it sees.
    pub(crate) fn kinds_of(&self, pair: usize) -> [usize; 2] {
        [pair / 2 / self.kinds.len(), pair / 2 % self.kinds.len()]
    }

    pub(crate) fn pairs(&self) -> usize {
        2 * self.kinds.len() * self.kinds.len()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameWeights {
    /// For each of the game's kinds: centipawns in the middlegame and in the endgame.
    pub(crate) material: Vec<[i16; 2]>,
    pub(crate) squares: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    #[doc(hidden)]
    pub scope: Scope,
    /// By pair, then class of offset.
    pub(crate) pairs: Vec<Row>,
    /// By kind, then waiting or to move, then middlegame or endgame.
    pub(crate) outputs: Vec<Row>,
    pub(crate) games: Vec<GameWeights>,
    /// The further rows of a [`general`] network.
    pub(crate) differences: Vec<Row>,
}

/// Whether a network judges this position. Self-play seldom reaches the simplest endings, and the
/// hand-written evaluation knows which of them are won, and how to mate. In games with a count
/// the pieces are so weak that most games come to such endings, and only a bare king is left to it.
#[inline(always)]
pub(crate) fn is_for_network<const N: usize>(position: &Position) -> bool {
    let white = position.colored::<N>(Color::White).count();
    let black = position.colored::<N>(Color::Black).count();
    let few = if position.pawn_key() == 0 { 8 } else { 5 };
    white.min(black) > 1 && (white + black > few || position.rules().endings.counting.is_some())
        || !position.rules().traits.has_usual_endings
}

#[cfg(test)]
pub(crate) mod tests;
