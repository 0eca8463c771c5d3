//! Moves with their ordering scores.

use super::history::{Contexts, History};
use super::tuned::tuned;
use super::{params, see};
use crate::board::{Bitboard, Bits, Piece, Square};
use crate::eval::Evaluator;
use crate::position::movegen::Sink;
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
    /// The squares that enemy pawns attack.
    pub(super) threatened: Bitboard,
}

impl<const N: usize, const ONLY_FORCING: bool> QuietScorer<'_, N, ONLY_FORCING> {
    #[inline(always)]
    fn score(&mut self, mv: Move, piece: Piece, bonus: i32, is_forcing: bool) {
        if is_forcing || !ONLY_FORCING {
            let score = self.history.quiet_score(piece, mv, &self.contexts) + bonus;
            let ranked = Ranked::new(mv, score, self.stack.len() - self.first);
            self.stack.push(Ranked(ranked.0 | (FORCING * i64::from(is_forcing))));
        }
    }

    /// What it is worth to `piece` not to stand where a pawn attacks it.
    #[inline(always)]
    fn threat(&self, piece: Piece) -> i32 {
        tuned().order_pawn_threat * i32::from(!self.position.rules().piece(piece.kind()).pawn)
    }

    #[inline(always)]
    fn escapes(&self, mv: Move) -> i32 {
        i32::from(self.threatened.contains(mv.from()))
            - i32::from(self.threatened.contains(mv.to()))
    }

    /// For the few moves that may be forcing.
    #[inline(never)]
    fn add_tested(&mut self, mv: Move) {
        let (position, piece) = (self.position, self.position.piece_on(mv.from()));
        let is_check = position.gives_check(self.checks, mv);
        let is_tactical = mv.is_push() && see::is_tactical_push::<N>(position, self.evaluator, mv);
        let mut bonus = self.threat(piece) * self.escapes(mv);
        if is_tactical {
            bonus += params::ORDER_TACTICAL_PUSH;
        } else if is_check
            && !ONLY_FORCING
            && see::wins_at_least::<N>(position, self.evaluator, mv, -75)
        {
            bonus += tuned().order_check;
        }
        self.score(mv, piece, bonus, is_check || is_tactical);
    }
}

impl<const N: usize, const ONLY_FORCING: bool> Sink for QuietScorer<'_, N, ONLY_FORCING> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        match self.position.direct_checks(self.checks, mv.from()) {
            Some(checking) if mv.is_plain() && !checking.contains(mv.to()) => {
                let piece = self.position.piece_on(mv.from());
                self.score(mv, piece, self.threat(piece) * self.escapes(mv), false);
            }
            _ => self.add_tested(mv),
        }
    }

    #[inline(always)]
    fn add_from<const M: usize>(&mut self, from: Square, targets: Bits<M>) {
        let checking = self.position.direct_checks(self.checks, from).unwrap_or(Bits::ALL);
        let (checking, piece) = (checking.widen().narrow(), self.position.piece_on(from));
        for to in targets & checking {
            self.add_tested(Move::new(from, to));
        }
        if !ONLY_FORCING {
            let threat = self.threat(piece);
            for to in targets & !checking {
                let mv = Move::new(from, to);
                self.score(mv, piece, threat * self.escapes(mv), false);
            }
        }
    }
}
