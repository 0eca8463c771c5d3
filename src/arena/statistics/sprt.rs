//! The sequential probability ratio test, generalised to the five results of a game pair.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::elo::{ELO_PER_LOGIT, expected_score};
use crate::arena::fields::Fields;

/// Stands in for a count of zero, so that every score can be fitted.
const LEAST_COUNT: f64 = 1e-3;

/// Tests H0, that the first engine is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    /// The bounds are in normalised Elo, and not logistic.
    pub(crate) is_normalized: bool,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// `samples` counts either pairs or games, by their half-points.
    pub(crate) fn log_likelihood_ratio(&self, samples: &[u64]) -> f64 {
        if samples.iter().all(|&count| count == 0) {
            return 0.0;
        }
        let counts: Vec<f64> = samples.iter().map(|&n| (n as f64).max(LEAST_COUNT)).collect();
        let games_in_sample = (samples.len() / 2) as f64;
        let fit = |elo: f64| match self.is_normalized {
            true => fit_to_lead(&counts, elo / (2.0 * ELO_PER_LOGIT) * games_in_sample.sqrt()),
            false => fit_to_zero_mean(&counts, |score| score - expected_score(elo)),
        };
        let (h0, h1) = (fit(self.elo0), fit(self.elo1));
        (0..counts.len()).map(|i| counts[i] * (h1[i] / h0[i]).ln()).sum()
    }

    /// The name of the hypothesis that these results prove, if any.
    pub(crate) fn accepted(&self, samples: &[u64]) -> Option<&'static str> {
        let (ratio, (lower, upper)) = (self.log_likelihood_ratio(samples), self.bounds());
        (ratio <= lower).then_some("H0").or((ratio >= upper).then_some("H1"))
    }
}

/// Each weight with its score, from 0 for the first to 1 for the last.
fn scored(weights: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    weights.iter().enumerate().map(|(i, &weight)| (weight, i as f64 / (weights.len() - 1) as f64))
}

/// The likeliest distribution of scores under which the mean of `gap` is zero. It divides each
/// observed frequency by `1 + t * gap`, for a Lagrange multiplier `t`.
fn fit_to_zero_mean(counts: &[f64], gap: impl Fn(f64) -> f64) -> Vec<f64> {
    let gaps = || scored(counts).map(|(count, score)| (count, gap(score)));
    let extreme = |pick: fn(f64, f64) -> f64| gaps().map(|(_, gap)| gap).fold(0.0, pick);
    // Between these poles the fitted mean falls steadily as `t` grows.
    let (mut low, mut high) = (-1.0 / extreme(f64::max), -1.0 / extreme(f64::min));
    for _ in 0..60 {
        let t = f64::midpoint(low, high);
        let mean: f64 = gaps().map(|(count, gap)| count * gap / (1.0 + t * gap)).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = t;
    }
    let (t, total) = (f64::midpoint(low, high), counts.iter().sum::<f64>());
    gaps().map(|(count, gap)| count / total / (1.0 + t * gap)).collect()
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half. That
/// condition is made linear about the last fit, until the fit stands still.
fn fit_to_lead(counts: &[f64], lead: f64) -> Vec<f64> {
    let mut fit = vec![1.0 / counts.len() as f64; counts.len()];
    for _ in 0..100 {
        let mean: f64 = scored(&fit).map(|(share, score)| share * score).sum();
        let variance: f64 = scored(&fit).map(|(share, score)| share * (score - mean).powi(2)).sum();
        let deviation = |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
        let next = fit_to_zero_mean(counts, |score| score - 0.5 - lead * deviation(score));
        let is_still = next.iter().zip(&fit).all(|(new, old)| (new - old).abs() < 1e-11);
        fit = next;
        if is_still {
            break;
        }
    }
    fit
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut fields = Fields::new(text.split_whitespace())?;
        let models = [("logistic", false), ("normalized", true)];
        let is_normalized = fields.choice("model", &models)?.unwrap_or(false);
        let most = if is_normalized { 100.0 } else { 1000.0 };
        let elo0 = fields.number("elo0", -most..=most)?;
        let elo1 = fields.number("elo1", -most..=most)?;
        let alpha = fields.number("alpha", 1e-9..=0.499)?.unwrap_or(0.05);
        let beta = fields.number("beta", 1e-9..=0.499)?.unwrap_or(0.05);
        fields.finish()?;
        let (elo0, elo1) = elo0.zip(elo1).context("it needs elo0= and elo1=")?;
        ensure!(elo0 < elo1, "elo0 must be less than elo1");
        Ok(Self { elo0, elo1, alpha, beta, is_normalized })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta, is_normalized } = self;
        let model = if *is_normalized { " model=normalized" } else { "" };
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta}{model}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::statistics::elo::{Estimate, Tally};

    fn tally(pairs: [u64; 5]) -> Tally {
        let [none, half, one, most, both] = pairs;
        let games = [2 * none + half, half + 2 * one + most, most + 2 * both];
        Tally { games, pairs, singles: [0; 3] }
    }

    #[test]
    fn the_statistics_agree_with_scipy() {
        let table = include_str!("../../../tests/data/arena/statistics.tsv");
        for row in table.lines().filter(|line| !line.starts_with('#')) {
            let numbers: Vec<f64> = row.split([',', '\t']).map(|n| n.parse().unwrap()).collect();
            let pairs = std::array::from_fn(|i| numbers[i] as u64);
            let (elo0, elo1, tally) = (numbers[5], numbers[6], tally(pairs));
            let [logistic, normalized] = [false, true].map(|is_normalized| {
                Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, is_normalized }
                    .log_likelihood_ratio(&pairs)
            });
            let Estimate { elo, margin, superiority } = tally.estimate();
            let normalized_elo = tally.normalized_elo().unwrap();
            let ours =
                [elo, margin.unwrap(), superiority.unwrap(), logistic, normalized_elo, normalized];
            assert_eq!(ours.len(), numbers[7..].len());
            let agree = ours.iter().zip(&numbers[7..]).all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(agree, "{row}: {ours:?}");
        }
    }

    /// With nothing but won pairs, the likeliest way to score `s` is to win a share `s` of them.
    #[test]
    fn one_sided_results_take_their_time_to_decide() {
        let sprt: Sprt = "elo0=0 elo1=10".parse().unwrap();
        let per_pair = (expected_score(10.0) / 0.5).ln();
        assert!((sprt.log_likelihood_ratio(&[0, 0, 0, 0, 50]) - 50.0 * per_pair).abs() < 1e-3);
        assert_eq!(sprt.accepted(&[0, 0, 0, 0, 103]), None);
        assert_eq!(sprt.accepted(&[0, 0, 0, 0, 104]), Some("H1"));
        assert_eq!(sprt.accepted(&[104, 0, 0, 0, 0]), Some("H0"));
        assert_eq!(sprt.accepted(&[0, 0, 50, 0, 0]), None);
    }

    /// Seen from the other engine, the evidence must be the same but for its sign.
    #[test]
    fn a_normalized_test_has_an_answer_to_any_results() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let length = 3 + 2 * random.usize(..2);
            let samples: Vec<u64> =
                (0..length).map(|_| random.u64(..2) * random.u64(..2000)).collect();
            let [elo0, elo1] = [-random.i32(0..=100), random.i32(1..=100)];
            let test = |elo0: i32, elo1: i32, samples: &[u64]| {
                let sprt: Sprt =
                    format!("elo0={elo0} elo1={elo1} model=normalized").parse().unwrap();
                sprt.log_likelihood_ratio(samples)
            };
            let mirrored: Vec<u64> = samples.iter().rev().copied().collect();
            let (ratio, opposite) = (test(elo0, elo1, &samples), test(-elo1, -elo0, &mirrored));
            assert!(
                (ratio + opposite).abs() < 1e-3,
                "{samples:?} {elo0} {elo1}: {ratio} {opposite}"
            );
        }
    }
}
