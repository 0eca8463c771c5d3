//! Portable Game Notation.
//!
//! [`Records`] cuts a stream into [`Record`]s, which hold a game's tags and its unread moves.
//! [`Record::parse`] reads the moves into a [`PgnGame`], whose `Display` writes PGN.

mod lexer;
mod moves;
mod reader;
mod record;
mod tags;
#[cfg(test)]
mod tests;
mod words;
mod writer;
mod xboard;

use std::fmt;

pub use lexer::is_tag_name;
pub(crate) use reader::Reader;
pub use reader::Records;
pub use record::Record;
pub use tags::{DEFINITION_TAG, RULES_TAG, Tags, pgn_name};

use crate::board::Color;
use crate::position::{Game, Move, Outcome, Position};

/// Why one game of a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {cause}")]
pub struct PgnError {
    game: usize,
    line: usize,
    cause: String,
}

/// A game with its tags and annotations. It is displayed as PGN, with a blank line after it.
///
/// ```
/// # use gorgon_core::*;
/// let mut game = Game::new(Position::start(&Variant::built_in("chess")?));
/// game.play(game.position().parse_move("e4")?)?;
/// assert!(PgnGame::from(&game).to_string().contains("1. e4 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PgnGame {
    /// The writer adds the standard tags that are missing, and derives the result, the game, its
    /// rules and the FEN from the other fields. A FEN tag here has even the usual start written.
    #[doc(hidden)]
    pub tags: Tags,
    #[doc(hidden)]
    pub start: Position,
    #[doc(hidden)]
    pub mainline: Variation,
    #[doc(hidden)]
    pub result: GameResult,
}

/// A line of legal moves.
///
/// ```
/// # use gorgon_core::*;
/// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
/// let line: &Variation = pgn.mainline();
/// assert_eq!(line.plies.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// What is said before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
}

/// A move and what is said of it.
///
/// ```
/// # use gorgon_core::*;
/// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
/// let first: &Ply = &pgn.mainline().plies[0];
/// assert_eq!(first.comments, ["Best."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub mv: Move,
    /// Numeric annotation glyphs: 2 is `?`.
    pub nags: Vec<u8>,
    /// What is said after the move.
    pub comments: Vec<String>,
    /// Lines that could have been played instead of this move.
    pub variations: Vec<Variation>,
}

/// The result as PGN gives it.
///
/// ```
/// # use gorgon_core::*;
/// assert_eq!(GameResult::Win(Color::Black).to_string(), "0-1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`.
    Unknown,
}

impl PgnGame {
    /// A game with no tags or annotations. It has a result if the rules have ended it.
    #[doc(hidden)]
    pub fn new(game: &Game) -> Self {
        Self {
            tags: Tags::default(),
            start: game.start().clone(),
            mainline: Variation::of(game.moves()),
            result: game.outcome().map_or(GameResult::Unknown, GameResult::from),
        }
    }

    /// The main line, played out.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let pgn = PgnReader::new("[Event \"Club\"]\n\n1. e4 {Best.} e5 1-0".as_bytes()).next().unwrap()?;
    /// assert_eq!(pgn.game().position().fullmove_number(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for ply in &self.mainline.plies {
            game.play(ply.mv).expect("a variation holds legal moves");
        }
        game
    }
}

impl Variation {
    /// These moves, with nothing said of them.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(Variation::of(&[position.parse_move("e4")?]).plies.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(moves: &[Move]) -> Self {
        Self { comments: Vec::new(), plies: moves.iter().map(|&mv| Ply::new(mv)).collect() }
    }

    /// Says something after the last move.
    #[doc(hidden)]
    pub fn add_comment(&mut self, comment: impl Into<String>) {
        let comments = self.plies.last_mut().map_or(&mut self.comments, |ply| &mut ply.comments);
        comments.push(comment.into());
    }
}

impl Ply {
    /// A move with nothing said of it.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// let mut ply = Ply::new(position.parse_move("e4")?);
    /// ply.comments.push("Best by test.".into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(mv: Move) -> Self {
        Self { mv, nags: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

impl GameResult {
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().replace(['–', '—', '−', ':'], "-").as_str() {
            "1-0" => Some(Self::Win(Color::White)),
            "0-1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "½-½" | "0.5-0.5" | "=-=" | "1/2" | "½" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }

    /// A game that was not played, as pairing programs write it. PGN has no result for two losers.
    fn of_forfeit(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace(['–', '—', '−', ':', '/'], "-");
        match text.replace([' ', '(', ')'], "").replace("orfeit", "").as_str() {
            "+--" | "1f-0f" | "1-0f" | "1-0ff" => Some(Self::Win(Color::White)),
            "--+" | "0f-1f" | "0-1f" | "0-1ff" => Some(Self::Win(Color::Black)),
            "---" | "0f-0f" | "0-0f" | "0-0ff" | "0-0" => Some(Self::Unknown),
            _ => None,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}
