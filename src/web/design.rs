//! Designing a game in the page.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameText;
use super::guide::guide;
use super::variant_file::{self, variant_file};
use super::variants::OWN_FILE;
use super::view::{position_view, variant_view};
use super::{Posted, Refusal, Shared};
use gorgon_core::files::text;
use gorgon_core::position::{Game, Position};
use gorgon_core::variant::problem::Problem;

#[derive(Deserialize)]
pub(super) struct Design {
    text: String,
}

/// What `gorgon check` says of a file: its mistakes, or else the game.
pub(super) async fn check(State(app): Shared, Posted(design): Posted<Design>) -> Json<Value> {
    let variant = match app.variants.compile(&design.text) {
        Ok(variant) => variant,
        Err(error) => {
            let problems: Value = error.problems.iter().map(problem_view).collect();
            return Json(json!({ "problems": problems }));
        }
    };
    let game = GameText {
        variant: variant.name().to_owned(),
        definition: Some(variant_file(&variant)),
        ..GameText::default()
    };
    let start = Game::new(Position::start(&variant));
    Json(json!({
        "problems": [],
        "checked": {
            "game": game,
            "variant": variant_view(&variant),
            "guide": guide(&variant),
            "position": position_view(start.position(), start.outcome()),
        },
    }))
}

/// A mistake in an inherited setting has no line in this text, so it names its own file.
fn problem_view(problem: &Problem) -> Value {
    match problem.origin.as_ref().filter(|origin| &*origin.source == OWN_FILE) {
        Some(own) => json!({ "line": own.line, "message": problem.message, "hint": problem.hint }),
        None => json!({ "message": problem.without_hint().to_string(), "hint": problem.hint }),
    }
}

/// A file to start from, which plays as the given game does.
pub(super) async fn template(
    State(app): Shared,
    Posted(game): Posted<GameText>,
) -> Result<String, Refusal> {
    Ok(variant_file::template(&app.variants.of(&game)?))
}

/// A file's text, in whatever encoding it was saved.
pub(super) async fn decode(file: Bytes) -> Result<String, Refusal> {
    Ok(text::read(&mut &file[..])?)
}
