//! The search's formulas and limits. Margins are in centipawns; reductions in 1/1024 of a ply.

use std::ops::Range;

use once_cell::sync::Lazy;

use super::clock::Difficulty;
use super::score::{INFINITE, is_mate};
use super::tuned::tuned;
use crate::variant::Rules;

pub(super) const PLY: i32 = 1024;

pub(super) const TIME_USUAL_SHARE: f64 = 0.7;
pub(super) const TIME_STRETCH: u32 = 7;

/// The moves that the time is shared among. Games with more pieces, further apart, last longer.
pub(super) fn moves_left(pieces: usize, ranks: u8) -> u32 {
    let by_pieces = tuned().time_horizon_by_pieces * pieces as i32 * i32::from(ranks) / 800;
    (tuned().time_horizon + by_pieces).max(2) as u32
}

pub(super) fn time_scale(difficulty: &Difficulty) -> f64 {
    let lasted = difficulty.stability.min(8) as i32;
    let stability = 1.06 - f64::from(tuned().time_stability * (lasted - 4)) / 1000.0;
    let effort = 1.09 - f64::from(tuned().time_effort) / 100.0 * (difficulty.effort - 0.6);
    let drop = difficulty.score_drop.clamp(-15, 60);
    let trend = 1.0 + f64::from(tuned().time_score_drop * drop) / 1000.0;
    (stability * effort * trend).max(0.1)
}

pub(super) const ASPIRATION_DEPTH: i32 = 4;

pub(super) fn aspiration_window(score: i32) -> i32 {
    tuned().aspiration_window.max(2) + score.abs() / 24
}

/// Mates this short are cheap to prove, and are looked for in every position.
pub(super) const ALWAYS_PROVED_MOVES: u32 = 2;
/// A level position gets no proofs before this, or a tiny search would be little else.
pub(super) const NODES_BEFORE_PROOFS: u64 = 1000;
/// The longest series of checks that is followed.
pub(super) const CHECKING_MOVES: u32 = 12;
/// The lead from which a faster mate matters more than a deeper search.
pub(super) const DECIDED: i32 = 700;
/// Trying every move seldom reaches a longer mate, so it gets few nodes when one is asked for.
pub(super) const SHORT_MATE: u32 = 6;
/// The proof-number search's nodes for each of alpha-beta's, when a mate is asked for.
pub(super) const PROOF_NUMBER_SHARE_WHEN_ASKED: u64 = 2;
/// The same for trying every move, when every key is asked for.
pub(super) const EXHAUSTIVE_SHARE_FOR_KEYS: u64 = 8;
/// What a mate that was asked for gets at least, to be shortened.
pub(super) const SHORTENING_NODES: u64 = 100_000;
/// A shorter turn would be spent on finding the way back to where the last one ended.
pub(super) const LEAST_PROOF_NUMBER_TURN: u64 = 2000;

/// The nodes that series of checks may have, once alpha-beta has `searched` so many.
pub(super) fn checking_nodes(searched: u64, is_decided: bool) -> u64 {
    (searched / 2).min(if is_decided { 20_000 } else { 1000 })
}

/// The same for trying every move in a game that is decided.
pub(super) fn exhaustive_nodes(searched: u64) -> u64 {
    (searched / 2).min(20_000) + searched / 8
}

/// The same for the proof-number search. The further `score` is from
/// level, the less a deeper search can change the result.
pub(super) fn proof_number_nodes(searched: u64, score: i32) -> u64 {
    match score {
        _ if score.abs() > DECIDED => searched,
        300.. => searched / 4,
        _ => searched / 32,
    }
}

/// How far from the window a guessed evaluation must be to stand in for the real one: at depth 0,
/// and more for each ply. The dearer the real one, the nearer.
pub(super) fn guess_margins(rules: &Rules, has_network: bool) -> (i32, i32) {
    const HAND_WRITTEN: i32 = 35;
    match has_network {
        // The guess knows only what pieces on the board are worth.
        _ if !rules.traits.has_usual_endings => (INFINITE, 0),
        false => (HAND_WRITTEN, tuned().guess_margin_per_ply),
        true => (tuned().network_guess_margin, tuned().network_guess_margin_per_ply),
    }
}

pub(super) const GUESS_DEPTH: i32 = 6;
/// The pieces that each side needs for a guess to hold.
pub(super) const GUESS_PIECES: u32 = 5;
/// What a change of turn is worth.
pub(super) const TEMPO: i32 = 20;

/// A side that is far behind sacrifices freely, and so its replies are searched.
#[inline(always)]
pub(super) fn reverse_futility_depth(lead: i32) -> i32 {
    if lead > tuned().lopsided { 1 } else { 9 }
}

/// The loss of evaluation, that of the turn included, from which a move counts as a poor one.
pub(super) const WORSENING: i32 = 30;

#[inline(always)]
pub(super) fn reverse_futility_margin(
    depth: i32,
    (improving, worsening): (bool, bool),
    correction: i32,
) -> i32 {
    let usual = tuned().reverse_futility_per_ply * depth
        - tuned().reverse_futility_improving * i32::from(improving);
    usual.max(tuned().reverse_futility_least)
        + tuned().reverse_futility_by_depth * depth * depth
        + tuned().reverse_futility_by_correction * correction.abs() / 100
        - tuned().reverse_futility_worsening * i32::from(worsening)
}

/// Whether a game turns on sacrifices, which force the reply as checks do in chess. Where there is
/// a king too, as in losers, the usual search does as well or better.
pub(super) fn is_like_antichess(rules: &Rules) -> bool {
    rules.captures.are_forced && rules.endings.is_misere() && rules.royalty.has_no_royals()
}

pub(super) const ANTICHESS_REVERSE_FUTILITY_DEPTH: i32 = 6;

#[inline(always)]
pub(super) fn antichess_reverse_futility_margin(depth: i32) -> i32 {
    60 + 50 * depth
}

/// A score beyond `beta` from a shallow search is likely too high, so it is pulled back.
#[inline(always)]
pub(super) fn softened(score: i32, beta: i32, depth: i32) -> i32 {
    match score > beta && !is_mate(score) && !is_mate(beta) {
        true => (score * depth + beta) / (depth + 1),
        false => score,
    }
}

pub(super) const RAZOR_DEPTH: i32 = 4;

#[inline(always)]
pub(super) fn razor_margin(depth: i32) -> i32 {
    tuned().razor_margin + tuned().razor_by_depth * depth * depth
}

pub(super) const NULL_MOVE_DEPTH: i32 = 3;
/// From here a null-move cutoff is checked by a normal search, which finds zugzwang.
pub(super) const NULL_VERIFY_DEPTH: i32 = 12;

#[inline(always)]
pub(super) fn null_move_reduction(depth: i32, surplus: i32) -> i32 {
    (tuned().null_move_reduction + depth * PLY / 3) / PLY + (surplus / 180).min(3)
}

pub(super) const PROBCUT_DEPTH: i32 = 5;
pub(super) const PROBCUT_REDUCTION: i32 = 4;

/// From here a node with no hash move is searched one ply less deep.
pub(super) const INTERNAL_ITERATIVE_REDUCTION_DEPTH: i32 = 4;

/// The moves after which the remaining quiet ones are dropped. Wide boards have two or three times
/// as many as chess.
#[inline(always)]
pub(super) fn late_move_count(depth: i32, improving: bool) -> i32 {
    (tuned().late_moves + tuned().late_moves_by_depth * depth * depth / 10)
        / (2 - i32::from(improving))
        + 1
}

pub(super) const FUTILITY_DEPTH: i32 = 8;

#[inline(always)]
pub(super) fn futility_margin(depth: i32) -> i32 {
    tuned().futility_margin + tuned().futility_per_ply * depth
}

pub(super) const GAIN_FUTILITY_DEPTH: i32 = 2;

/// Beyond what a quiet move is expected to gain.
#[inline(always)]
pub(super) fn gain_futility_margin(depth: i32) -> i32 {
    tuned().gain_futility_per_ply * depth
}

pub(super) const NOISY_FUTILITY_DEPTH: i32 = 5;

/// Beyond what a capture or promotion wins.
#[inline(always)]
pub(super) fn noisy_futility_margin(depth: i32) -> i32 {
    tuned().noisy_futility_margin + 90 * depth
}

/// Here the moves after one that raised alpha are searched a ply less deep.
pub(super) const RAISED_ALPHA_DEPTHS: Range<i32> = 3..14;

pub(super) const HISTORY_PRUNING_DEPTH: i32 = 4;

#[inline(always)]
pub(super) fn history_floor(depth: i32) -> i32 {
    -tuned().history_floor_per_ply * depth
}

#[inline(always)]
pub(super) fn quiet_exchange_floor(depth: i32) -> i32 {
    -tuned().quiet_loss * depth * depth
}

#[inline(always)]
pub(super) fn noisy_exchange_floor(depth: i32) -> i32 {
    -tuned().noisy_loss * depth
}

/// A check may be a sacrifice that mates, so it may lose more.
#[inline(always)]
pub(super) fn check_exchange_floor(depth: i32) -> i32 {
    -tuned().check_loss * depth
}

pub(super) const SINGULAR_DEPTH: i32 = 6;
pub(super) const DOUBLE_EXTENSION_MARGIN: i32 = 18;

#[inline(always)]
pub(super) fn singular_margin(depth: i32) -> i32 {
    depth * 7 / 10
}

/// `32 * ln(n)`, from a logarithm that rounds alike on every platform.
pub(super) static LOGARITHMS: Lazy<[i32; 64]> =
    Lazy::new(|| std::array::from_fn(|n| (32.0 * libm::log(n.max(1) as f64)) as i32));

/// The reduction before what is known about the move and the node.
#[inline(always)]
pub(super) fn base_reduction(logarithms: &[i32; 64], depth: i32, moves: i32, quiet: bool) -> i32 {
    let product = logarithms[depth.clamp(0, 63) as usize] * logarithms[moves.clamp(0, 63) as usize];
    match quiet {
        true => tuned().reduce_quiet + product * tuned().reduce_late_quiet / 100,
        false => tuned().reduce_noisy + product * 30 / 100,
    }
}

/// The cutoffs among a node's replies from which its later moves are reduced more.
pub(super) const MANY_REFUTATIONS: u32 = 3;

/// The plies to add to a move that was `reduced` by so many, now that its `loss` of evaluation
/// is known.
#[inline(always)]
pub(super) fn hindsight(reduced: i32, loss: i32, depth: i32) -> i32 {
    i32::from(reduced >= 3 && loss < tuned().hindsight_small_loss)
        - i32::from(reduced >= 2 && depth >= 2 && loss > tuned().hindsight_large_loss)
}

#[inline(always)]
pub(super) fn history_reduction(history: i32) -> i32 {
    -history * tuned().spare_by_history / 1024
}

/// For a quiet move that is expected to leave the evaluation this far below alpha.
#[inline(always)]
pub(super) fn shortfall_reduction(shortfall: i32) -> i32 {
    (shortfall - 30).clamp(-100, 150) * tuned().reduce_by_shortfall
}

/// An evaluation that needed much correcting marks a position that is hard to judge.
#[inline(always)]
pub(super) fn correction_reduction(correction: i32) -> i32 {
    (20 - correction.abs().min(100)) * tuned().spare_by_correction
}

#[inline(always)]
pub(super) fn deeper_margin(depth: i32) -> i32 {
    tuned().deeper_margin + 2 * depth
}

#[inline(always)]
pub(super) fn history_bonus(depth: i32) -> i32 {
    (tuned().history_bonus_per_ply * (5 * depth - 2) / 5).min(2000)
}

/// For a quiet move that raised the evaluation by `gain`, or lowered it.
#[inline(always)]
pub(super) fn evaluation_bonus(gain: i32) -> i32 {
    (tuned().history_by_evaluation * (gain + TEMPO)).clamp(-1500, 1500)
}

/// Captures tried at a quiescence node, recaptures aside.
pub(super) const QUIESCENCE_MOVES: i32 = 3;

/// The plies of quiescence after which a node tries one recapture and no more. Where every move
/// captures, as in clobber, more would never come to a quiet position.
pub(super) fn quiescence_plies(rules: &Rules) -> usize {
    let mut steps = rules.pieces.iter().flat_map(|piece| &piece.steps);
    if steps.any(|step| step.quiet) { 8 } else { 0 }
}
