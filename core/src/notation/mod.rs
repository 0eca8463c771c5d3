//! Positions and moves as text.

pub mod cecp;
mod coordinates;
pub mod diagram;
pub mod epd;
mod fen;
mod move_descriptions;
mod perft_report;
pub mod pgn;
mod san;
mod sfen;
pub mod shuffled;
pub mod svg;
mod walls;
pub mod xboard_fen;

pub use fen::FenError;

use crate::files::text::printable;
use crate::position::{Move, Position};
use crate::variant::{Variant, VariantError};

/// Finds the game that a file names.
pub type ByName<'a> = &'a dyn Fn(&str) -> Result<Variant, VariantError>;

/// Why a text does not name exactly one legal move.
///
/// ```
/// # use gorgon_core::*;
/// # let position = Position::start(&Variant::built_in("chess")?);
/// assert_eq!(position.parse_move("e5").unwrap_err().to_string(), "illegal move \"e5\"");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} \"{text}\"")]
pub struct MoveError {
    #[doc(hidden)]
    pub fault: MoveFault,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    #[error("unreadable move")]
    Unreadable,
    #[error("illegal move")]
    Illegal,
    #[error("ambiguous move")]
    Ambiguous,
    #[error("no promotion piece in the move")]
    NoPromotion,
    #[error("no square for the duck or wall in the move")]
    NoWall,
}

impl MoveFault {
    fn of(self, text: &str) -> MoveError {
        MoveError { fault: self, text: excerpt(text) }
    }
}

/// As much of some input as an error message should repeat.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut short: String = text.chars().take(LENGTH).collect();
    if short.len() < text.len() {
        short += "...";
    }
    printable(&short)
}

impl Position {
    /// Reads a legal move written in coordinates (`g1f3`) or SAN (`Nf3`), or as people type
    /// them: `g1-f3`, `G1F3`, `nf3`. A text that is a pawn's move as it stands is never a piece's.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.parse_move("Nf3")?, position.parse_move("g1f3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_as_written(text).or_else(|error| {
            if !matches!(error.fault, MoveFault::Unreadable | MoveFault::Illegal) {
                return Err(error);
            }
            let lower = text.trim_end_matches(['+', '#', '!', '?']).to_ascii_lowercase();
            let mut capitalised = lower.clone();
            if let Some(first) = capitalised.get_mut(..1) {
                first.make_ascii_uppercase();
            }
            // "B1c3" is a bishop's move and "b1c3" two squares, even where only the other is legal.
            let is_san = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
            let reading = match self.parse_coordinates(&lower.replace(['-', 'x', '=', ' '], "")) {
                Err(MoveError { fault: MoveFault::Unreadable, .. }) => self.parse_san(&capitalised),
                _ if is_san => self.parse_san(&capitalised),
                by_squares => by_squares,
            };
            reading.map_err(|other| match other.fault {
                MoveFault::Unreadable | MoveFault::Illegal => error,
                fault => fault.of(text),
            })
        })
    }

    fn parse_as_written(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_coordinates(text).or_else(|error| match error.fault {
            MoveFault::Unreadable => self.parse_san(text),
            _ => Err(error),
        })
    }

    /// The one of the moves that fit a text's squares which has its [suffix](Self::suffix) too. Of a
    /// promotion and a gating move with one letter, it is the latter if the text `has_slash`.
    fn choose(
        &self,
        fitting: impl Iterator<Item = Move>,
        promotion: Option<char>,
        has_slash: bool,
    ) -> Result<Move, MoveFault> {
        let fitting: Vec<Move> = fitting.collect();
        let wanted = promotion.map(|letter| letter.to_ascii_uppercase());
        let mut exact = Vec::from_iter(fitting.iter().filter(|mv| self.suffix(**mv) == wanted));
        let is_as_marked = |mv: &&Move| self.gated_by(**mv).is_some() == has_slash;
        if exact.iter().any(is_as_marked) {
            exact.retain(is_as_marked);
        }
        let mut exact = exact.into_iter();
        match (exact.next(), exact.next()) {
            (Some(&mv), None) => Ok(mv),
            (Some(_), Some(_)) => Err(MoveFault::Ambiguous),
            _ if wanted.is_none() && !fitting.is_empty() => Err(MoveFault::NoPromotion),
            _ => Err(MoveFault::Illegal),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Position, Variant};

    #[test]
    fn moves_are_read_as_people_type_them() {
        let chess = Variant::built_in("chess").unwrap();
        let fen = "4k3/P7/8/8/2p5/1P6/8/1N2KBN1 w";
        let position = Position::from_fen(&chess, fen).unwrap();
        for (typed, meant) in [
            ("g1-f3", Ok("Nf3")),
            ("G1F3", Ok("Nf3")),
            ("nf3", Ok("Nf3")),
            ("NF3", Ok("Nf3")),
            ("f1xc4", Ok("Bxc4")),
            ("bxc4", Ok("bxc4")),
            ("be2", Ok("Be2")),
            ("a7-a8=q+", Ok("a8=Q+")),
            ("B1c3", Err("illegal move \"B1c3\"")),
            ("b1e2", Err("illegal move \"b1e2\"")),
            ("nf4", Err("illegal move \"nf4\"")),
            ("A7A8", Err("no promotion piece in the move \"A7A8\"")),
            ("é", Err("unreadable move \"é\"")),
        ] {
            let read = position.parse_move(typed).map(|mv| position.san(mv));
            assert_eq!(read.as_deref().map_err(ToString::to_string), meant.map_err(str::to_owned));
        }
    }
}
