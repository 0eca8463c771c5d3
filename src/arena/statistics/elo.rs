//! Results counted in pairs, and the Elo difference that they show.

use crate::self_play::Z_95;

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
    /// Adds a game, which completes a pair if its partner's result is given.
    pub(crate) fn add(&mut self, half_points: usize, partner: Option<usize>) {
        self.games[half_points] += 1;
        match partner {
            Some(partner) => {
                self.singles[partner] -= 1;
                self.pairs[half_points + partner] += 1;
            }
            None => self.singles[half_points] += 1,
        }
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
        let varies = error > 1e-12;
        let margin = (elo_of(score + Z_95 * error) - elo_of(score - Z_95 * error)) / 2.0;
        let superiority = libm::erfc((0.5 - score) / error / std::f64::consts::SQRT_2) / 2.0;
        Estimate {
            elo: elo_of(score),
            margin: varies.then_some(margin),
            superiority: varies.then_some(superiority),
        }
    }

    /// A pair's two games are not independent, so each pair is one sample, as is each single game.
    /// With only pairs this is the pentanomial error, and with none the trinomial.
    fn standard_error(&self) -> f64 {
        let squares = |counts: &[u64], games: f64| -> f64 {
            let deviation = |half_points: usize| half_points as f64 / 2.0 - games * self.score();
            counts.iter().enumerate().map(|(i, &n)| n as f64 * deviation(i).powi(2)).sum()
        };
        (squares(&self.pairs, 2.0) + squares(&self.singles, 1.0)).sqrt() / self.count() as f64
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
