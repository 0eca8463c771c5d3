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
use crate::eval::network::inputs::Input;
use crate::eval::network::{Network, Scope, WIDTH};
use crate::eval::{Evaluator, Weights};
use crate::position::Position;

const BATCH: usize = 512;
/// Rows that one thread updates at a time.
const UPDATE_ROWS: usize = 1024;

/// Adam's decay rates, for the first and second moments of the gradient.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/// Gradients much smaller than this are taken for noise, and move a weight little.
const EPSILON: f32 = 1e-3;

/// The share of the steps over which the rate rises from nothing. It then falls back to that.
const WARM_UP: f32 = 0.03;

/// A part's share of the learning rate, its weight decay towards where it started, and the bound
/// that its weights are clipped to.
fn hyperparameters(part: Part) -> (f32, f32, f32) {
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
struct AdamState {
    start: Floats,
    first_moment: Floats,
    second_moment: Floats,
}

pub(crate) struct Trainer {
    model: Model,
    sources: Vec<Source>,
    adam_states: Vec<AdamState>,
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
            for (input, &(_, nth)) in Input::all(start.rules()).iter().zip(&fit.kinds) {
                let value =
                    input.kind.map_or(0, |kind| evaluator.value(Piece::new(Color::White, kind)));
                let value = if start.rules().endings.is_misere() { 0 } else { value };
                model.set_material(fit.game, nth, [value as f32; 2]);
            }
        }
        // What is good in other games is bad in a losing one.
        let knows_better = |teacher: &&Network| {
            let mut rules = starts.iter().map(Position::rules);
            rules.any(|rules| !rules.endings.is_misere() || teacher.scope.fit(rules).is_ok())
        };
        teacher.filter(knows_better).inspect(|teacher| model.learn_from(teacher));
        let sources =
            starts.iter().zip(&fits).map(|(s, fit)| Source::new(&model.layout, fit, s.rules()));
        let state =
            |&start| AdamState { start, first_moment: Floats::ZERO, second_moment: Floats::ZERO };
        Self {
            sources: sources.collect(),
            adam_states: model.weights.iter().map(state).collect(),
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
        // Both moments begin at zero, and are too small until they have seen some steps.
        let bias = |beta: f32| 1.0 - libm::powf(beta, self.steps as f32);
        let bias_correction = bias(BETA2).sqrt() / bias(BETA1);
        let mut gradients: Vec<_> =
            self.passes.iter_mut().map(|pass| pass.gradient.chunks_mut(UPDATE_ROWS)).collect();
        let rows = self.model.weights.chunks_mut(UPDATE_ROWS);
        let rows = rows.zip(self.adam_states.chunks_mut(UPDATE_ROWS));
        let updates = rows.zip(self.model.layout.parts.chunks(UPDATE_ROWS)).map(
            |((weights, adam_states), parts)| {
                let gradients = gradients.iter_mut().filter_map(Iterator::next).collect();
                Update { weights, adam_states, parts, gradients, rate, bias_correction }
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
    adam_states: &'a mut [AdamState],
    parts: &'a [Part],
    gradients: Vec<&'a mut [Floats]>,
    rate: f32,
    bias_correction: f32,
}

impl Specialised for Update<'_> {
    type Output = ();

    fn run<const N: usize, C: Cpu>(mut self, cpu: C) {
        cpu.run(
            #[inline(always)]
            || {
                for (row, (weights, state)) in
                    self.weights.iter_mut().zip(self.adam_states).enumerate()
                {
                    let mut slopes = Floats::ZERO;
                    for gradient in &mut self.gradients {
                        slopes.add(&std::mem::replace(&mut gradient[row], Floats::ZERO), 1.0);
                    }
                    let (share, weight_decay, bound) = hyperparameters(self.parts[row]);
                    for neuron in 0..WIDTH {
                        // The small term keeps the moments of an idle row from turning subnormal.
                        let slope = slopes.0[neuron] + 1e-12;
                        let first = &mut state.first_moment.0[neuron];
                        let second = &mut state.second_moment.0[neuron];
                        *first += (1.0 - BETA1) * (slope - *first);
                        *second += (1.0 - BETA2) * (slope * slope - *second);
                        let weight = &mut weights.0[neuron];
                        let step = self.bias_correction * *first / (second.sqrt() + EPSILON)
                            + weight_decay * (*weight - state.start.0[neuron]);
                        *weight = (*weight - self.rate * share * step).max(-bound).min(bound);
                    }
                }
            },
        );
    }
}
