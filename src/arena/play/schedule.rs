//! Who plays whom, with which colour and opening. A game's number alone decides it, so the games
//! can be played in any order and on any machine.

use std::ops::Range;

use crate::self_play::Shard;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    RoundRobin,
    /// Each seed against each of the others.
    Gauntlet,
    /// Each engine in turn against all before it.
    Pyramid,
    /// Its games depend on results, so [`Bracket`](super::knockout::Bracket) gives them.
    Knockout,
}

/// When the next opening is taken.
#[derive(Clone, Copy, Default)]
pub(crate) enum OpeningPolicy {
    /// When two engines have played one as often as `Schedule::repeat` says.
    #[default]
    Repeats,
    Encounter,
    Round,
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) format: Format,
    pub(crate) rounds: u64,
    /// Games in each encounter.
    pub(crate) games: u64,
    pub(crate) repeat: u64,
    pub(crate) policy: OpeningPolicy,
    pub(crate) shard: Shard,
    /// How many of the first engines are seeded.
    pub(crate) seeds: usize,
    /// Whether two engines change colours from one game to the next.
    pub(crate) swaps: bool,
    pub(crate) reversed: bool,
}

/// One game of the schedule. Its number, round and pair count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub(crate) number: u64,
    pub(crate) round: u64,
    /// Shared by two successive games of the same engines, with colours reversed.
    pub(crate) pair: u64,
    /// White's and Black's place in the list of engines.
    pub(crate) seats: [usize; 2],
    pub(crate) opening: u64,
}

impl Schedule {
    /// The length of the whole schedule, over all shards and without tie-breaks.
    pub(crate) fn total_games(&self, engines: usize) -> u64 {
        self.rounds.saturating_mul(self.games).saturating_mul(self.encounters(engines).len() as u64)
    }

    /// This shard's games. The two games of a pair are in one shard.
    pub(crate) fn fixtures(self, engines: usize) -> impl Iterator<Item = Fixture> {
        let encounters = self.encounters(engines);
        (0..self.total_games(engines))
            .map(move |index| self.fixture(index, &encounters))
            .filter(move |fixture| self.shard.has(fixture.pair - 1))
    }

    fn encounters(&self, engines: usize) -> Vec<[usize; 2]> {
        let against = |first: usize, others: Range<usize>| others.map(move |other| [first, other]);
        let seeds = self.seeds.clamp(1, engines - 1);
        match self.format {
            Format::RoundRobin => (0..engines).flat_map(|i| against(i, i + 1..engines)).collect(),
            Format::Gauntlet => (0..seeds).flat_map(|i| against(i, seeds..engines)).collect(),
            Format::Pyramid => (1..engines).flat_map(|i| against(i, 0..i)).collect(),
            // Only their number is known beforehand: all but one engine lose an encounter.
            Format::Knockout => against(0, 1..engines).collect(),
        }
    }

    /// White and Black, when the engines have met so often before.
    pub(super) fn seats(&self, [first, second]: [usize; 2], met_before: u64) -> [usize; 2] {
        // The engines' places take part, so that a single round shares out the colours too.
        let shares = matches!(self.format, Format::RoundRobin | Format::Gauntlet);
        let second_begins = shares && (first + second) % 2 == 0;
        let is_swapped = self.swaps && second_begins != (met_before % 2 == 1);
        if is_swapped == self.reversed { [first, second] } else { [second, first] }
    }

    fn fixture(&self, index: u64, encounters: &[[usize; 2]]) -> Fixture {
        let (meeting, per_round) = (index / self.games, encounters.len() as u64);
        let (round, encounter) = (meeting / per_round, meeting % per_round);
        let met_before = round * self.games + index % self.games;
        Fixture {
            number: index + 1,
            round: round + 1,
            pair: met_before / 2 * per_round + encounter + 1,
            seats: self.seats(encounters[encounter as usize], met_before),
            opening: match self.policy {
                OpeningPolicy::Repeats => met_before / self.repeat * per_round + encounter,
                OpeningPolicy::Encounter => meeting,
                OpeningPolicy::Round => round,
            },
        }
    }
}

impl Default for Schedule {
    fn default() -> Self {
        let (format, policy) = Default::default();
        Self {
            format,
            rounds: 1,
            games: 1,
            repeat: 1,
            policy,
            shard: Shard { index: 0, count: 1 },
            seeds: 0,
            swaps: true,
            reversed: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(schedule: Schedule, engines: usize) -> String {
        let brief = |f: Fixture| format!("{}{}:{}", f.seats[0], f.seats[1], f.opening);
        schedule.fixtures(engines).map(brief).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn colours_alternate_and_openings_repeat() {
        let once = Schedule::default();
        let paired = Schedule { games: 2, repeat: 2, ..once };
        assert_eq!(outline(once, 3), "01:0 20:1 12:2");
        assert_eq!(outline(Schedule { rounds: 4, repeat: 2, ..once }, 2), "01:0 10:0 01:1 10:1");
        let gauntlet = Schedule { format: Format::Gauntlet, rounds: 2, ..paired };
        assert_eq!(outline(gauntlet, 3), "01:0 10:0 20:1 02:1 01:2 10:2 20:3 02:3");
        let by_round = Schedule { policy: OpeningPolicy::Round, ..gauntlet };
        assert_eq!(outline(by_round, 3), "01:0 10:0 20:0 02:0 01:1 10:1 20:1 02:1");
    }

    #[test]
    fn seeds_pyramids_and_fixed_colours() {
        let once = Schedule::default();
        let gauntlet = Schedule { format: Format::Gauntlet, seeds: 2, swaps: false, ..once };
        assert_eq!(outline(gauntlet, 4), "02:0 03:1 12:2 13:3");
        assert_eq!(outline(Schedule { format: Format::Pyramid, ..once }, 3), "10:0 20:1 21:2");
        let reversed = Schedule { games: 2, reversed: true, ..once };
        assert_eq!(outline(reversed, 2), "10:0 01:1");
        assert_eq!(outline(Schedule { swaps: false, ..reversed }, 2), "10:0 10:1");
    }

    #[test]
    fn shards_share_out_the_whole_schedule() {
        for (games, count) in [(1, 2), (2, 3), (3, 5), (4, 100)] {
            let whole = Schedule { rounds: 5, games, ..Schedule::default() };
            let slice = |index| Schedule { shard: Shard { index, count }, ..whole }.fixtures(4);
            let mut merged: Vec<Fixture> = (0..count).flat_map(slice).collect();
            merged.sort_by_key(|fixture| fixture.number);
            assert_eq!(merged, whole.fixtures(4).collect::<Vec<_>>());
        }
    }
}
