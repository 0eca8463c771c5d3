//! Results counted in pairs, and the Elo difference that they show.

use gorgon_core::self_play::Z_95;

pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// One side's results. Every array is indexed by half-points scored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) games: [u64; 3],
    pub(crate) pairs: [u64; 5],
    /// The games that are in no pair.
    pub(crate) singles: [u64; 3],
}

pub(crate) struct Estimate {
    pub(crate) elo: f64,
    /// Half the width of the 95% interval. Results that never vary give none.
    pub(crate) margin: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub(crate) superiority: Option<f64>,
}

impl Tally {
    pub(crate) fn add(&mut self, half_points: usize) {
        self.games[half_points] += 1;
        self.singles[half_points] += 1;
    }

    /// Makes a pair of two games that were added.
    pub(crate) fn join(&mut self, half_points: [usize; 2]) {
        half_points.iter().for_each(|&score| self.singles[score] -= 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The counts for a sequential test: of the pairs, unless most games are in none.
    pub(crate) fn samples(&self) -> &[u64] {
        if 2 * self.singles.iter().sum::<u64>() > self.count() { &self.games } else { &self.pairs }
    }

    pub(crate) fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub(crate) fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    pub(crate) fn score(&self) -> f64 {
        self.points() / self.count() as f64
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let (score, error) = (self.score(), self.standard_error());
        let margin = (elo_of(score + Z_95 * error) - elo_of(score - Z_95 * error)) / 2.0;
        Estimate {
            elo: elo_of(score),
            margin: self.varies().then_some(margin),
            superiority: self.varies().then(|| chance_of_lead(score - 0.5, error)),
        }
    }

    /// The lead in standard deviations of one game, on the scale of Elo.
    pub(crate) fn normalized_elo(&self) -> Option<f64> {
        let deviation = self.standard_error() * (self.count() as f64).sqrt();
        self.varies().then(|| (self.score() - 0.5) / deviation * 2.0 * ELO_PER_LOGIT)
    }

    pub(crate) fn varies(&self) -> bool {
        self.standard_error() > 1e-12
    }

    fn standard_error(&self) -> f64 {
        self.squared_error(self.score()).sqrt() / self.count() as f64
    }

    /// The sum of the samples' squared distances, in points, from this score for each game.
    /// A pair's two games are not independent, so each pair is one sample, as is each single game.
    /// With only pairs this is the pentanomial model, and with none the trinomial.
    pub(crate) fn squared_error(&self, score: f64) -> f64 {
        let squares = |counts: &[u64], games: f64| -> f64 {
            let deviation = |half_points: usize| half_points as f64 / 2.0 - games * score;
            counts.iter().enumerate().map(|(i, &n)| n as f64 * deviation(i).powi(2)).sum()
        };
        squares(&self.pairs, 2.0) + squares(&self.singles, 1.0)
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The chance that a lead which was measured with this standard error is truly one.
pub(crate) fn chance_of_lead(lead: f64, error: f64) -> f64 {
    libm::erfc(-lead / error / std::f64::consts::SQRT_2) / 2.0
}
