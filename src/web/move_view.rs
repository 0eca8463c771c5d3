//! Moves as the page shows them. What a move does is read from its `Change`.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::view::color_name;
use gorgon_core::board::Square;
use gorgon_core::position::{Move, Position};

/// Moves that differ only in their wall are listed as one, since there are hundreds.
pub(super) fn legal_view(position: &Position) -> Value {
    let legal = position.legal_moves();
    let groups = legal.chunk_by(|one, next| one.without_wall() == next.without_wall());
    let views = groups.map(|whole| {
        let half = whole[0].without_wall();
        let mut view = move_view(position, half);
        if half != whole[0] {
            // Only a whole move has a name, in which the wall follows a comma.
            view["san"] = json!(position.san(whole[0]).split(',').next());
            view["walling"] = walling_view(position, whole);
        }
        view
    });
    views.collect()
}

fn walling_view(position: &Position, whole: &[Move]) -> Value {
    let texts =
        whole.iter().filter_map(|&mv| Some((mv.wall()?.to_string(), position.coordinates(mv))));
    let (change, mut changes) = (position.change_of(whole[0]), Map::new());
    change.for_each_removed(|_, at| drop(changes.insert(at.to_string(), Value::Null)));
    change.for_each_added(|piece, at| {
        changes.insert(at.to_string(), position.rules().symbol_of(piece).into());
    });
    json!({ "texts": texts.collect::<Value>(), "changes": changes })
}

pub(super) fn slide_view(from: &dyn Display, to: Square) -> Value {
    json!({ "from": from.to_string(), "to": to.to_string() })
}

/// A drop starts from its piece's place in the hand, which is named `@N` or `@n`.
pub(super) fn move_view(position: &Position, mv: Move) -> Value {
    let (rules, change) = (position.rules(), position.change_of(mv));
    let (mover, arrived) = (change.mover.from.0, change.mover.to.0);
    let (gate, dropped) = match change.has_mover() {
        true => (change.entering, None),
        false => (None, change.entering),
    };
    let from = match dropped {
        Some((piece, _)) => format!("@{}", rules.letter_of(piece)),
        None if change.has_mover() => change.mover.from.1.to_string(),
        None => String::new(),
    };
    let (mut slides, mut targets) = (Vec::new(), Vec::new());
    if !mv.is_pass() {
        let rook = change.other.filter(|_| mv.is_castling());
        slides.push(slide_view(&from, change.mover.to.1));
        slides.extend(rook.map(|rook| slide_view(&rook.from.1, rook.to.1)));
        targets.extend([position.written_target(mv), mv.to()].map(|square| square.to_string()));
    }
    let gate = gate
        .map(|(piece, at)| json!({ "piece": rules.symbol_of(piece), "square": at.to_string() }));
    let duck = position.walls().into_iter().next().filter(|_| rules.has_duck());
    let wall = change
        .wall
        .map(|to| json!({ "from": duck.map(|at| at.to_string()), "to": to.to_string() }));
    json!({
        "text": position.coordinates(mv),
        "san": position.san(mv),
        "number": position.fullmove_number(),
        "color": color_name(position.side_to_move()),
        "piece": rules.symbol_of(mover),
        "from": from,
        "targets": targets,
        "slides": slides,
        "captures": change.captured.is_some(),
        "promotion": (arrived != mover).then(|| rules.symbol_of(arrived)),
        "gate": gate,
        "push": push_view(position, mv),
        "wall": wall,
    })
}

/// The other piece that a move displaces, unless that is the rook in castling.
pub(super) fn push_view(position: &Position, mv: Move) -> Option<Value> {
    let (rules, other) = (position.rules(), position.change_of(mv).other);
    let ((piece, from), (becomes, to)) =
        other.filter(|_| !mv.is_castling()).map(|way| (way.from, way.to))?;
    Some(json!({
        "from": from.to_string(),
        "to": to.to_string(),
        "becomes": rules.symbol_of(becomes),
        "label": format!("{}{from}›{to}", rules.symbol_of(piece).to_uppercase()),
        "words": position.push_in_words(mv),
    }))
}
