//! The Python module, in the style of python-chess. `gorgon/_gorgon.pyi` declares its types, and
//! the comments on what it exports are its docstrings.

mod board;
mod engine;
mod moves;
mod pgn;
mod pieces;
mod variant;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _gorgon {
    #[pymodule_export]
    use super::{
        board::{Board, Outcome},
        engine::{Engine, Line, Score, SearchResult},
        main,
        moves::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError, Move, MoveDetails, Push},
        pgn::{Game, PgnReader, Ply, parse_pgn, read_pgn},
        pieces::Piece,
        variant::{Variant, load_variants, parse_variants, validate_fen, variants},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `gorgon` command, which `program` starts, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>, program: PathBuf) -> u8 {
    let code = py.detach(|| crate::cli::main_within(program, arguments));
    // Python's exit knows nothing of Rust's buffer.
    let _ = io::stdout().flush();
    code
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The `repr` of a record: its class, and these attributes.
fn repr_of(record: &Bound<'_, PyAny>, attributes: &[&str]) -> PyResult<String> {
    let shown =
        attributes.iter().map(|&name| Ok(format!("{name}={}", record.getattr(name)?.repr()?)));
    let shown: Vec<String> = shown.collect::<PyResult<_>>()?;
    Ok(format!("{}({})", record.get_type().name()?, shown.join(", ")))
}
