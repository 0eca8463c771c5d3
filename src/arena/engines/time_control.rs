//! Time controls, and the clock that the referee keeps for each side.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// `base` for the whole game, or anew for every `moves` moves.
    Clock {
        moves: Option<u32>,
        base: Duration,
        increment: Duration,
    },
}

/// Reads a number of seconds. The upper bound keeps every sum of times far from overflow.
pub(crate) fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=1e7).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl TimeControl {
    /// Reads `inf` or `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if text == "inf" {
            return Some(Self::Unlimited);
        }
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok()?).filter(|&moves| moves > 0), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, rest) = base.split_once(':').unwrap_or(("0", base));
        let (base, increment) = (seconds(minutes)? * 60 + seconds(rest)?, seconds(increment)?);
        (!base.is_zero()).then_some(Self::Clock { moves, base, increment })
    }
}

/// The value of PGN's `TimeControl` tag.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::PerMove(time) => write!(f, "{}/move", in_seconds(time)),
            Self::Clock { moves, base, increment } => {
                moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}", in_seconds(base))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", in_seconds(increment)) }
            }
        }
    }
}

/// Whole milliseconds, as a number that prints with no stray digits.
pub(crate) fn in_seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) control: TimeControl,
    /// The most that the next move may take, if there is a limit.
    pub(crate) remaining: Option<Duration>,
    moves_made: u32,
}

impl Clock {
    pub(crate) fn new(control: TimeControl) -> Self {
        let remaining = match control {
            TimeControl::Unlimited => None,
            TimeControl::PerMove(time) | TimeControl::Clock { base: time, .. } => Some(time),
        };
        Self { control, remaining, moves_made: 0 }
    }

    pub(crate) fn moves_to_go(&self) -> Option<u32> {
        let TimeControl::Clock { moves: Some(moves), .. } = self.control else { return None };
        Some(moves - self.moves_made % moves)
    }

    pub(crate) fn charge_move(&mut self, spent: Duration) {
        let TimeControl::Clock { base, increment, .. } = self.control else { return };
        let new_period = if self.moves_to_go() == Some(1) { base } else { Duration::ZERO };
        self.remaining =
            self.remaining.map(|time| time.saturating_sub(spent) + increment + new_period);
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        let cases = [("inf", "-"), ("1+0.01", "1+0.01"), ("40/1:30", "40/90"), ("0/2+0", "2")];
        for (text, tag) in cases {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), tag);
        }
        for text in ["", "0", "-1", "1+", "x/1", "nan", "1e300", "1+inf", "1:2:3", "40/"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_new_period_adds_its_time() {
        let mut clock = Clock::new(TimeControl::parse("2/10+1").unwrap());
        let after_each_move = [(); 3].map(|()| {
            clock.charge_move(Duration::from_secs(3));
            (clock.remaining.unwrap().as_secs(), clock.moves_to_go().unwrap())
        });
        assert_eq!(after_each_move, [(8, 1), (16, 2), (14, 1)]);
    }
}
