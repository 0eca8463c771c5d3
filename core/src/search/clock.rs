//! How long to think.

use std::time::Duration;

use super::{Clock, Limits, params};
use crate::position::Position;

/// Longer times count as this, which keeps the arithmetic in range.
const LONGEST: Duration = Duration::from_secs(1 << 30);

/// No move may dip into this, as far as possible, against a delay that is longer than usual.
const RESERVE: Duration = Duration::from_millis(50);
/// With the default overhead, a long game settles with about 0.1 s on the clock.
const OVERHEADS_HELD: u32 = 15;
/// The most nodes and the longest time between looks at the clock.
const POLL_NODES: u64 = 256;
const POLL_TIME: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// What a move of ordinary difficulty gets. No new depth begins after it.
    pub(super) usual: Option<Duration>,
    /// The search ends here, whatever it is doing.
    pub(super) most: Option<Duration>,
    /// The most that the clock can spare for any one move.
    pub(super) ceiling: Duration,
    /// What went to the endgame tables, and is no part of `usual`.
    pub(super) solving: Duration,
}

/// What the iterations so far say about how hard the move is.
pub(super) struct Difficulty {
    /// Depths for which the best move has stayed the same.
    pub(super) stability: u32,
    /// The best move's share of the nodes.
    pub(super) effort: f64,
    /// How far the score has fallen in the last depths.
    pub(super) score_drop: i32,
}

impl Budget {
    pub(super) fn new(limits: &Limits, overhead: Duration, position: &Position) -> Self {
        let moves_left = params::moves_left(position.all_pieces().count(), position.rules().ranks);
        let mut budget = limits
            .clock
            .map_or_else(Self::default, |clock| Self::from_clock(clock, overhead, moves_left));
        if let Some(fixed) = limits.move_time {
            // The overhead must not eat a short move time whole.
            let fixed = fixed - overhead.min(fixed / 2);
            budget.most = Some(budget.most.map_or(fixed, |most| most.min(fixed)));
            budget.ceiling = budget.ceiling.min(fixed);
        }
        budget
    }

    /// The increment arrives only after the move, so it never raises the ceiling.
    fn from_clock(clock: Clock, overhead: Duration, moves_left: u32) -> Self {
        let left = clock.remaining.min(LONGEST).saturating_sub(overhead);
        let available = left - RESERVE.min(left * 3 / 4);
        let horizon =
            clock.moves_to_go.filter(|&moves| moves > 0).unwrap_or(u32::MAX).min(moves_left);
        let ceiling = available.mul_f64(if horizon == 1 { 0.85 } else { 0.6 });
        // Every later move may lose the overhead too. As far as the increment makes up for it, that
        // cannot run the clock out, and it is enough to hold back the overhead of a few moves.
        let covered = overhead.min(clock.increment);
        let held = overhead - covered + covered * horizon.min(OVERHEADS_HELD) / horizon;
        let share = left / horizon;
        let income = (share + clock.increment.min(LONGEST)).saturating_sub(held);
        let usual = income.max(share / 2).mul_f64(params::TIME_USUAL_SHARE);
        Self {
            usual: Some(usual.min(ceiling / 2)),
            most: Some((usual * params::TIME_STRETCH).min(ceiling)),
            ceiling,
            solving: Duration::ZERO,
        }
    }

    pub(super) fn is_spent(&self, elapsed: Duration, difficulty: &Difficulty) -> bool {
        let elapsed = elapsed.saturating_sub(self.solving);
        self.usual.is_some_and(|usual| elapsed >= usual.mul_f64(params::time_scale(difficulty)))
    }
}

/// How often a thread looks at the clock. A node can take a hundred times as long as in chess.
pub(super) struct Pace {
    /// The nodes until the next look.
    pub(super) nodes: u64,
    last_look: Duration,
}

impl Pace {
    /// Until it has been measured, a node's cost is guessed from the pieces and their `moves`.
    pub(super) fn new(position: &Position, moves: usize) -> Self {
        let pieces = position.all_pieces().count().max(1);
        let nodes = (POLL_NODES << 10) / (pieces * pieces.max(moves)) as u64;
        Self { nodes: nodes.clamp(1, POLL_NODES), last_look: Duration::ZERO }
    }

    pub(super) fn look(&mut self, elapsed: Duration) {
        let taken = elapsed.saturating_sub(std::mem::replace(&mut self.last_look, elapsed));
        let fitting = u128::from(self.nodes) * POLL_TIME.as_nanos() / taken.as_nanos().max(1);
        self.nodes = (fitting as u64).clamp(1, POLL_NODES.min(2 * self.nodes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dearer_a_node_the_sooner_the_clock_is_read() {
        let mut pace = Pace { nodes: POLL_NODES, last_look: Duration::ZERO };
        for (nanos, nodes) in [(25_000, 4), (500_000, 1), (1000, 100), (0, POLL_NODES)] {
            for _ in 0..8 {
                pace.look(pace.last_look + Duration::from_nanos(nanos * pace.nodes));
            }
            assert_eq!(pace.nodes, nodes);
        }
    }

    #[test]
    fn a_tiny_increment_is_not_spent_down_to_the_flag() {
        let ms = Duration::from_millis;
        let mut clock = Clock { remaining: ms(500), increment: ms(5), moves_to_go: None };
        for number in 0..1000 {
            let budget = Budget::from_clock(clock, ms(2), 60);
            let spent = if number % 4 == 0 { budget.most } else { budget.usual };
            clock.remaining -= spent.unwrap() + ms(1);
            assert!(clock.remaining > ms(10), "{clock:?}");
            clock.remaining += clock.increment;
        }
    }

    #[test]
    fn an_overhead_that_the_increment_covers_is_held_back_for_a_few_moves_only() {
        let ms = Duration::from_millis;
        let usual = |increment| {
            let clock = Clock { remaining: ms(910), increment: ms(increment), moves_to_go: None };
            Budget::from_clock(clock, ms(10), 30).usual.unwrap()
        };
        assert_eq!(usual(0), ms(30 - 10).mul_f64(params::TIME_USUAL_SHARE));
        assert_eq!(usual(10), ms(30 + 10 - 5).mul_f64(params::TIME_USUAL_SHARE));
    }

    #[test]
    fn no_budget_goes_beyond_the_time_on_the_clock() {
        let ms = Duration::from_millis;
        for remaining in [0, 1, 9, 50, 1000, u64::MAX].map(ms) {
            for increment in [0, 10, 60_000, u64::MAX].map(ms) {
                for moves_to_go in [None, Some(0), Some(1), Some(300)] {
                    let budget =
                        Budget::from_clock(Clock { remaining, increment, moves_to_go }, ms(10), 20);
                    assert!(budget.most.unwrap() <= remaining.saturating_sub(ms(10)), "{budget:?}");
                    assert!(budget.usual <= budget.most);
                }
            }
        }
    }

    #[test]
    fn a_long_game_keeps_a_reserve_when_every_move_loses_the_overhead() {
        let ms = Duration::from_millis;
        let mut clock = Clock { remaining: ms(3000), increment: ms(30), moves_to_go: None };
        for _ in 0..1000 {
            let spent = Budget::from_clock(clock, ms(10), 20).usual.unwrap() + ms(10);
            clock.remaining = clock.remaining - spent + clock.increment;
        }
        assert!(clock.remaining > ms(100), "{clock:?}");
    }
}
