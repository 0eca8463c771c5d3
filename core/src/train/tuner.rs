//! Fits the evaluation's weights to samples, by gradient descent on the squared error of the
//! expected score (Adam, in shuffled batches).

use super::samples::{COUNT_UNIT, SCALE, Sample, expected_score};
use crate::eval::terms::WEIGHT_COUNT;
use crate::eval::{GRAIN, Weights};
use crate::parallel;

const BATCH: usize = 4096;
/// Each batch is summed in pieces of this size, so the result does not depend on the threads.
const PIECE: usize = 1024;

/// The first step size, in centipawns. It falls to zero by the last epoch.
const FIRST_STEP: f32 = 0.4;

/// How firmly a weight is held to where it started: a centipawn's move, squared, costs as much
/// as this error in one sample. It keeps terms that the data hardly has from wandering.
const L2_PENALTY: f32 = 4e-3;

type Vector = Vec<[f32; 2]>;

pub struct Tuner {
    start: Vector,
    weights: Vector,
    /// Adam's running means of the gradient and of its square.
    first_moment: Vector,
    second_moment: Vector,
    steps: i32,
    rng: fastrand::Rng,
}

fn zeros() -> Vector {
    vec![[0.0; 2]; WEIGHT_COUNT]
}

impl Tuner {
    pub fn new(start: &Weights) -> Self {
        let pair = |index| [start.get(index).middle() as f32, start.get(index).end() as f32];
        let first: Vector = (0..WEIGHT_COUNT).map(pair).collect();
        let rng = fastrand::Rng::with_seed(1);
        Self {
            weights: first.clone(),
            start: first,
            first_moment: zeros(),
            second_moment: zeros(),
            steps: 0,
            rng,
        }
    }

    pub fn weights(&self) -> Weights {
        let mut weights = Weights::default();
        for (index, [middle, end]) in self.weights.iter().enumerate() {
            weights.set(index, middle.round() as i32, end.round() as i32);
        }
        weights
    }

    fn predict(&self, sample: &Sample) -> f32 {
        let (mut middle, mut end) = (0.0, 0.0);
        for &(index, count) in &sample.terms {
            let weight = self.weights[usize::from(index)];
            middle += weight[0] * f32::from(count);
            end += weight[1] * f32::from(count);
        }
        expected_score((middle * sample.blend[0] + end * sample.blend[1]) * COUNT_UNIT)
    }

    /// The mean squared error.
    pub fn error(&self, samples: &[Sample]) -> f64 {
        let squared = |sample: &Sample| f64::from(self.predict(sample) - sample.target).powi(2);
        let sums: Vec<f64> =
            parallel::map(samples.chunks(PIECE), |piece| piece.iter().map(squared).sum());
        sums.iter().sum::<f64>() / samples.len().max(1) as f64
    }

    /// One pass over the samples. `progress` is the share of all passes that is done.
    pub fn run_epoch(&mut self, samples: &mut [Sample], progress: f32) {
        for index in 1..samples.len() {
            samples.swap(index, self.rng.u64(..=index as u64) as usize);
        }
        let step = FIRST_STEP * GRAIN as f32 * (1.0 - progress).powi(2);
        let pull = 2.0 * L2_PENALTY / (GRAIN * GRAIN) as f32 / samples.len() as f32;
        for batch in samples.chunks(BATCH) {
            let pieces: Vec<Vector> =
                parallel::map(batch.chunks(PIECE), |piece| self.gradient(piece));
            self.steps = self.steps.saturating_add(1);
            let bias_correction = [1.0 - 0.9f32.powi(self.steps), 1.0 - 0.999f32.powi(self.steps)];
            for index in 0..WEIGHT_COUNT {
                for phase in 0..2 {
                    let from_data: f32 = pieces.iter().map(|piece| piece[index][phase]).sum();
                    let moved = self.weights[index][phase] - self.start[index][phase];
                    let slope = from_data / batch.len() as f32 + pull * moved;
                    let (first_moment, second_moment) = (
                        &mut self.first_moment[index][phase],
                        &mut self.second_moment[index][phase],
                    );
                    *first_moment += 0.1 * (slope - *first_moment);
                    *second_moment += 0.001 * (slope * slope - *second_moment);
                    self.weights[index][phase] -= step * (*first_moment / bias_correction[0])
                        / ((*second_moment / bias_correction[1]).sqrt() + 1e-12);
                }
            }
        }
    }

    /// Of the summed squared error.
    fn gradient(&self, samples: &[Sample]) -> Vector {
        let mut gradient = zeros();
        for sample in samples {
            let predicted = self.predict(sample);
            let slope = 2.0 * (predicted - sample.target) * predicted * (1.0 - predicted) / SCALE;
            let [middle, end] = sample.blend.map(|share| share * slope * COUNT_UNIT);
            for &(index, count) in &sample.terms {
                let entry = &mut gradient[usize::from(index)];
                entry[0] += middle * f32::from(count);
                entry[1] += end * f32::from(count);
            }
        }
        gradient
    }
}
