//! A position drawn as a standalone SVG image.

mod artwork;

use crate::board::{Color, Piece, Square, file_letter};
use crate::position::{Move, Position};
use crate::variant::Rules;
use crate::variant::layout::Shape;

/// The side of a square, which is also the box that a piece is drawn in.
const SIDE: i32 = 100;
/// Room for the coordinates.
const MARGIN: i32 = 40;
const MOVE_COLOR: &str = "#1f6fd0";
const PUSH_COLOR: &str = "#d9480f";

/// One piece as an image of its own.
pub(crate) fn piece_image(rules: &Rules, piece: Piece) -> String {
    image(SIDE, SIDE, &artwork::draw(rules, piece))
}

/// Gorgon's emblem: the white Stheno.
pub(crate) fn emblem() -> String {
    image(SIDE, SIDE, &artwork::emblem())
}

fn image(width: i32, height: i32, content: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{}\" height=\"{}\">\n{content}\n</svg>\n",
        width * 3 / 5,
        height * 3 / 5
    )
}

impl Position {
    /// The board from White's side, with arrows for the legal move `mv` and for what it pushes.
    pub(crate) fn svg(&self, mv: Option<Move>) -> String {
        let rules = self.rules();
        let extent = |squares: u8| i32::from(squares) * SIDE + 2 * MARGIN;
        let (width, height) = (extent(rules.files), extent(rules.ranks));
        let mut parts =
            vec![format!(r##"<rect width="{width}" height="{height}" fill="#2b2926"/>"##)];
        parts.extend(rules.squares.into_iter().map(|square| tile(rules, square)));
        parts.push(coordinates(rules));
        parts.push(turn_marker(rules, self.side_to_move()));
        parts.extend(self.all_pieces().map(|(square, piece)| {
            let (x, y) = corner(rules, square);
            format!(r#"<g transform="translate({x} {y})">{}</g>"#, artwork::draw(rules, piece))
        }));
        if let Some(mv) = mv {
            parts.push(arrow(rules, (mv.from(), self.written_target(mv)), "move", MOVE_COLOR));
            let push = self.push_of(mv);
            parts.extend(push.map(|push| arrow(rules, (push.from, push.to), "push", PUSH_COLOR)));
        }
        image(width, height, &parts.join("\n"))
    }
}

/// A square's upper left corner.
fn corner(shape: &Shape, square: Square) -> (i32, i32) {
    let row = shape.ranks - 1 - square.rank();
    (MARGIN + i32::from(square.file()) * SIDE, MARGIN + i32::from(row) * SIDE)
}

fn centre(shape: &Shape, square: Square) -> (i32, i32) {
    let (x, y) = corner(shape, square);
    (x + SIDE / 2, y + SIDE / 2)
}

/// Whether a square is painted dark. The second rank begins with a light square, as in chess, so
/// that extra corner squares do not change the colours of the board between them.
pub(crate) fn is_painted_dark(shape: &Shape, square: Square) -> bool {
    let light = shape.squares.into_iter().find(|square| square.rank() == 1);
    square.is_dark() != light.is_some_and(Square::is_dark)
}

fn tile(shape: &Shape, square: Square) -> String {
    let (x, y) = corner(shape, square);
    let fill = if is_painted_dark(shape, square) { "#b58d66" } else { "#eedfc0" };
    format!(r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}"/>"#)
}

fn coordinates(shape: &Shape) -> String {
    let files = (0..shape.files).map(|file| {
        let (x, y) = centre(shape, Square::new(file, 0));
        format!(r#"<text x="{x}" y="{}">{}</text>"#, y + SIDE / 2 + 28, file_letter(file))
    });
    let ranks = (0..shape.ranks).map(|rank| {
        let (_, y) = centre(shape, Square::new(0, rank));
        format!(r#"<text x="{}" y="{}">{}</text>"#, MARGIN / 2, y + 8, rank + 1)
    });
    format!(
        r##"<g font-family="sans-serif" font-size="24" text-anchor="middle" fill="#cfc8bb">{}</g>"##,
        files.chain(ranks).collect::<String>()
    )
}

/// A disc in the margin, beside the first rank of the side to move.
fn turn_marker(shape: &Shape, side: Color) -> String {
    let (rank, fill) = match side {
        Color::White => (0, "#fffdf6"),
        Color::Black => (shape.ranks - 1, "#14110f"),
    };
    let (x, y) = centre(shape, Square::new(shape.files - 1, rank));
    format!(
        r##"<circle cx="{}" cy="{y}" r="11" fill="{fill}" stroke="#cfc8bb" stroke-width="2"/>"##,
        x + (SIDE + MARGIN) / 2
    )
}

fn arrow(shape: &Shape, (from, to): (Square, Square), class: &str, color: &str) -> String {
    let ((x, y), (to_x, to_y)) = (centre(shape, from), centre(shape, to));
    let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
    let (tip, degrees) = (across.hypot(down), down.atan2(across).to_degrees());
    let neck = tip - 40.0;
    format!(
        r#"<path class="{class}" transform="translate({x} {y}) rotate({degrees:.1})" d="M22-8H{neck:.0}V-24L{tip:.0} 0L{neck:.0} 24V8H22z" fill="{color}" opacity="0.85"/>"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn a_push_gets_an_arrow_of_its_own() {
        let stheno = Variant::built_in("stheno").unwrap();
        let fen = "5k4/*8*/*2r5*/*8*/*8*/*8*/*8*/3S1K4 w - - 0 1";
        let position = Position::from_fen(&stheno, fen).unwrap();
        let svg = |text| position.svg(Some(position.parse_move(text).unwrap()));
        let push = svg("d1d3");
        assert!(push.contains(r#"class="move" transform="translate(390 790) rotate(-90.0)""#));
        assert!(push.contains(r#"class="push" transform="translate(390 290) rotate(-90.0)""#));
        assert!(!svg("d1c1").contains(r#"class="push""#));
        assert!(!position.svg(None).contains("class="));
    }

    #[test]
    fn missing_squares_are_not_drawn() {
        let svg = Position::start(&Variant::built_in("stheno").unwrap()).svg(None);
        assert_eq!(svg.matches(r#"width="100" height="100""#).count(), 68);
    }
}
