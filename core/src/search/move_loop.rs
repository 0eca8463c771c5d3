//! Principal variation search: a node's moves, and what is learnt from them.

use std::ops::ControlFlow;

use super::alpha_beta::Node;
use super::candidate::Candidate;
use super::picker::{Picker, Quiets};
use super::score::{DRAW, INFINITE, NO_SCORE, is_loss, is_mate};
use super::tuned::tuned;
use super::worker::Worker;
use super::{Bound, params};
use crate::board::cpu::Cpu;
use crate::position::Move;

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &mut Node) -> i32 {
        let (ply, excluded) = (node.ply, self.frames[node.ply].excluded);
        let first = if ply == 0 { self.root_moves[self.line_index].mv } else { node.hash_move() };
        let mut picker = Picker::all(self.moves.len(), first, self.frames[ply].killer);
        let first_tried = self.tried.len();
        let (mut best_score, mut best_move, mut number) = (-INFINITE, Move::NONE, 0);
        let mut early_result = None;

        while let Some(mv) = self.next_move(&mut picker, ply) {
            if mv == excluded {
                continue;
            } else if ply == 0 {
                if !self.is_open_root_move(mv) {
                    continue;
                }
                self.announce(mv, number + 1);
            }
            number += 1;
            // Prefetch the hash entry early: the prefetch in `make` hides only part of the cache miss.
            self.table.prefetch(self.position.likely_key_after(mv));
            let candidate = self.candidate(node, mv, number);

            // Step 6. Pruning at shallow depth, once some move is known to avoid being mated.
            if ply > 0 && !is_loss(best_score) && self.is_hopeless(node, &candidate, &mut picker) {
                continue;
            }

            // Step 7. Singular extension: extend a hash move that is much better than all others.
            let extension = match self.singular_extension(node, mv) {
                // A search that was broken off must not make one move more.
                _ if self.aborted => {
                    early_result = Some(DRAW);
                    break;
                }
                ControlFlow::Continue(extension) => extension,
                ControlFlow::Break(score) => {
                    early_result = Some(score);
                    break;
                }
            };

            // Step 8. Search the move.
            let nodes_before = self.nodes;
            let depth = node.depth - 1 + extension;
            let (played, score) = if self.has_walls {
                self.search_with_walls(*node, candidate, depth, best_score)
            } else {
                let leaf_alpha = Some(node.alpha).filter(|_| depth <= 0 && !node.is_pv);
                let change = self.make(mv, ply, leaf_alpha);
                let score = self.search_reply(node, &candidate, depth, best_score);
                self.unmake(&change, ply);
                (mv, score)
            };
            if self.aborted {
                early_result = Some(DRAW);
                break;
            }
            if ply == 0 {
                self.record_root_move(node, (played, number), score, self.nodes - nodes_before);
            }

            best_score = best_score.max(score);
            if score > node.alpha {
                best_move = mv;
                if node.is_pv {
                    self.extend_line(ply, played);
                }
                if score >= node.beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
                node.alpha = score;
                // Alpha has risen, so the remaining moves are unlikely to beat it: reduce them.
                if ply > 0 && params::RAISED_ALPHA_DEPTHS.contains(&node.depth) && !is_mate(score) {
                    node.depth -= 1;
                }
            } else {
                self.tried.push(mv);
            }
            // Late move pruning. Testing before the next move can save generating the quiet ones.
            if ply > 0 && !is_loss(best_score) && self.is_done_with_quiet_moves(node, number) {
                picker.limit_quiets(Quiets::Forcing);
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

    /// The plies to extend `mv` by, or the node's score on a multi-cut, where several moves beat `beta`.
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
            ControlFlow::Continue(-2 * i32::from(entry.score >= node.beta || node.expects_cut))
        }
    }

    /// It takes copies, so that the move loop can keep its own in registers.
    #[cold]
    #[inline(never)]
    fn search_with_walls(
        &mut self,
        node: Node,
        candidate: Candidate,
        depth: i32,
        best: i32,
    ) -> (Move, i32) {
        let search = &mut |worker: &mut Self, alpha| {
            worker.search_reply(&Node { alpha, ..node }, &candidate, depth, best)
        };
        self.search_walls(candidate.mv, (node.alpha, node.beta), (node.depth, node.ply), search)
    }

    /// The score of the move just made. A late move is searched at reduced depth first, and again
    /// if it beats alpha.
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
            // At an expected cut node, reduce any move but the hash move by one ply.
            let is_blind = depth >= 2 && node.expects_cut && candidate.mv != node.hash_move();
            let depth = depth - i32::from(is_blind);
            score = -self.null_window(-alpha, depth, ply, !node.expects_cut);
        }
        if node.is_pv && score > alpha {
            // If alpha has risen to beta - 1, the child is no PV node and would leave a stale line.
            self.lines[ply].clear();
            score = -self.search((-node.beta, -alpha), depth, ply, false);
        }
        score
    }

    #[inline(always)]
    fn conclude(&mut self, node: &Node, best_move: Move, score: i32, first_tried: usize) -> i32 {
        let Node { depth, ply, .. } = *node;
        let score = if ply > 0 { params::softened(score, node.beta, depth) } else { score };
        let bound = match best_move {
            Move::NONE => Bound::Upper,
            _ if score >= node.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        if best_move != Move::NONE {
            self.learn_best_move(node, best_move, first_tried);
        } else if ply > 0
            && let Some(quiet) = self.frames[ply - 1].quiet
        {
            // The node failed low, so reward the opponent's quiet move that led to it.
            let contexts = self.contexts(ply - 1);
            let bonus = params::history_bonus(depth) * tuned().history_unanswered / 100;
            self.history.reward_quiet(quiet, &contexts, bonus);
        }
        if self.frames[ply].excluded != Move::NONE || ply == 0 && self.line_index > 0 {
            return score;
        }
        let entry = node.result(best_move, score, depth, Some(bound));
        self.table.store(self.position.key(), ply, entry);
        let eval = self.frames[ply].eval;
        let won_by_capture = best_move != Move::NONE && self.position.is_noisy(best_move);
        if node.raw_eval != NO_SCORE && !won_by_capture && !is_mate(score) && entry.settles(eval) {
            self.history.correct(&self.position, &self.contexts(ply), score - eval, depth);
        }
        score
    }

    #[inline(always)]
    fn learn_best_move(&mut self, node: &Node, best_move: Move, first_tried: usize) {
        let (position, contexts) = (&self.position, self.contexts(node.ply));
        let attacked = self.frames[node.ply].enemy.all;
        let bonus = params::history_bonus(node.depth);
        let is_quiet = !position.is_noisy(best_move);
        if is_quiet {
            self.frames[node.ply].killer = best_move;
            let quiet = self.history.quiet(position.mover(best_move), best_move, &attacked);
            self.history.reward_quiet(quiet, &contexts, bonus);
        } else {
            self.history.reward_noisy(position, best_move, bonus);
        }
        let malus = -bonus * tuned().history_malus / 100;
        for &mv in &self.tried[first_tried..] {
            if position.is_noisy(mv) {
                self.history.reward_noisy(position, mv, malus);
            } else if is_quiet {
                let quiet = self.history.quiet(position.mover(mv), mv, &attacked);
                self.history.reward_quiet(quiet, &contexts, malus);
            }
        }
    }
}
