//! A board drawn for a colour terminal.

use anstyle::Ansi256Color;

use gorgon_core::board::{Color, Square, file_letter};
use gorgon_core::notation::svg::is_painted_dark;
use gorgon_core::position::Position;

/// Light and dark squares, both dim enough for white letters and bright enough for black ones.
const SQUARES: [Ansi256Color; 2] = [Ansi256Color(137), Ansi256Color(94)];
const PIECES: [Ansi256Color; 2] = [Ansi256Color(231), Ansi256Color(16)];

pub(super) fn colored(position: &Position) -> String {
    let rules = position.rules();
    let mut text = String::new();
    for rank in (0..rules.ranks).rev() {
        text += &format!("{:>2} ", rank + 1);
        text.extend((0..rules.files).map(|file| cell(position, Square::new(file, rank))));
        text.push('\n');
    }
    text += "  ";
    text.extend((0..rules.files).flat_map(|file| [' ', ' ', file_letter(file)]));
    text + &position.diagram_notes()
}

fn cell(position: &Position, square: Square) -> String {
    if !position.rules().squares.contains(square) {
        return "   ".to_owned();
    }
    let piece = position.piece_at(square);
    let owner = piece.map_or(Color::White, |piece| piece.color());
    let style = PIECES[owner.index()]
        .on(SQUARES[usize::from(is_painted_dark(position.rules(), square))])
        .bold();
    format!("{style}{:3}{style:#}", position.cell(square, ' '))
}
