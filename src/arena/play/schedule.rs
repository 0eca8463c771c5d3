//! Who plays whom, with which colour and opening. A game's number alone decides it, so the games
//! can be played in any order and on any machine.

use crate::self_play::Shard;

#[derive(Clone, Copy, Default)]
pub(crate) enum Format {
    #[default]
    RoundRobin,
    /// The first engine against each of the others.
    Gauntlet,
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
    /// The length of the whole schedule, over all shards.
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
        let hosts = match self.format {
            Format::RoundRobin => engines,
            Format::Gauntlet => 1,
        };
        (0..hosts).flat_map(|first| (first + 1..engines).map(move |other| [first, other])).collect()
    }

    fn fixture(&self, index: u64, encounters: &[[usize; 2]]) -> Fixture {
        let (meeting, per_round) = (index / self.games, encounters.len() as u64);
        let (round, encounter) = (meeting / per_round, meeting % per_round);
        let met_before = round * self.games + index % self.games;
        let [first, second] = encounters[encounter as usize];
        // The engines' places take part, so that a single round shares out the colours too.
        let first_is_white = (met_before + (first + second) as u64) % 2 == 1;
        Fixture {
            number: index + 1,
            round: round + 1,
            pair: met_before / 2 * per_round + encounter + 1,
            seats: if first_is_white { [first, second] } else { [second, first] },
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
        Self { format, rounds: 1, games: 1, repeat: 1, policy, shard: Shard { index: 0, count: 1 } }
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
