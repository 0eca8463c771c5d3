//! Reading and writing games.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyMappingProxy};

use super::board::Board;
use super::moves::Move;
use super::variant::catalog;
use super::{lock, repr_of, value_error};
use crate::{PgnError, PgnGame, Position, Variation};
use gorgon_core::files::text::BLOCK_BYTES;

fn python_error(error: PgnError) -> PyErr {
    match error {
        PgnError::Io(error) => error.into(),
        _ => value_error(error),
    }
}

/// The games of some PGN, one at a time. After a game's ValueError the next can still be read.
#[pyclass(module = "gorgon", frozen)]
pub(super) struct PgnReader(Mutex<crate::PgnReader<Box<dyn BufRead + Send>>>);

impl PgnReader {
    fn of(input: impl BufRead + Send + 'static) -> Self {
        Self(Mutex::new(crate::PgnReader::with_catalog(Box::new(input), catalog())))
    }
}

#[pymethods]
impl PgnReader {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Game>> {
        Ok(py.detach(|| lock(&self.0).next()).transpose().map_err(python_error)?.map(Game))
    }
}

/// The games of a PGN file, in any usual text encoding.
#[pyfunction]
pub(super) fn read_pgn(path: PathBuf) -> io::Result<PgnReader> {
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    Ok(PgnReader::of(BufReader::with_capacity(BLOCK_BYTES, File::open(&path).map_err(named)?)))
}

/// The games of a PGN text.
#[pyfunction]
pub(super) fn parse_pgn(text: &Bound<'_, PyAny>) -> PyResult<PgnReader> {
    let bytes = match text.extract::<&[u8]>() {
        Ok(bytes) => bytes,
        Err(_) => text.extract::<&str>()?.as_bytes(),
    };
    Ok(PgnReader::of(Cursor::new(bytes.to_vec())))
}

/// A game with its tags and annotations. `str` gives its PGN.
#[pyclass(module = "gorgon")]
pub(super) struct Game(PgnGame);

#[pymethods]
impl Game {
    /// The game played on a board. It has a result if the rules have ended it.
    #[staticmethod]
    fn from_board(board: &Board) -> Self {
        Self(PgnGame::from(&board.0))
    }

    /// The tags that were read or set. `set_header` changes them.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, self.0.tags().into_py_dict(py)?.as_mapping()))
    }

    /// Adds a tag or replaces its value. Those that follow from the start position are refused.
    fn set_header(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_tag(name, value).map_err(python_error)
    }

    /// The result that was recorded: "1-0", "0-1", "1/2-1/2" or "*".
    fn result(&self) -> String {
        self.0.result().to_string()
    }

    /// A new board with the start position.
    fn board(&self) -> Board {
        Board(crate::Game::new(self.0.start().clone()))
    }

    /// A new board with the main line played on it.
    fn end(&self) -> Board {
        Board(self.0.game())
    }

    /// The main line's moves.
    fn mainline_moves(&self) -> Vec<Move> {
        Move::line(self.0.game().moves(), self.0.start())
    }

    /// The main line's moves, with their comments and variations.
    fn mainline(&self) -> Vec<Ply> {
        Ply::line(self.0.mainline(), self.0.start())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let [white, black] = ["White", "Black"].map(|tag| self.0.tag(tag).unwrap_or("?"));
        format!(
            "<Game of {}: {white} - {black} {}>",
            self.0.start().variant().name(),
            self.result()
        )
    }
}

/// A move of a game, and what is said of it.
#[pyclass(module = "gorgon", frozen, get_all)]
#[derive(Clone)]
pub(super) struct Ply {
    /// The move.
    r#move: Move,
    /// The move in SAN.
    san: String,
    /// What is said after it.
    comments: Vec<String>,
    /// Its numeric annotation glyphs: 2 is "?".
    nags: Vec<u32>,
    /// Lines that could have been played instead.
    variations: Vec<Vec<Ply>>,
}

impl Ply {
    fn line(line: &Variation, start: &Position) -> Vec<Self> {
        let moves: Vec<_> = line.plies.iter().map(|ply| ply.mv).collect();
        let plies = start.along(&moves).zip(&line.plies).map(|((position, mv), ply)| Self {
            r#move: Move::of(mv, &position),
            san: position.san(mv),
            comments: ply.comments.clone(),
            nags: ply.nags.iter().map(|&nag| nag.into()).collect(),
            variations: ply.variations.iter().map(|other| Self::line(other, &position)).collect(),
        });
        plies.collect()
    }
}

#[pymethods]
impl Ply {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, &["san", "comments", "nags", "variations"])
    }
}
