//! Who plays whom, with which colour and opening. A game's number alone decides it, so the games
//! can be played in any order and on any machine.

use std::ops::Range;

use crate::arena::dialect::Dialect;
use gorgon_core::self_play::Shard;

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
    pub(crate) dialect: Dialect,
    pub(crate) format: Format,
    /// How often every encounter is held.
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

#[derive(Clone, Copy)]
struct Encounter {
    /// The one that begins with White, and the other.
    engines: [usize; 2],
    /// From 0. cutechess-cli numbers each stage of a round robin or a pyramid as a round.
    stage: u64,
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

    /// Every encounter of one of `rounds`, in the order of play.
    fn encounters(&self, engines: usize) -> Vec<Encounter> {
        let against = |first: usize, others: Range<usize>| others.map(move |other| [first, other]);
        let in_list_order = |firsts| (0..firsts).flat_map(|i| against(i, i + 1..engines)).collect();
        let seeds = self.seeds.clamp(1, engines - 1);
        let stages: Vec<Vec<[usize; 2]>> = match (self.format, self.dialect) {
            (Format::RoundRobin, Dialect::Cutechess) => circle(engines),
            (Format::RoundRobin, _) => vec![in_list_order(engines)],
            // There the seeds meet each other too.
            (Format::Gauntlet, Dialect::Fastchess) => vec![in_list_order(seeds)],
            (Format::Gauntlet, _) => {
                vec![(0..seeds).flat_map(|i| against(i, seeds..engines)).collect()]
            }
            (Format::Pyramid, Dialect::Cutechess) => {
                (1..engines).map(|i| against(i, 0..i).collect()).collect()
            }
            (Format::Pyramid, _) => vec![(1..engines).flat_map(|i| against(i, 0..i)).collect()],
            // Only their number is known beforehand: all but one engine lose an encounter.
            (Format::Knockout, _) => vec![against(0, 1..engines).collect()],
        };
        let staged = stages.into_iter().zip(0..).flat_map(|(encounters, stage)| {
            encounters.into_iter().map(move |engines| (engines, stage))
        });
        let encounter = |(place, ([first, second], stage)): (usize, ([usize; 2], u64))| {
            let shares = self.swaps && matches!(self.format, Format::RoundRobin | Format::Gauntlet);
            let second_begins = match self.dialect {
                Dialect::Cutechess => false,
                // Every other game of the schedule has its colours swapped.
                Dialect::Fastchess => shares && place % 2 == 1 && self.games % 2 == 1,
                Dialect::Former => shares && (first + second) % 2 == 0,
            };
            let engines = if second_begins { [second, first] } else { [first, second] };
            Encounter { engines, stage }
        };
        staged.enumerate().map(encounter).collect()
    }

    /// White and Black, when the engines have met so often before.
    pub(super) fn seats(&self, [first, second]: [usize; 2], met_before: u64) -> [usize; 2] {
        let is_swapped = self.swaps && met_before % 2 == 1;
        if is_swapped == self.reversed { [first, second] } else { [second, first] }
    }

    fn fixture(&self, index: u64, encounters: &[Encounter]) -> Fixture {
        let (meeting, per_cycle) = (index / self.games, encounters.len() as u64);
        let (cycle, place) = (meeting / per_cycle, meeting % per_cycle);
        let Encounter { engines, stage } = encounters[place as usize];
        let round = cycle * (encounters[encounters.len() - 1].stage + 1) + stage;
        let met_before = cycle * self.games + index % self.games;
        let repeats_at_once =
            self.games.is_multiple_of(self.repeat) && self.dialect != Dialect::Former;
        Fixture {
            number: index + 1,
            round: round + 1,
            pair: met_before / 2 * per_cycle + place + 1,
            seats: self.seats(engines, met_before),
            opening: match self.policy {
                OpeningPolicy::Repeats if repeats_at_once => index / self.repeat,
                // The rest of the repeats wait until the same engines meet again.
                OpeningPolicy::Repeats => met_before / self.repeat * per_cycle + place,
                OpeningPolicy::Encounter => meeting,
                OpeningPolicy::Round => round,
            },
        }
    }
}

/// The circle method: the first engine keeps its seat, and the rest move on by one after each
/// stage. With an odd number of engines, one seat is a bye.
fn circle(engines: usize) -> Vec<Vec<[usize; 2]>> {
    let mut seats: Vec<usize> = (0..engines.next_multiple_of(2)).collect();
    let last = seats.len() - 1;
    let stage = |_| {
        let facing = (0..=last / 2).map(|seat| [seats[seat], seats[last - seat]]);
        let encounters = facing.filter(|two| !two.contains(&engines)).collect();
        seats[1..].rotate_right(1);
        encounters
    };
    (0..last).map(stage).collect()
}

impl Default for Schedule {
    fn default() -> Self {
        let (dialect, format, policy) = Default::default();
        Self {
            dialect,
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
        assert_eq!(outline(once, 3), "12:0 02:1 01:2");
        assert_eq!(outline(Schedule { dialect: Dialect::Former, ..once }, 3), "01:0 20:1 12:2");
        assert_eq!(outline(Schedule { rounds: 4, repeat: 2, ..once }, 2), "01:0 10:0 01:1 10:1");
        let gauntlet = Schedule { format: Format::Gauntlet, rounds: 2, ..paired };
        assert_eq!(outline(gauntlet, 3), "01:0 10:0 02:1 20:1 01:2 10:2 02:3 20:3");
        let by_round = Schedule { policy: OpeningPolicy::Round, ..gauntlet };
        assert_eq!(outline(by_round, 3), "01:0 10:0 02:0 20:0 01:1 10:1 02:1 20:1");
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
