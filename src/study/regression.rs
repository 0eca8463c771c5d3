//! Logistic regression of game results on differences in material.

use nalgebra::{DMatrix, DVector};

use super::statistics::Estimate;
use crate::self_play::Z_95;

/// A weak pull towards zero, which keeps the fit finite when the results are one-sided.
const RIDGE: f64 = 0.01;
const MAX_STEPS: usize = 50;

/// The margins rest on large-sample theory, which says nothing of a handful of games.
const MIN_SAMPLES_PER_WEIGHT: usize = 10;

/// One game.
pub(super) struct Sample {
    /// For each stretch of the game, how many more of each kind White has.
    pub(super) balances: Vec<Vec<f64>>,
    /// White's: 1, 0.5 or 0.
    pub(super) score: f64,
}

/// What each kind adds to the log-odds of a win.
pub(super) struct Fit {
    weights: DVector<f64>,
    inverse_curvature: DMatrix<f64>,
    /// Each game's pull on the weights.
    pulls: Vec<DVector<f64>>,
    varied: Vec<bool>,
}

impl Fit {
    /// Newton's method. `None` if there are too few games, or it does not settle.
    pub(super) fn of(samples: &[Sample]) -> Option<Self> {
        let size = samples.iter().find_map(|sample| sample.balances.first())?.len() + 1;
        if samples.len() < MIN_SAMPLES_PER_WEIGHT * size {
            return None;
        }
        let mut weights = DVector::zeros(size);
        for _ in 0..MAX_STEPS {
            let fit = Self::at(weights, samples)?;
            let slope = fit.pulls.iter().sum::<DVector<f64>>() - &fit.weights * RIDGE;
            let step = &fit.inverse_curvature * slope;
            if step.iter().all(|change| change.abs() < 1e-9) {
                return Some(fit);
            }
            weights = fit.weights + step;
        }
        None
    }

    fn at(weights: DVector<f64>, samples: &[Sample]) -> Option<Self> {
        let size = weights.len();
        let mut curvature = DMatrix::from_diagonal_element(size, size, RIDGE);
        let mut pulls = Vec::new();
        for sample in samples {
            let mut pull = DVector::zeros(size);
            for balance in &sample.balances {
                // The last input is constant, and takes up the advantage of being White.
                let inputs = DVector::from_vec([balance, &[1.0][..]].concat());
                let expected = 1.0 / (1.0 + (-weights.dot(&inputs)).exp());
                curvature.ger(expected * (1.0 - expected), &inputs, &inputs, 1.0);
                pull.axpy(sample.score - expected, &inputs, 1.0);
            }
            pulls.push(pull);
        }
        let varies = |kind: usize| {
            let mut surpluses = samples.iter().flat_map(|s| &s.balances).map(|b| b[kind]);
            surpluses.next().is_some_and(|first| surpluses.any(|other| other != first))
        };
        let varied = (0..size - 1).map(varies).collect();
        Some(Self { weights, inverse_curvature: curvature.cholesky()?.inverse(), pulls, varied })
    }

    /// One kind's weight over the first kind's. `None` until the first is clearly not zero.
    pub(super) fn ratio_to_first(&self, index: usize) -> Option<Estimate> {
        let (unit, mut slope) = (self.weights[0], DVector::zeros(self.weights.len()));
        slope[0] = 1.0;
        if !self.varied[0] || !self.varied[index] || unit.abs() <= 2.0 * self.margin(&slope) {
            return None;
        }
        let value = self.weights[index] / unit;
        slope[0] = -value / unit;
        slope[index] += 1.0 / unit;
        Some(Estimate { value, margin: self.margin(&slope) })
    }

    /// Whether the first kind clearly counts against its owner.
    pub(super) fn first_is_a_burden(&self) -> bool {
        self.weights[0] < 0.0 && self.ratio_to_first(0).is_some()
    }

    /// The margin of a function of the weights, given its slope. It comes from the games' own
    /// scatter (the sandwich estimate), since one game's balances are not independent.
    fn margin(&self, slope: &DVector<f64>) -> f64 {
        let direction = &self.inverse_curvature * slope;
        Z_95 * self.pulls.iter().map(|pull| pull.dot(&direction).powi(2)).sum::<f64>().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games in which the pieces are worth 1, 3 and 9, and a third of the level ones are drawn.
    fn simulated(seed: u64, games: usize) -> Vec<Sample> {
        let mut chance = fastrand::Rng::with_seed(seed);
        let game = |_| {
            let surplus: Vec<_> = [4, 2, 1].map(|most| f64::from(chance.i8(-most..=most))).into();
            let material = surplus[0] + 3.0 * surplus[1] + 9.0 * surplus[2];
            let expected = 1.0 / (1.0 + (-0.1 - 0.4 * material).exp());
            let half_draws = expected * (1.0 - expected) * 2.0 / 3.0;
            let score = match chance.f64() {
                luck if luck < expected - half_draws => 1.0,
                luck if luck < expected + half_draws => 0.5,
                _ => 0.0,
            };
            // Counting a game again must not narrow the margins.
            Sample { balances: vec![surplus; 2], score }
        };
        (0..games).map(game).collect()
    }

    #[test]
    fn the_margins_hold_the_true_values_nineteen_times_in_twenty() {
        let covers = |&seed: &u64| {
            let queen = Fit::of(&simulated(seed, 1000)).unwrap().ratio_to_first(2).unwrap();
            (queen.value - 9.0).abs() <= queen.margin
        };
        let covered = (0..300).filter(covers).count();
        assert!((275..=294).contains(&covered), "{covered} of 300");
    }

    #[test]
    fn pieces_may_count_against_their_owner() {
        let mut samples = simulated(1, 1000);
        let usual = Fit::of(&samples).unwrap();
        samples.iter_mut().for_each(|sample| sample.score = 1.0 - sample.score);
        let reversed = Fit::of(&samples).unwrap();
        assert!(reversed.first_is_a_burden() && !usual.first_is_a_burden());
        let [one, other] = [usual, reversed].map(|fit| fit.ratio_to_first(2).unwrap().value);
        assert!((one - other).abs() < 1e-6);
    }

    #[test]
    fn too_little_evidence_gives_no_value() {
        assert!(Fit::of(&simulated(1, 39)).is_none());
        let mut samples = simulated(1, 1000);
        samples.iter_mut().for_each(|sample| sample.balances.iter_mut().for_each(|b| b[2] = 0.0));
        let fit = Fit::of(&samples).unwrap();
        assert!(fit.ratio_to_first(1).is_some() && fit.ratio_to_first(2).is_none());
        samples.iter_mut().for_each(|sample| sample.score = 0.5);
        assert!(Fit::of(&samples).unwrap().ratio_to_first(1).is_none());
    }
}
