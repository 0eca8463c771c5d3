//! The sequential probability ratio test, generalised to the five results of a game pair.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::elo::expected_score;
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
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub(crate) fn log_likelihood_ratio(&self, pairs: [u64; 5]) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(LEAST_COUNT));
        let fit = |elo| best_log_likelihood(counts, expected_score(elo));
        fit(self.elo1) - fit(self.elo0)
    }

    /// The name of the hypothesis that these results prove, if any.
    pub(crate) fn accepted(&self, pairs: [u64; 5]) -> Option<&'static str> {
        let (ratio, (lower, upper)) = (self.log_likelihood_ratio(pairs), self.bounds());
        (ratio <= lower).then_some("H0").or((ratio >= upper).then_some("H1"))
    }
}

/// Up to a constant, the log-likelihood of `counts` under the likeliest distribution whose mean is
/// `score`. That one divides each observed frequency by `1 + t * gap`, for a Lagrange multiplier `t`.
fn best_log_likelihood(counts: [f64; 5], score: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts.iter().enumerate().map(|(i, count)| count * term(i as f64 / 4.0 - score)).sum()
    };
    // Between these poles the fitted mean falls steadily as `t` grows.
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..60 {
        let t = f64::midpoint(low, high);
        *(if sum(&|gap| gap / (1.0 + t * gap)) > 0.0 { &mut low } else { &mut high }) = t;
    }
    let t = f64::midpoint(low, high);
    -sum(&|gap| (t * gap).ln_1p())
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut fields = Fields::new(text.split_whitespace())?;
        let elo0 = fields.number("elo0", -1000.0..=1000.0)?;
        let elo1 = fields.number("elo1", -1000.0..=1000.0)?;
        let alpha = fields.number("alpha", 1e-9..=0.499)?.unwrap_or(0.05);
        let beta = fields.number("beta", 1e-9..=0.499)?.unwrap_or(0.05);
        fields.finish()?;
        let (elo0, elo1) = elo0.zip(elo1).context("it needs elo0= and elo1=")?;
        ensure!(elo0 < elo1, "elo0 must be less than elo1");
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta } = self;
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::statistics::elo::Tally;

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
            let sprt = Sprt { elo0: numbers[5], elo1: numbers[6], alpha: 0.05, beta: 0.05 };
            let (estimate, ratio) = (tally(pairs).estimate(), sprt.log_likelihood_ratio(pairs));
            let ours =
                [estimate.elo, estimate.margin.unwrap(), estimate.superiority.unwrap(), ratio];
            let agree = ours.iter().zip(&numbers[7..]).all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(agree, "{row}: {ours:?}");
        }
    }

    /// With nothing but won pairs, the likeliest way to score `s` is to win a share `s` of them.
    #[test]
    fn one_sided_results_take_their_time_to_decide() {
        let sprt: Sprt = "elo0=0 elo1=10".parse().unwrap();
        let per_pair = (expected_score(10.0) / 0.5).ln();
        assert!((sprt.log_likelihood_ratio([0, 0, 0, 0, 50]) - 50.0 * per_pair).abs() < 1e-3);
        assert_eq!(sprt.accepted([0, 0, 0, 0, 103]), None);
        assert_eq!(sprt.accepted([0, 0, 0, 0, 104]), Some("H1"));
        assert_eq!(sprt.accepted([104, 0, 0, 0, 0]), Some("H0"));
        assert_eq!(sprt.accepted([0, 0, 50, 0, 0]), None);
    }
}
