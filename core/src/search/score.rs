//! Scores: as the search counts them, and as callers see them.

use super::MAX_PLY;
use crate::board::Color;
use crate::endgame::Value;
use crate::position::Outcome;

/// Mate on the board. A mate `n` plies from the root is `MATE - n`.
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
pub(super) const DRAW: i32 = 0;
/// Marks a missing evaluation.
pub(super) const NO_SCORE: i32 = MATE + 2;
const SLOWEST_MATE: i32 = MATE - 4 * MAX_PLY as i32;

#[inline(always)]
pub(super) const fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

#[inline(always)]
pub(super) const fn is_win(score: i32) -> bool {
    score >= SLOWEST_MATE
}

#[inline(always)]
pub(super) const fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_MATE
}

#[inline(always)]
pub(super) const fn is_mate(score: i32) -> bool {
    is_win(score.abs())
}

/// What a game that has ended `ply` half-moves from the root is worth to `side`.
#[inline(always)]
pub(super) fn score_of(outcome: Outcome, side: Color, ply: usize) -> i32 {
    match outcome.winner() {
        None => DRAW,
        Some(winner) if winner == side => -mated_at(ply),
        Some(_) => mated_at(ply),
    }
}

/// Counts a mate from `plies` further down the line (or up it, if negative).
#[inline(always)]
pub(super) fn rebased(score: i32, plies: i32) -> i32 {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

/// A position's worth to the side to move.
///
/// ```
/// # use gorgon_core::*;
/// let game = Game::new(Position::from_fen(&Variant::built_in("chess")?, "k7/8/1K6/8/8/8/8/7R w")?);
/// assert_eq!(Engine::new().search(&game, &Limits::depth(2)).score, Score::Mate(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// It mates in so many moves; or, at zero and below, is mated.
    Mate(i32),
}

impl Score {
    pub(super) fn from_search(score: i32) -> Self {
        if is_mate(score) {
            Self::Mate(score.signum() * ((MATE - score.abs() + 1) / 2))
        } else {
            Self::Centipawns(score)
        }
    }

    pub(crate) fn from_table(value: Value) -> Self {
        if value.is_draw() { Self::Centipawns(DRAW) } else { Self::Mate(value.moves()) }
    }

    /// In centipawns, with a mate beyond every evaluation and a faster mate beyond a slower.
    #[doc(hidden)]
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns,
            Self::Mate(moves) if moves > 0 => MATE - moves,
            Self::Mate(moves) => -MATE - moves,
        }
    }
}
