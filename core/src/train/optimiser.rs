//! Adam, with steps that related rows take together.
//!
//! A piece that blocks a line does so whatever its kind, and on either side. So beside its own step
//! a pair's row takes one for each set of rows that it is tied to, from the sum of their gradients.

use super::layout::{Floats, Part};
use super::model::{Model, OUTPUT_LIMIT};
use crate::board::cpu::{self, Cpu, Specialised};
use crate::eval::network::WIDTH;
use crate::eval::network::offsets::{CLASSES, ELSEWHERE, UNSIDED};
use crate::parallel;

/// Adam's decay rates, for the first and second moments of the gradient.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/// Gradients much smaller than this are taken for noise, and move a weight little.
const EPSILON: f32 = 0.02;

/// The share of the weight decay that so many positions need. It guards against a little data's
/// noise, but would forget what a lot of it teaches.
pub(super) fn decay_share(positions: usize) -> f32 {
    let shortage = (2e6 / positions as f32).min(1.0);
    shortage * shortage
}

/// How fast all rows learn in one step.
#[derive(Clone, Copy)]
struct Rates {
    learning: f32,
    decay_share: f32,
    bias_correction: f32,
}

/// How a row learns.
#[derive(Clone, Copy)]
struct Pace {
    /// Its share of the learning rate.
    share: f32,
    /// Its weight decay, towards where it started.
    decay: f32,
}

/// A part's pace, and the bound that its weights are clipped to.
fn hyperparameters(part: Part, has_odd_rules: bool) -> (Pace, f32) {
    let (share, decay, bound) = match part {
        Part::Offset => (0.5, 3.0, 2.0),
        // It counts once for each such piece on the board.
        Part::AnyOffset => (0.05, 0.0, 0.5),
        Part::Output => (0.1, 0.0, OUTPUT_LIMIT),
        Part::Material => (0.5, 0.0, 100.0),
        Part::SharedPlace => (0.5, 0.0, 2.0),
        // Such a game has less to share with others, and one square can decide it.
        Part::Square if has_odd_rules => (0.5, 1.0, 8.0),
        Part::Square => (0.2, 5.0, 8.0),
        Part::Difference => (0.7, 0.05, 2.0),
    };
    (Pace { share, decay }, bound)
}

/// Rows of one viewing kind, counted from its first.
struct Tie {
    pace: Pace,
    rows: Vec<usize>,
}

fn ties(kinds: usize) -> Vec<Tie> {
    let mirrored = Pace { share: 0.7, decay: 1.5 };
    let of_any_kind = Pace { share: 0.3, decay: 0.5 };
    let mut ties = Vec::new();
    for class in (0..CLASSES).filter(|&class| UNSIDED[class] > ELSEWHERE) {
        let row = |pair: usize| pair * CLASSES + class;
        ties.push(Tie { pace: of_any_kind, rows: (0..2 * kinds).map(row).collect() });
        for side in 0..2 {
            let rows = (side..2 * kinds).step_by(2).map(row).collect();
            ties.push(Tie { pace: of_any_kind, rows });
        }
        let images = Vec::from_iter((0..CLASSES).filter(|&image| UNSIDED[image] == class));
        for pair in (0..2 * kinds).filter(|_| !images.is_empty()) {
            let rows = images.iter().map(|image| pair * CLASSES + image).collect();
            ties.push(Tie { pace: mirrored, rows });
        }
    }
    ties
}

/// What Adam keeps of a row or a tie.
#[derive(Clone, Copy)]
struct Moments {
    /// The sum of its steps.
    moved: Floats,
    first: Floats,
    second: Floats,
}

impl Moments {
    const ZERO: Self = Self { moved: Floats::ZERO, first: Floats::ZERO, second: Floats::ZERO };

    #[inline(always)]
    fn step(&mut self, slopes: &Floats, pace: Pace, rates: Rates) -> Floats {
        let mut steps = Floats::ZERO;
        for neuron in 0..WIDTH {
            // The small term keeps the moments of an idle row from turning subnormal.
            let slope = slopes.0[neuron] + 1e-12;
            let (first, second) = (&mut self.first.0[neuron], &mut self.second.0[neuron]);
            *first += (1.0 - BETA1) * (slope - *first);
            *second += (1.0 - BETA2) * (slope * slope - *second);
            let pull = rates.bias_correction * *first / (second.sqrt() + EPSILON)
                + pace.decay * rates.decay_share * self.moved.0[neuron];
            steps.0[neuron] = -rates.learning * pace.share * pull;
        }
        self.moved.add(&steps, 1.0);
        steps
    }
}

pub(super) struct Optimiser {
    hyperparameters: Vec<(Pace, f32)>,
    ties: Vec<Tie>,
    /// The rows of one viewing kind, which one thread updates at a time.
    block: usize,
    of_rows: Vec<Moments>,
    /// By viewing kind, then tie.
    of_ties: Vec<Moments>,
    steps: i32,
}

impl Optimiser {
    pub(super) fn new(model: &Model) -> Self {
        let kinds = model.layout.scope.kinds.len();
        let ties = ties(kinds);
        let scope = &model.layout.scope;
        let has_odd_rules =
            scope.is_wide() || scope.games.iter().any(|game| !game.rules.is_empty());
        let parts = model.layout.parts.iter();
        Self {
            hyperparameters: parts.map(|&part| hyperparameters(part, has_odd_rules)).collect(),
            block: 2 * kinds * CLASSES,
            of_rows: vec![Moments::ZERO; model.weights.len()],
            of_ties: vec![Moments::ZERO; kinds * ties.len()],
            ties,
            steps: 0,
        }
    }

    /// Follows the sum of the `gradients`, and empties them.
    pub(super) fn step(
        &mut self,
        weights: &mut [Floats],
        gradients: Vec<&mut [Floats]>,
        rate: f32,
        decay_share: f32,
    ) {
        self.steps += 1;
        // Both moments begin at zero, and are too small until they have seen some steps.
        let bias = |beta: f32| 1.0 - libm::powf(beta, self.steps as f32);
        let bias_correction = bias(BETA2).sqrt() / bias(BETA1);
        let rates = Rates { learning: rate, decay_share, bias_correction };
        let mut gradients =
            Vec::from_iter(gradients.into_iter().map(|all| all.chunks_mut(self.block)));
        let mut of_ties = self.of_ties.chunks_mut(self.ties.len());
        let blocks = weights.chunks_mut(self.block).zip(self.of_rows.chunks_mut(self.block));
        let updates = blocks.zip(self.hyperparameters.chunks(self.block)).map(
            |((weights, of_rows), hyperparameters)| Update {
                weights,
                of_rows,
                hyperparameters,
                ties: &self.ties,
                // The pairs' rows come first, and the blocks after them have no ties.
                of_ties: of_ties.next().unwrap_or_default(),
                gradients: gradients.iter_mut().filter_map(Iterator::next).collect(),
                rates,
            },
        );
        parallel::map(updates, cpu::dispatch_unsized);
    }
}

/// One step for one block of rows.
struct Update<'a> {
    weights: &'a mut [Floats],
    of_rows: &'a mut [Moments],
    hyperparameters: &'a [(Pace, f32)],
    ties: &'a [Tie],
    of_ties: &'a mut [Moments],
    gradients: Vec<&'a mut [Floats]>,
    rates: Rates,
}

impl Specialised for Update<'_> {
    type Output = ();

    fn run<const N: usize, C: Cpu>(mut self, cpu: C) {
        cpu.run(
            #[inline(always)]
            || {
                let Some((gradient, others)) = self.gradients.split_first_mut() else { return };
                for other in others {
                    for (sum, slopes) in gradient.iter_mut().zip(other.iter_mut()) {
                        sum.add(&std::mem::replace(slopes, Floats::ZERO), 1.0);
                    }
                }
                for (tie, moments) in self.ties.iter().zip(self.of_ties) {
                    let mut slopes = Floats::ZERO;
                    for &row in &tie.rows {
                        slopes.add(&gradient[row], 1.0);
                    }
                    let steps = moments.step(&slopes, tie.pace, self.rates);
                    for &row in &tie.rows {
                        self.weights[row].add(&steps, 1.0);
                    }
                }
                for (row, weights) in self.weights.iter_mut().enumerate() {
                    let slopes = std::mem::replace(&mut gradient[row], Floats::ZERO);
                    let (pace, bound) = self.hyperparameters[row];
                    let steps = self.of_rows[row].step(&slopes, pace, self.rates);
                    for (weight, step) in weights.0.iter_mut().zip(steps.0) {
                        *weight = (*weight + step).max(-bound).min(bound);
                    }
                }
            },
        );
    }
}
