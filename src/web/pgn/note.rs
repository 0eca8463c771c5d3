//! The engine's note on a move, as the page holds it and sends it back.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::analysis::judgement::Mark;
use crate::analysis::notes::{BetterLine, Note, Verdict};
use crate::web::game::check_length;
use crate::web::move_view::push_view;
use crate::web::view::color_name;
use gorgon_core::position::{Move, Position};

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::web) struct NoteView {
    /// The name of `nag`.
    verdict: Option<String>,
    nag: Option<u8>,
    text: String,
    lines: Vec<LineView>,
    eval: Option<String>,
    loss: Option<u32>,
    /// It was made by a review here. One from a file has only its verdict.
    pub(super) is_new: bool,
    /// On a file's last move, how each side played.
    pub(super) summary: Option<String>,
}

#[derive(Deserialize, Serialize)]
struct LineView {
    eval: Option<String>,
    moves: Vec<Value>,
}

/// As much of a move as a node of the tree has.
pub(super) fn step_view(position: &Position, mv: Move) -> Value {
    json!({
        "text": position.coordinates(mv),
        "san": position.san(mv),
        "number": position.fullmove_number(),
        "color": color_name(position.side_to_move()),
        "push": push_view(position, mv),
    })
}

impl NoteView {
    /// The note on a move that is played in `position`.
    pub(in crate::web) fn of(note: Note, position: &Position) -> Self {
        let view = Self::of_file(note.verdict, None, position).unwrap_or_default();
        Self { eval: note.eval, loss: note.loss, is_new: true, ..view }
    }

    pub(super) fn of_file(
        verdict: Option<Verdict>,
        summary: Option<String>,
        position: &Position,
    ) -> Option<Self> {
        let Some(Verdict { mark, text, lines }) = verdict else {
            return summary.is_some().then(|| Self { summary, ..Self::default() });
        };
        let line = |BetterLine { eval, moves }| {
            let moves = position.along(&moves).map(|(at, mv)| step_view(&at, mv)).collect();
            LineView { eval, moves }
        };
        Some(Self {
            verdict: Some(mark.name().to_lowercase()),
            nag: Some(mark.nag()),
            text,
            lines: lines.into_iter().map(line).collect(),
            summary,
            ..Self::default()
        })
    }

    pub(super) fn note(&self, position: &Position) -> Result<Note, String> {
        let line = |line: &LineView| {
            let texts = line.moves.iter().map(|mv| mv["text"].as_str().unwrap_or_default());
            Ok(BetterLine { eval: line.eval.clone(), moves: read_line(position, texts)? })
        };
        let lines = self.lines.iter().map(line).collect::<Result<_, String>>()?;
        let mark = self.nag.and_then(Mark::of_nag);
        let verdict = mark.map(|mark| Verdict { mark, text: self.text.clone(), lines });
        Ok(Note { eval: self.eval.clone(), loss: self.loss, verdict })
    }
}

/// A line of moves from `start`.
pub(in crate::web) fn read_line<'a>(
    start: &Position,
    texts: impl ExactSizeIterator<Item = &'a str>,
) -> Result<Vec<Move>, String> {
    check_length(texts.len())?;
    let mut position = start.clone();
    let read = |text| {
        let mv = position.parse_move(text).map_err(|error| error.to_string())?;
        position = position.after(mv);
        Ok(mv)
    };
    texts.map(read).collect()
}
