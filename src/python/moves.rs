//! Moves. As in python-chess, one stands alone: it is its coordinates, which a board reads anew.

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::pieces::Piece;
use super::repr_of;
use crate::{Position, Square};
use gorgon_core::notation::{MoveFault, excerpt};

create_exception!(gorgon, InvalidMoveError, PyValueError, "The text is not a move.");
create_exception!(gorgon, IllegalMoveError, PyValueError, "The move is not legal here.");
create_exception!(gorgon, AmbiguousMoveError, PyValueError, "The text fits several moves.");

/// A move in UCI's coordinates. `Board.describe` says what it does.
#[pyclass(module = "gorgon", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Move(String);

impl Move {
    pub(super) fn of(mv: crate::Move, position: &Position) -> Self {
        Self(position.coordinates(mv))
    }

    pub(super) fn line(moves: &[crate::Move], start: &Position) -> Vec<Self> {
        start.coordinate_line(moves).into_iter().map(Self).collect()
    }

    fn squares(&self) -> PyResult<(Option<Square>, Square)> {
        let squares = match self.0.split_once('@') {
            Some((piece, to)) => {
                let is_piece = matches!(piece.as_bytes(), [b'A'..=b'Z'] | [b'+', b'A'..=b'Z']);
                Square::parse(to).filter(|_| is_piece).map(|to| (None, to))
            }
            None => Square::parse_prefix(&self.0).and_then(|(from, rest)| {
                let (to, rest) = Square::parse_prefix(rest)?;
                let (suffix, wall) =
                    rest.split_once(',').map_or((rest, None), |p| (p.0, Some(p.1)));
                if let Some(wall) = wall {
                    Square::parse(Square::parse_prefix(wall)?.1)?;
                }
                let is_suffix = matches!(suffix.as_bytes(), [] | [b'a'..=b'z' | b'+' | b'-']);
                is_suffix.then_some((Some(from), to))
            }),
        };
        let refusal = || format!("\"{}\" is not a move in coordinates", excerpt(&self.0));
        squares.ok_or_else(|| InvalidMoveError::new_err(refusal()))
    }
}

#[pymethods]
impl Move {
    #[new]
    fn new(uci: String) -> PyResult<Self> {
        let mv = Self(uci);
        mv.squares().map(|_| mv)
    }

    /// Reads coordinates, such as "e2e4" or "b9a10q".
    #[staticmethod]
    pub(super) fn from_uci(uci: String) -> PyResult<Self> {
        Self::new(uci)
    }

    /// Its coordinates.
    pub(super) fn uci(&self) -> &str {
        &self.0
    }

    /// The first square of its coordinates; None for a drop.
    #[getter(from_square)]
    fn origin(&self) -> PyResult<Option<String>> {
        Ok(self.squares()?.0.as_ref().map(Square::to_string))
    }

    /// The second square of its coordinates, or a drop's only one.
    #[getter]
    fn to_square(&self) -> PyResult<String> {
        Ok(self.squares()?.1.to_string())
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.0,)
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }
}

/// A `Move`, or a text in any notation.
pub(super) struct MoveArgument(pub(super) String);

impl FromPyObject<'_, '_> for MoveArgument {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.cast::<Move>() {
            Ok(mv) => Ok(Self(mv.get().0.clone())),
            Err(_) => object.extract().map(Self),
        }
    }
}

impl MoveArgument {
    pub(super) fn read(&self, position: &Position) -> PyResult<crate::Move> {
        position.parse_move(self.0.trim()).map_err(|error| {
            let message = format!("{error} in {}", position.fen());
            match error.fault {
                MoveFault::Unreadable => InvalidMoveError::new_err(message),
                MoveFault::Ambiguous => AmbiguousMoveError::new_err(message),
                _ => IllegalMoveError::new_err(message),
            }
        })
    }
}

/// What a legal move does.
#[pyclass(module = "gorgon", frozen, get_all)]
pub(super) struct MoveDetails {
    /// The piece that moves or is dropped; None for a pass.
    piece: Option<Piece>,
    /// The square that it leaves; None for a drop or a pass.
    from_square: Option<String>,
    /// Where it lands, in castling too; None for a pass.
    to_square: Option<String>,
    /// What it turns into.
    promotion: Option<Piece>,
    /// The piece that it captures.
    captured: Option<Piece>,
    /// The piece that it pushes, slings, pulls or swaps.
    push: Option<Push>,
    /// The piece that it brings in from the hand behind it, and its square.
    gated: Option<(String, Piece)>,
    /// What a capture blows up besides its victim, with the squares where they stood.
    exploded: Vec<(String, Piece)>,
    /// Where it puts the duck or a wall.
    wall: Option<String>,
}

impl MoveDetails {
    pub(super) fn of(details: &crate::MoveDetails, position: &Position) -> Self {
        let piece = |piece| Piece::of(piece, position);
        let placed = |&(square, placed): &(Square, _)| (square.to_string(), piece(placed));
        Self {
            gated: details.gated.as_ref().map(placed),
            exploded: details.exploded.iter().map(placed).collect(),
            wall: details.wall.as_ref().map(Square::to_string),
            piece: details.piece.map(piece),
            from_square: details.from.as_ref().map(Square::to_string),
            to_square: details.to.as_ref().map(Square::to_string),
            promotion: details.promotion.map(piece),
            captured: details.captured.map(piece),
            push: details.push.map(|push| Push {
                piece: piece(push.piece),
                from_square: push.from.to_string(),
                to_square: push.to.to_string(),
                promotion: push.promotion.map(piece),
            }),
        }
    }
}

#[pymethods]
impl MoveDetails {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(
            this,
            &[
                "piece",
                "from_square",
                "to_square",
                "promotion",
                "captured",
                "push",
                "gated",
                "exploded",
                "wall",
            ],
        )
    }
}

/// The journey of a piece that is pushed, slung, pulled or swapped.
#[pyclass(module = "gorgon", frozen, get_all)]
#[derive(Clone)]
pub(super) struct Push {
    /// The piece.
    piece: Piece,
    /// Where it stood.
    from_square: String,
    /// Where it stops.
    to_square: String,
    /// What it turns into there.
    promotion: Option<Piece>,
}

#[pymethods]
impl Push {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, &["piece", "from_square", "to_square", "promotion"])
    }
}
