//! The hand-written evaluation: a weighted sum of terms that mean the same on any board, with any
//! pieces. A [network](super::network) takes its place where one fits.
//!
//! Each term has a middlegame and an endgame weight, blended by how much material is left.

mod cache;
mod endgame;
mod goals;
mod king;
mod officers;
mod pawns;
mod roles;
mod survey;
mod tables;
pub(crate) mod terms;
mod territory;
mod threats;
pub(super) mod weights;

pub(crate) use cache::PawnCache;
pub(crate) use terms::Phased;
pub(crate) use weights::GRAIN;
pub use weights::Weights;

use super::EVAL_LIMIT;
use super::endings::Endings;
use crate::board::{Bits, Color, Kind, Piece, Square};
use crate::position::{Change, Position};
use crate::variant::Variant;
use goals::Goals;
use roles::{Profile, Role};
use survey::Survey;
use tables::{MOBILITY_LIMIT, mobility_terms, placement_terms};
use terms::Term;

/// The phase of a position with all its officers.
const FULL_PHASE: i32 = 256;

/// Turns a blend of the two sums into centipawns.
const FULL_BLEND: i32 = FULL_PHASE * endgame::FULL_CHANCES * GRAIN;

/// Weights, and the tables that they give for one game.
pub struct Evaluator {
    weights: Weights,
    /// By kind.
    profiles: Vec<Profile>,
    /// By piece and square: material and placement, for White.
    placement: Vec<[Phased; 256]>,
    mobility: [[Phased; MOBILITY_LIMIT + 1]; Role::COUNT],
    /// The officers' phase weight in the start position.
    start_officers: i32,
    /// Every promotion is a pawn's single step forward.
    has_only_usual_promotions: bool,
    pub(super) endings: Endings,
    /// For a game that is not won as chess is.
    goals: Option<Goals>,
    is_by_territory: bool,
}

/// A position's worth, and what was seen on the way that can spare the search some work.
pub(crate) struct Evaluation<const N: usize> {
    /// For the side to move, in centipawns.
    pub(crate) score: i32,
    /// The squares that its enemy attacks.
    pub(crate) attacked: Bits<N>,
    /// It has no promotion, and no capture that could keep or win material.
    pub(crate) is_quiet: bool,
}

/// Takes note of the terms found in a position.
trait Tally {
    /// `color` has `count` of entry `index` of `term`.
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32);
    fn add_mobility(&mut self, color: Color, role: Role, squares: u32);
}

/// Adds the terms' weights up, for White.
struct Sum<'a> {
    evaluator: &'a Evaluator,
    total: Phased,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32) {
        self.total +=
            self.evaluator.weights.get(term.at(index)) * (count * i32::from(color.forward()));
    }

    #[inline(always)]
    fn add_mobility(&mut self, color: Color, role: Role, squares: u32) {
        let bonus = self.evaluator.mobility[role as usize][(squares as usize).min(MOBILITY_LIMIT)];
        self.total += bonus * i32::from(color.forward());
    }
}

/// A position as the tuner sees it.
pub(crate) struct Trace {
    /// By weight: how much more of it White has than Black.
    pub(crate) counts: Vec<f32>,
    /// What the middlegame and the endgame sum are each multiplied by to give centipawns.
    pub(crate) blend: [f32; 2],
}

impl Trace {
    fn note(&mut self, color: Color, weight: usize, amount: f32) {
        self.counts[weight] += amount * f32::from(color.forward());
    }
}

impl Tally for Trace {
    fn add(&mut self, color: Color, term: Term, index: usize, count: i32) {
        self.note(color, term.at(index), count as f32);
    }

    fn add_mobility(&mut self, color: Color, role: Role, squares: u32) {
        mobility_terms(role, squares as usize, |weight, amount| self.note(color, weight, amount));
    }
}

impl Evaluator {
    pub fn new(variant: &Variant, weights: Weights) -> Self {
        let rules = variant.rules();
        let profiles = Profile::of_all(rules, &weights);
        let start = Position::start(variant);
        let officers = start.all_pieces().map(|(_, piece)| profiles[piece.kind().index()].phase);
        Self {
            start_officers: officers.sum::<i32>().max(1),
            goals: (!rules.traits.has_usual_endings).then(|| Goals::new(rules)),
            is_by_territory: territory::decides(rules),
            has_only_usual_promotions: !rules.traits.general
                && (rules.pieces.iter()).all(|piece| {
                    piece.displacement.is_none() && piece.pawn == piece.setwise_pawn.is_some()
                }),
            placement: tables::placement(rules, &profiles, &weights),
            mobility: tables::mobility(&weights),
            endings: Endings::new(rules),
            profiles,
            weights,
        }
    }

    /// What a piece is worth in an exchange, in centipawns.
    #[inline(always)]
    pub fn value(&self, piece: Piece) -> i32 {
        self.profiles[piece.kind().index()].value
    }

    pub(crate) fn role(&self, kind: Kind) -> Role {
        self.profiles[kind.index()].role
    }

    /// Its value as a multiple of that of its role's model piece.
    pub(crate) fn strength(&self, kind: Kind) -> f32 {
        self.profiles[kind.index()].strength
    }

    /// On an empty board, in a game with a goal.
    pub(super) fn moves_to_goal(&self, piece: Piece, square: Square) -> u8 {
        self.goals.as_ref().map_or(0, |goals| goals.distance(piece, square))
    }

    /// How much a kind of piece makes the game a middlegame.
    pub(super) fn phase(&self, kind: Kind) -> i32 {
        self.profiles[kind.index()].phase
    }

    /// Material and placement, for White. The search keeps this up to date with [`Self::difference`].
    pub(crate) fn standing(&self, position: &Position) -> Phased {
        let each =
            position.all_pieces().map(|(at, piece)| self.placement[piece.index()][at.index()]);
        each.fold(Phased::ZERO, |sum, one| sum + one)
    }

    /// What a move adds to [`Self::standing`].
    #[inline(always)]
    pub(crate) fn difference(&self, change: &Change) -> Phased {
        match change.as_plain() {
            Some(plain) => self.add_up(&plain),
            None => self.add_up_out_of_line(change),
        }
    }

    #[inline(never)]
    fn add_up_out_of_line(&self, change: &Change) -> Phased {
        self.add_up(change)
    }

    #[inline(always)]
    fn add_up(&self, change: &Change) -> Phased {
        let (mut added, mut removed) = (Phased::ZERO, Phased::ZERO);
        let worth = |piece: Piece, square: Square| self.placement[piece.index()][square.index()];
        change.for_each_added(|piece, square| added += worth(piece, square));
        change.for_each_removed(|piece, square| removed += worth(piece, square));
        added - removed
    }

    #[inline(always)]
    pub(crate) fn evaluate<const N: usize>(
        &self,
        position: &Position,
        standing: Phased,
        cache: &mut PawnCache,
    ) -> Evaluation<N> {
        debug_assert_eq!(standing, self.standing(position));
        if self.is_by_territory {
            let score = territory::evaluate::<N>(position).clamp(-EVAL_LIMIT, EVAL_LIMIT);
            return Evaluation { score, attacked: Bits::EMPTY, is_quiet: true };
        }
        let mut survey = Survey::<N>::new(self, position);
        let structure = cache.get_or(
            position,
            #[inline(always)]
            || {
                let mut sum = Sum { evaluator: self, total: Phased::ZERO };
                survey.tally_structure(&mut sum);
                sum.total
            },
        );
        let mut sum = Sum { evaluator: self, total: standing + structure };
        survey.tally_play(&mut sum);
        let (middle, end) = (sum.total.middle(), sum.total.end());
        let [early, late] = survey.blend(end).map(i64::from);
        let for_white =
            ((i64::from(middle) * early + i64::from(end) * late) / i64::from(FULL_BLEND)) as i32;
        let for_white =
            self.goals.as_ref().map_or(for_white, |goals| survey.with_goals(goals, for_white));
        let us = position.side_to_move();
        Evaluation {
            score: (for_white * i32::from(us.forward())).clamp(-EVAL_LIMIT, EVAL_LIMIT),
            attacked: survey.sides(us).1.guards(),
            is_quiet: self.has_only_usual_promotions && survey.has_nothing_to_win(us),
        }
    }

    /// The terms of a position. `None` against a bare king and in a game of territory, where other
    /// knowledge takes their place.
    pub(crate) fn trace(&self, position: &Position) -> Option<Trace> {
        let mut trace = Trace { counts: vec![0.0; terms::WEIGHT_COUNT], blend: [0.0; 2] };
        for (square, piece) in position.all_pieces() {
            let (profile, color) = (&self.profiles[piece.kind().index()], piece.color());
            let note = |weight, amount| trace.note(color, weight, amount);
            placement_terms(position.rules(), profile, color, square, note);
        }
        let mut survey = Survey::<4>::new(self, position);
        survey.tally_structure(&mut trace);
        survey.tally_play(&mut trace);
        let end =
            trace.counts.iter().enumerate().map(|(i, n)| n * self.weights.get(i).end() as f32);
        trace.blend =
            survey.blend(end.sum::<f32>() as i32).map(|share| share as f32 / FULL_BLEND as f32);
        let has_armies = survey.sides.iter().all(|side| side.pieces.has_several());
        (has_armies && !self.is_by_territory).then_some(trace)
    }
}

#[cfg(test)]
pub(super) mod tests;
