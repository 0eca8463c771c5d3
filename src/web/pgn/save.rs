//! Writes the page's game as PGN.

use axum::extract::State;
use serde::Deserialize;

use super::tree::{self, Node};
use crate::web::game::GameText;
use crate::web::{Posted, Refusal, Shared};
use gorgon_core::notation::excerpt;
use gorgon_core::notation::pgn::{GameResult, PgnGame, is_tag_name};

const MAX_TAGS: usize = 1000;

#[derive(Deserialize)]
pub(in crate::web) struct WriteRequest {
    game: GameText,
    tags: Vec<(String, String)>,
    /// The whole tree, in place of the game's moves.
    nodes: Option<Vec<Node>>,
}

pub(in crate::web) async fn write(
    State(app): Shared,
    Posted(request): Posted<WriteRequest>,
) -> Result<String, Refusal> {
    if request.tags.len() > MAX_TAGS {
        return Err(format!("the game has more than {MAX_TAGS} tags").into());
    }
    let mut pgn = PgnGame::new(&request.game.replay(&app.variants)?);
    for (name, value) in request.tags {
        if !is_tag_name(&name) {
            let name = excerpt(&name);
            return Err(format!("the tag \"{name}\" needs a name of letters, digits and _").into());
        }
        pgn.tags.set(&name, value);
    }
    // A game may have ended by resignation or on time.
    let tagged = pgn.tags.get("Result").and_then(GameResult::parse).unwrap_or(GameResult::Unknown);
    let results = match &request.nodes {
        Some(nodes) => {
            tree::set_moves(&mut pgn, nodes)?;
            [tagged, PgnGame::new(&pgn.game()).result]
        }
        None => [pgn.result, tagged],
    };
    let known = results.into_iter().find(|&result| result != GameResult::Unknown);
    pgn.result = known.unwrap_or(GameResult::Unknown);
    Ok(pgn.to_string())
}
