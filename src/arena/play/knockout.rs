//! A knockout's bracket. The results so far decide it, so a resumed one is worked out afresh.

use std::collections::HashMap;

use super::schedule::{Fixture, OpeningPolicy, Schedule};
use gorgon_core::board::Color;
use gorgon_core::order::OrderBy;

/// Equal engines can stay level for ever. After this many more games the better seed goes on.
const MAX_TIE_BREAK_GAMES: u64 = 20;

/// The winner of each game that has been played, by its number.
pub(super) type Results = HashMap<u64, Option<Color>>;

/// Two engines' encounter.
struct Tie {
    round: u64,
    /// The better seed first.
    engines: [usize; 2],
    half_points: [u64; 2],
    games: u64,
}

impl Tie {
    fn is_level(&self) -> bool {
        self.half_points[0] == self.half_points[1]
    }

    fn winner(&self) -> usize {
        self.engines[usize::from(self.half_points[1] > self.half_points[0])]
    }
}

#[derive(Default)]
pub(super) struct Bracket {
    decided: Vec<Tie>,
    /// The games that can be played now. There are none once the final is decided.
    pub(super) unplayed: Vec<Fixture>,
    games: u64,
    pairs: u64,
    openings: u64,
}

impl Bracket {
    pub(super) fn new(schedule: &Schedule, engines: usize, seed: u64, results: &Results) -> Self {
        let mut by_rank: Vec<usize> = (0..engines).collect();
        let mut random = fastrand::Rng::with_seed(seed);
        by_rank[schedule.seeds.min(engines)..].order_by(|_| random.u64(..));
        // Neighbours meet. A rank beyond the field is a bye, which so falls to the best seeds.
        let mut ranks = vec![0];
        while ranks.len() < engines {
            let last = 2 * ranks.len() - 1;
            ranks = ranks.into_iter().flat_map(|rank| [rank, last - rank]).collect();
        }
        let mut bracket = Self::default();
        for round in 1..=u64::from(ranks.len().ilog2()) {
            let neighbours = ranks.chunks(2).map(|two| [two[0].min(two[1]), two[0].max(two[1])]);
            let neighbours: Vec<[usize; 2]> = neighbours.collect();
            let tie = |two: &[usize; 2]| {
                let engines = [by_rank[two[0]], *by_rank.get(two[1])?];
                Some(Tie { round, engines, half_points: [0; 2], games: 0 })
            };
            let mut ties: Vec<Tie> = neighbours.iter().filter_map(tie).collect();
            if !bracket.play_round(&mut ties, schedule, results) {
                break;
            }
            let has_lost = |rank: usize| {
                ties.iter().any(|tie| {
                    tie.engines.contains(&by_rank[rank]) && tie.winner() != by_rank[rank]
                })
            };
            ranks = neighbours.iter().map(|two| two[usize::from(has_lost(two[0]))]).collect();
            bracket.decided.extend(ties);
        }
        bracket
    }

    /// Says whether every tie is decided. Level ones play on together, a pair or a game at a time.
    fn play_round(&mut self, ties: &mut [Tie], schedule: &Schedule, results: &Results) -> bool {
        let mut games = schedule.games;
        let is_open =
            |tie: &Tie| tie.is_level() && tie.games < schedule.games + MAX_TIE_BREAK_GAMES;
        while ties.iter().any(is_open) {
            let first_opening = self.openings;
            for tie in ties.iter_mut().filter(|tie| is_open(tie)) {
                for nth in 0..games {
                    let is_new = match schedule.policy {
                        OpeningPolicy::Repeats => nth % schedule.repeat == 0,
                        OpeningPolicy::Encounter => nth == 0,
                        OpeningPolicy::Round => self.openings == first_opening,
                    };
                    self.openings += u64::from(is_new);
                    self.pairs += u64::from(nth % 2 == 0);
                    self.add_game(tie, schedule, results);
                }
            }
            if !self.unplayed.is_empty() {
                return false;
            }
            games = 2 - schedule.games % 2;
        }
        true
    }

    fn add_game(&mut self, tie: &mut Tie, schedule: &Schedule, results: &Results) {
        let seats = schedule.seats(tie.engines, tie.games);
        (self.games, tie.games) = (self.games + 1, tie.games + 1);
        let (number, pair, opening) = (self.games, self.pairs, self.openings - 1);
        match results.get(&number) {
            Some(Some(side)) => {
                tie.half_points[usize::from(seats[side.index()] != tie.engines[0])] += 2
            }
            Some(None) => tie.half_points = tie.half_points.map(|half_points| half_points + 1),
            None => self.unplayed.push(Fixture { number, round: tie.round, pair, seats, opening }),
        }
    }

    /// A line for each tie of the finished rounds, and one for the winner.
    pub(super) fn report(&self, names: &[&str]) -> String {
        let line = |tie: &Tie| {
            let [first, second] = tie.engines.map(|seat| names[seat]);
            let [own, other] = tie.half_points.map(|half_points| half_points as f64 / 2.0);
            let rider = if tie.is_level() { " (the better seed goes on)" } else { "" };
            format!("Round {}: {first} {own} - {other} {second}{rider}\n", tie.round)
        };
        let last = self.decided.last().filter(|_| self.unplayed.is_empty());
        let winner = last.map(|tie| format!("Winner: {}\n", names[tie.winner()]));
        self.decided.iter().map(line).chain(winner).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::play::schedule::Format;

    /// Plays it out, one game at a time and last first, and gives the report and the games' count.
    fn knockout(
        engines: usize,
        seeds: usize,
        winner: impl Fn(Fixture) -> Option<Color>,
    ) -> (String, usize) {
        let schedule =
            Schedule { format: Format::Knockout, games: 2, seeds, ..Schedule::default() };
        let mut results = Results::new();
        loop {
            let bracket = Bracket::new(&schedule, engines, 1, &results);
            let Some(&fixture) = bracket.unplayed.last() else {
                return (
                    bracket.report(&"A B C D E F G H I".split(' ').collect::<Vec<_>>()),
                    results.len(),
                );
            };
            results.insert(fixture.number, winner(fixture));
        }
    }

    fn earlier_wins(fixture: Fixture) -> Option<Color> {
        Some(if fixture.seats[0] < fixture.seats[1] { Color::White } else { Color::Black })
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_meet_last() {
        let expected = "Round 1: D 2 - 0 E\nRound 2: A 2 - 0 D\nRound 2: B 2 - 0 C\n\
            Round 3: A 2 - 0 B\nWinner: A\n";
        assert_eq!(knockout(5, 5, earlier_wins).0, expected);
    }

    #[test]
    fn the_strongest_wins_from_any_draw() {
        for engines in 2..=9 {
            let (report, games) = knockout(engines, 0, earlier_wins);
            assert!(report.ends_with("Winner: A\n") && games == 2 * (engines - 1), "{report}");
        }
    }

    #[test]
    fn a_level_tie_goes_on_in_pairs_but_not_for_ever() {
        let third_game = |fixture: Fixture| (fixture.number == 3).then_some(Color::Black);
        assert_eq!(knockout(2, 2, third_game), ("Round 1: A 1.5 - 2.5 B\nWinner: B\n".into(), 4));
        let (report, games) = knockout(2, 2, |_| None);
        assert!(report.ends_with("(the better seed goes on)\nWinner: A\n") && games == 22);
    }
}
