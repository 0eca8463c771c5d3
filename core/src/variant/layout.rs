//! A board's shape and the letters on it, read from the rows of a FEN or of a diagram.

use std::fmt::Display;
use std::iter::repeat_n;

use super::Form;
use crate::board::{Bitboard, MAX_SIDE, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub files: u8,
    pub ranks: u8,
    /// The squares that exist.
    pub squares: Bitboard,
    /// The missing squares within the board's rectangle.
    pub holes: Bitboard,
}

impl Shape {
    /// The same squares, seen from the other side of the board.
    pub(crate) fn mirror(&self, squares: Bitboard) -> Bitboard {
        let on_board = squares.into_iter().filter(|square| square.rank() < self.ranks);
        on_board.map(|square| Square::new(square.file(), self.ranks - 1 - square.rank())).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) shape: Shape,
    /// White's letters are upper case.
    pub(crate) letters: Vec<(Square, char)>,
    /// The letters that have a sign beside them.
    forms: Vec<(Square, Form)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LayoutError {
    /// The row at fault, counted from 0 at the top.
    pub(crate) row: usize,
    pub(crate) message: String,
}

impl Layout {
    /// Reads rows from the top: letters, runs of empty squares, `.` for one empty square and `*`
    /// for a missing one. A letter may have `+` before it or `~` after it.
    pub(crate) fn parse(rows: &[&str]) -> Result<Self, LayoutError> {
        let ranks = rows.len();
        if !(1..=usize::from(MAX_SIDE)).contains(&ranks) {
            let message = format!("{ranks} ranks, but a board has 1 to {MAX_SIDE}");
            return Err(LayoutError { row: 0, message });
        }
        let error = |row: usize, fault: String| LayoutError {
            row,
            message: format!("rank {} {fault}", ranks - row),
        };
        let grid: Vec<Vec<(char, Form)>> = (rows.iter().enumerate())
            .map(|(row, text)| expand(text).map_err(|fault| error(row, fault)))
            .collect::<Result<_, _>>()?;
        let widths = || grid.iter().map(Vec::len);
        let files = widths().max_by_key(|&w| widths().filter(|&o| o == w).count()).unwrap_or(0);
        if let Some(row) = widths().position(|width| width != files) {
            let width = grid[row].len();
            return Err(error(row, format!("has {width} squares where the others have {files}")));
        }

        let (mut squares, mut holes, mut letters) = (Bitboard::EMPTY, Bitboard::EMPTY, Vec::new());
        let mut forms = Vec::new();
        for (rank, cells) in grid.iter().rev().enumerate() {
            for (file, &(cell, form)) in cells.iter().enumerate() {
                let square = Square::new(file as u8, rank as u8);
                squares.toggle_if(square, cell != '*');
                holes.toggle_if(square, cell == '*');
                if cell.is_ascii_alphabetic() {
                    letters.push((square, cell));
                    forms.extend((form != Form::Unpromoted).then_some((square, form)));
                }
            }
        }
        let shape = Shape { files: files as u8, ranks: ranks as u8, squares, holes };
        Ok(Self { shape, letters, forms })
    }

    pub(crate) fn form_at(&self, square: Square) -> Form {
        self.forms.iter().find(|entry| entry.0 == square).map_or(Form::Unpromoted, |entry| entry.1)
    }

    pub(crate) fn squares_of(&self, letter: char) -> Bitboard {
        self.letters.iter().filter(|entry| entry.1 == letter).map(|entry| entry.0).collect()
    }
}

impl Shape {
    /// The first field of a FEN for this board.
    pub fn placement<T: Display>(&self, letter_at: impl Fn(Square) -> Option<T>) -> String {
        let row = |rank| {
            let (mut text, mut run) = (String::new(), 0);
            for square in (0..self.files).map(|file| Square::new(file, rank)) {
                let cell = if self.holes.contains(square) {
                    Some("*".to_owned())
                } else {
                    letter_at(square).map(|letter| letter.to_string())
                };
                run += u8::from(cell.is_none());
                if run > 0 && (cell.is_some() || square.file() + 1 == self.files) {
                    text += &std::mem::take(&mut run).to_string();
                }
                text.extend(cell);
            }
            text
        };
        (0..self.ranks).rev().map(row).collect::<Vec<_>>().join("/")
    }
}

/// One character for each square of a row, and the sign beside it.
fn expand(row: &str) -> Result<Vec<(char, Form)>, String> {
    let too_wide = || format!("has more than {MAX_SIDE} squares");
    let (mut cells, mut form) = (Vec::<(char, Form)>::new(), Form::Unpromoted);
    let mut rest = row.trim_start();
    while let Some(next) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        match next {
            '1'..='9' => {
                let run: u8 = rest[..digits].parse().map_err(|_| too_wide())?;
                cells.extend(repeat_n(('.', Form::Unpromoted), run.into()));
            }
            'a'..='z' | 'A'..='Z' | '.' | '*' => {
                cells.push((next, std::mem::replace(&mut form, Form::Unpromoted)))
            }
            '+' if rest[1..].starts_with(|c: char| c.is_ascii_alphabetic()) => form = Form::Turned,
            '~' => match cells.last_mut() {
                Some((letter, form @ Form::Unpromoted)) if letter.is_ascii_alphabetic() => {
                    *form = Form::Marked
                }
                _ => return Err("has a '~' that follows no letter".to_owned()),
            },
            _ => return Err(format!("has the character {next:?}")),
        }
        if cells.len() > MAX_SIDE.into() {
            return Err(too_wide());
        }
        rest = rest[digits.max(1)..].trim_start();
    }
    if cells.is_empty() { Err("is empty".to_owned()) } else { Ok(cells) }
}
