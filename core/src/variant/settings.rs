//! Reads a definition's values as numbers, switches and squares, and gathers what is wrong.

use std::ops::RangeInclusive;

use super::layout::Shape;
use super::problem::Problem;
use super::spelling::fold_key;
use super::{Definition, Form, PieceRules};
use crate::board::{Bitboard, Kind, KindSet, MAX_SIDE, Square, file_from_letter};

pub(super) struct Settings<'a> {
    pub(super) definition: &'a Definition,
    pub(super) problems: Vec<Problem>,
}

impl<'a> Settings<'a> {
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.definition.value(key).map(str::trim)
    }

    /// Notes a mistake at the place where `key` was set.
    pub(super) fn report(&mut self, key: &str, message: &str, hint: &str) {
        let origin = self.definition.get(key).map_or(&self.definition.origin, |s| &s.origin);
        let problem = origin.problem(format!("{key}: {message}")).hint(hint);
        // Several rules may read one key.
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// The value of `key` as `parse` reads it. `None` if it is unset, or bad and now reported.
    pub(super) fn parsed<T>(
        &mut self,
        key: &str,
        hint: &str,
        parse: impl FnOnce(&'a str) -> Result<T, String>,
    ) -> Option<T> {
        parse(self.text(key)?).map_err(|message| self.report(key, &message, hint)).ok()
    }

    pub(super) fn switch(&mut self, key: &str) -> Option<bool> {
        self.parsed(key, "write true or false", |text| {
            text.to_lowercase().parse().map_err(|_| format!("\"{text}\" is not a switch"))
        })
    }

    /// One of some words, and what it stands for.
    pub(super) fn choice<T: Copy>(&mut self, key: &str, options: &[(&str, T)]) -> Option<T> {
        self.text(key)?;
        let words = Vec::from_iter(options.iter().map(|option| option.0));
        self.parsed(key, &format!("write one of {}", words.join(", ")), |text| {
            let found = options.iter().find(|option| fold_key(option.0) == fold_key(text));
            found.map(|option| option.1).ok_or_else(|| format!("\"{text}\" is not allowed"))
        })
    }

    /// White's value from `<prefix><name>`, and Black's from `<prefix>black-<name>` if that is set.
    pub(super) fn by_color<T: Clone>(
        &mut self,
        prefix: &str,
        name: &str,
        mut read: impl FnMut(&mut Self, &str) -> Option<T>,
    ) -> [Option<T>; 2] {
        let white = read(self, &format!("{prefix}{name}"));
        [white.clone(), read(self, &format!("{prefix}black-{name}")).or(white)]
    }

    /// A list of piece letters.
    pub(super) fn kinds(&mut self, key: &str, pieces: &[PieceRules]) -> Option<Vec<Kind>> {
        self.parsed(key, "list the letters of pieces, as in \"QRBN\"", |text| {
            let mut kinds = Vec::new();
            for letter in text.chars().filter(|&c| !c.is_whitespace() && !",-".contains(c)) {
                let is_it = |p: &&PieceRules| {
                    p.form == Form::Unpromoted && p.letter == letter.to_ascii_uppercase()
                };
                match pieces.iter().find(is_it) {
                    None => return Err(format!("the piece {letter} is never defined")),
                    Some(piece) if kinds.contains(&piece.kind) => {}
                    Some(piece) => kinds.push(piece.kind),
                }
            }
            Ok(kinds)
        })
    }

    /// For each letter of a list, the kinds that count as it. `*` is all kinds together.
    pub(super) fn families(&mut self, key: &str, pieces: &[PieceRules]) -> Option<Vec<KindSet>> {
        if self.text(key)? == "*" {
            return Some(vec![KindSet::ALL]);
        }
        Some(self.kinds(key, pieces)?.iter().map(|kind| pieces[kind.index()].family).collect())
    }

    pub(super) fn number(&mut self, key: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let hint = format!("write a whole number from {} to {}", range.start(), range.end());
        self.parsed(key, &hint, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("\"{text}\" is not allowed"))
        })
    }

    pub(super) fn squares(&mut self, key: &str, shape: &Shape) -> Option<Bitboard> {
        Some(self.regions(key, shape)? & shape.squares)
    }

    /// The listed squares, with the missing ones of whole ranks and files, whose mirror images may exist.
    fn regions(&mut self, key: &str, shape: &Shape) -> Option<Bitboard> {
        let hint = "list squares (c3), ranks (*2) or files (c*), or write - for none";
        self.parsed(key, hint, |text| {
            text.split([' ', '\t', ',']).filter(|word| !["", "-"].contains(word)).try_fold(
                Bitboard::EMPTY,
                |all, word| {
                    let squares = region(&word.to_lowercase()).unwrap_or_default();
                    match (squares & shape.squares).any() {
                        true => Ok(all | squares),
                        false => Err(format!("\"{word}\" is not on the board")),
                    }
                },
            )
        })
    }

    /// White's squares from `<prefix><name>`, or `default`. Black's mirror them, unless
    /// `<prefix>black-<name>` is set.
    pub(super) fn zones(
        &mut self,
        prefix: &str,
        name: &str,
        default: Bitboard,
        shape: &Shape,
    ) -> [Bitboard; 2] {
        let white = self.regions(&format!("{prefix}{name}"), shape).unwrap_or(default);
        let black = self.squares(&format!("{prefix}black-{name}"), shape);
        [white, black.unwrap_or_else(|| shape.mirror(white))].map(|zone| zone & shape.squares)
    }
}

/// A square (`c3`), a rank (`*2`), a file (`c*`) or everything (`*`).
pub(super) fn region(word: &str) -> Option<Bitboard> {
    if word == "*" {
        Some(Bitboard::ALL)
    } else if let Some(rank) = word.strip_prefix('*') {
        let rank: u8 = rank.parse().ok()?;
        (1..=MAX_SIDE).contains(&rank).then(|| Bitboard::rank(rank - 1))
    } else if let Some(file) = word.strip_suffix('*') {
        file_from_letter(file.parse().ok()?).map(Bitboard::file)
    } else {
        Square::parse(word).map(Bitboard::of)
    }
}
