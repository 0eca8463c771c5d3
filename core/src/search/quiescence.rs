//! Plays captures and promotions out, and counted checks and moves into a goal,
//! so that only quiet positions are evaluated.

use super::picker::{Picker, Quiets};
use super::score::{DRAW, INFINITE, NO_SCORE, is_loss, is_mate, mated_at};
use super::table::Entry;
use super::tuned::tuned;
use super::worker::Worker;
use super::{Bound, params, see};
use crate::board::cpu::Cpu;
use crate::position::{Checks, Move};

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.horizon = ply;
        self.quiesce_further(alpha, beta, ply)
    }

    #[inline(always)]
    fn quiesce_further(&mut self, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_node(alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, alpha: i32, beta: i32, ply: usize) -> i32 {
        let is_pv = beta - alpha > 1;
        if let Some(score) = self.enter(ply, is_pv) {
            return score;
        }
        let margin = self.guess_margin(0);
        let guess = if is_pv { None } else { self.decisive_guess(ply, beta, margin) };
        if let Some(guess) = guess.filter(|&guess| guess >= beta) {
            return guess - margin / 2;
        }
        let key = self.position.key();
        let entry = self.table.probe(key, ply);
        if let Some(entry) = entry
            && !is_pv
            && entry.settles(beta)
            && self.can_trust(entry.score, ply)
        {
            return entry.score;
        }

        // Unless it is in check or has to capture, the mover may decline every capture.
        let (mut raw_eval, mut stand_pat) = (NO_SCORE, -INFINITE);
        if let (Some(guess), None) = (guess, entry) {
            stand_pat = guess + margin / 2;
        } else if !self.position.is_forced() {
            let eval;
            (raw_eval, eval) = self.evaluate(entry, ply);
            let searched = entry.filter(|entry| entry.settles(eval) && !is_mate(entry.score));
            stand_pat = searched.map_or(eval, |entry| entry.score);
        }
        if !is_pv {
            stand_pat = params::softened(stand_pat, beta, 1);
        }
        let (mv, score) = match stand_pat >= beta || self.frames[ply].is_quiet {
            true if entry.is_some() => return stand_pat,
            true => (Move::NONE, stand_pat),
            false => {
                self.best_capture((alpha, beta), ply, entry.map_or(Move::NONE, |e| e.mv), stand_pat)
            }
        };
        let (mv, score) = match self.has_sudden_wins && score < beta {
            true => self.with_forcing_moves((alpha, beta), ply, (mv, score)),
            false => (mv, score),
        };
        if self.aborted {
            return DRAW;
        }
        let bound = Some(if score >= beta { Bound::Lower } else { Bound::Upper });
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        self.table.store(key, ply, Entry { mv, score, eval: raw_eval, depth: 0, bound, was_pv });
        score
    }

    /// For a side that is forced, the best move of any kind.
    #[inline(always)]
    fn best_capture(
        &mut self,
        (mut alpha, beta): (i32, i32),
        ply: usize,
        hash_move: Move,
        stand_pat: i32,
    ) -> (Move, i32) {
        let (is_pv, is_forced) = (beta - alpha > 1, self.position.is_forced());
        let mut picker = Picker::noisy(self.moves.len(), hash_move);
        if is_forced {
            self.survey(ply);
            picker = Picker::all(self.moves.len(), hash_move, Move::NONE);
        }
        // A crowded board has too many orders of captures, so at last only the exchange goes on.
        let is_deep = ply - self.horizon >= self.quiescence_plies;
        let is_simple_ending = self.is_simple_ending();
        let last_target = ply.checked_sub(1).map(|before| self.frames[before].mv.to());
        let (mut best_move, mut best_score, mut searched) =
            (Move::NONE, stand_pat.max(mated_at(ply)), 0);
        alpha = alpha.max(stand_pat);
        let mut checks = None;
        while let Some(mv) = self.next_move(&mut picker, ply) {
            self.table.prefetch(self.position.likely_key_after(mv));
            if !is_loss(best_score) {
                if picker.is_past_good_captures() || is_deep && searched > 0 {
                    break;
                }
                let bare_hope = stand_pat + tuned().quiescence_futility;
                if !is_forced && Some(mv.to()) != last_target {
                    let hope = bare_hope + see::best_case(&self.position, self.evaluator, mv);
                    let is_futile = hope <= alpha && !is_simple_ending;
                    let is_late = is_futile || searched >= params::QUIESCENCE_MOVES;
                    if is_deep || is_late && !self.gives_check(mv, &mut checks) {
                        best_score = best_score.max(if is_futile { hope } else { -INFINITE });
                        continue;
                    }
                }
                // An even exchange is no use to a side that is far behind.
                let floor = if is_simple_ending { 0 } else { (alpha - bare_hope).clamp(-30, 1) };
                let is_worth_trying = is_forced
                    || mv == hash_move
                    || self.wins_at_least(mv, ply, floor)
                    || self.checks_left().is_some() && self.gives_check(mv, &mut checks);
                if !is_worth_trying {
                    continue;
                }
            }
            searched += 1;
            if is_pv {
                self.lines[ply + 1].clear();
            }
            let (played, score) = self.quiesce_move::<true>(mv, (alpha, beta), ply, !is_pv);
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best_move) = (score, mv);
                if is_pv {
                    self.extend_line(ply, played);
                }
            }
            if alpha >= beta || self.aborted {
                break;
            }
            if !is_loss(best_score) {
                picker.limit_quiets(Quiets::None);
            }
        }
        self.release(&picker);
        if is_forced && searched == 0 {
            return (Move::NONE, self.score_without_moves(ply));
        }
        (best_move, best_score)
    }

    /// The move with its best wall, if it has one, and its score.
    #[inline(always)]
    fn quiesce_move<const INLINE: bool>(
        &mut self,
        mv: Move,
        (alpha, beta): (i32, i32),
        ply: usize,
        is_leaf: bool,
    ) -> (Move, i32) {
        if self.has_walls {
            return self.quiesce_walls(mv, alpha, beta, ply);
        }
        let leaf_alpha = Some(alpha).filter(|_| is_leaf);
        let change = match INLINE {
            true => self.make(mv, ply, leaf_alpha),
            false => self.make_out_of_line(mv, ply, leaf_alpha),
        };
        let score = -self.quiesce_further(-beta, -alpha, ply + 1);
        self.unmake(&change, ply);
        (mv, score)
    }

    #[cold]
    #[inline(never)]
    fn quiesce_walls(&mut self, mv: Move, alpha: i32, beta: i32, ply: usize) -> (Move, i32) {
        let search =
            &mut |worker: &mut Self, alpha: i32| -worker.quiesce_further(-beta, -alpha, ply + 1);
        self.search_walls(mv, (alpha, beta), (0, ply), search)
    }

    /// The better of `best` and the quiet moves that check or enter the goal. They are tried at the
    /// first ply alone, unless any check wins.
    #[inline(always)]
    fn with_forcing_moves(
        &mut self,
        (alpha, beta): (i32, i32),
        ply: usize,
        mut best: (Move, i32),
    ) -> (Move, i32) {
        if self.position.is_forced() || ply > self.horizon && self.checks_left() != Some(1) {
            return best;
        }
        self.cpu.run(
            #[inline(always)]
            move || {
                let mut picker = Picker::forcing(self.moves.len());
                while best.1 < beta
                    && !self.aborted
                    && let Some(mv) = self.next_move(&mut picker, ply)
                {
                    if !(self.checks_left().is_some()
                        || self.position.enters_goal(mv)
                        || self.wins_at_least(mv, ply, 0))
                    {
                        continue;
                    }
                    self.lines[ply + 1].clear();
                    let (played, score) =
                        self.quiesce_move::<false>(mv, (alpha.max(best.1), beta), ply, false);
                    if score > best.1 {
                        best = (mv, score);
                        if score > alpha && beta - alpha > 1 {
                            self.extend_line(ply, played);
                        }
                    }
                }
                self.release(&picker);
                best
            },
        )
    }

    /// For a node that has not been surveyed. `checks` are worked out when first needed.
    #[inline(always)]
    fn gives_check(&self, mv: Move, checks: &mut Option<Checks<N>>) -> bool {
        self.cpu.run(
            #[inline(always)]
            || {
                let checks = checks.get_or_insert_with(
                    #[inline(always)]
                    || self.position.checks(),
                );
                self.position.gives_check(checks, mv)
            },
        )
    }
}
