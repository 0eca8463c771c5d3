//! The position editor: from pieces on squares to a FEN, and whether that can be played.

use std::collections::{BTreeMap, HashMap};

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameText;
use super::{Refusal, Shared};
use crate::board::{Color, Square};
use crate::position::Position;
use crate::variant::{Variant, Wing, gate_letter};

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
    /// Symbols by square.
    pieces: HashMap<String, String>,
    /// Numbers by letter.
    #[serde(default)]
    hands: BTreeMap<char, u8>,
    #[serde(default, rename = "checksLeft")]
    checks_left: Option<ChecksLeft>,
    turn: Turn,
    /// The rights wanted. Those that the pieces do not allow are left out.
    castling: String,
}

#[derive(Deserialize)]
struct ChecksLeft {
    white: u8,
    black: u8,
}

#[derive(Clone, Copy, Deserialize)]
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
    let mut placement = variant.rules().placement(|square| request.pieces.get(&square.to_string()));
    if variant.rules().drops.is_some() {
        let held =
            request.hands.iter().map(|(letter, &count)| letter.to_string().repeat(count.into()));
        placement += &format!("[{}]", held.collect::<String>());
    }
    let turn = ["w", "b"][request.turn as usize];
    let checks = (request.checks_left.as_ref())
        .map_or_else(String::new, |left| format!(" {}+{}", left.white, left.black));
    let fen = |rights: &str| {
        format!("{placement} {turn} {} -{checks} 0 1", if rights.is_empty() { "-" } else { rights })
    };
    let is_possible = |right: &char| Position::from_fen(&variant, &fen(&right.to_string())).is_ok();
    let possible: String =
        CASTLING_RIGHTS.iter().map(|right| right.0).filter(is_possible).collect();
    let rights = possible.replace(|right| !request.castling.contains(right), "");
    let fen = fen(&(rights + &gates(&variant, &request.pieces)));
    Ok(Json(match Position::from_fen(&variant, &fen) {
        Ok(position) => json!({ "fen": position.fen(), "castling": possible, "problem": null }),
        Err(error) => json!({ "fen": fen, "castling": possible, "problem": error.cause }),
    }))
}

/// A piece on its start square keeps its gate. A castling rook's goes with the right to castle.
fn gates(variant: &Variant, pieces: &HashMap<String, String>) -> String {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let letters = Color::BOTH.map(|color| {
        let is_kept = |&gate: &Square| {
            pieces.get(&gate.to_string()) == Some(&rules.symbol_of(start.piece_on(gate)))
                && Wing::BOTH.iter().all(|&wing| start.castling_rook(color, wing) != Some(gate))
        };
        String::from_iter(
            start.gates(color).into_iter().filter(is_kept).map(|at| gate_letter(at.file())),
        )
    });
    letters[0].to_uppercase() + &letters[1]
}
