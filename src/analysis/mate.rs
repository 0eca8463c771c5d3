//! What came of looking for a mate in so many moves.

use std::fmt;

use gorgon_core::engine::{BestMove, Score};

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MateVerdict {
    Found,
    /// It is proved that there is no such mate.
    None,
    /// A limit ended the search first.
    Undecided,
}

impl MateVerdict {
    pub(super) fn of(result: &BestMove, moves: u32) -> Self {
        match result.score {
            Score::Mate(found @ 1..) if found.unsigned_abs() <= moves => Self::Found,
            _ if result.no_mate_within >= Some(moves) || result.best.is_none() => Self::None,
            _ => Self::Undecided,
        }
    }
}

impl fmt::Display for MateVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Found => "found",
            Self::None => "there is none",
            Self::Undecided => "not decided in the time given",
        })
    }
}
