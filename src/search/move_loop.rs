//! Principal variation search: a node's moves, and what is learnt from them.

use std::ops::ControlFlow;

use super::alpha_beta::Node;
use super::picker::{Picker, Quiets};
use super::score::{DRAW, INFINITE, NO_SCORE, is_loss, is_mate};
use super::tuned::tuned;
use super::worker::Worker;
use super::{Bound, params, see};
use crate::board::cpu::Cpu;
use crate::position::Move;

/// A move about to be searched.
struct Candidate {
    mv: Move,
    /// 1 for the node's first move.
    number: i32,
    is_quiet: bool,
    gives_check: bool,
    is_tactical_push: bool,
    history: i32,
    /// In 1/1024 of a ply.
    reduction: i32,
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &mut Node) -> i32 {
        let (ply, excluded) = (node.ply, self.frames[node.ply].excluded);
        let first = if ply == 0 { self.root_moves[self.line_index].mv } else { node.hash_move() };
        let mut picker = Picker::all(self.moves.len(), first, self.frames[ply].killer);
        let first_tried = self.tried.len();
        let (mut best_score, mut best_move, mut number) = (-INFINITE, Move::NONE, 0);
        let mut early_result = None;
        self.survey(ply);

        while let Some(mv) = self.next_move(&mut picker, ply) {
            if mv == excluded || ply == 0 && !self.is_open_root_move(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number);

            // Step 6. Skip moves that promise too little, once mate is warded off.
            if ply > 0 && !is_loss(best_score) && self.is_hopeless(node, &candidate, &mut picker) {
                continue;
            }

            // Step 7. Extend a hash move that is much better than all others.
            let extension = match self.singular_extension(node, mv) {
                ControlFlow::Continue(extension) => extension,
                ControlFlow::Break(score) => {
                    early_result = Some(score);
                    break;
                }
            };

            // Step 8. Search the move.
            let nodes_before = self.nodes;
            let depth = node.depth - 1 + extension;
            let change = self.make(mv, ply, Some(node.alpha).filter(|_| depth <= 0 && !node.is_pv));
            let score = self.search_reply(node, &candidate, depth, best_score);
            self.unmake(&change, ply);
            if self.aborted {
                early_result = Some(DRAW);
                break;
            }
            if ply == 0 {
                self.record_root_move(node, (mv, number), score, self.nodes - nodes_before);
            }

            best_score = best_score.max(score);
            if score > node.alpha {
                best_move = mv;
                if node.is_pv {
                    self.extend_line(ply, mv);
                }
                if score >= node.beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
                node.alpha = score;
            } else {
                self.tried.push(mv);
            }
            // Decided here, it can spare generating the quiet moves.
            if ply > 0 && !is_loss(best_score) && self.is_done_with_quiet_moves(node, number) {
                picker.limit_quiets(self.late_quiets(node));
            }
        }

        // Step 9. Mate and stalemate; otherwise learn from the result and store it.
        let score = match early_result {
            Some(score) => score,
            None if number > 0 => self.conclude(node, best_move, best_score, first_tried),
            None if excluded != Move::NONE => node.alpha,
            None => self.score_without_moves(ply),
        };
        self.release(&picker);
        self.tried.truncate(first_tried);
        score
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let position = &self.position;
        let is_quiet = !position.is_noisy(mv);
        let history = match is_quiet {
            true => {
                self.history.quiet_score(position.piece_on(mv.from()), mv, &self.contexts(node.ply))
            }
            false => self.history.noisy_score(position, mv),
        };
        Candidate {
            mv,
            number,
            is_quiet,
            gives_check: position.gives_check(&self.frames[node.ply].checks, mv),
            is_tactical_push: mv.is_push()
                && see::is_tactical_push::<N>(position, self.evaluator, mv),
            history,
            reduction: params::base_reduction(self.logarithms, node.depth, number, is_quiet)
                + params::history_reduction(history),
        }
    }

    #[inline(always)]
    fn is_hopeless(&self, node: &Node, candidate: &Candidate, picker: &mut Picker) -> bool {
        let Candidate { mv, number, history, .. } = *candidate;
        // A bare king has few moves, and any of them can be the one that escapes.
        if candidate.is_tactical_push || self.has_bare_king() {
            return false;
        }
        if self.is_done_with_quiet_moves(node, number) {
            picker.limit_quiets(self.late_quiets(node));
        }
        if candidate.gives_check && tuned().t_check > 0 {
            return picker.is_past_good_captures()
                && !self.wins_at_least(mv, node.ply, params::check_exchange_floor(node.depth));
        }
        if !candidate.is_quiet {
            return picker.is_past_good_captures()
                && !self.wins_at_least(mv, node.ply, params::noisy_exchange_floor(node.depth));
        }
        let depth = (node.depth - candidate.reduction / params::PLY).max(0);
        let is_futile = self.is_futile(node, depth);
        if is_futile {
            picker.limit_quiets(self.late_quiets(node));
        }
        is_futile
            || depth <= params::HISTORY_PRUNING_DEPTH && history < params::history_floor(node.depth)
            || !self.wins_at_least(mv, node.ply, params::quiet_exchange_floor(depth))
    }

    #[inline(always)]
    fn late_quiets(&self, node: &Node) -> Quiets {
        if node.depth >= tuned().t_forcing_depth { Quiets::Forcing } else { Quiets::None }
    }

    #[inline(always)]
    fn is_done_with_quiet_moves(&self, node: &Node, moves: i32) -> bool {
        (moves >= params::late_move_count(node.depth, node.improving)
            || self.is_futile(node, node.depth - 1))
            && !self.has_bare_king()
    }

    /// Whether a quiet move searched to `depth` has no hope of reaching `alpha`.
    #[inline(always)]
    fn is_futile(&self, node: &Node, depth: i32) -> bool {
        let eval = self.frames[node.ply].eval;
        depth <= params::FUTILITY_DEPTH
            && eval != NO_SCORE
            && !is_mate(node.alpha)
            && eval + params::futility_margin(depth) <= node.alpha
    }

    #[inline(always)]
    fn has_bare_king(&self) -> bool {
        !self.position.colored::<N>(self.position.side_to_move()).has_several()
    }

    /// The plies to add for `mv`, or the node's score if several moves beat `beta`.
    #[inline(always)]
    fn singular_extension(&mut self, node: &Node, mv: Move) -> ControlFlow<i32, i32> {
        let Node { depth, ply, .. } = *node;
        let Some(entry) = node.entry.filter(|entry| {
            entry.mv == mv
                && depth >= params::SINGULAR_DEPTH
                && entry.depth >= depth - 3
                && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && !is_mate(entry.score)
                && (1..2 * self.root_depth as usize).contains(&ply)
        }) else {
            return ControlFlow::Continue(0);
        };
        let bar = entry.score - params::singular_margin(depth);
        self.frames[ply].excluded = mv;
        let others = self.null_window(bar, (depth - 1) / 2, ply, node.expects_cut);
        self.frames[ply].excluded = Move::NONE;
        if others < bar {
            let by_far = !node.is_pv && others < bar - params::DOUBLE_EXTENSION_MARGIN;
            ControlFlow::Continue(1 + i32::from(by_far))
        } else if others >= node.beta && !node.is_pv && !is_mate(others) {
            ControlFlow::Break(others)
        } else {
            ControlFlow::Continue(-i32::from(entry.score >= node.beta || node.expects_cut))
        }
    }

    /// The score of the move just made. Late moves must first prove themselves at less depth.
    #[inline(always)]
    fn search_reply(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
        best: i32,
    ) -> i32 {
        let (alpha, ply) = (node.alpha, node.ply + 1);
        let mut score = alpha + 1;
        if node.depth >= 2 && candidate.number > 1 + i32::from(node.is_pv) {
            let reduced = (depth - self.reduction(node, candidate) / params::PLY).min(depth).max(1);
            self.frames[node.ply].reduced = depth - reduced;
            score = -self.null_window(-alpha, reduced, ply, true);
            self.frames[node.ply].reduced = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(score > best + params::deeper_margin(depth))
                    - i32::from(score < best + depth);
                if reduced < depth {
                    score = -self.null_window(-alpha, depth, ply, !node.expects_cut);
                }
            }
        } else if !node.is_pv || candidate.number > 1 {
            score = -self.null_window(-alpha, depth, ply, !node.expects_cut);
        }
        if node.is_pv && score > alpha {
            // The window may have closed to one, and then the reply leaves no line of its own.
            self.lines[ply].clear();
            score = -self.search((-node.beta, -alpha), depth, ply, false);
        }
        score
    }

    #[inline(always)]
    fn reduction(&self, node: &Node, candidate: &Candidate) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let is_tactical = self.position.in_check()
            || candidate.is_tactical_push
            || candidate.mv == self.frames[node.ply].killer;
        let is_often_refuted = self.frames[node.ply + 1].cutoffs >= params::MANY_REFUTATIONS;
        candidate.reduction
            + when(!node.is_pv, tuned().reduce_off_pv)
            + when(node.expects_cut, tuned().reduce_cut_node)
            + when(!node.improving, tuned().reduce_not_improving)
            + when(
                candidate.is_quiet && node.hash_move_is_noisy,
                tuned().reduce_under_noisy_hash_move,
            )
            + when(is_often_refuted, tuned().reduce_after_refutations)
            - when(node.was_pv, tuned().spare_former_pv)
            - when(candidate.gives_check, tuned().spare_check)
            - when(is_tactical, tuned().spare_tactical)
    }

    #[inline(always)]
    fn conclude(&mut self, node: &Node, best_move: Move, score: i32, first_tried: usize) -> i32 {
        let Node { depth, ply, .. } = *node;
        let bound = match best_move {
            Move::NONE => Bound::Upper,
            _ if score >= node.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        if best_move != Move::NONE {
            self.learn_best_move(node, best_move, first_tried);
        } else if ply > 0
            && let Some(piece) = self.frames[ply - 1].quiet_mover
        {
            // No answer was found, so the move that led here was good.
            let (mv, contexts) = (self.frames[ply - 1].mv, self.contexts(ply - 1));
            let bonus = params::history_bonus(depth) * tuned().history_unanswered / 100;
            self.history.reward_quiet(piece, mv, &contexts, bonus);
        }
        if self.frames[ply].excluded != Move::NONE || ply == 0 && self.line_index > 0 {
            return score;
        }
        let entry = node.result(best_move, score, depth, Some(bound));
        self.table.store(self.position.key(), ply, entry);
        let eval = self.frames[ply].eval;
        let won_by_capture = best_move != Move::NONE && self.position.is_noisy(best_move);
        if node.raw_eval != NO_SCORE && !won_by_capture && !is_mate(score) && entry.settles(eval) {
            self.history.correct(&self.position, score - eval, depth);
        }
        score
    }

    #[inline(always)]
    fn learn_best_move(&mut self, node: &Node, best_move: Move, first_tried: usize) {
        let (position, contexts) = (&self.position, self.contexts(node.ply));
        let bonus = params::history_bonus(node.depth);
        let is_quiet = !position.is_noisy(best_move);
        if is_quiet {
            self.frames[node.ply].killer = best_move;
            self.history.reward_quiet(
                position.piece_on(best_move.from()),
                best_move,
                &contexts,
                bonus,
            );
        } else {
            self.history.reward_noisy(position, best_move, bonus);
        }
        let malus = -bonus * tuned().history_malus / 100;
        for &mv in &self.tried[first_tried..] {
            if position.is_noisy(mv) {
                self.history.reward_noisy(position, mv, malus);
            } else if is_quiet {
                self.history.reward_quiet(position.piece_on(mv.from()), mv, &contexts, malus);
            }
        }
    }
}
