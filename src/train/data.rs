//! The self-play data file: whole games, five bytes a position. `docs/strength.md` has the layout.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::board::{Color, Square};
use crate::files::growing;
use crate::files::version::{Format, VersionError};
use crate::position::{Move, Position};
use crate::variant::Form;

/// Version 2 gives each game a start position of its own, and in version 3 a game may be broken
/// off. The lowest that will do is written.
const FORMAT: Format = Format { name: "gorgon-data", version: 3 };
const MAX_HEADER_BYTES: u64 = 1 << 16;

/// The score of a move that was not searched.
const UNSCORED: i16 = i16::MIN;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DataError {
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
    #[error("game {0} is damaged, or was played by other rules")]
    Damaged(u32),
}

/// All that the games depend on, beside their numbers and the engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) variant: String,
    pub(crate) rules: String,
    pub(crate) start: String,
    pub(crate) seed: u64,
    pub(crate) nodes: u64,
    /// The name of the file that evaluated, without its folder; empty for the built-in evaluation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) eval: String,
    /// The games begin from shuffled positions and endings too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) varied: bool,
    /// The games are broken off when their middlegame is over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) middlegames: bool,
}

impl Header {
    /// The lowest version that holds its games. If `is_shuffled`, their rules shuffle the start.
    fn version(&self, is_shuffled: bool) -> u32 {
        if self.middlegames { 3 } else { 1 + u32::from(self.varied || is_shuffled) }
    }
}

/// A move by its squares and letter, which no change inside the engine can outdate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    squares: [Square; 2],
    /// What tells it from other moves with those squares, or 0.
    detail: u8,
    /// For the mover, before the move.
    score: i16,
}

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
        Self { squares, detail, score }
    }

    pub(crate) fn score(self) -> Option<i32> {
        (self.score != UNSCORED).then_some(self.score.into())
    }

    /// The move that this is in `position`, if it is legal there.
    pub(crate) fn legal_move(self, position: &Position) -> Option<Move> {
        let is_this = |mv: &Move| Self::new(position, *mv, self.score()) == self;
        let plain = Move::new(self.squares[0], self.squares[1]);
        (Some(plain).filter(|&mv| position.is_legal::<4>(mv)).filter(is_this))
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
pub(crate) struct Record {
    pub(crate) number: u32,
    pub(crate) end: End,
    /// Its first position's FEN, if that is not the header's.
    pub(crate) own_start: Option<String>,
    /// Fewer than 65,536.
    pub(crate) plies: Vec<Ply>,
}

const ENDS: [End; 4] = [End::Win(Color::Black), End::Draw, End::Win(Color::White), End::BrokenOff];

impl Record {
    /// Its first position, given the header's.
    pub(crate) fn start(&self, usual: &Position) -> Result<Position, DataError> {
        let Some(fen) = &self.own_start else { return Ok(usual.clone()) };
        Position::from_fen(usual.variant(), fen).map_err(|_| DataError::Damaged(self.number))
    }

    fn to_bytes(&self, version: u32) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend(ENDS.iter().position(|&end| end == self.end).map(|at| at as u8));
        if version >= 2 {
            let fen = self.own_start.as_deref().unwrap_or_default();
            bytes.extend((fen.len() as u16).to_le_bytes());
            bytes.extend(fen.as_bytes());
        }
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        for ply in &self.plies {
            bytes.extend(ply.squares.map(|square| square.index() as u8));
            bytes.push(ply.detail);
            bytes.extend(ply.score.to_le_bytes());
        }
        bytes
    }
}

/// A file's games, in the order that they were finished.
pub(crate) struct Reader<R> {
    pub(crate) header: Header,
    version: u32,
    input: BufReader<R>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(input: R) -> Result<Self, DataError> {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        input.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        let (version, settings) = FORMAT.read(&line).map_err(|error| match error {
            VersionError::Foreign(_) => DataError::Foreign,
            unknown => DataError::Version(unknown),
        })?;
        let header = serde_json::from_slice(settings).map_err(|_| DataError::Foreign)?;
        Ok(Self { header, version, input })
    }

    /// `None` at the end, where a game that a kill cut short counts as not there.
    pub(crate) fn next_record(&mut self) -> Result<Option<Record>, DataError> {
        match self.read_record() {
            Err(DataError::Io(error)) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            result => result.map(Some),
        }
    }

    fn read_record(&mut self) -> Result<Record, DataError> {
        let number = u32::from_le_bytes(self.read()?);
        let [result] = self.read()?;
        let end = *ENDS.get(usize::from(result)).ok_or(DataError::Damaged(number))?;
        let fen_length = if self.version >= 2 { u16::from_le_bytes(self.read()?) } else { 0 };
        let mut fen = vec![0; fen_length.into()];
        self.input.read_exact(&mut fen)?;
        let fen = String::from_utf8(fen).map_err(|_| DataError::Damaged(number))?;
        let own_start = Some(fen).filter(|fen| !fen.is_empty());
        let plies = (0..u16::from_le_bytes(self.read()?)).map(|_| {
            let [from, to, detail, low, high] = self.read()?;
            let squares = [from, to].map(Square::from_index);
            Ok(Ply { squares, detail, score: i16::from_le_bytes([low, high]) })
        });
        Ok(Record { number, end, own_start, plies: plies.collect::<io::Result<_>>()? })
    }

    fn read<const LENGTH: usize>(&mut self) -> io::Result<[u8; LENGTH]> {
        let mut bytes = [0; LENGTH];
        self.input.read_exact(&mut bytes).map(|()| bytes)
    }
}

/// Adds games to a file.
pub(crate) struct Writer {
    file: File,
    version: u32,
}

impl Writer {
    /// Starts a file, or carries on with one of the same settings. Gives the games it has.
    pub(crate) fn open(
        path: &Path,
        header: &Header,
        is_shuffled: bool,
    ) -> Result<(Self, HashSet<u32>), DataError> {
        let mut file = growing::open(path)?.ok_or(DataError::Busy)?;
        let settings = |header| serde_json::to_string(header).map_err(io::Error::from);
        if file.metadata()?.len() == 0 {
            let version = header.version(is_shuffled);
            let format = Format { version, ..FORMAT };
            file.write_all(format!("{format} {}\n", settings(header)?).as_bytes())?;
            return Ok((Self { file, version }, HashSet::new()));
        }
        let mut reader = Reader::new(&file)?;
        if reader.header != *header {
            return Err(DataError::OtherSettings(settings(&reader.header)?));
        }
        let (mut numbers, mut whole) = (HashSet::new(), reader.input.stream_position()?);
        while let Some(record) = reader.next_record()? {
            numbers.insert(record.number);
            whole = reader.input.stream_position()?;
        }
        let version = reader.version;
        growing::cut(&mut file, whole)?;
        Ok((Self { file, version }, numbers))
    }

    /// A file of version 1 carries on as it began, with every game from the header's position.
    pub(crate) fn takes_own_starts(&self) -> bool {
        self.version >= 2
    }

    pub(crate) fn add(&mut self, record: &Record) -> io::Result<()> {
        self.file.write_all(&record.to_bytes(self.version))
    }
}
