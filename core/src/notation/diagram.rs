//! A board drawn in plain text.

use crate::board::{Color, Square, file_letter};
use crate::position::Position;
use crate::variant::layout::Shape;
use crate::variant::{Fate, Form, Rules};

/// An empty square that wins when it is reached.
const GOAL: char = ':';

/// Draws a board with its coordinates, one character a square. Missing squares are blank.
pub fn draw(shape: &Shape, mark: impl Fn(Square) -> char) -> String {
    grid(shape, 2, |square| format!(" {}", mark(square)))
}

/// A cell's second character stands above its file's letter.
fn grid(shape: &Shape, width: usize, cell: impl Fn(Square) -> String) -> String {
    let line = |label: String, cell: &dyn Fn(u8) -> String| {
        let cells: String = (0..shape.files).map(|file| format!("{:width$}", cell(file))).collect();
        format!("{label:>2} {cells}").trim_end().to_owned()
    };
    let rank = |rank: u8| {
        let square = |file| Some(Square::new(file, rank)).filter(|&at| shape.squares.contains(at));
        line((rank + 1).to_string(), &|file| square(file).map(&cell).unwrap_or_default())
    };
    let letters = line(String::new(), &|file| format!(" {}", file_letter(file)));
    (0..shape.ranks).rev().map(rank).chain([letters]).collect::<Vec<_>>().join("\n")
}

impl Rules {
    /// Whether either side wins by reaching this square.
    pub fn is_goal(&self, square: Square) -> bool {
        self.endings.goal.iter().flat_map(|goal| goal.zone).any(|zone| zone.contains(square))
    }
}

impl Position {
    #[doc(hidden)]
    pub fn diagram(&self) -> String {
        let has_signs = self.rules().pieces.iter().any(|piece| piece.form != Form::Unpromoted);
        let board = grid(self.rules(), 2 + usize::from(has_signs), |square| self.cell(square, '.'));
        board + &self.diagram_notes()
    }

    /// What stands on a square, after a space or its `+`.
    #[doc(hidden)]
    pub fn cell(&self, square: Square, empty: char) -> String {
        match self.piece_at(square).map(|piece| self.rules().symbol_of(piece)) {
            Some(symbol) if symbol.starts_with('+') => symbol,
            Some(symbol) => format!(" {symbol}"),
            None if self.walls().contains(square) => " *".to_owned(),
            None => format!(" {}", if self.rules().is_goal(square) { GOAL } else { empty }),
        }
    }

    /// What the squares do not show, each line after a line end.
    #[doc(hidden)]
    pub fn diagram_notes(&self) -> String {
        let (rules, mut notes) = (self.rules(), String::new());
        for color in Color::BOTH.into_iter().filter(|_| rules.drops.is_some()) {
            let held = self.hand(color).map(|(piece, count)| match count {
                1 => format!(" {}", rules.letter_of(piece)),
                _ => format!(" {count}{}", rules.letter_of(piece)),
            });
            let held = Some(held.collect::<String>()).filter(|held| !held.is_empty());
            notes += &format!("\n{color}'s hand:{}", held.as_deref().unwrap_or(" empty"));
        }
        if let [Some(white), Some(black)] = Color::each(|color| self.checks_left(color)) {
            notes += &format!("\nChecks to give: White {white}, Black {black}");
        }
        if let Some(count) = self.count() {
            notes += &format!("\nCount: {} of {} half-moves", count.plies, count.limit);
        }
        if rules.endings.draw_winner == Some(Fate::MorePointsWin) {
            let [white, black] = Color::each(|color| f64::from(self.points(color)) / 2.0);
            notes += &format!("\nPoints: White {white}, Black {black}");
        }
        if rules.endings.goal.is_some() {
            notes += &format!("\nAn empty square of the goal is marked {GOAL}");
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use crate::{Position, Variant};

    #[test]
    fn hands_checks_promoted_pieces_and_the_goal_are_shown() {
        let settings = "start=k3/4/4/3K; castling.enabled=false; endings.checks=3; goal.zone=b2 c2; \
                        pieces.N.promotes-to=R";
        let variant = Variant::built_in("crazyhouse").unwrap().with_rules(settings).unwrap();
        let position = Position::from_fen(&variant, "k3/3B~/1+n2/3K[NNp] w - - 2+1 0 1").unwrap();
        let lines = [
            " 4  k  .  .  .",
            " 3  .  :  :  B~",
            " 2  . +n  :  .",
            " 1  .  .  .  K",
            "    a  b  c  d",
            "White's hand: 2N",
            "Black's hand: p",
            "Checks to give: White 2, Black 1",
            "An empty square of the goal is marked :",
        ];
        assert_eq!(position.diagram(), lines.join("\n"));
    }
}
