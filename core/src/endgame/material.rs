//! An ending as people name it, such as `KRvKS`.

use std::cmp::Reverse;

use super::Unsolved;
use super::ending::{Key, MOST_MEN, Man, Men, Metric, Scene};
use super::model::Model;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::files::text::printable;
use crate::variant::{Form, Rules};

/// White's men and Black's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material(pub Vec<Piece>);

impl Material {
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, String> {
        let hint = "write White's men, v, and Black's men, as in KRvKN";
        let mut separators = ["vs.", "vs", "v", "-", ".", "/", ":", "V"].into_iter();
        // In "krvks" the S may be a piece, so "vs" counts only among capitals.
        let has_capitals = text.chars().any(|letter| letter.is_ascii_uppercase());
        let sides = separators.find_map(|separator| {
            let sides =
                text.split_once(separator).filter(|_| has_capitals || !separator.contains('s'));
            sides.filter(|(white, black)| !white.trim().is_empty() && !black.trim().is_empty())
        });
        let (white, black) =
            sides.ok_or_else(|| format!("\"{}\" is not an ending: {hint}", printable(text)))?;
        let mut pieces = Vec::new();
        for (color, text) in [(Color::White, white), (Color::Black, black)] {
            let mut signs = text.chars().filter(|sign| !sign.is_whitespace()).peekable();
            while let Some(sign) = signs.next() {
                let (letter, form) = match signs.next_if(|_| sign == '+') {
                    Some(letter) => (letter, Form::Turned),
                    None => {
                        (sign, signs.next_if_eq(&'~').map_or(Form::Unpromoted, |_| Form::Marked))
                    }
                };
                let piece = rules.piece_written(letter, form).ok_or_else(|| {
                    let unpromoted =
                        rules.pieces.iter().filter(|piece| piece.form == Form::Unpromoted);
                    let letters = String::from_iter(unpromoted.map(|piece| piece.letter));
                    format!(
                        "this game has no piece {:?}; its pieces are {letters}",
                        form.write(letter)
                    )
                })?;
                pieces.push(Piece::new(color, piece.kind()));
            }
            let kings =
                pieces.iter().filter(|&&piece| piece == Piece::new(color, rules.king)).count();
            if rules.royalty.is_one_king && kings != 1 {
                return Err(format!("{color} has {kings} kings, not one: {hint}"));
            }
        }
        match pieces.len() {
            count if count > MOST_MEN => {
                Err(format!("a table holds up to {MOST_MEN} men, not {count}"))
            }
            _ => Ok(Self(pieces)),
        }
    }

    pub fn name(&self, rules: &Rules) -> String {
        let side = |color| {
            let own = self.0.iter().filter(|piece| piece.color() == color);
            String::from_iter(
                own.map(|piece| rules.symbol_of(Piece::new(Color::White, piece.kind()))),
            )
        };
        format!("{}v{}", side(Color::White), side(Color::Black))
    }

    /// The men on no particular squares, with White to move.
    pub fn scene(&self) -> Result<Scene, Unsolved> {
        let mut men = Men::new();
        for &piece in &self.0 {
            men.try_push(Man::new(piece, Square::default())).map_err(|_| Unsolved::TooManyMen)?;
        }
        Ok(Scene { men, side: Color::White })
    }
}

impl Scene {
    /// A scene for each way to place the men that are fixed. Unless it is to be `in_every_state`, a
    /// fixed pawn on a start square has not moved, and all other men have.
    pub(super) fn placings(&self, model: &Model, in_every_state: bool) -> Vec<Self> {
        let mut scenes = vec![Self { men: Men::new(), side: self.side }];
        for man in self.fixed_men(model) {
            let side = man.piece.color().index();
            let first =
                model.kind(man.piece).first_moves.as_ref().filter(|first| first.needs_unmoved);
            let starts = first.map_or(Bitboard::EMPTY, |first| first.zone[side]);
            let starts = starts & Bitboard::all_if(in_every_state || man.is_fixed);
            let on = |is_unmoved| move |at| Man { at, is_unmoved, is_fixed: true, ..man };
            let mut states = Vec::from_iter(starts.into_iter().map(on(true)));
            if man.is_fixed {
                let squares = model.rules().pawn_squares[side]
                    & !(starts & Bitboard::all_if(!in_every_state));
                states.extend(squares.into_iter().map(on(false)));
            } else {
                states.push(Man { at: model.geometry.squares[0], ..man });
            }
            let mut longer = Vec::new();
            for (scene, &state) in
                scenes.iter().flat_map(|scene| states.iter().map(move |s| (scene, s)))
            {
                if !scene
                    .men
                    .iter()
                    .any(|other| other.is_fixed && state.is_fixed && other.at == state.at)
                {
                    longer.push(Self {
                        men: scene.men.iter().copied().chain([state]).collect(),
                        ..*scene
                    });
                }
            }
            scenes = longer;
        }
        scenes
    }
}

const EXTENSIONS: [(Metric, &str); 2] = [(Metric::Mate, "dtm"), (Metric::Zeroing, "dtz")];

impl Key {
    /// Such as `KRvKS.dtm`, or `KPvK-_-e2u-_.dtm` with the square and the rights of each fixed man.
    pub(super) fn file_name(&self, model: &Model) -> String {
        let mut men = self.ending.men.clone();
        men.sort_by_key(|man| {
            (man.piece.color().index(), Reverse(model.strengths[man.piece.kind().index()]))
        });
        let mut name = Material(men.iter().map(|man| man.piece).collect()).name(model.rules());
        for man in men.iter().filter(|_| self.ending.free() < men.len()) {
            name += &if man.is_fixed { format!("-{}", man.at) } else { "-_".to_owned() };
            let rights =
                [(man.is_unmoved, 'u'), (man.is_castling_king, 'k'), (man.is_castling_rook, 'r')];
            name.extend(rights.into_iter().filter(|right| right.0).map(|right| right.1));
        }
        let extension =
            EXTENSIONS.iter().find(|entry| entry.0 == self.metric).map_or("", |entry| entry.1);
        format!("{name}.{extension}")
    }

    /// `None` for any name that [`Self::file_name`] would not give, and for a right to castle.
    pub(super) fn from_file_name(model: &Model, name: &str) -> Option<Self> {
        let (stem, extension) = name.rsplit_once('.')?;
        let mut parts = stem.split('-');
        let mut scene = Material::parse(model.rules(), parts.next()?).ok()?.scene().ok()?;
        scene.men.iter_mut().for_each(|man| man.at = model.geometry.squares[0]);
        for (man, part) in scene.men.iter_mut().zip(parts).filter(|(_, part)| *part != "_") {
            let (at, rights) =
                Square::parse_prefix(part).filter(|(at, _)| model.rules().squares.contains(*at))?;
            (man.at, man.is_unmoved) = (at, rights == "u");
        }
        let metric = EXTENSIONS.iter().find(|entry| entry.1 == extension)?.0;
        Some(Self { ending: scene.spot(model).ending, metric })
            .filter(|key| key.file_name(model) == name)
    }
}
