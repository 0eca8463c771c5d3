//! The real binary plays to the end. Tests build it with debug assertions on.

use crate::common::{EngineProcess, TEN_GAMES, stdout_of};
use gorgon_chess::{Color, Game, Outcome, Position, Variant};

fn play_out(name: &str, fen: Option<&str>, nodes: u32) -> Game {
    let variant = Variant::built_in(name).unwrap();
    let fen = fen.unwrap_or(variant.start_fen());
    let mut game = Game::new(Position::from_fen(&variant, fen).unwrap());
    let mut engine = EngineProcess::start();
    engine.send(format!("setoption name UCI_Variant value {name}"));
    let mut command = format!("position fen {fen} moves");
    while game.outcome().is_none() {
        engine.send(format!("{command}\ngo nodes {nodes}"));
        let reply = engine.read_until("bestmove").pop().unwrap();
        let text = reply.split(' ').nth(1).unwrap();
        game.play(game.position().parse_move(text).unwrap()).unwrap();
        command = format!("{command} {text}");
    }
    assert_eq!(engine.finish(), [""; 0]);
    game
}

#[test]
fn it_plays_itself_to_the_end_of_all_ten_games() {
    for name in TEN_GAMES {
        let game = play_out(name, None, 1500);
        assert!(game.moves().len() > 20, "{game:?}");
    }
}

fn assert_mates_a_distant_king_with(piece: char, nodes: u32) {
    let fen = format!("14/14/14/14/7k6/14/14/14/14/14/14/K{piece}12 w");
    let game = play_out("star14", Some(&fen), nodes);
    println!("{piece}: {} moves", game.moves().len().div_ceil(2));
    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }), "{game:?}");
}

#[test]
fn king_and_queen_mate_within_fifty_moves_on_the_largest_board() {
    assert_mates_a_distant_king_with('Q', 20_000);
}

#[test]
fn king_and_rook_mate_within_fifty_moves_on_the_largest_board() {
    assert_mates_a_distant_king_with('R', 50_000);
}

#[test]
fn the_bench_covers_every_game_and_counts_the_same_nodes_each_time() {
    let counts = || {
        let output = stdout_of(&["bench", "--depth", "6"]);
        assert!(output.ends_with(" nps\n"));
        output
            .lines()
            .map(|line| line.split(" nodes ").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let first = counts();
    assert!(first.last().unwrap().parse::<u64>().unwrap() > 10_000);
    assert!(
        TEN_GAMES.iter().all(|name| first.iter().any(|line| line.starts_with(&format!("{name} "))))
    );
    assert_eq!(first, counts());
}

/// A change that alters the search or the evaluation on purpose gives the new number here.
#[test]
fn the_bench_has_its_signature() {
    let output = stdout_of(&["bench"]);
    assert_eq!(output.lines().last().unwrap().split(' ').next(), Some("1049339"));
}
