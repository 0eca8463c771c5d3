//! Every tuned number of the search. Margins are in centipawns; reductions in 1/1024 of a ply.

use once_cell::sync::Lazy;

use super::clock::Difficulty;

pub(super) const PLY: i32 = 1024;

/// Time is shared out as if this many moves were left. Games on wide boards are long.
pub(super) const TIME_HORIZON: u32 = 24;
pub(super) const TIME_USUAL_SHARE: f64 = 0.7;
pub(super) const TIME_STRETCH: u32 = 5;

pub(super) fn time_scale(difficulty: &Difficulty) -> f64 {
    let stability = 1.3 - 0.06 * f64::from(difficulty.stability.min(8));
    let effort = 1.9 - 1.35 * difficulty.effort;
    let trend = 1.0 + f64::from(difficulty.score_drop.clamp(-15, 60)) / 120.0;
    stability * effort * trend
}

pub(super) const ASPIRATION_DEPTH: i32 = 4;

pub(super) fn aspiration_window(score: i32) -> i32 {
    14 + score.abs() / 24
}

/// How far from the window a guessed evaluation must be to stand in for the real one.
pub(super) const GUESS_MARGIN: i32 = 35;
/// A network is cheaper to ask, and sees more that a guess does not.
pub(super) const NETWORK_GUESS_MARGIN: i32 = 90;
pub(super) const GUESS_MARGIN_PER_PLY: i32 = 30;
pub(super) const GUESS_DEPTH: i32 = 6;
/// The pieces that each side needs for a guess to hold.
pub(super) const GUESS_PIECES: u32 = 5;
/// What a change of turn is worth.
pub(super) const TEMPO: i32 = 20;

pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 9;

#[inline(always)]
pub(super) fn reverse_futility_margin(depth: i32, improving: bool) -> i32 {
    (55 * (depth - i32::from(improving))).max(25)
}

pub(super) const RAZOR_DEPTH: i32 = 4;

#[inline(always)]
pub(super) fn razor_margin(depth: i32) -> i32 {
    100 + 200 * depth
}

pub(super) const NULL_MOVE_DEPTH: i32 = 3;
/// From here a null-move cutoff is checked by a normal search, which finds zugzwang.
pub(super) const NULL_VERIFY_DEPTH: i32 = 12;

#[inline(always)]
pub(super) fn null_move_reduction(depth: i32, surplus: i32) -> i32 {
    4 + depth / 3 + (surplus / 180).min(3)
}

pub(super) const PROBCUT_DEPTH: i32 = 5;
pub(super) const PROBCUT_REDUCTION: i32 = 4;
pub(super) const PROBCUT_MARGIN: i32 = 190;

/// From here a node with no hash move is searched one ply less deep.
pub(super) const UNGUIDED_DEPTH: i32 = 4;

/// The moves after which the remaining quiet ones are dropped. Wide boards have two or three times
/// as many as chess.
#[inline(always)]
pub(super) fn late_move_count(depth: i32, improving: bool) -> i32 {
    (8 + 3 * depth * depth / 2) / (2 - i32::from(improving)) + 1
}

pub(super) const FUTILITY_DEPTH: i32 = 8;

#[inline(always)]
pub(super) fn futility_margin(depth: i32) -> i32 {
    80 + 70 * depth
}

pub(super) const HISTORY_PRUNING_DEPTH: i32 = 4;

#[inline(always)]
pub(super) fn history_floor(depth: i32) -> i32 {
    -2500 * depth
}

#[inline(always)]
pub(super) fn quiet_exchange_floor(depth: i32) -> i32 {
    -22 * depth * depth
}

#[inline(always)]
pub(super) fn noisy_exchange_floor(depth: i32) -> i32 {
    -95 * depth
}

pub(super) const SINGULAR_DEPTH: i32 = 6;
pub(super) const DOUBLE_EXTENSION_MARGIN: i32 = 18;

#[inline(always)]
pub(super) fn singular_margin(depth: i32) -> i32 {
    depth * 3 / 2
}

/// `32 * ln(n)`, from a logarithm that rounds alike on every platform.
pub(super) static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * libm::log(n.max(1) as f64)) as i32));

/// The reduction before what is known about the move and the node.
#[inline(always)]
pub(super) fn base_reduction(logarithms: &[i32; 64], depth: i32, moves: i32, quiet: bool) -> i32 {
    let product = logarithms[depth.clamp(0, 63) as usize] * logarithms[moves.clamp(0, 63) as usize];
    if quiet { 1000 + product * 43 / 100 } else { 100 + product * 30 / 100 }
}

pub(super) const REDUCE_OFF_PV: i32 = 900;
pub(super) const REDUCE_CUT_NODE: i32 = 1300;
pub(super) const REDUCE_NOT_IMPROVING: i32 = 600;
pub(super) const REDUCE_UNDER_NOISY_HASH_MOVE: i32 = 700;
pub(super) const SPARE_FORMER_PV: i32 = 700;
pub(super) const SPARE_TACTICAL: i32 = 1000;

#[inline(always)]
pub(super) fn history_reduction(history: i32) -> i32 {
    -history / 8
}

/// How far a reduced search must beat the best score to be repeated one ply deeper.
#[inline(always)]
pub(super) fn deeper_margin(depth: i32) -> i32 {
    40 + 2 * depth
}

#[inline(always)]
pub(super) fn history_bonus(depth: i32) -> i32 {
    (240 * depth - 100).min(2000)
}

/// For a quiet move that raised the evaluation by `gain`, or lowered it.
#[inline(always)]
pub(super) fn evaluation_bonus(gain: i32) -> i32 {
    (8 * (gain + TEMPO)).clamp(-1500, 1500)
}

pub(super) const QUIESCENCE_FUTILITY: i32 = 130;
/// Captures tried at a quiescence node, recaptures aside.
pub(super) const QUIESCENCE_MOVES: i32 = 3;

/// Ordering bonuses, on the scale of history scores.
pub(super) const ORDER_TACTICAL_PUSH: i32 = 40_000;
pub(super) const ORDER_PAWN_THREAT: i32 = 12_000;
