//! Finds the positions of a game in which one move alone wins, and writes them as EPD.

use std::io;

use super::analyst::at_once;
use super::batch::Batch;
use super::judgement::expected_points;
use super::material::{Material, OVER_A_PAWN};
use super::review::{is_recapture, stands_alone};
use gorgon_core::catalog::DEFAULT_VARIANT;
use gorgon_core::engine::Score;
use gorgon_core::files::text::printable;
use gorgon_core::notation::epd::Epd;
use gorgon_core::notation::pgn::PgnGame;
use gorgon_core::position::{Game, Move};

/// The points that the winning move must promise, and the most that any other may.
const WINS: f64 = 0.90;
const DOES_NOT_WIN: f64 = 0.75;

/// Prints a game's puzzles in the order of play, and returns how many there are.
pub(super) fn print_all(batch: &mut Batch, number: usize, pgn: &PgnGame) -> io::Result<usize> {
    let (mut game, mut puzzles) = (pgn.game(), Vec::new());
    let plies = game.moves().len();
    batch.analyst.engine.clear();
    loop {
        let done = plies - game.moves().len();
        batch.progress.set_message(format!("game {number}, {done}/{plies} moves"));
        let solution = solution(batch, &game)?;
        if batch.analyst.is_interrupted() {
            return Ok(0);
        }
        puzzles.extend(solution.map(|(mv, score)| entry(&game, mv, score, &name(number, pgn))));
        if game.undo().is_none() {
            break;
        }
    }
    batch.note_evaluation(pgn.start.variant());
    puzzles.iter().rev().try_for_each(|puzzle| batch.print(format_args!("{puzzle}\n")))?;
    Ok(puzzles.len())
}

fn solution(batch: &mut Batch, game: &Game) -> io::Result<Option<(Move, Score)>> {
    if game.outcome().is_some() {
        return Ok(None);
    }
    let (analyst, points) = (&mut batch.analyst, |score| expected_points(score, game.position()));
    let result = analyst.search(game)?.result;
    let is_mate = matches!(result.score, Score::Mate(_));
    let is_worth_asking =
        |&mv: &Move| points(result.score) >= WINS && (is_mate || !is_trade(game, mv));
    let Some(best) = result.best.filter(is_worth_asking) else { return Ok(None) };
    let (limits, fails) = (analyst.limits.clone(), |other| points(other) <= DOES_NOT_WIN);
    let is_only = at_once(stands_alone(analyst, (game, best), &limits, fails))?;
    Ok(is_only.then_some((best, result.score)))
}

/// Whether a move only takes back what the last one took, which is no puzzle.
fn is_trade(game: &Game, mv: Move) -> bool {
    let (position, mut before) = (game.position(), game.clone());
    before.undo();
    is_recapture(game, mv)
        && Material::of(position.variant()).is_some_and(|material| {
            let balance = |at| material.balance(at, position.side_to_move());
            balance(position) + material.exchange(position, mv) - balance(before.position())
                < OVER_A_PAWN
        })
}

fn name(number: usize, pgn: &PgnGame) -> String {
    match ["White", "Black"].map(|tag| pgn.tags.known(tag)) {
        [None, None] => format!("game {number}"),
        names => format!("{}, game {number}", names.map(|name| name.unwrap_or("?")).join(" - ")),
    }
}

fn entry(game: &Game, mv: Move, score: Score, name: &str) -> Epd {
    let position = game.position();
    let mut epd = Epd::of(position).with("bm", position.san(mv));
    if let Score::Mate(moves) = score {
        epd = epd.with("dm", moves.to_string());
    }
    // EPD has no escapes.
    let name = printable(name).replace(['"', '“', '”'], "'").replace('\\', "/");
    epd = epd.with("id", format!("{name}, move {}", position.fullmove_number()));
    match position.variant().name() {
        DEFAULT_VARIANT => epd,
        variant => epd.with("variant", variant.to_owned()),
    }
}
