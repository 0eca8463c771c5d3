//! Judges a move before it is searched: whether to skip it, and how far to reduce it.

use super::alpha_beta::Node;
use super::picker::{Picker, Quiets};
use super::score::{NO_SCORE, is_mate};
use super::tuned::tuned;
use super::worker::Worker;
use super::{params, see};
use crate::board::cpu::Cpu;
use crate::position::Move;

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// 1 for the node's first move.
    pub(super) number: i32,
    is_quiet: bool,
    gives_check: bool,
    is_tactical: bool,
    history: i32,
    /// What it is expected to do to the evaluation, if it is quiet.
    gain: i32,
    /// In 1/1024 of a ply.
    reduction: i32,
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    #[inline(always)]
    pub(super) fn candidate(&mut self, node: &Node, mv: Move, number: i32) -> Candidate {
        let is_quiet = !self.position.is_noisy(mv);
        // The first move is neither pruned nor reduced, and a capture often ends the node.
        if is_quiet || number > 1 {
            self.survey(node.ply);
        }
        let (position, frame) = (&self.position, &self.frames[node.ply]);
        let (history, gain) = match is_quiet {
            true => {
                let quiet = self.history.quiet(position.mover(mv), mv, &frame.enemy.all);
                (
                    self.history.quiet_score(quiet, &self.contexts(node.ply)),
                    self.history.gain(quiet),
                )
            }
            false => (self.history.noisy_score(position, mv), 0),
        };
        Candidate {
            mv,
            number,
            is_quiet,
            gives_check: number > 1 && position.gives_check(&frame.checks, mv),
            gain,
            is_tactical: number > 1 && see::is_tactical::<N>(position, self.evaluator, mv),
            history,
            reduction: params::base_reduction(self.logarithms, node.depth, number, is_quiet)
                + params::history_reduction(history),
        }
    }

    /// Once the ordinary quiet moves are hopeless, it tells `picker` so.
    #[inline(always)]
    pub(super) fn is_hopeless(
        &self,
        node: &Node,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let Candidate { mv, number, history, .. } = *candidate;
        // A bare king has few moves, and any of them can be the one that escapes.
        if candidate.is_tactical || self.has_bare_king() {
            return false;
        }
        if self.is_done_with_quiet_moves(node, number) {
            picker.limit_quiets(Quiets::Forcing);
        }
        let floor = if candidate.gives_check {
            // A check that is counted can be worth any piece.
            if self.checks_left().is_some() {
                return false;
            }
            params::check_exchange_floor(node.depth)
        } else if candidate.is_quiet {
            let depth = (node.depth - candidate.reduction / params::PLY).max(0);
            if self.is_futile(node, depth) {
                picker.limit_quiets(Quiets::Forcing);
                return true;
            }
            if node.depth <= params::GAIN_FUTILITY_DEPTH
                && self.falls_short(node, candidate.gain + params::gain_futility_margin(node.depth))
                || depth <= params::HISTORY_PRUNING_DEPTH
                    && history < params::history_floor(node.depth)
            {
                return true;
            }
            params::quiet_exchange_floor(depth)
        } else {
            let gain = see::best_case(&self.position, self.evaluator, mv);
            if node.depth <= params::NOISY_FUTILITY_DEPTH
                && self.falls_short(node, gain + params::noisy_futility_margin(node.depth))
                && !self.is_simple_ending()
            {
                return true;
            }
            params::noisy_exchange_floor(node.depth)
        };
        picker.is_past_good_captures() && !self.wins_at_least(mv, node.ply, floor)
    }

    #[inline(always)]
    pub(super) fn is_done_with_quiet_moves(&self, node: &Node, moves: i32) -> bool {
        (moves >= params::late_move_count(node.depth, node.improving) && !self.is_like_antichess
            || self.is_futile(node, node.depth - 1))
            && !self.has_bare_king()
    }

    /// Whether a quiet move searched to `depth` has no hope of reaching `alpha`.
    #[inline(always)]
    fn is_futile(&self, node: &Node, depth: i32) -> bool {
        depth <= params::FUTILITY_DEPTH && self.falls_short(node, params::futility_margin(depth))
    }

    /// Whether the evaluation stays below `alpha` even with `hope` added. It says nothing of mates.
    #[inline(always)]
    fn falls_short(&self, node: &Node, hope: i32) -> bool {
        let eval = self.frames[node.ply].eval;
        eval != NO_SCORE && eval + hope <= node.alpha && !is_mate(node.alpha)
    }

    #[inline(always)]
    fn has_bare_king(&self) -> bool {
        !self.position.colored::<N>(self.position.side_to_move()).has_several()
    }

    /// The late move reduction, once the move is made.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: &Candidate) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let (eval, killer) = (self.frames[node.ply].eval, self.frames[node.ply].killer);
        let is_sacrifice =
            self.is_like_antichess && candidate.is_quiet && self.position.is_forced();
        let is_tactical = candidate.gives_check
            || candidate.is_tactical
            || is_sacrifice
            || candidate.mv == killer;
        let is_often_refuted = self.frames[node.ply + 1].cutoffs >= params::MANY_REFUTATIONS;
        let shortfall = node.alpha - eval - candidate.gain;
        candidate.reduction - tuned().spare_searched
            + when(!node.is_pv, tuned().reduce_off_pv)
            + when(node.expects_cut, tuned().reduce_cut_node)
            + when(!node.improving, tuned().reduce_not_improving)
            + when(
                candidate.is_quiet && node.hash_move_is_noisy,
                tuned().reduce_under_noisy_hash_move,
            )
            + when(is_often_refuted, tuned().reduce_after_refutations)
            + when(candidate.is_quiet && eval != NO_SCORE, params::shortfall_reduction(shortfall))
            + node.correction(eval).map_or(0, params::correction_reduction)
            - when(node.was_pv, tuned().spare_former_pv)
            - when(is_tactical, tuned().spare_tactical)
            - when(candidate.gives_check, tuned().spare_check)
    }
}
