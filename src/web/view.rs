//! Games, variants and positions as the page shows them. `page/api.js` describes the fields.

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::game::GameText;
use super::guide::guide;
use super::move_view::{legal_view, move_view, slide_view};
use super::{Posted, Refusal, Shared};
use crate::rule_words::held_kinds;
use gorgon_core::board::{Bitboard, Color, Piece, Square};
use gorgon_core::eval::{Evaluator, Weights};
use gorgon_core::notation::pgn::GameResult;
use gorgon_core::notation::svg::{Landmarks, is_painted_dark, piece_image, wall_image};
use gorgon_core::order::OrderBy;
use gorgon_core::position::{Outcome, Position};
use gorgon_core::variant::{Fate, Form, Movement, Orthodox, PieceRules, Rules, Variant, Wing};

/// The symbol of a wall or the duck, as in FEN.
pub(super) const WALL: &str = "*";

/// A game's moves.
pub(super) async fn history(
    State(app): Shared,
    Posted(text): Posted<GameText>,
) -> Result<Json<Value>, Refusal> {
    let game = text.replay(&app.variants)?;
    let moves = game.start().along(game.moves()).map(|(before, mv)| move_view(&before, mv));
    Ok(Json(moves.collect()))
}

/// A game's last position and the move that led to it: all that changes from move to move.
pub(super) async fn position(
    State(app): Shared,
    Posted(text): Posted<GameText>,
) -> Result<Json<Value>, Refusal> {
    let mut game = text.replay(&app.variants)?;
    let mut view = position_view(game.position(), game.outcome());
    view["premoves"] = premoves_view(game.position());
    view["last"] = json!(game.undo().map(|mv| move_view(game.position(), mv)));
    Ok(Json(view))
}

/// A game's variant with its rules in words and pictures, and the game written out in full.
pub(super) async fn variant(
    State(app): Shared,
    Posted(text): Posted<GameText>,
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
    let points = Color::BOTH.map(|c| (color_name(c), f64::from(position.points(c)) / 2.0));
    let is_by_points = rules.endings.draw_winner == Some(Fate::MorePointsWin);
    let count =
        position.count_in_words().map(|count| format!("{count}. Beyond that it is a draw."));
    let bikjang = position
        .is_bikjang()
        .then(|| "The kings face each other: part them, or pass to end the game.".to_owned());
    let can_mate = Color::BOTH.map(|color| (color_name(color), position.can_ever_mate(color)));
    let hands = Color::BOTH.into_iter().flat_map(|color| position.hand(color));
    let checks_left =
        Color::BOTH.into_iter().map(|c| Some((color_name(c), position.checks_left(c)?)));
    json!({
        "fen": position.fen(),
        "turn": color_name(turn),
        "pieces": pieces_view(rules, position.all_pieces(), position.walls()),
        "hands": hands.map(|(piece, count)| (rules.symbol_of(piece), count)).collect::<Value>(),
        "checksLeft": checks_left.collect::<Option<Value>>(),
        "checked": squares_view(position.checked_royals()),
        "paralysed": squares_view(position.paralysed_pieces()),
        "points": is_by_points.then(|| Value::from_iter(points)),
        "note": count.or(bikjang.filter(|_| outcome.is_none())),
        "outcome": outcome.map(|outcome| outcome_view(position, outcome)),
        "legal": legal_view(position),
        "canMate": can_mate.into_iter().collect::<Value>(),
    })
}

/// Symbols by square.
pub(super) fn pieces_view(
    rules: &Rules,
    pieces: impl Iterator<Item = (Square, Piece)>,
    walls: Bitboard,
) -> Value {
    let pieces = pieces.map(|(at, piece)| (at.to_string(), rules.symbol_of(piece)));
    pieces.chain(walls.into_iter().map(|at| (at.to_string(), WALL.to_owned()))).collect()
}

/// By square or place in the hand, where the side that waits might go after any reply.
fn premoves_view(position: &Position) -> Value {
    let (rules, side) = (position.rules(), !position.side_to_move());
    let own = position.all_pieces().filter(|(_, piece)| piece.color() == side);
    let moves = own.map(|(from, piece)| {
        let kind = rules.piece(piece.kind());
        let reach = |movement: &Movement| {
            *movement.quiet[side.index()].bounds(from)
                | *movement.capture[side.index()].bounds(from)
        };
        let first =
            kind.first_moves.as_ref().filter(|first| first.zone[side.index()].contains(from));
        let mut targets = reach(&kind.movement);
        targets |= first.map_or(Bitboard::EMPTY, |first| reach(&first.movement));
        for wing in Wing::BOTH.into_iter().filter(|_| position.castling_king(side) == Some(from)) {
            let Some(rook) = position.castling_rook(side, wing) else { continue };
            let landing = rules.castling.as_ref().and_then(|rule| rule.landing(side, wing));
            targets |= Bitboard::of(rook) | Bitboard::of(landing.map_or(rook, |(king, _)| king));
        }
        (from.to_string(), squares_view(targets & !Bitboard::of(from)))
    });
    let drops = position.hand(side).filter_map(|(piece, _)| {
        let drops = rules.drops.as_ref().filter(|drops| drops.are_moves)?;
        let zone = drops.terms[piece.kind().index()].zone[side.index()];
        Some((format!("@{}", rules.letter_of(piece)), squares_view(zone)))
    });
    moves.chain(drops).collect()
}

pub(super) fn color_name(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

fn squares_view(squares: Bitboard) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

fn outcome_view(position: &Position, outcome: Outcome) -> Value {
    json!({
        "result": GameResult::from(outcome).to_string(),
        "reason": position.outcome_in_words(outcome),
        "winner": outcome.winner().map(color_name),
    })
}

pub(super) fn variant_view(variant: &Variant) -> Value {
    let rules = variant.rules();
    let Landmarks { lines, palaces, river } = Landmarks::of(rules);
    let ends = |&(from, to): &(Square, Square)| slide_view(&from, to);
    let squares = rules.squares.into_iter().map(|square| {
        json!({
            "name": square.to_string(),
            "file": square.file(),
            "rank": square.rank(),
            "dark": lines.is_empty() && is_painted_dark(rules, square),
            "goal": rules.is_goal(square),
        })
    });
    let evaluator = Evaluator::new(variant, Weights::default());
    let pieces = rules.pieces.iter().flat_map(|kind| {
        Color::BOTH.map(|color| {
            let piece = Piece::new(color, kind.kind);
            let name = match kind.form {
                Form::Unpromoted => kind.name.clone(),
                _ => format!("Promoted {}", rules.piece(kind.base).name),
            };
            let (image, points) = (piece_image(rules, piece), points_of(kind, &evaluator));
            (rules.symbol_of(piece), json!({ "name": name, "image": image, "points": points }))
        })
    });
    let wall = rules.walls.as_ref().map(|_| {
        let name = if rules.has_duck() { "Duck" } else { "Wall" };
        (WALL.to_owned(), json!({ "name": name, "image": wall_image(rules), "points": 0 }))
    });
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "description": variant.description(),
        "files": variant.files(),
        "ranks": variant.ranks(),
        "squares": squares.collect::<Value>(),
        "lines": lines.iter().map(ends).collect::<Value>(),
        "palaces": palaces.iter().map(ends).collect::<Value>(),
        "river": river.as_ref().map(ends),
        "pieces": pieces.chain(wall).collect::<Value>(),
        "held": held_letters(variant),
    })
}

/// What a piece counts in the material balance. Players know the chess pieces by 1, 3, 3, 5 and 9.
fn points_of(kind: &PieceRules, evaluator: &Evaluator) -> i32 {
    // The evaluation's officers are a quarter dearer than players count them.
    const POINT: i32 = 125;
    match (
        kind.value,
        kind.orthodox.filter(|_| kind.displacement.is_none() && kind.paralysis.is_none()),
    ) {
        _ if kind.royal => 0,
        _ if kind.points > 0 => kind.points as i32,
        (Some(centipawns), _) => (centipawns + 50) / 100,
        (_, Some(Orthodox::Knight | Orthodox::Bishop | Orthodox::King)) => 3,
        (_, Some(Orthodox::Rook)) => 5,
        (_, Some(Orthodox::Queen)) => 9,
        _ => ((evaluator.value(Piece::new(Color::White, kind.kind)) + POINT / 2) / POINT).max(1),
    }
}

fn held_letters(variant: &Variant) -> Vec<char> {
    let kinds = held_kinds(variant).into_iter();
    let mut letters = Vec::from_iter(kinds.map(|kind| variant.rules().piece(kind).letter));
    letters.order_by(|&letter| "PNBRQ".find(letter).unwrap_or(usize::MAX));
    letters
}
