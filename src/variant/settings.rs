//! Reads a definition's values as numbers, switches and squares, and gathers what is wrong.

use std::ops::RangeInclusive;

use super::Definition;
use super::layout::Shape;
use super::problem::Problem;
use crate::board::{Bitboard, MAX_SIDE, Square, file_from_letter};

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
        self.problems.push(origin.problem(format!("{key}: {message}")).hint(hint));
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

    pub(super) fn number(&mut self, key: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let hint = format!("write a whole number from {} to {}", range.start(), range.end());
        self.parsed(key, &hint, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("\"{text}\" is not allowed"))
        })
    }

    pub(super) fn squares(&mut self, key: &str, shape: &Shape) -> Option<Bitboard> {
        let hint = "list squares (c3), ranks (*2) or files (c*), or write - for none";
        self.parsed(key, hint, |text| {
            text.split([' ', '\t', ',']).filter(|word| !["", "-"].contains(word)).try_fold(
                Bitboard::EMPTY,
                |all, word| {
                    let squares = region(&word.to_lowercase()).unwrap_or_default() & shape.squares;
                    match squares.any() {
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
        let white = self.squares(&format!("{prefix}{name}"), shape).unwrap_or(default);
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
