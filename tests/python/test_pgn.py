"""PGN, and the manual's examples."""

import doctest
from pathlib import Path

import gorgon
import pytest
from gorgon import Board, Game, Variant

ROOT = Path(__file__).parent.parent.parent


def test_a_game_is_written_and_read_back(tmp_path):
    board = Board(Variant("stheno", "pieces.S.moves=mQ3"))
    for san in ["b3", "e5", "Sd4"]:
        board.push(san)
    game = Game.from_board(board)
    game.set_header("White", "René")
    game.set_header("Result", "1-0")
    file = tmp_path / "game.pgn"
    file.write_text(str(game) * 2, encoding="latin-1")
    first, second = gorgon.read_pgn(file)
    assert first.end() == board and second.board() == board.root()
    assert (first.headers["White"], first.result()) == ("René", "1-0")
    assert first.mainline_moves() == board.move_stack
    with pytest.raises(TypeError):
        first.headers["Black"] = "lost"


def test_comments_glyphs_and_variations_are_kept():
    (game,) = gorgon.parse_pgn("1. f3? {Weak.} (1. e4 e5) 1... e5 *")
    first, _ = game.mainline()
    assert (first.san, first.nags, first.comments) == ("f3", [2], ["Weak."])
    assert [[ply.san for ply in line] for line in first.variations] == [["e4", "e5"]]
    assert "1. f3 $2 {Weak.} (1. e4 e5) 1... e5 *" in str(game)


def test_reading_goes_on_after_a_bad_game():
    games = gorgon.parse_pgn(b"1. e5 *\n\n1. e4 *\n")
    with pytest.raises(ValueError, match="game 1, line 1: illegal move"):
        next(games)
    assert len(list(games)) == 1
    with pytest.raises(FileNotFoundError, match="nowhere.pgn"):
        gorgon.read_pgn("nowhere.pgn")


def test_the_examples_in_the_manual_and_the_module_hold():
    manual = (ROOT / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    for failed, tried in [doctest.DocTestRunner().run(examples), doctest.testmod(gorgon)]:
        assert failed == 0 and tried > 0
