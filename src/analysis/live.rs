//! One position, with its best lines shown as they deepen.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::analyst::{Analyst, Finding};
use super::{Format, board, judgement, score};
use crate::engine::Line;
use crate::position::{Game, Move, Position};

/// Analyses the game's last position and returns the best move.
pub(crate) fn analyse(
    analyst: &mut Analyst,
    game: &Game,
    format: Format,
    out: &mut impl Write,
) -> io::Result<Option<Move>> {
    let position = game.position();
    let evaluation = analyst.evaluation.describe(position.variant());
    if format != Format::Json {
        writeln!(out, "{}", heading(game, &evaluation, format))?;
    }
    let finding = analyst.search_showing(game, |line| match format {
        Format::Json => writeln!(out, "{}", line_to_json(position, line)),
        _ => writeln!(out, "{}", row(position, line)),
    })?;
    match (format, finding.result.best) {
        (Format::Json, _) => writeln!(out, "{}", result_to_json(game, &finding, &evaluation))?,
        (_, Some(best)) => writeln!(out, "\n{}", conclusion(position, best, &finding))?,
        (_, None) => {}
    }
    Ok(finding.result.best)
}

fn heading(game: &Game, evaluation: &str, format: Format) -> String {
    let position = game.position();
    let diagram =
        if format == Format::Colored { board::colored(position) } else { position.diagram() };
    let state = match game.outcome() {
        Some(outcome) => format!("The game is over: {}", position.outcome_in_words(outcome)),
        None if position.in_check() => format!("{} to move, in check", position.side_to_move()),
        None => format!("{} to move", position.side_to_move()),
    };
    let title = position.variant().title();
    let mut text = format!(
        "{title}. {state}.\n\n{diagram}\n\nFEN: {}\nEvaluation: {evaluation}",
        position.fen()
    );
    if position.has_legal_move() {
        text += "\n\ndepth   score     time       nodes  line (scores are for White)";
    }
    text
}

fn row(position: &Position, line: &Line) -> String {
    let depth = if line.rank == 1 { line.depth.to_string() } else { String::new() };
    format!(
        "{depth:>5} {:>7} {:>7.2}s {:>11}  {}",
        score::signed(line.score, position.side_to_move()),
        line.time.as_secs_f64(),
        line.nodes,
        position.line_for_people(&line.moves),
    )
}

fn conclusion(position: &Position, best: Move, finding: &Finding) -> String {
    let push = position.push_in_words(best).map(|words| format!(", which {words}"));
    let aim = if position.rules().traits.only_mate_wins { "Mate" } else { "Win" };
    let mate = finding.mate.map(|(moves, verdict)| format!("\n{aim} in {moves}: {verdict}"));
    format!(
        "Best move: {} ({}){}\nScore: {} at depth {}\nChances: {}{}",
        position.san(best),
        position.coordinates(best),
        push.unwrap_or_default(),
        score::signed(finding.result.score, position.side_to_move()),
        finding.result.depth,
        score::chances_in_words(finding.result.score, position),
        mate.unwrap_or_default(),
    )
}

fn line_to_json(position: &Position, line: &Line) -> Value {
    let san: Vec<String> = position.along(&line.moves).map(|(at, mv)| at.san(mv)).collect();
    json!({
        "multipv": line.rank,
        "depth": line.depth,
        "score": score::to_json(line.score),
        "chances": score::chances_to_json(line.score, position),
        "nodes": line.nodes,
        "time_ms": line.time.as_millis() as u64,
        "pv": position.coordinate_line(&line.moves),
        "san": san,
    })
}

/// The object that ends a search. A test suite's entries build on it.
pub(super) fn result_to_json(game: &Game, finding: &Finding, evaluation: &str) -> Value {
    let (position, result) = (game.position(), &finding.result);
    // A score of mate in 0 does not say who has won.
    let ending = game.outcome().filter(|_| result.best.is_none());
    let worth =
        ending.map_or(result.score, |end| judgement::of_ending(end, position.side_to_move()));
    json!({
        "bestmove": result.best.map(|mv| position.coordinates(mv)),
        "san": result.best.map(|mv| position.san(mv)),
        "push": result.best.and_then(|mv| score::push_to_json(position, mv)),
        "score": score::to_json(result.score),
        "chances": score::chances_to_json(worth, position),
        "mate": finding.mate.map(|(_, verdict)| verdict),
        "evaluation": evaluation,
        "depth": result.depth,
        "nodes": result.nodes,
        "pv": position.coordinate_line(finding.best_line()),
        "fen": position.fen(),
        "outcome": game.outcome().map(|outcome| outcome.to_string()),
    })
}
