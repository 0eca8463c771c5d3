//! A picture of the squares that a piece reaches.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use gorgon_core::variant::PieceRules;
use gorgon_core::variant::betza::{Path, Step, UNLIMITED};

/// The piece in the middle of an empty board, with a mark on each square that it reaches.
pub(super) fn picture(piece: &PieceRules) -> Value {
    let shown = |step: &Step| match step.range {
        UNLIMITED => 2 * step.length(),
        range => range.saturating_mul(step.length()),
    };
    let radius = piece.steps.iter().map(shown).max().unwrap_or(0).clamp(3, 7) as i8;
    let mut hurdles = BTreeSet::new();
    // By square: whether it moves there, captures there, and goes there only at first.
    let mut marks: BTreeMap<(i8, i8), (bool, bool, bool)> = BTreeMap::new();
    for step in &piece.steps {
        // A hopper is shown with something to hop over, two steps away if the picture has room.
        let hurdle = if 3 * step.length() as i8 <= radius && step.range > 2 { 2 } else { 1 };
        let (start, steps) = match step.path {
            Path::Direct => ((0, 0), 1..=step.range as i8),
            Path::Bent(leap) => (leap, 1..=step.range as i8),
            Path::Hop => ((0, 0), hurdle + 1..=step.range as i8),
            Path::Grasshop => ((0, 0), hurdle + 1..=hurdle + 1),
        };
        let at = |times: i8| (start.0 + step.vector.0 * times, start.1 + step.vector.1 * times);
        hurdles.extend(matches!(step.path, Path::Hop | Path::Grasshop).then(|| at(hurdle)));
        let ends = steps.map(at);
        for end in ends.take_while(|end| end.0.abs().max(end.1.abs()) <= radius) {
            let mark = marks.entry(end).or_insert((false, false, true));
            *mark = (mark.0 || step.quiet, mark.1 || step.capture, mark.2 && step.first_move);
        }
    }
    if piece.triple_zone[0].any() {
        marks.entry((0, 3)).or_insert((true, false, true));
    }
    // A slide ends before a hurdle.
    for step in piece.steps.iter().filter(|step| step.path == Path::Direct && !step.capture) {
        let at = |times: i8| (step.vector.0 * times, step.vector.1 * times);
        let line = (1..=radius / step.length() as i8).map(at);
        for square in line.skip_while(|square| !hurdles.contains(square)) {
            let hops_there =
                |hop: &Step| hop.vector == step.vector && hop.path != Path::Direct && hop.quiet;
            marks.entry(square).and_modify(|mark| mark.0 = piece.steps.iter().any(hops_there));
        }
    }
    marks.retain(|square, mark| (mark.0 || mark.1) && !hurdles.contains(square));
    hurdles.retain(|at| at.0.abs().max(at.1.abs()) <= radius);
    let hurdles = hurdles.iter().map(|at| json!({ "file": at.0 + radius, "rank": at.1 + radius }));
    let marks = marks.into_iter().map(|((file, rank), (moves, captures, first))| {
        let (file, rank) = (file + radius, rank + radius);
        json!({ "file": file, "rank": rank, "moves": moves, "captures": captures, "first": first })
    });
    json!({ "radius": radius, "marks": marks.collect::<Value>(), "hurdles": hurdles.collect::<Value>() })
}
