//! Hands out a node's moves, likeliest first, generating each stage only when it is reached.

use super::ranking::{QuietScorer, Ranked};
use super::see;
use super::worker::Worker;
use crate::board::cpu::Cpu;
use crate::eval::EVAL_LIMIT;
use crate::position::Move;
use crate::position::movegen::Stage;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    HashMove,
    FindNoisy,
    GoodNoisy,
    Killer,
    FindQuiet,
    Quiet,
    BadNoisy,
}

/// Its moves lie on the worker's growing stack, so no position has too many.
pub(super) struct Picker {
    step: Step,
    hash_move: Move,
    killer: Move,
    /// Where its part of the stack begins. Losing captures gather from here to `bad_end`.
    first: usize,
    bad_end: usize,
    next: usize,
    end: usize,
    wants_quiet: bool,
    is_only_noisy: bool,
}

impl Picker {
    /// Neither move need be legal.
    #[inline(always)]
    pub(super) fn all(first: usize, hash_move: Move, killer: Move) -> Self {
        let (bad_end, next, end) = (first, first, first);
        Self {
            step: Step::HashMove,
            hash_move,
            killer,
            first,
            bad_end,
            next,
            end,
            wants_quiet: true,
            is_only_noisy: false,
        }
    }

    /// Only captures and promotions, losing ones too: the caller has cheaper tests to try first.
    #[inline(always)]
    pub(super) fn noisy(first: usize, hash_move: Move) -> Self {
        Self { wants_quiet: false, is_only_noisy: true, ..Self::all(first, hash_move, Move::NONE) }
    }

    #[inline(always)]
    pub(super) fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the last move came after the captures that do not lose material.
    #[inline(always)]
    pub(super) fn is_past_good_captures(&self) -> bool {
        matches!(self.step, Step::FindQuiet | Step::Quiet | Step::BadNoisy)
    }

    #[inline(always)]
    fn take_best(&mut self, stack: &mut [Ranked]) -> Option<Move> {
        let best = Ranked::select(&mut stack[self.first..self.end], self.next - self.first)?;
        self.next += 1;
        Some(best)
    }
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    #[inline(always)]
    pub(super) fn next_move(&mut self, picker: &mut Picker, ply: usize) -> Option<Move> {
        loop {
            match picker.step {
                Step::HashMove => {
                    picker.step = Step::FindNoisy;
                    let mv = picker.hash_move;
                    if mv != Move::NONE
                        && (picker.wants_quiet || self.position.is_noisy(mv))
                        && self.is_legal(mv)
                    {
                        return Some(mv);
                    }
                }
                Step::FindNoisy => {
                    picker.step = Step::GoodNoisy;
                    self.find_noisy(picker);
                }
                Step::GoodNoisy => match picker.take_best(&mut self.moves) {
                    Some(mv) if mv == picker.hash_move => {}
                    Some(mv) if picker.is_only_noisy || self.wins_at_least(mv, ply, -20) => {
                        return Some(mv);
                    }
                    Some(_) => {
                        self.moves.swap(picker.bad_end, picker.next - 1);
                        picker.bad_end += 1;
                    }
                    None if picker.is_only_noisy => return None,
                    None => picker.step = Step::Killer,
                },
                Step::Killer => {
                    picker.step = Step::FindQuiet;
                    let mv = picker.killer;
                    if picker.wants_quiet
                        && mv != Move::NONE
                        && mv != picker.hash_move
                        && !self.position.is_noisy(mv)
                        && self.is_legal(mv)
                    {
                        return Some(mv);
                    }
                }
                Step::FindQuiet => {
                    picker.step = Step::Quiet;
                    if picker.wants_quiet {
                        self.find_quiet(picker, ply);
                    }
                }
                Step::Quiet => {
                    match picker.wants_quiet.then(|| picker.take_best(&mut self.moves)).flatten() {
                        Some(mv) if mv == picker.hash_move || mv == picker.killer => {}
                        Some(mv) => return Some(mv),
                        None => (picker.step, picker.next) = (Step::BadNoisy, picker.first),
                    }
                }
                Step::BadNoisy => {
                    let mv = self.moves[..picker.bad_end].get(picker.next)?.mv();
                    picker.next += 1;
                    return Some(mv);
                }
            }
        }
    }

    /// Gives the picker's part of the stack back.
    #[inline(always)]
    pub(super) fn release(&mut self, picker: &Picker) {
        self.moves.truncate(picker.first);
    }

    #[inline(always)]
    fn find_noisy(&mut self, picker: &mut Picker) {
        self.cpu.run(
            #[inline(always)]
            || {
                self.position.generate::<N>(Stage::Noisy, &mut self.moves);
                picker.end = self.moves.len();
                for (place, ranked) in self.moves[picker.first..].iter_mut().enumerate() {
                    let mv = ranked.mv();
                    let gain = see::immediate_gain(&self.position, self.evaluator, mv);
                    let risk = self.evaluator.value(self.position.piece_on(mv.from()));
                    let history = self.history.noisy_score(&self.position, mv);
                    *ranked =
                        Ranked::new(mv, 16 * gain.min(EVAL_LIMIT) - risk + history / 2, place);
                }
            },
        );
    }

    #[inline(always)]
    fn find_quiet(&mut self, picker: &mut Picker, ply: usize) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (position, them) = (&self.position, !self.position.side_to_move());
                let pawns = position.pawns::<N>() & position.colored(them);
                let mut scorer = QuietScorer::<N> {
                    contexts: self.contexts(ply),
                    stack: &mut self.moves,
                    first: picker.first,
                    position,
                    evaluator: self.evaluator,
                    history: self.history,
                    threatened: pawns.forward(them).beside().widen(),
                };
                position.generate::<N>(Stage::Quiet, &mut scorer);
                picker.end = self.moves.len();
            },
        );
    }
}
