//! Games, variants, positions and moves as the page shows them. `page/api.js` describes the fields.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::GameText;
use super::guide::guide;
use super::setup::CASTLING_RIGHTS;
use super::{Refusal, Shared};
use crate::board::{Color, Piece, Square};
use crate::catalog::rules_summary;
use crate::notation::pgn::GameResult;
use crate::notation::svg::{is_painted_dark, piece_image};
use crate::position::{Move, Outcome, Position};
use crate::variant::Variant;

#[derive(Deserialize)]
pub(super) struct ViewRequest {
    game: GameText,
    /// The half-moves played in the position to show.
    ply: usize,
}

/// A whole game and one position of it.
pub(super) async fn view(
    State(app): Shared,
    Json(request): Json<ViewRequest>,
) -> Result<Json<Value>, Refusal> {
    let mut game = request.game.replay(&app.variants)?;
    if request.ply > game.moves().len() {
        return Err(format!("the game has no half-move {}", request.ply).into());
    }
    let (text, ending) = (request.game.completed(&game, &app.variants), game.outcome());
    let history: Value =
        game.start().along(game.moves()).map(|(before, mv)| move_view(&before, mv)).collect();
    // Recorded games go on past draws that nobody claimed.
    let outcome = ending.filter(|_| request.ply == game.moves().len());
    while game.moves().len() > request.ply {
        game.undo();
    }
    let position = game.position().clone();
    let previous_fen = game.undo().map(|_| game.position().fen());
    let mut view = position_view(&position, outcome);
    view["variant"] = variant_view(position.variant());
    // The name that this route has always given it.
    view["variant"]["portrait"] = view["variant"]["rulesSummary"].clone();
    view["game"] = json!(text);
    view["history"] = history;
    view["ending"] = json!(ending.map(outcome_view));
    view["previousFen"] = json!(previous_fen);
    Ok(Json(view))
}

/// A game's last position and the move that led to it: all that changes from move to move.
pub(super) async fn position(
    State(app): Shared,
    Json(text): Json<GameText>,
) -> Result<Json<Value>, Refusal> {
    let mut game = text.replay(&app.variants)?;
    let mut view = position_view(game.position(), game.outcome());
    view["last"] = json!(game.undo().map(|mv| move_view(game.position(), mv)));
    Ok(Json(view))
}

/// A game's variant with its rules in words and pictures, and the game written out in full.
pub(super) async fn variant(
    State(app): Shared,
    Json(text): Json<GameText>,
) -> Result<Json<Value>, Refusal> {
    let game = text.replay(&app.variants)?;
    let variant = game.start().variant();
    Ok(Json(json!({
        "game": text.completed(&game, &app.variants),
        "variant": variant_view(variant),
        "guide": guide(variant),
        "evaluation": app.engines.evaluation_of(variant),
    })))
}

pub(super) fn position_view(position: &Position, outcome: Option<Outcome>) -> Value {
    let (rules, turn) = (position.rules(), position.side_to_move());
    let pieces = position
        .all_pieces()
        .map(|(at, piece)| (at.to_string(), rules.letter_of(piece).to_string()));
    let legal = position.legal_moves().into_iter().map(|mv| move_view(position, mv));
    let rights =
        CASTLING_RIGHTS.iter().filter(|right| position.castling_rook(right.1, right.2).is_some());
    let can_mate = Color::BOTH.map(|color| (color_name(color), position.can_ever_mate(color)));
    json!({
        "fen": position.fen(),
        "turn": color_name(turn),
        "pieces": pieces.collect::<Value>(),
        "check": position.in_check().then(|| position.king(turn).to_string()),
        "outcome": outcome.map(outcome_view),
        "legal": legal.collect::<Value>(),
        "castling": rights.map(|right| right.0).collect::<String>(),
        "canMate": can_mate.into_iter().collect::<Value>(),
    })
}

pub(super) fn color_name(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

pub(super) fn outcome_view(outcome: Outcome) -> Value {
    json!({
        "result": GameResult::from(outcome).to_string(),
        "reason": outcome.to_string(),
        "winner": outcome.winner().map(color_name),
    })
}

pub(super) fn variant_view(variant: &Variant) -> Value {
    let rules = variant.rules();
    let squares = rules.squares.into_iter().map(|square| {
        json!({
            "name": square.to_string(),
            "file": square.file(),
            "rank": square.rank(),
            "dark": is_painted_dark(rules, square),
        })
    });
    let pieces = rules.pieces.iter().flat_map(|kind| {
        Color::BOTH.map(|color| {
            let piece = Piece::new(color, kind.kind);
            let view = json!({ "name": kind.name, "image": piece_image(rules, piece) });
            (rules.letter_of(piece).to_string(), view)
        })
    });
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "description": variant.description(),
        "rulesSummary": rules_summary(variant),
        "files": variant.files(),
        "ranks": variant.ranks(),
        "squares": squares.collect::<Value>(),
        "pieces": pieces.collect::<Value>(),
    })
}

pub(super) fn move_view(position: &Position, mv: Move) -> Value {
    let (rules, side) = (position.rules(), position.side_to_move());
    let slide =
        |from: Square, to: Square| json!({ "from": from.to_string(), "to": to.to_string() });
    let slides = match mv.is_castling().then(|| position.castling_landing(mv)) {
        Some((king_to, rook_to)) => vec![slide(mv.from(), king_to), slide(mv.to(), rook_to)],
        None => vec![slide(mv.from(), mv.to())],
    };
    let push = position.push_of(mv).map(|push| {
        json!({
            "from": push.from.to_string(),
            "to": push.to.to_string(),
            "becomes": rules.letter_of(push.becomes),
            "label": format!("{}{}›{}", rules.piece(push.piece.kind()).letter, push.from, push.to),
            "words": position.push_in_words(mv),
        })
    });
    json!({
        "text": position.coordinates(mv),
        "san": position.san(mv),
        "number": position.fullmove_number(),
        "color": color_name(side),
        "piece": rules.letter_of(position.piece_on(mv.from())),
        "from": mv.from().to_string(),
        "targets": [position.written_target(mv).to_string(), mv.to().to_string()],
        "slides": slides,
        "captures": position.captured_by(mv).is_some(),
        "promotion": mv.promotion().map(|kind| rules.letter_of(Piece::new(side, kind))),
        "push": push,
    })
}
