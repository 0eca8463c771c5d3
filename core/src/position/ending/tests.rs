//! The endings of xiangqi, janggi and makruk, each at the move that brings it about.

use super::Count;
use crate::board::Color::{self, Black, White};
use crate::position::{Game, Outcome, Position};
use crate::variant::{Cause, Variant};

/// The game after `moves`, none of which but the last may end it.
fn played(name: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(&Variant::built_in(name).unwrap(), fen).unwrap());
    for text in moves.split_whitespace() {
        assert_eq!(game.outcome(), None, "before {text} in {fen}");
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn by(cause: Cause, winner: impl Into<Option<Color>>) -> Option<Outcome> {
    Some(Outcome::ByRule { cause, winner: winner.into() })
}

#[test]
fn chasing_an_unguarded_piece_loses_and_a_guarded_one_draws() {
    let moves = "a3b3 b8a8 b3a3 a8b8 ".repeat(2);
    let unguarded = played("xiangqi", "3k5/9/1c7/9/9/9/9/R8/9/4K4 w", &moves);
    assert_eq!(unguarded.outcome(), by(Cause::Chase, Black));
    let guarded = played("xiangqi", "3k5/9/1c6r/9/9/9/9/R8/9/4K4 w", &moves);
    assert_eq!(guarded.outcome(), Some(Outcome::Repetition));
}

#[test]
fn a_soldier_can_be_chased_only_across_the_river() {
    let across =
        played("xiangqi", "3k5/9/9/9/9/1p7/9/9/R8/4K4 w", &"a2b2 b5a5 b2a2 a5b5 ".repeat(2));
    assert_eq!(across.outcome(), by(Cause::Chase, Black));
    let short =
        played("xiangqi", "3k5/9/9/p1p6/9/9/9/9/R8/4K4 w", &"a2c2 d10d9 c2a2 d9d10 ".repeat(2));
    assert_eq!(short.outcome(), Some(Outcome::Repetition));
}

#[test]
fn a_pass_in_bikjang_ends_the_game_on_points() {
    let fen = "9/4k4/9/9/9/9/9/4N4/4K4/9 w";
    assert_eq!(played("janggi", fen, "e3c4 e9e9").outcome(), by(Cause::Points, White));
    let traditional = played("janggitraditional", fen, "e3c4 e9e9");
    assert_eq!(traditional.outcome(), by(Cause::FacingKings, None));
    assert_eq!(played("janggicasual", fen, "e3c4 e9e9").outcome(), None);
}

#[test]
fn black_wins_a_level_game_of_janggi() {
    let game = played("janggi", "9/3k5/9/9/9/9/9/9/4K4/9 w", "e2e2 d9d9");
    assert_eq!(game.outcome(), by(Cause::Points, Black));
}

#[test]
fn moving_to_and_fro_loses_in_modern_janggi() {
    let moves = "a1a2 d9d10 a2a3 d10d9 a3a2 d9d8 a2a3 d8d9 a3a2";
    let game = played("janggimodern", "9/3k5/9/9/9/9/9/9/4K4/R8 w", moves);
    assert_eq!(game.outcome(), by(Cause::MoveRepetition, Black));
}

#[test]
fn a_bare_king_counts_from_the_number_of_pieces() {
    let fen = "k7/8/8/8/8/8/2m4R/K1R5 w";
    assert_eq!(
        played("makruk", fen, "c1c2").position().count(),
        Some(Count { limit: 16, plies: 8 })
    );
    let game = played("makruk", fen, "c1c2 a8b8 c2c3 b8a8 c3c4 a8b8 c4c5 b8a8 c5c6 a8b8");
    assert_eq!(game.outcome(), by(Cause::Counting, None));
}

#[test]
fn taking_moves_back_restores_the_record() {
    let mut game =
        played("xiangqi", "3k5/9/1c7/9/9/9/9/R8/9/4K4 w", &"a3b3 b8a8 b3a3 a8b8 ".repeat(2));
    let last = game.undo().unwrap();
    assert_eq!((game.outcome(), game.position().record.len()), (None, 7));
    game.play(last).unwrap();
    assert_eq!(game.outcome(), by(Cause::Chase, Black));
}
