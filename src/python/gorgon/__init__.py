"""Chess variants on boards of up to 16x16: their rules, their notation, and an engine.

>>> board = Board("stheno", "1R8/*1p1p4*/*8*/*2k5*/*8*/*6B1*/*8*/3S1K4 w")
>>> board.push("Sd3")
>>> board.is_checkmate()
True
"""

from typing import Final

from ._gorgon import (
    AmbiguousMoveError,
    Board,
    Engine,
    Game,
    IllegalMoveError,
    InvalidMoveError,
    Line,
    Move,
    MoveDetails,
    Outcome,
    PgnReader,
    Piece,
    Ply,
    Push,
    Score,
    SearchResult,
    Variant,
    __version__,
    load_variants,
    parse_pgn,
    parse_variants,
    read_pgn,
    validate_fen,
    variants,
)

WHITE: Final = True
BLACK: Final = False

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "Engine",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Line",
    "Move",
    "MoveDetails",
    "Outcome",
    "PgnReader",
    "Piece",
    "Ply",
    "Push",
    "Score",
    "SearchResult",
    "Variant",
    "__version__",
    "load_variants",
    "parse_pgn",
    "parse_variants",
    "read_pgn",
    "validate_fen",
    "variants",
]
