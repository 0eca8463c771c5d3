//! Trains a network with Adam, on batches of stretches that the threads share out.

use fastrand::Rng;
use rayon::prelude::*;

use super::layout::{Floats, Part};
use super::model::{Model, OUTPUT_LIMIT};
use super::pass::Pass;
use super::source::Source;
use super::stretch::{self, Stretch};
use crate::board::cpu::{self, Cpu, Specialised};
use crate::board::{Color, Piece};
use crate::eval::network::{Network, Scope, WIDTH};
use crate::eval::{Evaluator, Weights};
use crate::position::Position;

const BATCH: usize = 512;
/// Rows that one thread updates at a time.
const UPDATE_ROWS: usize = 1024;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.995;
/// Slopes much smaller than this are taken for noise, and move a weight little.
const FAINT: f32 = 1e-3;

/// The share of the steps over which the rate rises from nothing. It then falls back to that.
const WARM_UP: f32 = 0.03;

/// How a part is trained: its share of the rate, the pull towards its start, and its bound.
fn habits(part: Part) -> (f32, f32, f32) {
    match part {
        Part::Offset => (1.0, 0.3, 2.0),
        // It counts once for each such piece on the board.
        Part::AnyOffset => (0.05, 0.0, 0.5),
        Part::Output => (0.1, 0.0, OUTPUT_LIMIT),
        Part::Material => (0.5, 0.0, 100.0),
        Part::SharedPlace => (0.5, 0.0, 2.0),
        Part::Square => (0.2, 1.0, 8.0),
    }
}

/// What Adam keeps of a row.
#[derive(Clone, Copy)]
struct Memory {
    start: Floats,
    mean: Floats,
    mean_square: Floats,
}

pub(crate) struct Trainer {
    model: Model,
    sources: Vec<Source>,
    memories: Vec<Memory>,
    /// One for each thread.
    passes: Vec<Pass>,
    steps: i32,
}

impl Trainer {
    /// For the games that begin at `starts`, which a stretch's source numbers.
    pub(crate) fn new(starts: &[Position], teacher: Option<&Network>) -> Self {
        let evaluator = |start: &Position| Evaluator::new(start.variant(), Weights::default());
        let evaluators = Vec::from_iter(starts.iter().map(evaluator));
        let mut scope = Scope::default();
        let fits = Vec::from_iter(starts.iter().zip(&evaluators).map(|(s, e)| scope.include(s, e)));
        let mut model = Model::random(scope, &mut Rng::with_seed(1));
        for ((start, evaluator), fit) in starts.iter().zip(&evaluators).zip(&fits) {
            for (rule, &(_, nth)) in start.rules().pieces.iter().zip(&fit.kinds) {
                let value = evaluator.value(Piece::new(Color::White, rule.kind));
                model.set_material(fit.game, nth, [value as f32; 2]);
            }
        }
        teacher.inspect(|teacher| model.learn_from(teacher));
        let sources =
            starts.iter().zip(&fits).map(|(s, fit)| Source::new(&model.layout, fit, s.rules()));
        let memory = |&start| Memory { start, mean: Floats::ZERO, mean_square: Floats::ZERO };
        Self {
            sources: sources.collect(),
            memories: model.weights.iter().map(memory).collect(),
            passes: (0..rayon::current_num_threads()).map(|_| Pass::new(&model)).collect(),
            steps: 0,
            model,
        }
    }

    pub(crate) fn network(&self) -> Network {
        self.model.to_network()
    }

    /// The mean squared error of the expected score; `None` without positions.
    pub(crate) fn error(&mut self, stretches: &[Stretch]) -> Option<f64> {
        let positions = stretch::positions(stretches);
        let all = Vec::from_iter(stretches);
        (positions > 0).then(|| self.share_out::<false>(&all) / positions as f64)
    }

    /// Pass number `epoch` of `epochs` over the stretches. Gives the mean error met on the way.
    pub(crate) fn run_epoch(
        &mut self,
        stretches: &[Stretch],
        (epoch, epochs): (u32, u32),
        rate: f32,
        on_batch: impl Fn(usize),
    ) -> f64 {
        let mut order = Vec::from_iter(stretches);
        Rng::with_seed(epoch.into()).shuffle(&mut order);
        let (batches, mut error) = (order.chunks(BATCH), 0.0);
        let count = batches.len() as f32;
        for (number, batch) in batches.enumerate() {
            error += self.share_out::<true>(batch);
            let progress = (epoch as f32 + (number as f32 + 0.5) / count) / epochs as f32;
            self.step(rate * (progress / WARM_UP).min(1.0 - progress));
            on_batch(batch.len());
        }
        error / stretch::positions(stretches) as f64
    }

    fn share_out<const LEARNS: bool>(&mut self, stretches: &[&Stretch]) -> f64 {
        let shares = stretches.par_chunks(stretches.len().div_ceil(self.passes.len()).max(1));
        let errors = self.passes.par_iter_mut().zip(shares).map(|(pass, stretches)| {
            let (model, sources) = (&self.model, &self.sources[..]);
            cpu::dispatch(0, Share::<LEARNS> { pass, model, sources, stretches })
        });
        errors.collect::<Vec<_>>().iter().sum()
    }

    fn step(&mut self, rate: f32) {
        self.steps += 1;
        // Both means begin at zero, and are too small until they have seen some steps.
        let ripe = |momentum: f32| 1.0 - libm::powf(momentum, self.steps as f32);
        let ripeness = ripe(SQUARE_MOMENTUM).sqrt() / ripe(MOMENTUM);
        let mut gradients: Vec<_> =
            self.passes.iter_mut().map(|pass| pass.gradient.chunks_mut(UPDATE_ROWS)).collect();
        let rows = self.model.weights.chunks_mut(UPDATE_ROWS);
        let rows = rows.zip(self.memories.chunks_mut(UPDATE_ROWS));
        let updates = rows.zip(self.model.layout.parts.chunks(UPDATE_ROWS)).map(
            |((weights, memories), parts)| {
                let gradients = gradients.iter_mut().filter_map(Iterator::next).collect();
                Update { weights, memories, parts, gradients, rate, ripeness }
            },
        );
        Vec::from_iter(updates).into_par_iter().for_each(|update| cpu::dispatch(0, update));
    }
}

/// One thread's part of a batch.
struct Share<'a, const LEARNS: bool> {
    pass: &'a mut Pass,
    model: &'a Model,
    sources: &'a [Source],
    stretches: &'a [&'a Stretch],
}

impl<const LEARNS: bool> Specialised for Share<'_, LEARNS> {
    type Output = f64;

    fn run<const N: usize, C: Cpu>(self, cpu: C) -> f64 {
        cpu.run(
            #[inline(always)]
            || {
                let mut error = 0.0;
                for stretch in self.stretches {
                    let source = &self.sources[stretch.source];
                    error += f64::from(self.pass.run::<LEARNS>(self.model, source, stretch));
                }
                error
            },
        )
    }
}

/// One step of Adam for some rows. It empties their gradients.
struct Update<'a> {
    weights: &'a mut [Floats],
    memories: &'a mut [Memory],
    parts: &'a [Part],
    gradients: Vec<&'a mut [Floats]>,
    rate: f32,
    ripeness: f32,
}

impl Specialised for Update<'_> {
    type Output = ();

    fn run<const N: usize, C: Cpu>(mut self, cpu: C) {
        cpu.run(
            #[inline(always)]
            || {
                for (row, (weights, memory)) in
                    self.weights.iter_mut().zip(self.memories).enumerate()
                {
                    let mut slopes = Floats::ZERO;
                    for gradient in &mut self.gradients {
                        slopes.add(&std::mem::replace(&mut gradient[row], Floats::ZERO), 1.0);
                    }
                    let (share, pull, bound) = habits(self.parts[row]);
                    for neuron in 0..WIDTH {
                        // The small term keeps the means of an idle row from turning subnormal.
                        let slope = slopes.0[neuron] + 1e-12;
                        let mean = &mut memory.mean.0[neuron];
                        let square = &mut memory.mean_square.0[neuron];
                        *mean += (1.0 - MOMENTUM) * (slope - *mean);
                        *square += (1.0 - SQUARE_MOMENTUM) * (slope * slope - *square);
                        let weight = &mut weights.0[neuron];
                        let step = self.ripeness * *mean / (square.sqrt() + FAINT)
                            + pull * (*weight - memory.start.0[neuron]);
                        *weight = (*weight - self.rate * share * step).max(-bound).min(bound);
                    }
                }
            },
        );
    }
}
