//! Moves with their ordering scores.

use super::history::{Contexts, History};
use super::see;
use super::threats::{Dangers, Threats};
use super::tuned::tuned;
use crate::board::{Bits, Kind, Piece, Square};
use crate::eval::Evaluator;
use crate::position::movegen::{Sink, shifted_back};
use crate::position::{Checks, Move, Position};

/// An ordering score, whether the move is forcing, the move, and its place in its picker's list, from the top bit down.
/// The best is then the largest number, which vector instructions find, and it knows where it is.
#[derive(Clone, Copy)]
pub(super) struct Ranked(i64);

/// Room for every promotion from every square to every other.
const PLACE_BITS: u32 = 20;
const PLACE_MASK: i64 = (1 << PLACE_BITS) - 1;
const FORCING: i64 = 1 << (PLACE_BITS + Move::BITS);
const SCORE_SHIFT: u32 = PLACE_BITS + Move::BITS + 1;

impl Ranked {
    #[inline(always)]
    pub(super) fn new(mv: Move, score: i32, place: usize) -> Self {
        debug_assert!(score.abs() < 1 << (63 - SCORE_SHIFT));
        Self(i64::from(score) << SCORE_SHIFT | i64::from(mv.to_bits()) << PLACE_BITS | place as i64)
    }

    #[inline(always)]
    pub(super) fn mv(self) -> Move {
        Move::from_bits((self.0 >> PLACE_BITS) as u32)
    }

    /// Moves the forcing ones of `list[next..]` to its front, and returns where they end.
    #[inline(always)]
    pub(super) fn keep_forcing(list: &mut [Self], next: usize) -> usize {
        let mut end = next;
        for place in next..list.len() {
            if list[place].0 & FORCING != 0 {
                list[end] = Self(list[place].0 & !PLACE_MASK | end as i64);
                end += 1;
            }
        }
        end
    }

    /// Brings the best of `list[next..]` to `next`.
    #[inline(always)]
    pub(super) fn select(list: &mut [Self], next: usize) -> Option<Move> {
        let (displaced, mut best) = (*list.get(next)?, Self(i64::MIN));
        for ranked in &list[next..] {
            best.0 = best.0.max(ranked.0);
        }
        let place = best.0 & PLACE_MASK;
        list[place as usize] = Self(displaced.0 & !PLACE_MASK | place);
        list[next] = best;
        Some(best.mv())
    }
}

impl Sink for Vec<Ranked> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.push(Ranked::new(mv, 0, 0));
    }
}

/// Scores quiet moves as they are generated.
pub(super) struct QuietScorer<'a, const N: usize, const ONLY_FORCING: bool> {
    pub(super) stack: &'a mut Vec<Ranked>,
    pub(super) first: usize,
    pub(super) position: &'a Position,
    pub(super) evaluator: &'a Evaluator,
    pub(super) history: &'a History,
    pub(super) contexts: Contexts,
    pub(super) checks: &'a Checks<N>,
    /// What the enemy attacks.
    pub(super) attacked: &'a Bits<N>,
    /// The few forcing moves are ordered without these. So are all moves where captures are
    /// compulsory, since there it is often good to be attacked.
    pub(super) threats: Option<&'a Threats<'a, N>>,
    /// For the kind whose moves are being generated.
    pub(super) dangers: Dangers<N>,
    /// Where a capture would win, in a game with vital pieces.
    pub(super) vital: Option<Bits<N>>,
    /// Where that kind would threaten one.
    pub(super) threatening: Bits<N>,
}

impl<const N: usize, const ONLY_FORCING: bool> QuietScorer<'_, N, ONLY_FORCING> {
    /// What it is worth to leave a square.
    #[inline(always)]
    fn urgency(&self, from: Square) -> i32 {
        tuned().order_escape * i32::from(self.dangers.harried.contains(from))
            + tuned().order_unguarded * i32::from(self.dangers.unguarded.contains(from))
    }

    #[inline(always)]
    fn score(&mut self, mv: Move, piece: Piece, bonus: i32, is_forcing: bool) {
        let (quiet, to) = (self.history.quiet(piece, mv, self.attacked), mv.to());
        let score = self.history.quiet_score(quiet, &self.contexts)
            + bonus
            + tuned().order_gain * self.history.gain(quiet)
            - tuned().order_losing * i32::from(self.dangers.losing.contains(to));
        let ranked = Ranked::new(mv, score, self.stack.len() - self.first);
        self.stack.push(Ranked(ranked.0 | (FORCING * i64::from(is_forcing))));
    }

    /// The squares on which the plain moves of a piece may be forcing.
    #[inline(always)]
    fn checking<const M: usize>(&self, piece: Piece) -> Bits<M> {
        (self.position.may_check_on(self.checks, piece.kind()) | self.threatening).widen().narrow()
    }

    /// For the few moves that may be forcing.
    #[inline(never)]
    fn add_tested(&mut self, mv: Move) {
        let (position, piece) = (self.position, self.position.mover(mv));
        let is_check = position.gives_check(self.checks, mv);
        let is_tactical = see::is_tactical::<N>(position, self.evaluator, mv);
        let bonus = if is_check {
            tuned().order_check
        } else {
            tuned().order_tactical_push * i32::from(is_tactical)
        };
        if is_check || is_tactical || !ONLY_FORCING {
            let urgency = if mv.stays() { 0 } else { self.urgency(mv.from()) };
            self.score(mv, piece, urgency + bonus, is_check || is_tactical);
        }
    }
}

impl<const N: usize, const ONLY_FORCING: bool> Sink for QuietScorer<'_, N, ONLY_FORCING> {
    #[inline(always)]
    fn begin_kind(&mut self, kind: Kind) {
        if let Some(threats) = self.threats {
            self.dangers = threats.dangers(self.position.rules().piece(kind));
        }
        if let Some(vital) = self.vital {
            self.threatening = self.position.attacking_squares(kind, vital);
        }
    }

    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.add_tested(mv);
    }

    #[inline(always)]
    fn add_from<const M: usize>(&mut self, from: Square, targets: Bits<M>) {
        let piece = self.position.piece_on(from);
        let checking = self.checking(piece);
        for to in targets & checking {
            self.add_tested(Move::new(from, to));
        }
        if !ONLY_FORCING {
            let urgency = self.urgency(from);
            for to in targets & !checking {
                self.score(Move::new(from, to), piece, urgency, false);
            }
        }
    }

    #[inline(always)]
    fn add_drops<const M: usize>(&mut self, kind: Kind, targets: Bits<M>) {
        let piece = Piece::new(self.position.side_to_move(), kind);
        // A piece in hand guards nothing, so one guard of the square is enough.
        self.dangers.losing = self.dangers.harried | self.dangers.unguarded;
        let checking = self.position.may_check_by_drop(self.checks, kind) | self.threatening;
        let checking = checking.widen().narrow();
        for to in targets & checking {
            self.add_tested(Move::drop(kind, to));
        }
        if !ONLY_FORCING {
            for to in targets & !checking {
                self.score(Move::drop(kind, to), piece, 0, false);
            }
        }
    }

    #[inline(always)]
    fn add_shifted<const M: usize>(&mut self, shift: i8, targets: Bits<M>) {
        if targets.is_empty() {
            return;
        }
        let piece = self.position.piece_on(shifted_back(targets.lowest(), shift));
        let checking = self.checking(piece);
        for to in targets & checking {
            self.add_tested(Move::new(shifted_back(to, shift), to));
        }
        if !ONLY_FORCING {
            for to in targets & !checking {
                let from = shifted_back(to, shift);
                self.score(Move::new(from, to), piece, self.urgency(from), false);
            }
        }
    }
}
