//! A position with the moves that led to it.

use std::collections::BTreeMap;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::moves::{Move, MoveArgument, MoveDetails};
use super::pieces::{Piece, color_of, is_white};
use super::variant::{Variant, VariantArgument};
use super::{repr_of, value_error};
use crate::{Cause, Game, GameResult, Position, Square};
use gorgon_core::catalog::DEFAULT_VARIANT;

/// A position of some variant, and the moves that led to it.
///
/// Wherever a method takes a move, it also takes one as text, in SAN or coordinates.
#[pyclass(module = "gorgon", eq)]
pub(super) struct Board(pub(super) Game);

/// As in python-chess, the moves that led to a position do not count.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let definition = |board: &Self| board.position().variant().clone();
        definition(self).definition().is_same_as(definition(other).definition())
            && self.fen() == other.fen()
    }
}

impl Board {
    fn position(&self) -> &Position {
        self.0.position()
    }

    fn details(&self, mv: &MoveArgument) -> PyResult<crate::MoveDetails> {
        self.position().describe(mv.read(self.position())?).map_err(value_error)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = VariantArgument::Name(DEFAULT_VARIANT.to_owned()), fen = None))]
    fn new(variant: VariantArgument, fen: Option<&str>) -> PyResult<Self> {
        let variant = variant.get()?;
        let start = Position::from_fen(&variant, fen.unwrap_or(variant.start_fen()));
        Ok(Self(Game::new(start.map_err(value_error)?)))
    }

    /// The game's rules.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.position().variant().clone())
    }

    /// The side to move: WHITE or BLACK.
    #[getter]
    fn turn(&self) -> bool {
        is_white(self.position().side_to_move())
    }

    /// The number of the move to be played, counted from 1.
    #[getter]
    fn fullmove_number(&self) -> u64 {
        self.position().fullmove_number()
    }

    /// The half-moves played towards the fifty-move rule.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// Every legal move, as a new list.
    #[getter]
    fn legal_moves(&self) -> Vec<Move> {
        let position = self.position();
        position.legal_moves().into_iter().map(|mv| Move::of(mv, position)).collect()
    }

    /// The moves played, as a new list.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        Move::line(self.0.moves(), self.0.start())
    }

    /// The position in FEN.
    fn fen(&self) -> String {
        self.position().fen()
    }

    /// Starts again from a FEN.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        *self = Self::new(VariantArgument::Variant(self.variant().0), Some(fen))?;
        Ok(())
    }

    /// Starts again from the variant's start position.
    fn reset(&mut self) {
        self.0 = Game::new(Position::start(self.position().variant()));
    }

    /// A new board with the position before the first move.
    fn root(&self) -> Self {
        Self(Game::new(self.0.start().clone()))
    }

    /// A new board with the same position and moves.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The piece on a square such as "e4"; None if that is empty or not on this board.
    fn piece_at(&self, square: &str) -> PyResult<Option<Piece>> {
        let square: Square = square.parse().map_err(value_error)?;
        Ok(self.position().piece(square).map(|piece| Piece::of(piece, self.position())))
    }

    /// The pieces on the board, by square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let position = self.position();
        let entry = |(square, piece): (Square, _)| (square.to_string(), Piece::of(piece, position));
        position.piece_map().map(entry).into_py_dict(py)
    }

    /// How many pieces a side has in hand, by capital letter.
    fn pocket(&self, color: bool) -> BTreeMap<char, u32> {
        let held = self.position().pocket(color_of(color));
        held.map(|(piece, count)| (piece.letter(), count)).collect()
    }

    /// The checks that a side has yet to give; None where they are not counted.
    fn remaining_checks(&self, color: bool) -> Option<u8> {
        self.position().checks_left(color_of(color))
    }

    /// The squares that the duck or walls block.
    fn walls(&self) -> Vec<String> {
        self.position().walled_squares().map(|square| square.to_string()).collect()
    }

    /// The half-moves counted and their limit, while a count runs as in makruk; otherwise None.
    fn counting(&self) -> Option<(u32, u32)> {
        self.position().counting()
    }

    /// Plays a legal move. Play may go on past a draw, as it does where nobody claims it.
    fn push(&mut self, r#move: MoveArgument) -> PyResult<()> {
        self.0.play(r#move.read(self.position())?).map_err(value_error)
    }

    /// Plays a move in SAN, and returns it.
    fn push_san(&mut self, san: String) -> PyResult<Move> {
        let mv = self.parse_san(san.clone())?;
        self.push(MoveArgument(san)).map(|()| mv)
    }

    /// Plays a move in coordinates, and returns it.
    fn push_uci(&mut self, uci: String) -> PyResult<Move> {
        let mv = self.parse_uci(uci.clone())?;
        self.push(MoveArgument(uci)).map(|()| mv)
    }

    /// Takes the last move back, and returns it.
    fn pop(&mut self) -> PyResult<Move> {
        let mv = self.0.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        Ok(Move::of(mv, self.position()))
    }

    /// The last move.
    fn peek(&self) -> PyResult<Move> {
        self.copy().pop()
    }

    /// Reads a legal move in SAN.
    fn parse_san(&self, san: String) -> PyResult<Move> {
        Ok(Move::of(MoveArgument(san).read(self.position())?, self.position()))
    }

    /// Reads a legal move in coordinates.
    fn parse_uci(&self, uci: String) -> PyResult<Move> {
        self.parse_san(Move::from_uci(uci)?.uci().to_owned())
    }

    /// A legal move in SAN.
    fn san(&self, r#move: MoveArgument) -> PyResult<String> {
        Ok(self.position().san(r#move.read(self.position())?))
    }

    /// A line of legal moves in numbered SAN, with each push after its move.
    fn variation_san(&self, moves: Vec<MoveArgument>) -> PyResult<String> {
        let mut line = Self(Game::new(self.position().clone()));
        moves.into_iter().try_for_each(|mv| line.push(mv))?;
        Ok(self.position().line_for_people(line.0.moves()))
    }

    /// What a legal move moves, captures, pushes and promotes.
    fn describe(&self, r#move: MoveArgument) -> PyResult<MoveDetails> {
        Ok(MoveDetails::of(&self.details(&r#move)?, self.position()))
    }

    /// Whether a move can be played.
    fn is_legal(&self, r#move: MoveArgument) -> bool {
        self.position().parse_move(r#move.0.trim()).is_ok()
    }

    /// Whether a legal move captures.
    fn is_capture(&self, r#move: MoveArgument) -> PyResult<bool> {
        Ok(self.details(&r#move)?.captured.is_some())
    }

    /// Whether a legal move is castling.
    fn is_castling(&self, r#move: MoveArgument) -> PyResult<bool> {
        Ok(self.details(&r#move)?.is_castling)
    }

    /// Whether a legal move captures en passant.
    fn is_en_passant(&self, r#move: MoveArgument) -> PyResult<bool> {
        Ok(self.details(&r#move)?.is_en_passant)
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: MoveArgument) -> PyResult<bool> {
        Ok(self.position().after(r#move.read(self.position())?).in_check())
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        self.outcome().is_some_and(|end| ["checkmate", "drop_mate"].contains(&&*end.termination()))
    }

    /// Whether the side to move has no move and is not in check.
    fn is_stalemate(&self) -> bool {
        self.outcome().is_some_and(|end| end.termination() == "stalemate")
    }

    /// Whether the rules end the game here. A draw by repetition or fifty moves needs no claim.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// Whether it is certain that this side can never win.
    fn has_insufficient_material(&self, color: bool) -> bool {
        !self.position().can_ever_mate(color_of(color))
    }

    /// How the rules end the game here, or None if it goes on.
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" if the game goes on.
    fn result(&self) -> String {
        self.0.outcome().map_or(GameResult::Unknown, GameResult::from).to_string()
    }

    /// The board as an SVG image, with arrows for a legal move and what it would push.
    #[pyo3(signature = (arrow = None))]
    fn svg(&self, arrow: Option<MoveArgument>) -> PyResult<String> {
        Ok(self.position().to_svg(arrow.map(|mv| mv.read(self.position())).transpose()?))
    }

    fn _repr_svg_(&self) -> String {
        self.position().to_svg(None)
    }

    fn __str__(&self) -> String {
        self.position().to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Board({}, '{}')", self.variant().__repr__(py)?, self.fen()))
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __getnewargs__(&self) -> (Variant, String) {
        (self.variant(), self.0.start().fen())
    }

    fn __getstate__(&self) -> Vec<Move> {
        self.move_stack()
    }

    fn __setstate__(&mut self, moves: Vec<MoveArgument>) -> PyResult<()> {
        moves.into_iter().try_for_each(|mv| self.push(mv))
    }
}

/// How the rules ended a game. `str` gives it in words.
#[pyclass(module = "gorgon", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Outcome(crate::Outcome);

#[pymethods]
impl Outcome {
    /// WHITE, BLACK, or None for a draw.
    #[getter]
    fn winner(&self) -> Option<bool> {
        self.0.winner().map(is_white)
    }

    /// The rule that ended it, such as "checkmate" or "repetition".
    #[getter]
    fn termination(&self) -> String {
        // The first two are python-chess's names.
        match self.0 {
            crate::Outcome::FiftyMoves => "fifty_moves".to_owned(),
            crate::Outcome::DeadPosition => "insufficient_material".to_owned(),
            crate::Outcome::ByRule { cause: Cause::DropMate, .. } => "drop_mate".to_owned(),
            outcome => outcome.name().replace(' ', "_"),
        }
    }

    /// "1-0", "0-1" or "1/2-1/2".
    fn result(&self) -> String {
        GameResult::from(self.0).to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, &["termination", "winner"])
    }
}
