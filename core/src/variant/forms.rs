//! The promoted forms of pieces, each a kind of its own: shogi's `+P`, and crazyhouse's `Q~`.

use super::PieceRules;
use super::layout::Layout;
use super::reach::ReachBuilder;
use super::settings::Settings;
use crate::board::{Color, Kind, KindSet, Piece};

/// A move has five bits for a kind or none.
const MAX_KINDS: usize = Kind::COUNT - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Unpromoted,
    /// `+P`: the piece has been turned over, and moves as another.
    Turned,
    /// `Q~`: it was a pawn, and is one again once it is captured.
    Marked,
}

impl Form {
    /// A letter with this form's sign.
    pub fn write(self, letter: char) -> String {
        match self {
            Self::Unpromoted => letter.to_string(),
            Self::Turned => format!("+{letter}"),
            Self::Marked => format!("{letter}~"),
        }
    }
}

/// The piece that a FEN means by a letter and its sign. A mark is dropped where the game has no
/// use for it, since programs differ in when they write one.
pub(super) fn piece_written(pieces: &[PieceRules], letter: char, form: Form) -> Option<Piece> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let find = |form| {
        pieces
            .iter()
            .find(|piece| piece.letter == letter.to_ascii_uppercase() && piece.form == form)
    };
    let unmarked = || find(Form::Unpromoted).filter(|_| form == Form::Marked);
    find(form).or_else(unmarked).map(|piece| Piece::new(color, piece.kind))
}

/// Adds a turned kind for each piece that has `promotes-to`, and a marked one for each of `marked`.
pub(super) fn add_forms(
    settings: &mut Settings<'_>,
    pieces: &mut Vec<PieceRules>,
    marked: KindSet,
    layout: &Layout,
    tables: &mut ReachBuilder<'_>,
) {
    let mut forms = Vec::new();
    for piece in pieces.iter() {
        let key = format!("pieces.{}.promotes-to", piece.letter);
        match settings.kinds(&key, pieces).as_deref() {
            None | Some([]) => {}
            Some(&[model]) => forms.push((Form::Turned, piece.kind, model)),
            Some(_) => settings.report(&key, "it names several pieces", "write one letter"),
        }
    }
    forms.extend(marked.into_iter().map(|kind| (Form::Marked, kind, kind)));
    if pieces.len() + forms.len() > MAX_KINDS {
        let message =
            format!("with their promoted forms there are over {MAX_KINDS} kinds of piece");
        return settings.problems.push(settings.definition.origin.problem(message));
    }
    let demotes = settings.switch("promotion.demotion").unwrap_or(false);
    for (form, base, model) in forms {
        let kind = Kind::from_index(pieces.len());
        // The model's mistakes have been reported.
        let mut again = Settings { definition: settings.definition, problems: Vec::new() };
        let copy =
            PieceRules::compile(&mut again, (kind, pieces[model.index()].letter), layout, tables);
        let turns_into = match form {
            Form::Turned => {
                pieces[base.index()].turns_into = Some(kind);
                demotes.then_some(base)
            }
            _ => None,
        };
        let letter = pieces[base.index()].letter;
        pieces.push(PieceRules { letter, form, base, model, turns_into, ..copy });
    }
    for index in 0..pieces.len() {
        let alike = pieces.iter().filter(|other| other.model == pieces[index].model);
        pieces[index].family = alike.map(|other| other.kind).collect();
    }
}
