//! The engine's moves and analysis. Every search is bounded, and ends with its request.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::game::GameText;
use super::move_view::move_view;
use super::{Posted, Refusal, Shared};
use crate::analysis::finding::Reports;
use crate::analysis::judgement::expected_points;
use crate::analysis::score::signed;
use gorgon_core::board::Color;
use gorgon_core::engine::{BestMove, Clock, Engine, Event, Limits, Line, Score};
use gorgon_core::position::{Game, Move, Position};

pub(super) const MAX_ANALYSIS_MILLIS: u64 = 10_000;
const ANALYSIS_LINES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Level {
    pub(super) name: &'static str,
    skill: u8,
    millis: u64,
}

pub(super) const LEVELS: [Level; 9] = [
    Level { name: "Beginner", skill: 0, millis: 300 },
    Level { name: "Trainee", skill: 1, millis: 300 },
    Level { name: "Learner", skill: 2, millis: 300 },
    Level { name: "Novice", skill: 3, millis: 300 },
    Level { name: "Casual", skill: 6, millis: 400 },
    Level { name: "Steady", skill: 10, millis: 500 },
    Level { name: "Strong", skill: 15, millis: 800 },
    Level { name: "Expert", skill: 20, millis: 800 },
    Level { name: "Best", skill: 20, millis: 4000 },
];

#[derive(Deserialize)]
pub(super) struct SearchRequest {
    game: GameText,
    effort: Effort,
    /// The engine's clock, which cuts a level's time short when it runs low.
    clock: Option<ClockMillis>,
}

#[derive(Deserialize)]
struct ClockMillis {
    left: u64,
    increment: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Effort {
    /// A move at this level, counted from 1.
    Level(usize),
    /// Analysis for this long.
    Millis(u64),
}

pub(super) async fn search(
    State(app): Shared,
    Posted(request): Posted<SearchRequest>,
) -> Result<Json<Value>, Refusal> {
    let game = request.game.replay(&app.variants)?;
    let clock = request.clock.map(|clock| {
        Clock::new(Duration::from_millis(clock.left), Duration::from_millis(clock.increment))
    });
    let limits = |millis| {
        let mut limits = Limits::move_time(Duration::from_millis(millis));
        limits.clock = clock;
        limits
    };
    let mut exact = None;
    let (result, lines) = match request.effort {
        Effort::Level(number) => {
            let level = (LEVELS.get(number.wrapping_sub(1)))
                .ok_or_else(|| format!("the levels are 1 to {}", LEVELS.len()))?;
            let mut engine = app.engines.opponent(game.position()).await?;
            engine.set_skill_level(level.skill)?;
            run(&mut engine, &game, limits(level.millis)).await?
        }
        Effort::Millis(millis @ 1..=MAX_ANALYSIS_MILLIS) => {
            let mut engine = app.engines.analyst(game.position()).await?;
            engine.set_multi_pv(ANALYSIS_LINES)?;
            let found = run(&mut engine, &game, limits(millis)).await?;
            exact = found.0.is_exact.then(|| engine.exact_moves(&game)).flatten();
            found
        }
        Effort::Millis(_) => {
            return Err(format!("analysis takes 1 to {MAX_ANALYSIS_MILLIS} ms at a time").into());
        }
    };
    let position = game.position();
    Ok(Json(json!({
        "best": result.best.map(|mv| position.coordinates(mv)),
        "lines": lines.iter().filter_map(|line| line_view(position, line)).collect::<Value>(),
        "exact": exact.map(|moves| Value::from_iter(moves.iter().map(|mv| exact_view(position, mv)))),
    })))
}

/// A move's result for the side that makes it.
fn exact_view(position: &Position, &(mv, score): &(Move, Score)) -> Value {
    let result = match score {
        Score::Mate(1..) => "win",
        Score::Mate(_) => "loss",
        Score::Centipawns(_) => "draw",
    };
    let score = signed(score, position.side_to_move());
    json!({ "move": move_view(position, mv), "result": result, "score": score })
}

/// The result, and the best lines.
pub(super) async fn run(
    engine: &mut Engine,
    game: &Game,
    limits: Limits,
) -> Result<(BestMove, Vec<Line>), Refusal> {
    let (sender, mut events) = mpsc::unbounded_channel();
    engine.go(game, limits, move |event| drop(sender.send(event)));
    let mut reports = Reports::default();
    while let Some(event) = events.recv().await {
        match event {
            Event::Line(line) => drop(reports.add(line, ANALYSIS_LINES)),
            Event::Done(result) => return Ok((result, reports.into_lines())),
            _ => {}
        }
    }
    Err("the search ended without a result".into())
}

fn line_view(position: &Position, line: &Line) -> Option<Value> {
    let mut view = score_view(position, line.score, line.is_exact);
    view["depth"] = json!(line.depth);
    view["text"] = json!(position.line_for_people(&line.moves));
    view["first"] = move_view(position, *line.moves.first()?);
    Some(view)
}

/// The score of the side to move, from White's side.
pub(super) fn evaluation_view(position: &Position, score: Score) -> Value {
    score_view(position, score, false)
}

fn score_view(position: &Position, score: Score, is_exact: bool) -> Value {
    let (side, points) = (position.side_to_move(), expected_points(score, position));
    let chances = score.chances_if(is_exact, position);
    let (share, white, black) = match side {
        Color::White => (points, chances.win, chances.loss),
        Color::Black => (1.0 - points, chances.loss, chances.win),
    };
    json!({
        "score": signed(score, side),
        "share": share,
        "chances": { "white": white, "draw": chances.draw, "black": black },
    })
}
