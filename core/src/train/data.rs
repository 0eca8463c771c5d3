//! The self-play data file: whole games, five bytes a position.
//!
//! A data file begins with one line of text: `gorgon-data 4`; a JSON object with `variant`,
//! `rules`, `start` (a FEN), `seed`, `nodes`, `eval` if a file was given, and `varied` and
//! `middlegames` if those flags were; and the CRC-32 of those two, with the space between them, in
//! hexadecimal. Whole games follow, little-endian, in fields of so many bytes:
//!
//! - 4: The game's number.
//! - 1: The result: 0 Black wins, 1 draw, 2 White wins, 3 broken off.
//! - 2, and that many: The length of the game's start FEN, and the FEN; 0 stands for the header's.
//! - 2: The number of half-moves.
//! - 5 each: From-square and to-square (16 × rank + file, from 0; castling is king takes rook), a
//!   byte of detail or 0, and the mover's score in centipawns as an `i16` (−32768 for a random
//!   move).
//! - 4: The CRC-32 of the game's bytes so far.
//!
//! The detail is the letter of the piece promoted to, gated or dropped (lower case if dropped
//! turned over), `+` or `-` for a piece that turns, or the number of a choice of castling. A drop
//! or a pass has one square twice, and gating on the rook's square is rook takes king. A duck or
//! wall follows its move as five more bytes, which count as a half-move: its square twice, `*` and
//! zero.

mod reader;
mod writer;

use std::io;

use serde::{Deserialize, Serialize};

use crate::board::{Color, Square};
use crate::files::version::{Format, VersionError};
use crate::position::{Move, Position};
use crate::variant::Form;
pub use reader::Contents;
pub use writer::Writer;

/// Version 2 gives each game a start position of its own, and in version 3 a game may be broken
/// off.
const FORMAT: Format = Format { name: "gorgon-data", version: 4 };
const FIRST_WITH_STARTS: u32 = 2;
/// From this version on, the header and each game end with a CRC-32.
const FIRST_WITH_CHECKSUMS: u32 = 4;

const PLY_BYTES: usize = 5;

/// The score of a move that was not searched.
const UNSCORED: i16 = i16::MIN;

#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a file that `gorgon datagen` wrote")]
    Foreign,
    #[error(transparent)]
    Version(VersionError),
    #[error("it was made with other settings ({0}); choose another file")]
    OtherSettings(String),
    #[error("another process is writing to it")]
    Busy,
    #[error("its first line is damaged; the `gorgon datagen` command that wrote it may mend that")]
    DamagedHeader,
    #[error("game {0} was played by other rules")]
    OtherRules(u32),
}

/// All that the games depend on, beside their numbers and the engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub variant: String,
    pub rules: String,
    pub start: String,
    pub seed: u64,
    pub nodes: u64,
    /// The name of the file that evaluated, without its folder; empty for the built-in evaluation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub eval: String,
    /// The games begin from shuffled positions and endings too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub varied: bool,
    /// The games are broken off when their middlegame is over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub middlegames: bool,
}

impl Header {
    /// A new file's first line.
    fn to_line(&self) -> io::Result<String> {
        let line = format!("{FORMAT} {}", serde_json::to_string(self)?);
        Ok(format!("{line} {:08x}\n", crc32fast::hash(line.as_bytes())))
    }
}

/// A move by its squares and letter, which no change inside the engine can outdate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    squares: [Square; 2],
    /// What tells it from other moves with those squares, or 0.
    detail: u8,
    /// For the mover, before the move.
    score: i16,
    /// Where the duck goes, or a wall.
    wall: Option<Square>,
}

/// The detail of five bytes that hold the wall of the move before them.
const WALL: u8 = b'*';

impl Ply {
    pub(crate) fn new(position: &Position, mv: Move, score: Option<i32>) -> Self {
        let (rules, mut squares) = (position.rules(), [mv.from(), mv.to()]);
        let detail = match mv.dropped().map(|kind| rules.piece(kind)) {
            Some(piece) if piece.form == Form::Turned => piece.letter.to_ascii_lowercase() as u8,
            Some(piece) => piece.letter as u8,
            None if mv.is_castling() && !rules.has_gating() => mv.choice() as u8,
            None => position.suffix(mv).map_or(0, |suffix| suffix as u8),
        };
        if position.gated_by(mv).is_some_and(|(_, gate)| gate != mv.from()) {
            squares.reverse();
        }
        let score = score.map_or(UNSCORED, |score| score.clamp(-32_000, 32_000) as i16);
        Self { squares, detail, score, wall: mv.wall() }
    }

    pub(super) fn to_bytes(self) -> impl Iterator<Item = u8> {
        let ([from, to], [low, high]) = (self.squares.map(Square::index), self.score.to_le_bytes());
        let wall = self.wall.map(|wall| [wall.index() as u8, wall.index() as u8, WALL, 0, 0]);
        [from as u8, to as u8, self.detail, low, high].into_iter().chain(wall.into_iter().flatten())
    }

    pub(super) fn all_in(bytes: &[u8]) -> Vec<Self> {
        let mut plies: Vec<Self> = Vec::new();
        for &[from, to, detail, low, high] in bytes.as_chunks::<PLY_BYTES>().0 {
            let (squares, score) =
                ([from, to].map(Square::from_index), i16::from_le_bytes([low, high]));
            match plies.last_mut().filter(|_| detail == WALL) {
                Some(last) => last.wall = Some(squares[0]),
                None => plies.push(Self { squares, detail, score, wall: None }),
            }
        }
        plies
    }

    #[doc(hidden)]
    pub fn score(self) -> Option<i32> {
        (self.score != UNSCORED).then_some(self.score.into())
    }

    /// The move that this is in `position`, if it is legal there.
    pub(crate) fn legal_move(self, position: &Position) -> Option<Move> {
        let is_this = |mv: &Move| Self::new(position, *mv, self.score()) == self;
        let plain = Move::new(self.squares[0], self.squares[1]);
        (Some(plain).filter(|&mv| self.wall.is_none() && position.allows(mv)).filter(is_this))
            .or_else(|| position.legal_moves().into_iter().find(is_this))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Win(Color),
    Draw,
    /// Its last score stands for the result.
    BrokenOff,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub number: u32,
    pub(crate) end: End,
    /// Its first position's FEN, if that is not the header's.
    pub(crate) own_start: Option<String>,
    /// Fewer than 32,768.
    pub plies: Vec<Ply>,
}

const ENDS: [End; 4] = [End::Win(Color::Black), End::Draw, End::Win(Color::White), End::BrokenOff];

impl Record {
    /// Its first position, given the header's.
    pub(crate) fn start(&self, usual: &Position) -> Result<Position, DataError> {
        let Some(fen) = &self.own_start else { return Ok(usual.clone()) };
        Position::from_fen(usual.variant(), fen).map_err(|_| DataError::OtherRules(self.number))
    }

    fn to_bytes(&self, version: u32) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend(ENDS.iter().position(|&end| end == self.end).map(|at| at as u8));
        if version >= FIRST_WITH_STARTS {
            let fen = self.own_start.as_deref().unwrap_or_default();
            bytes.extend((fen.len() as u16).to_le_bytes());
            bytes.extend(fen.as_bytes());
        }
        let plies = Vec::from_iter(self.plies.iter().flat_map(|ply| ply.to_bytes()));
        bytes.extend(((plies.len() / PLY_BYTES) as u16).to_le_bytes());
        bytes.extend(plies);
        if version >= FIRST_WITH_CHECKSUMS {
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        }
        bytes
    }
}
