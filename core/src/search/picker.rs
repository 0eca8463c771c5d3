//! Hands out a node's moves, likeliest first, generating each stage only when it is reached.

use super::ranking::{QuietScorer, Ranked};
use super::see;
use super::threats::{Attacks, Dangers, Threats};
use super::worker::Worker;
use crate::board::Bits;
use crate::board::cpu::Cpu;
use crate::position::Move;
use crate::position::movegen::Stage;

/// Keeps a capture's ordering score within its bits, whatever the pieces are worth.
const MOST_GAIN: i32 = 12_000;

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

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quiets {
    None,
    /// Checks, tactical pushes, moves into the goal, and threats to vital pieces.
    Forcing,
    All,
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
    quiets: Quiets,
    /// Which of them its part of the stack holds.
    listed: Quiets,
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
            quiets: Quiets::All,
            listed: Quiets::None,
            is_only_noisy: false,
        }
    }

    /// Only captures and promotions, losing ones too: the caller has cheaper tests to try first.
    #[inline(always)]
    pub(super) fn noisy(first: usize, hash_move: Move) -> Self {
        Self {
            quiets: Quiets::None,
            is_only_noisy: true,
            ..Self::all(first, hash_move, Move::NONE)
        }
    }

    /// Only the quiet moves that are forcing.
    #[inline(always)]
    pub(super) fn forcing(first: usize) -> Self {
        let all = Self::all(first, Move::NONE, Move::NONE);
        Self { step: Step::FindQuiet, quiets: Quiets::Forcing, ..all }
    }

    #[inline(always)]
    pub(super) fn limit_quiets(&mut self, quiets: Quiets) {
        self.quiets = quiets;
    }

    /// Whether the last move came after the captures that do not lose material.
    #[inline(always)]
    pub(super) fn is_past_good_captures(&self) -> bool {
        matches!(self.step, Step::FindQuiet | Step::Quiet | Step::BadNoisy)
    }

    #[inline(always)]
    fn drop_unwanted(&mut self, stack: &mut [Ranked]) {
        self.listed = self.quiets;
        let kept = match self.quiets {
            Quiets::None => self.next - self.first,
            _ => Ranked::keep_forcing(&mut stack[self.first..self.end], self.next - self.first),
        };
        self.end = self.first + kept;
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
                        && (picker.quiets == Quiets::All || self.position.is_noisy(mv))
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
                    if picker.quiets != Quiets::All {
                        picker.killer = Move::NONE;
                    } else if mv != Move::NONE
                        && mv != picker.hash_move
                        && !self.position.is_noisy(mv)
                        && self.is_legal(mv)
                    {
                        return Some(mv);
                    }
                }
                Step::FindQuiet => {
                    picker.step = Step::Quiet;
                    picker.listed = picker.quiets;
                    match picker.quiets {
                        Quiets::All => self.find_quiet::<false>(picker, ply),
                        Quiets::Forcing => self.find_quiet::<true>(picker, ply),
                        Quiets::None => {}
                    }
                }
                Step::Quiet => {
                    if picker.listed != picker.quiets {
                        picker.drop_unwanted(&mut self.moves);
                    }
                    match picker.take_best(&mut self.moves) {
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
                    let risk = self.evaluator.value(self.position.mover(mv));
                    let history = self.history.noisy_score(&self.position, mv);
                    *ranked = Ranked::new(
                        mv,
                        16 * gain.min(MOST_GAIN) - risk.min(MOST_GAIN) + history / 2,
                        place,
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn find_quiet<const ONLY_FORCING: bool>(&mut self, picker: &mut Picker, ply: usize) {
        self.survey(ply);
        self.cpu.run(
            #[inline(always)]
            || {
                let (position, frame) = (&self.position, &self.frames[ply]);
                let threats = if ONLY_FORCING || position.rules().captures.are_forced {
                    None
                } else {
                    let ours = Attacks::of(position, position.side_to_move(), &self.tiers);
                    Some(Threats { tiers: &self.tiers, theirs: &frame.enemy, ours })
                };
                // In antichess a sacrifice comes first, and any other move counts as a poor one.
                let losing = if self.is_like_antichess { !frame.enemy.all } else { Bits::EMPTY };
                let mut scorer = QuietScorer::<N, ONLY_FORCING> {
                    contexts: self.contexts(ply),
                    stack: &mut self.moves,
                    first: picker.first,
                    position,
                    evaluator: self.evaluator,
                    history: self.history,
                    checks: &frame.checks,
                    attacked: &frame.enemy.all,
                    threats: threats.as_ref(),
                    dangers: Dangers { losing, ..Dangers::default() },
                    vital: (position.rules().traits.has_vital_pieces)
                        .then(|| position.winning_captures()),
                    threatening: Bits::EMPTY,
                };
                match ONLY_FORCING {
                    true => position.generate_forcing(scorer.checks, &mut scorer),
                    false => position.generate::<N>(Stage::Quiet, &mut scorer),
                }
                picker.end = self.moves.len();
            },
        );
    }
}
