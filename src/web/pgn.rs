//! Loading and saving games.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameText;
use super::{Refusal, Shared};
use crate::catalog::{Catalog, DEFAULT_VARIANT};
use crate::notation::pgn::{GameResult, PgnGame, RULES_TAG, Reader, Record};

const MAX_GAMES: usize = 1000;

/// The games of a file, each with its main line or the reason why it cannot be read.
pub(super) async fn read(
    State(app): Shared,
    Path(variant_shown): Path<String>,
    file: Bytes,
) -> Result<Json<Vec<Value>>, Refusal> {
    let list = move || {
        let mut games = Vec::new();
        for record in Reader::new(&file[..]) {
            if games.len() == MAX_GAMES {
                games.push(
                    json!({ "error": format!("only the first {MAX_GAMES} games are listed") }),
                );
                break;
            }
            let game = loaded_game(&record?, &app.catalog, &variant_shown);
            games.push(game.unwrap_or_else(|Refusal(cause)| json!({ "error": cause })));
        }
        if games.is_empty() { Err("there is no game to load".into()) } else { Ok(Json(games)) }
    };
    tokio::task::spawn_blocking(list).await?
}

fn loaded_game(record: &Record, catalog: &Catalog, variant_shown: &str) -> Result<Value, Refusal> {
    // PGN that names no variant is chess, but bare moves are meant for the board in sight.
    let is_bare = record.tags.iter().next().is_none();
    let default = catalog.get(if is_bare { variant_shown } else { DEFAULT_VARIANT })?;
    let mut pgn = record.parse(&default, |name| catalog.get(name))?;
    pgn.tags.set("Result", pgn.result.to_string());
    let known = |name| pgn.tags.known(name);
    let players = (known("White").or(known("Black")))
        .map(|_| ["White", "Black"].map(|tag| known(tag).unwrap_or("?")).join(" – "));
    let name: Vec<&str> = players.as_deref().into_iter().chain(known("Event")).collect();
    Ok(json!({
        "name": name.join(", "),
        "game": GameText::of(&pgn.game(), known(RULES_TAG).unwrap_or_default()),
        "tags": pgn.tags.iter().collect::<Vec<_>>(),
    }))
}

#[derive(Deserialize)]
pub(super) struct WriteRequest {
    game: GameText,
    tags: Vec<(String, String)>,
}

pub(super) async fn write(
    State(app): Shared,
    Json(request): Json<WriteRequest>,
) -> Result<String, Refusal> {
    const MAX_TAGS: usize = 1000;
    if request.tags.len() > MAX_TAGS {
        return Err(format!("the game has more than {MAX_TAGS} tags").into());
    }
    let mut pgn = PgnGame::new(&request.game.replay(&app.catalog)?);
    for (name, value) in request.tags {
        pgn.tags.set(&name, value);
    }
    if !request.game.rules.is_empty() {
        pgn.tags.set(RULES_TAG, request.game.rules);
    }
    if pgn.result == GameResult::Unknown {
        // A loaded game may have ended by resignation or on time.
        pgn.result = pgn.tags.get("Result").and_then(GameResult::parse).unwrap_or(pgn.result);
    }
    Ok(pgn.to_string())
}
