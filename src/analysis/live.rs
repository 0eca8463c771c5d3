//! One position, with its best lines shown as they deepen.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::analyst::{Analyst, at_once};
use super::finding::Finding;
use super::problem::{Keys, Solution};
use super::{Format, board, judgement, score};
use gorgon_core::engine::{Line, MULTI_PV, Score};
use gorgon_core::position::{Game, Move, Position};

/// Analyses the game's last position and returns the best move.
pub(crate) fn analyse(
    analyst: &mut Analyst,
    game: &Game,
    format: Format,
    out: &mut impl Write,
) -> io::Result<Option<Move>> {
    let (position, limits) = (game.position(), analyst.limits.clone());
    let evaluation = analyst.evaluation.describe(position.variant());
    if matches!(format, Format::Text | Format::Colored) {
        writeln!(out, "{}", heading(game, &evaluation, format))?;
    }
    // A problem is searched for all its keys, and other moves' scores would mean nothing.
    let (lines, wanted) = (limits.mate.map_or(analyst.lines, |_| *MULTI_PV.end()), analyst.lines);
    let is_key =
        |score| matches!(score, Score::Mate(n @ 1..) if Some(n.unsigned_abs()) <= limits.mate);
    let finding = analyst.search_showing(game, limits.clone(), lines, |line| match format {
        _ if line.rank > wanted && !is_key(line.score) => Ok(()),
        Format::Pgn => Ok(()),
        Format::Json => writeln!(out, "{}", line_to_json(position, line)),
        _ => writeln!(out, "{}", row(position, line)),
    })?;
    let solve = Solution::explore(analyst, game, Keys::of(&finding), &limits);
    let problem = limits.mate.map(|moves| at_once(solve).map(|s| (moves, s))).transpose()?;
    let is_restricted = !limits.search_moves.is_empty();
    match (format, problem, finding.result.best) {
        (Format::Json, problem, _) => {
            let mut object = result_to_json(game, &finding, &evaluation);
            problem.inspect(|(_, solution)| solution.add_to_json(&mut object, position));
            writeln!(out, "{object}")?;
        }
        (Format::Pgn, Some((moves, solution)), _) => {
            write!(out, "{}", solution.to_pgn(game, moves, is_restricted))?;
        }
        (_, problem, Some(best)) => {
            if let Some((_, solution)) = problem.filter(|(_, s)| !s.keys.found.is_empty()) {
                writeln!(out, "\n{}", solution.to_text(position, is_restricted))?;
            }
            writeln!(out, "\n{}", conclusion(position, best, &finding))?;
        }
        (_, _, None) => {}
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
    let source = match finding.result.score {
        _ if !finding.result.is_exact => format!(" at depth {}", finding.result.depth),
        Score::Centipawns(0) => ", a draw; exact, from an endgame table".to_owned(),
        _ => "; exact, from an endgame table".to_owned(),
    };
    format!(
        "Best move: {} ({}){}\nScore: {}{source}\nChances: {}{}",
        position.san(best),
        position.coordinates(best),
        push.unwrap_or_default(),
        score::signed(finding.result.score, position.side_to_move()),
        score::chances_in_words(finding.result.chances(position), position.side_to_move()),
        mate.unwrap_or_default(),
    )
}

fn line_to_json(position: &Position, line: &Line) -> Value {
    let san: Vec<String> = position.along(&line.moves).map(|(at, mv)| at.san(mv)).collect();
    json!({
        "multipv": line.rank,
        "depth": line.depth,
        "score": score::to_json(line.score),
        "chances": score::chances_to_json(line.chances(position)),
        "exact": line.is_exact,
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
        "chances": score::chances_to_json(worth.chances_if(result.is_exact, position)),
        "exact": result.is_exact,
        "mate": finding.mate.map(|(_, verdict)| verdict),
        "evaluation": evaluation,
        "depth": result.depth,
        "nodes": result.nodes,
        "pv": position.coordinate_line(finding.best_line()),
        "fen": position.fen(),
        "outcome": game.outcome().map(|outcome| outcome.to_string()),
    })
}
