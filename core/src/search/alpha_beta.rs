//! Principal variation search: all that is tried at a node before its moves.

use super::history::Contexts;
use super::picker::Picker;
use super::score::{DRAW, NO_SCORE, is_mate, is_win, mated_at};
use super::table::Entry;
use super::tuned::tuned;
use super::worker::Worker;
use super::{Bound, MAX_PLY, params};
use crate::board::cpu::Cpu;
use crate::position::Move;

/// One node of the tree. It is on the principal variation if its window is wider than one.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// A move is expected to fail high here.
    pub(super) expects_cut: bool,
    pub(super) is_pv: bool,
    pub(super) was_pv: bool,
    pub(super) entry: Option<Entry>,
    pub(super) hash_move_is_noisy: bool,
    pub(super) raw_eval: i32,
    /// The evaluation has risen since the mover's last turn.
    pub(super) improving: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn hash_move(&self) -> Move {
        self.entry.map_or(Move::NONE, |entry| entry.mv)
    }

    /// What correction history added to give `eval`; `None` if that is a guess, or there is none.
    #[inline(always)]
    pub(super) fn correction(&self, eval: i32) -> Option<i32> {
        (self.raw_eval != NO_SCORE).then(|| eval - self.raw_eval)
    }

    #[inline(always)]
    pub(super) fn result(&self, mv: Move, score: i32, depth: i32, bound: Option<Bound>) -> Entry {
        Entry { mv, score, eval: self.raw_eval, depth, bound, was_pv: self.was_pv }
    }
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// The position's score for the side to move, or a bound on it outside the window.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        (alpha, beta): (i32, i32),
        depth: i32,
        ply: usize,
        expects_cut: bool,
    ) -> i32 {
        if depth <= 0 {
            return self.quiesce(alpha, beta, ply);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node(alpha, beta, depth.min(MAX_PLY as i32), ply, expects_cut),
        )
    }

    /// Searches with a null window, to learn only whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn null_window(
        &mut self,
        beta: i32,
        depth: i32,
        ply: usize,
        expects_cut: bool,
    ) -> i32 {
        self.search((beta - 1, beta), depth, ply, expects_cut)
    }

    /// The score of a node that needs no search, because the search or the game is over.
    #[inline(always)]
    pub(super) fn enter(&mut self, ply: usize, is_pv: bool) -> Option<i32> {
        if is_pv {
            self.lines[ply].clear();
            self.seldepth = self.seldepth.max(ply);
        }
        if self.must_abort() {
            return Some(DRAW);
        }
        if ply > 0
            && let Some(score) = self.score_by_rule(ply)
        {
            return Some(score);
        }
        (ply >= MAX_PLY).then(|| self.evaluate(None, ply).1)
    }

    #[inline(always)]
    fn search_node(
        &mut self,
        mut alpha: i32,
        mut beta: i32,
        depth: i32,
        ply: usize,
        expects_cut: bool,
    ) -> i32 {
        // Step 1. Endings by rule, and mate distance pruning.
        let is_pv = beta - alpha > 1;
        if let Some(score) = self.enter(ply, is_pv) {
            return score;
        }
        if ply > 0 {
            (alpha, beta) = (alpha.max(mated_at(ply)), beta.min(-mated_at(ply + 1)));
            if alpha >= beta {
                return alpha;
            }
        }

        // Step 2. The transposition table, whose scores may not hold near the fifty-move draw, and
        // the endgame tables.
        let is_singular_test = self.frames[ply].excluded != Move::NONE;
        let entry = self.table.probe(self.position.key(), ply).filter(|_| !is_singular_test);
        if let Some(entry) = entry
            && !is_pv
            && entry.depth >= depth
            && entry.settles(beta)
            && self.can_trust(entry.score, ply)
        {
            return entry.score;
        }
        if let Some(score) = self.shared.probes.score(&self.position, ply) {
            return score;
        }
        let was_pv = is_pv || entry.is_some_and(|entry| entry.was_pv);
        let hash_move_is_noisy =
            entry.is_some_and(|e| e.mv != Move::NONE && self.position.is_noisy(e.mv));
        let mut node = Node {
            alpha,
            beta,
            depth,
            ply,
            expects_cut,
            is_pv,
            was_pv,
            entry,
            hash_move_is_noisy,
            raw_eval: NO_SCORE,
            improving: false,
        };
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;

        // Step 3. The static evaluation.
        if !is_singular_test {
            self.evaluate_node(&mut node);
        }
        let eval = self.frames[ply].eval;
        let earlier =
            |back| ply.checked_sub(back).map(|at| self.frames[at].eval).filter(|&e| e != NO_SCORE);
        node.improving = eval != NO_SCORE
            && earlier(2).or_else(|| earlier(4)).is_none_or(|earlier| eval > earlier);
        if let Some(before) = ply.checked_sub(1).map(|at| &mut self.frames[at])
            && eval != NO_SCORE
            && before.eval != NO_SCORE
        {
            let reduced = std::mem::take(&mut before.reduced);
            node.depth += params::hindsight(reduced, eval + before.eval, depth);
        }

        // Step 4. Cutoffs that spare the search of the moves.
        if !is_pv
            && !is_singular_test
            && eval != NO_SCORE
            && let Some(score) = self.prune_node(&node, eval)
        {
            return score;
        }

        // Step 5. Internal iterative reduction: with no hash move the ordering is poor, and a
        // shallower search will find one.
        if ply > 0
            && node.depth >= params::INTERNAL_ITERATIVE_REDUCTION_DEPTH
            && (is_pv || expects_cut)
            && !is_singular_test
            && node.hash_move() == Move::NONE
        {
            node.depth -= 1;
        }
        // One-reply extension: a compulsory capture that leaves no choice costs no depth.
        if ply > 0 && !is_singular_test && self.position.has_one_forced_capture() {
            node.depth += 1;
        }
        self.search_moves(&mut node)
    }

    /// Whether the move limit, or a count, leaves time for what a stored score promises.
    #[inline(always)]
    pub(super) fn can_trust(&self, score: i32, ply: usize) -> bool {
        let needed = if is_mate(score) { -mated_at(ply) - score.abs() } else { 10 };
        i64::from(needed) <= i64::from(self.position.plies_to_draw())
    }

    #[inline(always)]
    fn evaluate_node(&mut self, node: &mut Node) {
        let ply = node.ply;
        if self.position.is_forced() {
            self.frames[ply].eval = NO_SCORE;
            return;
        }
        if !node.is_pv
            && node.depth <= params::GUESS_DEPTH
            && node.entry.is_none_or(|entry| entry.eval == NO_SCORE)
            && let Some(guess) = self.decisive_guess(ply, node.beta, self.guess_margin(node.depth))
        {
            self.frames[ply].eval = guess;
            return;
        }
        (node.raw_eval, self.frames[ply].eval) = self.evaluate(node.entry, ply);
        self.learn_from_evaluation(ply);
        if node.entry.is_none() {
            self.table.store(self.position.key(), ply, node.result(Move::NONE, DRAW, 0, None));
        }
    }

    /// Gives the quiet move that led here a history bonus for what it did to the evaluation.
    #[inline(always)]
    fn learn_from_evaluation(&mut self, ply: usize) {
        if let Some(before) = ply.checked_sub(1).map(|at| &self.frames[at])
            && let Some(quiet) = before.quiet.filter(|_| before.eval != NO_SCORE)
        {
            let bonus = params::evaluation_bonus(-self.frames[ply].eval - before.eval);
            self.history.reward_quiet(quiet, &Contexts::default(), bonus);
        }
    }

    #[inline(always)]
    fn prune_node(&mut self, node: &Node, eval: i32) -> Option<i32> {
        let Node { alpha, beta, depth, ply, .. } = *node;
        if is_mate(beta) {
            return None;
        }
        // Where captures are compulsory, a quiet move can begin a series that changes everything.
        if self.position.rules().captures.are_forced {
            let is_far_ahead = self.is_like_antichess
                && !node.was_pv
                && depth <= params::ANTICHESS_REVERSE_FUTILITY_DEPTH
                && eval - params::antichess_reverse_futility_margin(depth) >= beta;
            return is_far_ahead.then(|| params::softened(eval, beta, 1));
        }
        let searched = node.entry.filter(|entry| entry.settles(eval) && !is_mate(entry.score));
        let estimate = searched.map_or(eval, |entry| entry.score);

        // Reverse futility: so far ahead that no reply at this depth will catch up. Not with a quiet
        // hash move, since a lead that depends on one quiet move is less certain.
        if depth <= params::reverse_futility_depth(estimate)
            && !node.was_pv
            && (node.hash_move() == Move::NONE || node.hash_move_is_noisy)
            && estimate - self.reverse_futility_margin(node, eval) >= beta
        {
            return Some(params::softened(estimate, beta, 1));
        }

        // Razoring: so far behind that only a capture could help.
        if depth <= params::RAZOR_DEPTH && estimate + params::razor_margin(depth) < alpha {
            let score = self.quiesce(alpha, beta, ply);
            if score <= alpha {
                return Some(score);
            }
        }

        if estimate >= beta
            && let Some(score) = self.null_move(node, estimate)
        {
            return Some(score);
        }
        self.probcut(node, eval)
    }

    #[inline(always)]
    fn reverse_futility_margin(&self, node: &Node, eval: i32) -> i32 {
        let before = self.frames[node.ply - 1].eval;
        let worsening = before != NO_SCORE && eval + before > params::WORSENING;
        let correction = node.correction(eval).unwrap_or(0);
        params::reverse_futility_margin(node.depth, (node.improving, worsening), correction)
    }

    /// Null-move pruning: if passing still holds `beta`, a move surely would.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, estimate: i32) -> Option<i32> {
        let Node { beta, depth, ply, .. } = *node;
        if depth < params::NULL_MOVE_DEPTH
            || ply < self.null_move_ply
            || self.frames[ply - 1].mv == Move::NONE
            || !self.is_safe_from_zugzwang()
        {
            return None;
        }
        let reduced = depth - params::null_move_reduction(depth, estimate - beta);
        self.make_pass(ply);
        let score = -self.null_window(1 - beta, reduced, ply + 1, !node.expects_cut);
        self.unmake_pass(ply);
        if score < beta {
            return None;
        }
        if depth >= params::NULL_VERIFY_DEPTH && self.null_move_ply == 0 {
            self.null_move_ply = ply + 1 + (3 * reduced.max(0) / 4) as usize;
            let verified = self.null_window(beta, reduced, ply, false);
            self.null_move_ply = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_win(score) { beta } else { score })
    }

    /// Whether the mover has an officer that can capture, and the enemy more than its king. A
    /// Stheno does not count: its push is compulsory, so it may have no harmless move.
    #[inline(always)]
    fn is_safe_from_zugzwang(&self) -> bool {
        let us = self.position.side_to_move();
        self.position.colored::<N>(!us).has_several() && self.has_fighting_officer()
    }

    #[inline(always)]
    fn has_fighting_officer(&self) -> bool {
        let (position, us) = (&self.position, self.position.side_to_move());
        position.rules().pieces.iter().any(|piece| {
            !piece.pawn
                && !piece.royal
                && position.pieces::<N>(us, piece.kind).any()
                && piece.can_capture()
        })
    }

    /// ProbCut: a capture that beats `beta` by a margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: i32) -> Option<i32> {
        let (ply, raised) = (node.ply, node.beta + tuned().probcut_margin);
        let depth = node.depth - params::PROBCUT_REDUCTION;
        let is_refuted =
            |entry: Entry| entry.bound.is_some() && entry.depth > depth && entry.score < raised;
        if node.depth < params::PROBCUT_DEPTH
            || self.aborted
            || is_mate(raised)
            || node.entry.is_some_and(is_refuted)
        {
            return None;
        }
        let mut picker = Picker::noisy(self.moves.len(), Move::NONE);
        let mut cutoff = None;
        while cutoff.is_none()
            && let Some(mv) = self.next_move(&mut picker, ply)
        {
            if !self.wins_at_least(mv, ply, raised - eval) {
                continue;
            }
            let change = self.make_out_of_line(mv, ply, Some(raised - 1));
            let mut score = -self.quiesce(-raised, 1 - raised, ply + 1);
            if score >= raised {
                score = -self.null_window(1 - raised, depth, ply + 1, !node.expects_cut);
            }
            self.unmake(&change, ply);
            if self.aborted {
                cutoff = Some(DRAW);
            } else if score >= raised {
                self.table.store(
                    self.position.key(),
                    ply,
                    node.result(mv, score, depth + 1, Some(Bound::Lower)),
                );
                cutoff = Some(if is_win(score) { score } else { score - tuned().probcut_margin });
            }
        }
        self.release(&picker);
        cutoff
    }
}
