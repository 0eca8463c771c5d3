//! A position drawn as a standalone SVG image.

mod artwork;
mod landmarks;

use crate::board::{Bitboard, Color, Piece, Square, file_letter};
use crate::position::{Move, Position};
use crate::variant::Rules;
use crate::variant::layout::Shape;
pub use landmarks::Landmarks;

/// The side of a square, which is also the box that a piece is drawn in.
const SIDE: i32 = 100;
/// Room for the coordinates.
const MARGIN: i32 = 40;
const MOVE_COLOR: &str = "#1f6fd0";
const PUSH_COLOR: &str = "#d9480f";
const PARALYSIS: &str = r##"class="paralysed" fill="#7d4fc4" opacity="0.6""##;

/// One piece as an image of its own.
pub fn piece_image(rules: &Rules, piece: Piece) -> String {
    image(SIDE, SIDE, &artwork::draw(rules, piece))
}

pub fn wall_image(rules: &Rules) -> String {
    image(SIDE, SIDE, &artwork::wall(rules))
}

/// Gorgon's emblem: the white Stheno.
pub fn emblem() -> String {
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
    /// Any hands lie above and below it.
    #[doc(hidden)]
    pub fn svg(&self, mv: Option<Move>) -> String {
        let rules = self.rules();
        let extent = |squares: u8| i32::from(squares) * SIDE + 2 * MARGIN;
        let hand = if rules.drops.is_some() { SIDE } else { 0 };
        let (width, height) = (extent(rules.files), extent(rules.ranks) + 2 * hand);
        let mut parts = empty_board(rules);
        parts.push(coordinates(rules));
        parts.push(turn_marker(rules, self.side_to_move()));
        parts.extend(self.heading());
        parts.extend(self.paralysed_pieces().into_iter().map(|at| disc(rules, at, PARALYSIS)));
        parts.extend(
            self.walls().into_iter().map(|at| moved_to(corner(rules, at), &artwork::wall(rules))),
        );
        parts.extend(self.all_pieces().map(|(at, piece)| placed(rules, piece, corner(rules, at))));
        if rules.drops.is_some() {
            parts.push(self.hand_image(Color::Black, -SIDE));
            parts.push(self.hand_image(Color::White, extent(rules.ranks)));
        }
        parts.extend(mv.iter().flat_map(|&mv| self.move_marks(mv)));
        let background = format!(r##"<rect width="{width}" height="{height}" fill="#2b2926"/>"##);
        let board = parts.join("\n");
        image(
            width,
            height,
            &format!("{background}\n<g transform=\"translate(0 {hand})\">{board}</g>"),
        )
    }

    /// A wall, or a piece that comes from the hand, is shown faintly where it would enter.
    fn move_marks(&self, mv: Move) -> Vec<String> {
        let (rules, change) = (self.rules(), self.change_of(mv));
        let ring =
            |at| disc(rules, at, &format!(r#"fill="none" stroke="{MOVE_COLOR}" stroke-width="7""#));
        let ghost = |drawing: String, at: Square| {
            let ghost = moved_to(corner(rules, at), &drawing);
            format!(r#"<g class="drop" opacity="0.7">{ghost}{}</g>"#, ring(at))
        };
        let entering = change.entering.map(|(piece, at)| ghost(artwork::draw(rules, piece), at));
        let wall = change.wall.map(|at| ghost(artwork::wall(rules), at));
        let path = change.has_mover().then(|| match (mv.from(), self.written_target(mv)) {
            (from, to) if from == to => ring(from),
            ends => arrow(rules, ends, "move", MOVE_COLOR),
        });
        let pushed = change.other.filter(|_| !mv.is_castling());
        let push = pushed.map(|way| arrow(rules, (way.from.1, way.to.1), "push", PUSH_COLOR));
        [entering, wall, path, push].into_iter().flatten().collect()
    }

    /// A strip as wide as the board. The pieces overlap if they are too many for it.
    fn hand_image(&self, color: Color, top: i32) -> String {
        let (rules, width) = (self.rules(), i32::from(self.rules().files) * SIDE);
        let gaps = self.hand(color).count() as i32 - 1;
        let step = ((width - SIDE) / gaps.max(1)).min(SIDE);
        let pieces = self.hand(color).zip(0..).map(|((piece, count), place)| {
            let x = MARGIN + place * step;
            let number = format!(
                r##"<text x="{}" y="{}" font-family="sans-serif" font-size="28" font-weight="bold" fill="#14110f">{count}</text>"##,
                x + 2,
                top + 28
            );
            placed(rules, piece, (x, top)) + if count > 1 { &number } else { "" }
        });
        format!(
            r##"<g class="hand"><rect x="{MARGIN}" y="{}" width="{width}" height="{}" rx="8" fill="#8f887c"/>{}</g>"##,
            top + 4,
            SIDE - 8,
            pieces.collect::<String>()
        )
    }

    fn heading(&self) -> Option<String> {
        let checks = self.checks_left(Color::White).zip(self.checks_left(Color::Black));
        let checks =
            checks.map(|(white, black)| format!("Checks to give: White {white}, Black {black}"));
        let words = checks.or_else(|| self.count_in_words())?;
        Some(format!(
            r##"<text x="{MARGIN}" y="28" font-family="sans-serif" font-size="24" fill="#cfc8bb">{words}</text>"##
        ))
    }

    /// Makruk's count as its players say it, in whole moves.
    #[doc(hidden)]
    pub fn count_in_words(&self) -> Option<String> {
        self.count()
            .map(|count| format!("Count: {} of {}", count.plies.div_ceil(2), count.limit / 2))
    }

    #[doc(hidden)]
    pub fn paralysed_pieces(&self) -> Bitboard {
        self.paralysed(Color::White) | self.paralysed(Color::Black)
    }
}

fn placed(rules: &Rules, piece: Piece, corner: (i32, i32)) -> String {
    moved_to(corner, &artwork::draw(rules, piece))
}

fn moved_to((x, y): (i32, i32), drawing: &str) -> String {
    format!(r#"<g transform="translate({x} {y})">{drawing}</g>"#)
}

fn disc(shape: &Shape, square: Square, style: &str) -> String {
    let (x, y) = centre(shape, square);
    format!(r#"<circle cx="{x}" cy="{y}" r="46" {style}/>"#)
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
pub fn is_painted_dark(shape: &Shape, square: Square) -> bool {
    let light = shape.squares.into_iter().find(|square| square.rank() == 1);
    square.is_dark() != light.is_some_and(Square::is_dark)
}

fn empty_board(rules: &Rules) -> Vec<String> {
    let Landmarks { lines, palaces, river } = Landmarks::of(rules);
    let tiles = rules.squares.into_iter().map(|square| {
        let shades =
            if rules.is_goal(square) { ["#c3dfd6", "#7fae9f"] } else { ["#eedfc0", "#b58d66"] };
        let fill = shades[usize::from(lines.is_empty() && is_painted_dark(rules, square))];
        let (x, y) = corner(rules, square);
        format!(r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}"/>"#)
    });
    let area = |(low, high), class: &str, fill: &str| {
        let ((left, bottom), (right, top)) = (centre(rules, low), centre(rules, high));
        format!(
            r#"<path class="{class}" d="M{left} {top}H{right}V{bottom}H{left}z" fill="{fill}"/>"#
        )
    };
    let path = String::from_iter(lines.iter().map(|&(from, to)| {
        let ((x, y), (to_x, to_y)) = (centre(rules, from), centre(rules, to));
        format!("M{x} {y}L{to_x} {to_y}")
    }));
    let grid = format!(r##"<path d="{path}" stroke="#8a6844" stroke-width="3"/>"##);
    (tiles.chain(palaces.into_iter().map(|palace| area(palace, "palace", "#e3c798"))))
        .chain(river.map(|river| area(river, "river", "#b7d3dc")))
        .chain((!path.is_empty()).then_some(grid))
        .collect()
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
    fn hands_drops_checks_and_the_goal_are_drawn() {
        let settings = "endings.checks=3; goal.zone=d4 e4; moves.pass=true";
        let variant = Variant::built_in("crazyhouse").unwrap().with_rules(settings).unwrap();
        let position = Position::from_fen(&variant, "4k3/8/8/8/8/8/8/4K3[NNNp] w - - 2+1").unwrap();
        let svg = |text| position.svg(Some(position.parse_move(text).unwrap()));
        let drop = svg("N@f3");
        for part in
            ["0 0 880 1080", ">3</text></g>", "White 2, Black 1", "#7fae9f", r#"class="drop""#]
        {
            assert!(drop.contains(part), "{part}");
        }
        assert_eq!(drop.matches(r#"class="hand""#).count(), 2);
        assert!(!drop.contains(r#"class="move""#));
        assert_eq!(svg("--"), position.svg(None));
    }

    #[test]
    fn palaces_rivers_walls_paralysis_and_the_count_are_drawn() {
        for (name, fen, mv, part, times) in [
            ("xiangqi", "", "", r#"class="palace""#, 2),
            ("xiangqi", "", "", r#"class="river""#, 1),
            ("janggi", "", "", r#"class="river""#, 0),
            ("duck", "4k3/8/8/3*4/8/8/8/4K3 w", "e1e2,e2a3", "#ffd23c", 2),
            ("makruk", "4k3/8/8/8/8/8/8/R3K3 b - 32 6 50", "", "Count: 3 of 16", 1),
            ("gorgona", "5k4/10/10/10/10/r9/10/10/10/G4K4 w", "", r#"class="paralysed""#, 1),
        ] {
            let variant = crate::catalog::Catalog::default().get(name).unwrap();
            let fen = if fen.is_empty() { variant.start_fen() } else { fen };
            let position = Position::from_fen(&variant, fen).unwrap();
            let svg = position.svg((!mv.is_empty()).then(|| position.parse_move(mv).unwrap()));
            assert_eq!(svg.matches(part).count(), times, "{name}: {part}");
        }
    }

    #[test]
    fn missing_squares_are_not_drawn() {
        let svg = Position::start(&Variant::built_in("stheno").unwrap()).svg(None);
        assert_eq!(svg.matches(r#"width="100" height="100""#).count(), 68);
    }
}
