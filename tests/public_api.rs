//! Every public item of release 0.1.0, with its signature. What fails to compile here breaks
//! somebody's program: add to this file, and never change or remove a line.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Not;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::mpsc::channel;
use std::time::Duration;

use gorgon_chess::{
    BestMove, Bound, Clock, Color, Engine, EngineError, Event, FenError, Game, IllegalMove, Limits,
    Line, Move, MoveError, Outcome, Position, Score, Variant, VariantError,
};

/// Compiles if each type has these traits, and can be shared between threads.
macro_rules! implement {
    ([$($traits:tt)*] $($name:ty),+) => {
        const _: fn() = || {
            fn has<T: $($traits)* + Send + Sync + Unpin + 'static>() {}
            $(has::<$name>();)+
        };
    };
}

implement!([Clone + Debug + UnwindSafe + RefUnwindSafe] Variant, Position, Game, Event, Line, BestMove);
implement!([Clone + Debug + Default + UnwindSafe + RefUnwindSafe] Limits);
implement!([Clone + Eq + Error] VariantError, FenError, MoveError, EngineError);
implement!([Copy + Eq + Error] IllegalMove);
implement!([Copy + Eq + Debug] Bound, Score);
implement!([Copy + Eq + Debug + Default] Clock);
implement!([Copy + Eq + Debug + Hash] Move);
implement!([Copy + Eq + Debug + Hash + Display] Outcome);
implement!([Copy + Eq + Debug + Hash + Display + Not<Output = Color>] Color);
implement!([Default] Engine);

const _: fn(&str) -> Result<Variant, VariantError> = Variant::built_in;
const _: fn(&Variant, &str) -> Result<Variant, VariantError> = Variant::with_rules;
const _: [fn(&Variant) -> &str; 2] = [Variant::name, Variant::start_fen];
const _: [fn(&Variant) -> u8; 2] = [Variant::files, Variant::ranks];

const _: fn(&Variant) -> Position = Position::start;
const _: fn(&Variant, &str) -> Result<Position, FenError> = Position::from_fen;
const _: fn(&Position) -> String = Position::fen;
const _: fn(&Position) -> &Variant = Position::variant;
const _: fn(&Position) -> Color = Position::side_to_move;
const _: fn(&Position) -> bool = Position::in_check;
const _: fn(&Position) -> Vec<Move> = Position::legal_moves;
const _: fn(&mut Position, Move) -> Result<(), IllegalMove> = Position::play;
const _: fn(&Position, &str) -> Result<Move, MoveError> = Position::parse_move;
const _: [fn(&Position, Move) -> String; 2] = [Position::coordinates, Position::san];

const _: fn(Position) -> Game = Game::new;
const _: [fn(&Game) -> &Position; 2] = [Game::start, Game::position];
const _: fn(&Game) -> &[Move] = Game::moves;
const _: fn(&mut Game, Move) -> Result<(), IllegalMove> = Game::play;
const _: fn(&mut Game) -> Option<Move> = Game::undo;
const _: fn(&Game) -> Option<Outcome> = Game::outcome;
const _: fn(Outcome) -> Option<Color> = Outcome::winner;
const _: [Outcome; 5] = [
    Outcome::Checkmate { winner: Color::White },
    Outcome::Stalemate,
    Outcome::Repetition,
    Outcome::FiftyMoves,
    Outcome::DeadPosition,
];

type Setter<T> = fn(&mut Engine, T) -> Result<(), EngineError>;
type Listener = Box<dyn FnMut(Event) + Send>;
const _: fn() -> Engine = Engine::new;
const _: [Setter<usize>; 3] = [Engine::set_hash_mb, Engine::set_threads, Engine::set_multi_pv];
const _: Setter<u8> = Engine::set_skill_level;
const _: Setter<Duration> = Engine::set_move_overhead;
const _: [fn(&mut Engine); 2] = [Engine::clear, Engine::wait];
const _: [fn(&Engine); 2] = [Engine::stop, Engine::ponder_hit];
const _: fn(&mut Engine, &Game, &Limits) -> BestMove = Engine::search;
const _: fn(&mut Engine, &Game, Limits, Listener) = Engine::go;
const _: fn(u32) -> Limits = Limits::depth;
const _: fn(u64) -> Limits = Limits::nodes;

#[cfg(feature = "cli")]
const _: fn() -> std::process::ExitCode = gorgon_chess::cli::main;

// Programs may match these without a wildcard, so they can gain no variant.
const _: fn(Color) = |(Color::White | Color::Black)| {};
const _: fn(Bound) = |(Bound::Exact | Bound::Lower | Bound::Upper)| {};
const _: fn(Score) -> i32 = |(Score::Centipawns(number) | Score::Mate(number))| number;
const _: (isize, isize) = (Color::Black as isize, Bound::Upper as isize);

/// Compiles if a struct has these public fields.
macro_rules! fields {
    ($name:ty { $($field:ident: $kind:ty),+ }) => {
        $(const _: fn(&mut $name) -> &mut $kind = |value| &mut value.$field;)+
    };
}

fields!(Limits {
    depth: Option<u32>, nodes: Option<u64>, move_time: Option<Duration>, mate: Option<u32>,
    clock: Option<Clock>, search_moves: Vec<Move>, infinite: bool, ponder: bool
});
fields!(Clock { remaining: Duration, increment: Duration, moves_to_go: Option<u32> });
fields!(Line {
    rank: usize, depth: u32, seldepth: u32, score: Score, bound: Bound, nodes: u64, time: Duration,
    hashfull: u32, moves: Vec<Move>
});
fields!(BestMove { best: Option<Move>, ponder: Option<Move>, score: Score, depth: u32, nodes: u64 });

#[test]
fn a_program_of_the_first_release_still_runs() -> Result<(), Box<dyn Error>> {
    let golden = Variant::built_in("golden")?.with_rules("castling.distance=3")?;
    let mut game = Game::new(Position::from_fen(&golden, "6k5/12/6K5/12/12/12/12/R11 w")?);
    let (mut engine, (sender, events)) = (Engine::new(), channel());
    engine.go(&game, Limits::depth(3), move |event| sender.send(event).unwrap());
    engine.wait();
    let events: Vec<Event> = events.iter().collect();
    let [.., Event::Line(line), Event::Done(result)] = &events[..] else { panic!("{events:?}") };
    assert_eq!((result.score, result.best), (Score::Mate(1), Some(line.moves[0])));
    assert_eq!(game.position().san(line.moves[0]), "Ra8#");
    game.play(line.moves[0])?;
    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }));
    Ok(())
}
