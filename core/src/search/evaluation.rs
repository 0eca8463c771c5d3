//! How the search comes by a position's evaluation: from the table, the network, the hand-written
//! terms or a guess, and corrected by what it has learnt.

use super::params;
use super::score::{DRAW, NO_SCORE, is_mate};
use super::table::Entry;
use super::worker::Worker;
use crate::board::Color;
use crate::board::cpu::Cpu;
use crate::eval::network::is_for_network;
use crate::eval::{EVAL_LIMIT, endings};

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// The evaluation, from the table if it is there: as it is to be stored, and corrected.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, entry: Option<Entry>, ply: usize) -> (i32, i32) {
        let raw = match entry {
            Some(entry) if entry.eval != NO_SCORE => entry.eval,
            _ => self.evaluate_afresh(ply),
        };
        let corrected = self.corrected(raw, ply);
        (self.frames[ply].guess, self.frames[ply].raw_eval) = (corrected, raw);
        if let Some(before) = ply.checked_sub(1).map(|at| &self.frames[at])
            && let Some(quiet) = before.quiet.filter(|_| before.raw_eval != NO_SCORE)
        {
            self.history.note_gain(quiet, -raw - before.raw_eval);
        }
        (raw, corrected)
    }

    #[inline(always)]
    fn evaluate_afresh(&mut self, ply: usize) -> i32 {
        let score = match &mut self.network {
            Some(network) if is_for_network::<N>(&self.position) => {
                network.evaluate(self.cpu, &self.position)
            }
            _ => self.evaluate_by_hand(ply),
        };
        if self.is_simple_ending() {
            self.evaluator.judge_ending(&self.position, score, self.shared.probes.own)
        } else {
            score
        }
    }

    /// Here one capture or one step can turn a win into a draw.
    #[inline(always)]
    pub(super) fn is_simple_ending(&self) -> bool {
        endings::may_be_known::<N>(&self.position)
    }

    #[inline(always)]
    fn evaluate_by_hand(&mut self, ply: usize) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let (frame, cache) = (&mut self.frames[ply], &mut *self.pawn_cache);
                let seen = self.evaluator.evaluate::<N>(&self.position, frame.standing, cache);
                (frame.attacked, frame.is_quiet) = (seen.attacked, seen.is_quiet);
                seen.score
            },
        )
    }

    #[inline(always)]
    pub(super) fn guess_margin(&self, depth: i32) -> i32 {
        self.guess_margin + self.guess_margin_per_ply * depth
    }

    /// A guess at the evaluation, if it is over `margin` from `beta` and so decides as well. There
    /// is none in check, nor in endings, where one capture can change the kind of position.
    #[inline(always)]
    pub(super) fn decisive_guess(&self, ply: usize, beta: i32, margin: i32) -> Option<i32> {
        let (position, guess) = (&self.position, self.frames[ply].guess);
        let pieces = |color| position.colored::<N>(color).count();
        let is_sound = (guess - beta).abs() > margin
            && guess.abs() < EVAL_LIMIT
            && !is_mate(beta)
            && !position.is_forced()
            && pieces(Color::White).min(pieces(Color::Black)) >= params::GUESS_PIECES;
        is_sound.then_some(guess)
    }

    /// An evaluation adjusted by correction history, and faded as the fifty-move draw nears.
    #[inline(always)]
    fn corrected(&self, raw: i32, ply: usize) -> i32 {
        let position = &self.position;
        if (raw == DRAW || raw.abs() >= endings::WON_BY_A_PAWN) && self.is_simple_ending() {
            // A known result needs no correction, which would also blur the progress towards mate.
            return raw - raw.signum() * position.halfmove_clock().min(100) as i32;
        }
        let left = position.plies_to_draw().min(100);
        let faded = raw * (100 + left as i32) / 200;
        (faded + self.history.correction(position, &self.contexts(ply)))
            .clamp(-EVAL_LIMIT, EVAL_LIMIT)
    }
}
