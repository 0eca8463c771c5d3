//! Moves with their ordering scores.

use super::history::{Contexts, History};
use super::tuned::tuned;
use super::{params, see};
use crate::board::{Bitboard, Bits, Piece, Square};
use crate::eval::Evaluator;
use crate::position::movegen::{Sink, shifted_back};
use crate::position::{Move, Position};

/// An ordering score, a move, and its place in its picker's list, from the top bit down.
/// The best is then the largest number, which vector instructions find, and it knows where it is.
#[derive(Clone, Copy)]
pub(super) struct Ranked(i64);

/// Room for every promotion from every square to every other.
const PLACE_BITS: u32 = 20;
const PLACE_MASK: i64 = (1 << PLACE_BITS) - 1;
const SCORE_SHIFT: u32 = PLACE_BITS + Move::BITS;

impl Ranked {
    #[inline(always)]
    pub(super) fn new(mv: Move, score: i32, place: usize) -> Self {
        Self(i64::from(score) << SCORE_SHIFT | i64::from(mv.to_bits()) << PLACE_BITS | place as i64)
    }

    #[inline(always)]
    pub(super) fn mv(self) -> Move {
        Move::from_bits((self.0 >> PLACE_BITS) as u32)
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
pub(super) struct QuietScorer<'a, const N: usize> {
    pub(super) stack: &'a mut Vec<Ranked>,
    pub(super) first: usize,
    pub(super) position: &'a Position,
    pub(super) evaluator: &'a Evaluator,
    pub(super) history: &'a History,
    pub(super) contexts: Contexts,
    /// The squares that enemy pawns attack.
    pub(super) threatened: Bitboard,
}

impl<const N: usize> QuietScorer<'_, N> {
    /// `threat` is what it is worth to the piece not to stand where a pawn attacks it.
    #[inline(always)]
    fn score(&mut self, mv: Move, piece: Piece, threat: i32, bonus: i32) {
        let score = self.history.quiet_score(piece, mv, &self.contexts) + bonus
            - threat * i32::from(self.threatened.contains(mv.to()));
        self.stack.push(Ranked::new(mv, score, self.stack.len() - self.first));
    }

    /// The piece on `from`, what a pawn's threat means to it, and the bonus for leaving one.
    #[inline(always)]
    fn mover(&self, from: Square) -> (Piece, i32, i32) {
        let piece = self.position.piece_on(from);
        let is_pawn = self.position.rules().piece(piece.kind()).pawn;
        let threat = tuned().order_pawn_threat * i32::from(!is_pawn);
        (piece, threat, threat * i32::from(self.threatened.contains(from)))
    }
}

impl<const N: usize> Sink for QuietScorer<'_, N> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        let (piece, threat, mut bonus) = self.mover(mv.from());
        if mv.is_push() && see::is_tactical_push::<N>(self.position, self.evaluator, mv) {
            bonus += params::ORDER_TACTICAL_PUSH;
        }
        self.score(mv, piece, threat, bonus);
    }

    #[inline(always)]
    fn add_from<const M: usize>(&mut self, from: Square, targets: Bits<M>) {
        let (piece, threat, bonus) = self.mover(from);
        for to in targets {
            self.score(Move::new(from, to), piece, threat, bonus);
        }
    }

    #[inline(always)]
    fn add_shifted<const M: usize>(&mut self, shift: i8, targets: Bits<M>) {
        for to in targets {
            let from = shifted_back(to, shift);
            self.score(Move::new(from, to), self.position.piece_on(from), 0, 0);
        }
    }
}
