//! What the held-out games say of a fit.

use std::fmt;

/// With fewer held-out positions, a change in their error is mostly chance.
const ENOUGH_POSITIONS: usize = 1000;

/// Errors that differ by less than this share count as equal. It shrinks as chance does with more
/// positions, since 2% can be worth 30 Elo to a mature network.
fn tolerance(positions: usize) -> f64 {
    (2.0 / (positions as f64).sqrt()).min(0.02)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    TooFewPositions(usize),
    NoBetter,
    /// The error was at its lowest after so many epochs, and then rose.
    Overfitted(u32),
    /// The error fell by this share.
    Better(f64),
}

impl Verdict {
    /// `errors` has the error after each epoch, with the epoch's number.
    pub fn of(positions: usize, at_start: f64, errors: &[(u32, f64)]) -> Self {
        let last = errors.last().map_or(at_start, |&(_, error)| error);
        let is_below = |error: f64, other: f64| error < other * (1.0 - tolerance(positions));
        // The rate falls to zero, so a sound run's error is noisy at first and lowest at the end.
        match errors.iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
            _ if positions < ENOUGH_POSITIONS => Self::TooFewPositions(positions),
            Some(&(epoch, lowest)) if is_below(lowest, last.min(at_start)) => {
                Self::Overfitted(epoch)
            }
            _ if is_below(last, at_start) => Self::Better(1.0 - last / at_start),
            _ => Self::NoBetter,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewPositions(count) => {
                write!(
                    f,
                    "too little data to judge: {count} positions were held out, and it takes {ENOUGH_POSITIONS}"
                )
            }
            Self::NoBetter => {
                f.write_str("it predicts the held-out games no better than at the start")
            }
            Self::Overfitted(epochs) => {
                write!(
                    f,
                    "overfitted: the held-out error was lowest after pass {epochs}, and then rose"
                )
            }
            Self::Better(share) => {
                write!(
                    f,
                    "it predicts the held-out games better than at the start, by {:.1}%",
                    100.0 * share
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_course_of_the_error_gets_its_verdict() {
        for (positions, errors, verdict) in [
            (999, [3.0, 2.0], Verdict::TooFewPositions(999)),
            (1000, [5.0, 3.0], Verdict::Better(0.25)),
            (1000, [2.99, 3.0], Verdict::Better(0.25)),
            (1000, [2.0, 3.0], Verdict::Overfitted(1)),
            (1000, [4.5, 5.0], Verdict::NoBetter),
            (1000, [4.0, 3.99], Verdict::NoBetter),
            (1000, [4.0, 3.9375], Verdict::NoBetter),
            (100_000, [4.0, 3.9375], Verdict::Better(1.0 / 64.0)),
            (1000, [f64::NAN, f64::NAN], Verdict::NoBetter),
        ] {
            assert_eq!(Verdict::of(positions, 4.0, &Vec::from_iter((1..).zip(errors))), verdict);
        }
    }
}
