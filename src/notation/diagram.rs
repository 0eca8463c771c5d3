//! A board drawn in plain text.

use crate::board::{Square, file_letter};
use crate::position::Position;
use crate::variant::layout::Shape;

/// Draws a board with its coordinates, one character a square. Missing squares are blank.
pub(crate) fn draw(shape: &Shape, mark: impl Fn(Square) -> char) -> String {
    let mut text = String::new();
    for rank in (0..shape.ranks).rev() {
        let mut line = format!("{:>2} ", rank + 1);
        for square in (0..shape.files).map(|file| Square::new(file, rank)) {
            line.extend([' ', if shape.squares.contains(square) { mark(square) } else { ' ' }]);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text += "   ";
    text.extend((0..shape.files).flat_map(|file| [' ', file_letter(file)]));
    text
}

impl Position {
    pub(crate) fn diagram(&self) -> String {
        let rules = self.rules();
        draw(rules, |square| self.piece_at(square).map_or('.', |piece| rules.letter_of(piece)))
    }
}
