//! The games on offer.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use pyo3::exceptions::{PyFileNotFoundError, PyUserWarning};
use pyo3::prelude::*;

use super::{lock, value_error};
use crate::{Added, Catalog, Position, VariantError};

static CATALOG: LazyLock<Mutex<Catalog>> = LazyLock::new(Mutex::default);

pub(super) fn catalog() -> Catalog {
    lock(&CATALOG).clone()
}

/// A game's rules, by name. `rules` changes them, as in "castling.distance=3; pieces.S.moves=mQ3".
#[pyclass(module = "gorgon", frozen)]
pub(super) struct Variant(pub(super) crate::Variant);

#[pymethods]
impl Variant {
    #[new]
    #[pyo3(signature = (name, rules = ""))]
    fn new(name: &str, rules: &str) -> PyResult<Self> {
        let variant = lock(&CATALOG).get(name);
        variant.and_then(|variant| variant.with_rules(rules)).map(Self).map_err(value_error)
    }

    /// The name that selects it, such as "golden".
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Its name for people, such as "Golden Chess".
    #[getter]
    fn title(&self) -> &str {
        self.0.title()
    }

    /// Its rules in brief.
    #[getter]
    fn description(&self) -> &str {
        self.0.description()
    }

    /// The board's width.
    #[getter]
    fn files(&self) -> u8 {
        self.0.files()
    }

    /// The board's height.
    #[getter]
    fn ranks(&self) -> u8 {
        self.0.ranks()
    }

    /// The squares' names, rank by rank from White's side. A board need not be a rectangle.
    #[getter]
    fn squares(&self) -> Vec<String> {
        self.0.squares().map(|square| square.to_string()).collect()
    }

    /// The start position.
    #[getter]
    fn starting_fen(&self) -> String {
        Position::start(&self.0).fen()
    }

    fn __getnewargs__(&self) -> (&str, String) {
        (self.0.name(), self.0.changes())
    }

    pub(super) fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Variant{}", self.__getnewargs__().into_pyobject(py)?.repr()?)
            .replace(", '')", ")"))
    }
}

/// A variant, or its name.
pub(super) enum VariantArgument {
    Variant(crate::Variant),
    Name(String),
}

impl FromPyObject<'_, '_> for VariantArgument {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.cast::<Variant>() {
            Ok(variant) => Ok(Self::Variant(variant.get().0.clone())),
            Err(_) => object.extract().map(Self::Name),
        }
    }
}

impl VariantArgument {
    pub(super) fn get(self) -> PyResult<crate::Variant> {
        match self {
            Self::Variant(variant) => Ok(variant),
            Self::Name(name) => lock(&CATALOG).get(&name).map_err(value_error),
        }
    }
}

/// The names of the built-in games, and of those that were loaded.
#[pyfunction]
pub(super) fn variants() -> Vec<String> {
    lock(&CATALOG).names().into_iter().map(str::to_owned).collect()
}

/// Adds the games of a TOML file, an INI file in Fairy-Stockfish's format, or a folder of these.
///
/// Each game that is refused gives a warning. If all are, it raises ValueError.
#[pyfunction]
pub(super) fn load_variants(py: Python<'_>, path: PathBuf) -> PyResult<Vec<Variant>> {
    // The program may change its folder before a game's network is read.
    let path = std::path::absolute(path)?;
    let added = py.detach(|| lock(&CATALOG).add_path(&path));
    match added {
        Err(error) if !path.exists() => Err(PyFileNotFoundError::new_err(error.to_string())),
        added => warn_of_refusals(py, added),
    }
}

/// As `load_variants`, for a file's text. A game with no `name` is called "custom".
#[pyfunction]
pub(super) fn parse_variants(py: Python<'_>, text: &str) -> PyResult<Vec<Variant>> {
    warn_of_refusals(py, py.detach(|| lock(&CATALOG).add_text(text)))
}

fn warn_of_refusals(py: Python<'_>, added: Result<Added, VariantError>) -> PyResult<Vec<Variant>> {
    let added = added.map_err(value_error)?;
    for refusal in added.refusals {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(refusal.to_string())?, 1)?;
    }
    Ok(added.variants.into_iter().map(Variant).collect())
}

/// Why a FEN is not a legal position of the variant, or None if it is one.
#[pyfunction]
pub(super) fn validate_fen(fen: &str, variant: VariantArgument) -> PyResult<Option<String>> {
    Ok(Position::from_fen(&variant.get()?, fen).err().map(|error| error.cause))
}
