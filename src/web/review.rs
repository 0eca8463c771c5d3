//! Judges one move of a game, and finds a problem's keys, with the code of `gorgon analyse`.

use std::io;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::game::GameText;
use super::move_view::move_view;
use super::pgn::{NoteView, read_line};
use super::search::{MAX_ANALYSIS_MILLIS, evaluation_view};
use super::{Posted, Refusal, Shared};
use crate::analysis::finding::{Finding, Reports, Search};
use crate::analysis::problem::{Key, Keys};
use crate::analysis::review::{Effort, Reply, Review, is_from_book};
use gorgon_core::engine::{Engine, Event, Limits, Score};
use gorgon_core::position::Game;

const MAX_NODES: u64 = 10_000_000;

#[derive(Deserialize)]
pub(super) struct ReviewRequest {
    /// Its last move is judged.
    game: GameText,
    /// What is said of that move.
    #[serde(default)]
    comments: Vec<String>,
    /// What was found after it, if the next move has just been judged.
    after: Option<Carried>,
    nodes: u64,
}

/// A [`Reply`] on its way from one answer to the next request.
#[derive(Deserialize, Serialize)]
struct Carried {
    score: CarriedScore,
    line: Vec<String>,
    exact: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum CarriedScore {
    Cp(i16),
    Mate(i16),
}

impl Carried {
    fn of(reply: &Reply, game: &Game) -> Option<Self> {
        let score = match reply.score {
            Score::Centipawns(centipawns) => CarriedScore::Cp(centipawns.try_into().ok()?),
            Score::Mate(moves) => CarriedScore::Mate(moves.try_into().ok()?),
        };
        Some(Self {
            score,
            line: game.position().coordinate_line(&reply.line),
            exact: reply.is_exact,
        })
    }

    fn reply(&self, game: &Game) -> Result<Reply, String> {
        let score = match self.score {
            CarriedScore::Cp(centipawns) => Score::Centipawns(centipawns.into()),
            CarriedScore::Mate(moves) => Score::Mate(moves.into()),
        };
        let line = read_line(game.position(), self.line.iter().map(String::as_str))?;
        Ok(Reply { score, line, is_exact: self.exact })
    }
}

impl Search for Engine {
    async fn find(&mut self, game: &Game, limits: Limits, lines: usize) -> io::Result<Finding> {
        self.set_multi_pv(lines).map_err(io::Error::other)?;
        let ((sender, mut events), mut reports) = (mpsc::unbounded_channel(), Reports::default());
        self.go(game, limits.clone(), move |event| drop(sender.send(event)));
        while let Some(event) = events.recv().await {
            match event {
                Event::Line(line) => drop(reports.add(line, lines)),
                Event::Done(result) => return Ok(reports.finish(result, &limits)),
                _ => {}
            }
        }
        Err(io::Error::other("the search ended without a result"))
    }
}

/// The score of the game's last position. A game that is won has no number.
pub(super) fn evaluation_after(game: &Game, score: Score) -> Value {
    let mut evaluation = evaluation_view(game.position(), score);
    if game.outcome().is_some_and(|outcome| outcome.winner().is_some()) {
        evaluation["score"] = json!("#");
    }
    evaluation
}

pub(super) async fn review(
    State(app): Shared,
    Posted(request): Posted<ReviewRequest>,
) -> Result<Json<Value>, Refusal> {
    if !(1..=MAX_NODES).contains(&request.nodes) {
        return Err(format!("a review takes 1 to {MAX_NODES} nodes a move").into());
    }
    let mut limits = Limits::nodes(request.nodes);
    limits.move_time = Some(Duration::from_millis(MAX_ANALYSIS_MILLIS));
    let effort = Effort { limits, lines: 1 };
    let mut game = request.game.replay(&app.variants)?;
    let mut engine = app.engines.reviewer(game.position()).await?;
    let reply = match request.after {
        Some(known) => known.reply(&game)?,
        None => Reply::at_end(&mut *engine, &game, &effort).await?,
    };
    let evaluation = evaluation_after(&game, reply.score);
    let played = game.undo().ok_or("there is no move to review")?;
    let is_from_book = is_from_book(&request.comments);
    let review = Review::of(&mut *engine, (&game, played), &reply, is_from_book, &effort).await?;
    Ok(Json(json!({
        "evaluation": evaluation,
        "before": Carried::of(&review.reply, &game),
        "review": NoteView::of(review.note, game.position()),
    })))
}

#[derive(Deserialize)]
pub(super) struct KeysRequest {
    game: GameText,
    /// The most moves to mate.
    moves: u32,
    millis: u64,
}

pub(super) async fn keys(
    State(app): Shared,
    Posted(request): Posted<KeysRequest>,
) -> Result<Json<Value>, Refusal> {
    if request.moves == 0 || !(1..=MAX_ANALYSIS_MILLIS).contains(&request.millis) {
        return Err(
            format!("a problem takes a move or more, and 1 to {MAX_ANALYSIS_MILLIS} ms").into()
        );
    }
    let game = request.game.replay(&app.variants)?;
    let (position, mut limits) = (game.position(), Limits::mate(request.moves));
    limits.move_time = Some(Duration::from_millis(request.millis));
    let mut engine = app.engines.analyst(position).await?;
    let keys = Keys::find(&mut *engine, &game, limits).await?;
    let view = |key: &Key| {
        json!({
            "first": move_view(position, key.line[0]),
            "mate": key.moves,
            "text": position.line_for_people(&key.line),
        })
    };
    let found: Value = keys.found.iter().map(view).collect();
    Ok(Json(json!({ "keys": found, "complete": keys.is_complete })))
}
