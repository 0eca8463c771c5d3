//! Positions and moves as text.

pub(crate) mod cecp;
mod coordinates;
pub(crate) mod diagram;
pub(crate) mod epd;
mod fen;
mod move_descriptions;
mod perft_report;
pub(crate) mod pgn;
mod san;
pub(crate) mod shuffled;
pub(crate) mod svg;
pub(crate) mod xboard_fen;

pub use fen::FenError;

use crate::files::text::printable;
use crate::position::{Move, Position};

/// Why a text does not name exactly one legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} \"{text}\"")]
pub struct MoveError {
    pub(crate) fault: MoveFault,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MoveFault {
    #[error("unreadable move")]
    Unreadable,
    #[error("illegal move")]
    Illegal,
    #[error("ambiguous move")]
    Ambiguous,
    #[error("no promotion piece in the move")]
    NoPromotion,
}

impl MoveFault {
    fn of(self, text: &str) -> MoveError {
        MoveError { fault: self, text: excerpt(text) }
    }
}

/// As much of some input as an error message should repeat.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut short: String = text.chars().take(LENGTH).collect();
    if short.len() < text.len() {
        short += "...";
    }
    printable(&short)
}

impl Position {
    /// Reads a legal move written in coordinates (`g1f3`) or SAN (`Nf3`).
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_coordinates(text).or_else(|error| match error.fault {
            MoveFault::Unreadable => self.parse_san(text),
            _ => Err(error),
        })
    }

    /// The one of the moves that fit a text's squares which has its promotion letter too.
    fn choose(
        &self,
        fitting: impl Iterator<Item = Move>,
        promotion: Option<char>,
    ) -> Result<Move, MoveFault> {
        let fitting: Vec<Move> = fitting.collect();
        let letter = |mv: &Move| mv.promotion().map(|kind| self.rules().piece(kind).letter);
        let wanted = promotion.map(|letter| letter.to_ascii_uppercase());
        let mut exact = fitting.iter().filter(|mv| letter(mv) == wanted);
        match (exact.next(), exact.next()) {
            (Some(&mv), None) => Ok(mv),
            (Some(_), Some(_)) => Err(MoveFault::Ambiguous),
            _ if wanted.is_none() && !fitting.is_empty() => Err(MoveFault::NoPromotion),
            _ => Err(MoveFault::Illegal),
        }
    }
}
