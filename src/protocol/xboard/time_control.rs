//! Turns `level`, `st`, `sd`, `nps` and `time` into the limits of a search.

use std::time::Duration;

use gorgon_core::engine::{Clock, Limits};

/// For a GUI that sets no limit at all.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);

/// The share of the clock that a move gets when nodes stand in for time.
const MOVES_LEFT_GUESS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Level {
    /// The moves after which `base` is added again, or 0.
    pub(super) moves: u32,
    pub(super) base: Duration,
    pub(super) increment: Duration,
}

#[derive(Clone, Copy, Default)]
enum Control {
    #[default]
    Unset,
    Level(Level),
    PerMove(Duration),
}

#[derive(Default)]
pub(super) struct TimeControl {
    control: Control,
    /// The half-moves that had been played when the control began.
    first_ply: usize,
    /// The engine's clock: as the GUI last told it, less what has been used since.
    pub(super) remaining: Option<Duration>,
    pub(super) depth: Option<u32>,
    /// The nodes that count as a second.
    pub(super) node_rate: Option<u64>,
}

impl TimeControl {
    pub(super) fn set_level(&mut self, level: Level, ply: usize) {
        (self.control, self.first_ply) = (Control::Level(level), ply);
        self.remaining = Some(level.base);
    }

    pub(super) fn set_move_time(&mut self, time: Duration) {
        (self.control, self.remaining) = (Control::PerMove(time), None);
    }

    pub(super) fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
        if let Control::Level(level) = self.control {
            self.set_level(level, 0);
        }
    }

    pub(super) fn new_position(&mut self) {
        self.first_ply = 0;
    }

    /// The limits for the move after `ply` half-moves.
    pub(super) fn limits(&self, ply: usize) -> Limits {
        let (mut move_time, mut clock) = (None, None);
        match (self.control, self.remaining) {
            // Cute Chess rounds `st` down to whole seconds, but its `time` is exact.
            (Control::PerMove(Duration::ZERO), Some(remaining)) => move_time = Some(remaining),
            (Control::PerMove(time), _) => move_time = Some(time),
            (_, Some(remaining)) => {
                clock.insert(Clock::new(remaining, self.increment())).moves_to_go =
                    self.moves_to_go(ply);
            }
            (_, None) => move_time = self.depth.is_none().then_some(DEFAULT_MOVE_TIME),
        }
        let mut limits = Limits::default();
        limits.depth = self.depth;
        if let Some(rate) = self.node_rate {
            let nodes = |time: Duration| ((time.as_secs_f64() * rate as f64) as u64).max(1);
            limits.nodes = move_time.or(clock.map(share)).map(nodes);
        } else {
            (limits.move_time, limits.clock) = (move_time, clock);
        }
        limits
    }

    /// The time that a search is charged.
    pub(super) fn cost(&self, time: Duration, nodes: u64) -> Duration {
        let in_nodes = |rate| Duration::from_millis(nodes.saturating_mul(1000) / rate);
        self.node_rate.map_or(time, in_nodes)
    }

    /// Keeps the clock for pondering, and for a GUI that does not send `time`.
    pub(super) fn charge(&mut self, cost: Duration, ply: usize) {
        let refill = match self.control {
            Control::PerMove(_) => return,
            Control::Level(level) if self.moves_to_go(ply) == Some(1) => level.base,
            _ => Duration::ZERO,
        };
        let gain = refill + self.increment();
        self.remaining = self.remaining.map(|time| time.saturating_sub(cost).saturating_add(gain));
    }

    fn increment(&self) -> Duration {
        if let Control::Level(level) = self.control { level.increment } else { Duration::ZERO }
    }

    fn moves_to_go(&self, ply: usize) -> Option<u32> {
        let Control::Level(Level { moves, .. }) = self.control else { return None };
        let made = (ply.saturating_sub(self.first_ply) / 2) as u32;
        made.checked_rem(moves).map(|made| moves - made)
    }
}

fn share(clock: Clock) -> Duration {
    let moves = clock.moves_to_go.map_or(MOVES_LEFT_GUESS, |moves| moves.saturating_add(1));
    (clock.remaining / moves + clock.increment).min(clock.remaining / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn sessions_are_counted_from_the_level_command_and_refill_the_clock() {
        let mut time = TimeControl::default();
        time.set_level(Level { moves: 2, base: 60 * SECOND, increment: SECOND }, 10);
        let to_go = |ply| time.limits(ply).clock.unwrap().moves_to_go.unwrap();
        assert_eq!([10, 11, 12, 13, 14].map(to_go), [2, 2, 1, 1, 2]);
        time.charge(11 * SECOND, 10);
        assert_eq!(time.remaining, Some(50 * SECOND));
        time.charge(11 * SECOND, 12);
        assert_eq!(time.remaining, Some(100 * SECOND));
    }

    #[test]
    fn a_clock_with_no_level_is_all_the_time_there_is() {
        let time = TimeControl { remaining: Some(SECOND), ..TimeControl::default() };
        let clock = time.limits(78).clock.unwrap();
        assert_eq!((clock.remaining, clock.moves_to_go), (SECOND, None));
    }

    #[test]
    fn a_move_time_rounded_to_zero_comes_from_the_clock() {
        let mut time = TimeControl::default();
        time.set_move_time(Duration::ZERO);
        time.remaining = Some(SECOND / 4);
        assert_eq!(time.limits(0).move_time, Some(SECOND / 4));
    }

    #[test]
    fn a_node_rate_replaces_time_with_nodes() {
        let mut time = TimeControl { node_rate: Some(500), ..TimeControl::default() };
        time.set_move_time(2 * SECOND);
        let limits = time.limits(0);
        assert_eq!((limits.nodes, limits.move_time), (Some(1000), None));
    }
}
