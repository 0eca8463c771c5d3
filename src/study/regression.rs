//! Logistic regression of game results on differences in material.

use super::statistics::Estimate;
use gorgon_core::self_play::Z_95;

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
    weights: Vec<f64>,
    curvature: Cholesky,
    /// Each game's pull on the weights.
    pulls: Vec<Vec<f64>>,
    varied: Vec<bool>,
}

impl Fit {
    /// Newton's method. `None` if there are too few games, or it does not settle.
    pub(super) fn of(samples: &[Sample]) -> Option<Self> {
        let size = samples.iter().find_map(|sample| sample.balances.first())?.len() + 1;
        if samples.len() < MIN_SAMPLES_PER_WEIGHT * size {
            return None;
        }
        let mut weights = vec![0.0; size];
        for _ in 0..MAX_STEPS {
            let fit = Self::at(weights, samples)?;
            let mut slope = Vec::from_iter(fit.weights.iter().map(|weight| -RIDGE * weight));
            fit.pulls.iter().for_each(|pull| add(&mut slope, 1.0, pull));
            let step = fit.curvature.solve(slope);
            if step.iter().all(|change| change.abs() < 1e-9) {
                return Some(fit);
            }
            weights = fit.weights;
            add(&mut weights, 1.0, &step);
        }
        None
    }

    fn at(weights: Vec<f64>, samples: &[Sample]) -> Option<Self> {
        let size = weights.len();
        let mut curvature = vec![vec![0.0; size]; size];
        (0..size).for_each(|place| curvature[place][place] = RIDGE);
        let mut pulls = Vec::new();
        for sample in samples {
            let mut pull = vec![0.0; size];
            for balance in &sample.balances {
                // The last input is constant, and takes up the advantage of being White.
                let inputs = [balance, &[1.0][..]].concat();
                let expected = 1.0 / (1.0 + (-dot(&weights, &inputs)).exp());
                for (row, input) in curvature.iter_mut().zip(&inputs) {
                    add(row, expected * (1.0 - expected) * input, &inputs);
                }
                add(&mut pull, sample.score - expected, &inputs);
            }
            pulls.push(pull);
        }
        let varies = |kind: usize| {
            let mut surpluses = samples.iter().flat_map(|s| &s.balances).map(|b| b[kind]);
            surpluses.next().is_some_and(|first| surpluses.any(|other| other != first))
        };
        let varied = (0..size - 1).map(varies).collect();
        Some(Self { weights, curvature: Cholesky::of(curvature)?, pulls, varied })
    }

    /// One kind's weight over the first kind's. `None` until the first is clearly not zero.
    pub(super) fn ratio_to_first(&self, index: usize) -> Option<Estimate> {
        let (unit, mut slope) = (self.weights[0], vec![0.0; self.weights.len()]);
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
    fn margin(&self, slope: &[f64]) -> f64 {
        let direction = self.curvature.solve(slope.to_vec());
        Z_95 * self.pulls.iter().map(|pull| dot(pull, &direction).powi(2)).sum::<f64>().sqrt()
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut [f64], factor: f64, terms: &[f64]) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// A symmetric matrix, as the lower triangle whose product with its own transpose it is.
struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// `None` unless the matrix is positive definite.
    fn of(mut rows: Vec<Vec<f64>>) -> Option<Self> {
        for row in 0..rows.len() {
            for column in 0..=row {
                let rest = rows[row][column] - dot(&rows[row][..column], &rows[column][..column]);
                rows[row][column] = match column == row {
                    true => (rest > 0.0).then(|| rest.sqrt())?,
                    false => rest / rows[column][column],
                };
            }
        }
        Some(Self(rows))
    }

    /// The vector that the matrix maps to `vector`.
    fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (place, row) in self.0.iter().enumerate() {
            vector[place] = (vector[place] - dot(&row[..place], &vector)) / row[place];
        }
        for (place, row) in self.0.iter().enumerate().rev() {
            vector[place] /= row[place];
            let solved = vector[place];
            add(&mut vector[..place], -solved, row);
        }
        vector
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
    fn a_factorised_matrix_solves_its_equations() {
        let matrix = vec![vec![4.0, 2.0, -2.0], vec![2.0, 10.0, 2.0], vec![-2.0, 2.0, 6.0]];
        assert_eq!(Cholesky::of(matrix).unwrap().solve(vec![2.0, 28.0, 20.0]), [1.0, 2.0, 3.0]);
        assert!(Cholesky::of(vec![vec![1.0, 2.0], vec![2.0, 1.0]]).is_none());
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
