//! Judges one move of a game, as `gorgon analyse` does. The page asks from the last move back, so
//! that what a move led to is known, and in the hash table, when the move is judged.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::GameText;
use super::search::{MAX_ANALYSIS_MILLIS, evaluation_view, run};
use super::view::move_view;
use super::{Refusal, Shared};
use crate::analysis::judgement::{Fault, before_move, of_ending};
use crate::engine::{Limits, Score};

const MAX_NODES: u64 = 10_000_000;

/// The far end of a line is the least reliable part.
const LINE_PLIES: usize = 8;

#[derive(Deserialize)]
pub(super) struct ReviewRequest {
    /// Its last move is judged.
    game: GameText,
    /// The score of the position after that move, if the last reply gave it.
    after: Option<Carried>,
    nodes: u64,
}

/// A score on its way from one reply to the next request.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Carried {
    Cp(i16),
    Mate(i16),
}

impl Carried {
    fn of(score: Score) -> Option<Self> {
        match score {
            Score::Centipawns(centipawns) => centipawns.try_into().ok().map(Self::Cp),
            Score::Mate(moves) => moves.try_into().ok().map(Self::Mate),
        }
    }

    fn score(self) -> Score {
        match self {
            Self::Cp(centipawns) => Score::Centipawns(centipawns.into()),
            Self::Mate(moves) => Score::Mate(moves.into()),
        }
    }
}

pub(super) async fn review(
    State(app): Shared,
    Json(request): Json<ReviewRequest>,
) -> Result<Json<Value>, Refusal> {
    if !(1..=MAX_NODES).contains(&request.nodes) {
        return Err(format!("a review takes 1 to {MAX_NODES} nodes a move").into());
    }
    let limits = || Limits {
        move_time: Some(Duration::from_millis(MAX_ANALYSIS_MILLIS)),
        ..Limits::nodes(request.nodes)
    };
    let mut game = request.game.replay(&app.variants)?;
    let mut engine = app.engines.analyst(game.position()).await?;
    engine.set_multi_pv(1)?;
    let after = match (request.after, game.outcome()) {
        (Some(known), _) => known.score(),
        (None, Some(outcome)) => of_ending(outcome, game.position().side_to_move()),
        (None, None) => run(&mut engine, &game, limits()).await?.0.score,
    };
    let mut evaluation = evaluation_view(game.position(), after);
    if game.outcome().is_some_and(|outcome| outcome.winner().is_some()) {
        evaluation["score"] = json!("#");
    }

    let played = game.undo().ok_or("there is no move to review")?;
    let (result, lines) = run(&mut engine, &game, limits()).await?;
    // Two searches disagree a little even about the same move.
    let best = result.best.filter(|&best| best != played);
    let fault = best.zip(Fault::of(result.score, before_move(after))).map(|(best, fault)| {
        let line = lines.iter().map(|line| &line.moves).find(|moves| moves.first() == Some(&best));
        let moves = line.cloned().unwrap_or_else(|| vec![best]);
        let better = game.position().along(&moves).take(LINE_PLIES);
        let better: Value = better.map(|(before, mv)| move_view(&before, mv)).collect();
        json!({ "name": fault.name(), "nag": fault.nag(), "better": better })
    });
    Ok(Json(json!({
        "evaluation": evaluation,
        "fault": fault,
        "before": Carried::of(result.score),
    })))
}
