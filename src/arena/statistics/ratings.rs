//! Ratings for many players, fitted to all their results together (the Bradley-Terry model, with a
//! draw as half a win). Time and memory grow with the number of pairings, not of players squared.

use super::elo::{ELO_PER_LOGIT, Estimate, Tally, chance_of_lead};
use super::standings::Entrant;
use gorgon_core::self_play::Z_95;

/// A faint prior, with a standard deviation of 2,000 Elo. It keeps a perfect score's rating finite,
/// and makes the ratings average zero.
const PRIOR: f64 = (ELO_PER_LOGIT / 2000.0) * (ELO_PER_LOGIT / 2000.0);
const MAX_NEWTON_STEPS: usize = 100;
const MAX_GRADIENT_STEPS: usize = 500;

/// In a larger field, a margin leaves out the doubt about the opponents' ratings.
const MAX_FOR_FULL_MARGINS: usize = 256;

/// Two players who have met, and the first one's results.
struct Pairing<'a> {
    players: [usize; 2],
    tally: &'a Tally,
    /// What the ratings make of it: the first player's score, and how fast its points change.
    expected: f64,
    curvature: f64,
}

impl Pairing<'_> {
    #[inline(always)]
    fn gap(&self, values: &[f64]) -> f64 {
        values[self.players[0]] - values[self.players[1]]
    }
}

pub(super) struct Ratings<'a> {
    entrants: &'a [Entrant],
    pairings: Vec<Pairing<'a>>,
    logits: Vec<f64>,
}

impl<'a> Ratings<'a> {
    /// Newton's method on the log-likelihood.
    pub(super) fn fit(entrants: &'a [Entrant]) -> Self {
        let pairings = entrants.iter().enumerate().flat_map(|(one, entrant)| {
            entrant.against.range(one + 1..).map(move |(&other, tally)| Pairing {
                players: [one, other],
                tally,
                expected: 0.5,
                curvature: 0.0,
            })
        });
        let logits = vec![0.0; entrants.len()];
        let mut ratings = Self { entrants, pairings: pairings.collect(), logits };
        for _ in 0..MAX_NEWTON_STEPS {
            for pairing in &mut ratings.pairings {
                pairing.expected = 1.0 / (1.0 + (-pairing.gap(&ratings.logits)).exp());
                let games = pairing.tally.count() as f64;
                pairing.curvature = games * pairing.expected * (1.0 - pairing.expected);
            }
            let surplus = |p: &Pairing| p.tally.points() - p.tally.count() as f64 * p.expected;
            let step = ratings.solve(plus(ratings.spread(surplus), -PRIOR, &ratings.logits));
            let widest = ratings.pairings.iter().map(|p| p.gap(&step).abs()).fold(0.0, f64::max);
            // The curvature holds only nearby, so no difference moves far at once.
            ratings.logits = plus(ratings.logits, 1.0 / widest.max(1.0), &step);
            if step.iter().all(|change| change.abs() < 1e-7) {
                break;
            }
        }
        ratings
    }

    pub(super) fn elo(&self, player: usize) -> f64 {
        self.logits[player] * ELO_PER_LOGIT
    }

    /// For each player of a ranking, with the likelihood that it is stronger than the next.
    pub(super) fn estimates(&self, ranking: &[usize]) -> Vec<Estimate> {
        let errors = self.errors(ranking);
        let varies = |player: &usize| self.entrants[*player].total.varies();
        let estimate = |(rank, (player, [own, of_lead])): (usize, (&usize, [f64; 2]))| {
            let next = ranking.get(rank + 1).filter(|&next| varies(player) && varies(next));
            let lead = next.map(|&next| self.logits[*player] - self.logits[next]);
            Estimate {
                elo: self.elo(*player),
                margin: varies(player).then_some(Z_95 * own * ELO_PER_LOGIT),
                superiority: lead.map(|lead| chance_of_lead(lead, of_lead)),
            }
        };
        ranking.iter().zip(errors).enumerate().map(estimate).collect()
    }

    /// How many sets of players there are that no game links to each other.
    pub(super) fn groups(&self) -> usize {
        let mut is_seen: Vec<bool> = self.entrants.iter().map(|e| e.against.is_empty()).collect();
        let explore = |&first: &usize| {
            let (is_new, mut frontier) = (!is_seen[first], vec![first]);
            while let Some(player) = frontier.pop() {
                if !std::mem::replace(&mut is_seen[player], true) {
                    frontier.extend(self.entrants[player].against.keys());
                }
            }
            is_new
        };
        (0..self.entrants.len()).filter(explore).count()
    }

    /// The standard errors of each player's rating and of its lead over the next. They come from
    /// the samples' own scatter (the sandwich estimate), so pairs count as they do in a match.
    fn errors(&self, ranking: &[usize]) -> Vec<[f64; 2]> {
        // Each rating soaks up one sample's scatter, which is all there is where two players met
        // once. The model's own variance makes up for that.
        let soaked_up = (ranking.len() as f64 / self.pairings.len() as f64).min(1.0);
        let scatter = |Pairing { tally, expected, curvature, .. }: &Pairing| {
            let samples: u64 = tally.pairs.iter().chain(&tally.singles).sum();
            tally.squared_error(*expected) + soaked_up * curvature / samples as f64
        };
        let next = |rank: usize| (rank + 1).min(ranking.len() - 1);
        if self.entrants.len() > MAX_FOR_FULL_MARGINS {
            let deviations = Vec::from_iter(self.sum_by_player(scatter).into_iter().map(f64::sqrt));
            let own = divided(&deviations, &self.diagonal());
            let errors = |rank: usize| {
                let (own, other) = (own[ranking[rank]], own[ranking[next(rank)]]);
                [own, own.hypot(other)]
            };
            return (0..ranking.len()).map(errors).collect();
        }
        let unit =
            |player: usize| (0..self.entrants.len()).map(|i| f64::from(i == player)).collect();
        let responses: Vec<Vec<f64>> = ranking.iter().map(|&p| self.solve(unit(p))).collect();
        let scatters = Vec::from_iter(self.pairings.iter().map(scatter));
        let error = |response: &[f64]| {
            let mut variance = 0.0;
            for (pairing, scatter) in self.pairings.iter().zip(&scatters) {
                let gap = pairing.gap(response);
                variance += scatter * (gap * gap);
            }
            variance.sqrt()
        };
        let errors = |rank: usize| {
            [
                error(&responses[rank]),
                error(&plus(responses[rank].clone(), -1.0, &responses[next(rank)])),
            ]
        };
        (0..ranking.len()).map(errors).collect()
    }

    /// Gives each pairing's amount to its first player, and takes it from the second.
    fn spread(&self, amount: impl Fn(&Pairing) -> f64) -> Vec<f64> {
        self.share_out(-1.0, amount)
    }

    fn sum_by_player(&self, amount: impl Fn(&Pairing) -> f64) -> Vec<f64> {
        self.share_out(1.0, amount)
    }

    fn share_out(&self, second_sign: f64, amount: impl Fn(&Pairing) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.entrants.len()];
        for pairing in &self.pairings {
            let amount = amount(pairing);
            sums[pairing.players[0]] += amount;
            sums[pairing.players[1]] += second_sign * amount;
        }
        sums
    }

    fn diagonal(&self) -> Vec<f64> {
        self.sum_by_player(|pairing| pairing.curvature).iter().map(|sum| sum + PRIOR).collect()
    }

    /// The change of ratings that moves the players' expected points by `points`. Conjugate
    /// gradients, preconditioned by the diagonal, need the matrix only as its pairings.
    fn solve(&self, points: Vec<f64>) -> Vec<f64> {
        let (diagonal, mut residual) = (self.diagonal(), points);
        let mut direction = divided(&residual, &diagonal);
        let (mut change, mut size) = (vec![0.0; residual.len()], dot(&residual, &direction));
        let small_enough = size * 1e-18;
        for _ in 0..MAX_GRADIENT_STEPS {
            if size <= small_enough {
                break;
            }
            let effect = plus(self.spread(|p| p.curvature * p.gap(&direction)), PRIOR, &direction);
            let length = size / dot(&direction, &effect);
            change = plus(change, length, &direction);
            residual = plus(residual, -length, &effect);
            let scaled = divided(&residual, &diagonal);
            let next_size = dot(&residual, &scaled);
            (direction, size) = (plus(scaled, next_size / size, &direction), next_size);
        }
        change
    }
}

/// `sum + factor * terms`, player by player.
fn plus(mut sum: Vec<f64>, factor: f64, terms: &[f64]) -> Vec<f64> {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
    sum
}

fn divided(values: &[f64], divisors: &[f64]) -> Vec<f64> {
    values.iter().zip(divisors).map(|(value, divisor)| value / divisor).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::statistics::elo::expected_score;
    use crate::arena::statistics::standings::{Finished, Standings};
    use gorgon_core::board::Color;

    /// Games between players of known strength, of which a third of the level ones are drawn.
    fn simulated(elos: &[f64], pairings: &[[usize; 2]], games: usize, seed: u64) -> Standings {
        let (mut standings, mut chance) = (Standings::new(false), fastrand::Rng::with_seed(seed));
        for player in 0..elos.len() {
            standings.entrant(&player.to_string(), None);
        }
        for &players in pairings.iter().flat_map(|two| std::iter::repeat_n(two, games)) {
            let expected = expected_score(elos[players[0]] - elos[players[1]]);
            let half_draws = expected * (1.0 - expected) * 2.0 / 3.0;
            let winner = match chance.f64() - expected {
                luck if luck.abs() < half_draws => None,
                luck => Some(if luck < 0.0 { Color::White } else { Color::Black }),
            };
            let (names, (seats, pair_key, spare_key, forfeit, spending)) =
                (players.map(|player| player.to_string()), Default::default());
            standings.add(&Finished {
                names,
                seats,
                winner,
                pair_key,
                spare_key,
                forfeit,
                spending,
            });
        }
        standings
    }

    #[test]
    fn the_margins_hold_the_true_ratings_nineteen_times_in_twenty() {
        let elos = [150.0, 50.0, -20.0, -180.0];
        let covered = |seed| {
            let standings = simulated(&elos, &[[0, 1], [1, 2], [1, 3], [2, 3]], 100, seed);
            let estimates = Ratings::fit(&standings.entrants).estimates(&[0, 1, 2, 3]);
            let holds = |(e, elo): &(Estimate, f64)| (e.elo - elo).abs() <= e.margin.unwrap();
            estimates.into_iter().zip(elos).filter(holds).count()
        };
        let covered: usize = (0..250).map(covered).sum();
        assert!((925..=975).contains(&covered), "{covered} of 1000");
    }

    #[test]
    fn a_few_games_give_wide_margins() {
        for seed in 0..50 {
            let standings = simulated(&[0.0; 4], &[[0, 1], [1, 2], [2, 3]], 1, seed);
            for estimate in Ratings::fit(&standings.entrants).estimates(&[0, 1, 2, 3]) {
                assert!(estimate.margin.is_none_or(|margin| margin > 300.0), "{seed}");
            }
        }
    }

    #[test]
    fn in_a_large_field_each_rating_explains_its_players_points() {
        let mut chance = fastrand::Rng::with_seed(1);
        let elos: Vec<f64> = (0..3000).map(|_| 1200.0 * chance.f64()).collect();
        let near = |one: usize| [1, 7, 500].map(|gap| [one, (one + gap) % elos.len()]);
        let standings = simulated(&elos, &(0..elos.len()).flat_map(near).collect::<Vec<_>>(), 2, 1);
        let ratings = Ratings::fit(&standings.entrants);
        assert_eq!(ratings.groups(), 1);
        for (player, entrant) in standings.entrants.iter().enumerate() {
            let points = |(&other, tally): (&usize, &Tally)| {
                tally.count() as f64 * expected_score(ratings.elo(player) - ratings.elo(other))
            };
            let expected: f64 = entrant.against.iter().map(points).sum();
            let pull = PRIOR * ratings.logits[player];
            assert!((entrant.total.points() - expected - pull).abs() < 1e-6, "{player}");
        }
    }
}
