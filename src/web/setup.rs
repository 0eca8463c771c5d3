//! The position editor: from pieces on squares to a FEN, and whether that can be played.

use std::collections::HashMap;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameText;
use super::{Refusal, Shared};
use crate::board::Color;
use crate::position::Position;
use crate::variant::Wing;

pub(super) const CASTLING_RIGHTS: [(char, Color, Wing); 4] = [
    ('K', Color::White, Wing::Kingside),
    ('Q', Color::White, Wing::Queenside),
    ('k', Color::Black, Wing::Kingside),
    ('q', Color::Black, Wing::Queenside),
];

#[derive(Deserialize)]
pub(super) struct SetupRequest {
    /// It gives the variant.
    game: GameText,
    /// Letters by square.
    pieces: HashMap<String, char>,
    turn: Turn,
    /// The rights wanted. Those that the pieces do not allow are left out.
    castling: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Turn {
    White,
    Black,
}

pub(super) async fn setup(
    State(app): Shared,
    Json(request): Json<SetupRequest>,
) -> Result<Json<Value>, Refusal> {
    let variant = app.variants.of(&request.game)?;
    let placement =
        variant.rules().placement(|square| request.pieces.get(&square.to_string()).copied());
    let turn = ["w", "b"][request.turn as usize];
    let fen = |rights: &str| {
        format!("{placement} {turn} {} - 0 1", if rights.is_empty() { "-" } else { rights })
    };
    let is_possible = |right: &char| Position::from_fen(&variant, &fen(&right.to_string())).is_ok();
    let possible: String =
        CASTLING_RIGHTS.iter().map(|right| right.0).filter(is_possible).collect();
    let fen = fen(&possible.replace(|right| !request.castling.contains(right), ""));
    Ok(Json(match Position::from_fen(&variant, &fen) {
        Ok(position) => json!({ "fen": position.fen(), "castling": possible, "problem": null }),
        Err(error) => json!({ "fen": fen, "castling": possible, "problem": error.cause }),
    }))
}
