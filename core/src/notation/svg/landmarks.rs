//! Palaces and rivers. The rules know only where each piece may go, and these follow from that.

use crate::board::{Bitboard, Color, Square};
use crate::variant::Rules;

/// Two opposite corners, the lower left one first.
pub(crate) type Rectangle = (Square, Square);

impl Rules {
    /// The corners of `squares`, if they are all that a rectangle holds.
    pub fn rectangle(&self, squares: Bitboard) -> Option<Rectangle> {
        let (low, high) = (squares.into_iter().next()?, squares.into_iter().last()?);
        let holds = |square: &Square| {
            (low.file()..=high.file()).contains(&square.file())
                && (low.rank()..=high.rank()).contains(&square.rank())
        };
        (squares == self.squares.into_iter().filter(holds).collect()).then_some((low, high))
    }

    /// The squares of a royal piece that is confined to a rectangle, narrower and shorter than the
    /// board.
    pub fn palace(&self, color: Color) -> Option<Bitboard> {
        let royals = self.royalty.kinds[color.index()].into_iter();
        royals.map(|kind| self.piece(kind).zone[color.index()] & self.squares).find(|&zone| {
            self.rectangle(zone).is_some_and(|(low, high)| {
                let (files, ranks) = low.vector_to(high);
                (1..self.files as i8 - 1).contains(&files)
                    && (1..self.ranks as i8 - 1).contains(&ranks)
            })
        })
    }

    /// The squares on `color`'s side of the river. A board has one if some piece must stay in its
    /// own half, or gains a move in the other.
    pub fn river_bank(&self, color: Color) -> Option<Bitboard> {
        let halves = Color::each(|color| {
            let is_own = |at: &Square| 2 * self.relative_rank(color, at.rank()) < self.ranks;
            Bitboard::from_iter(self.squares.into_iter().filter(is_own))
        });
        let on_board = |zone: [Bitboard; 2]| zone.map(|zone| zone & self.squares);
        let has_river = self.pieces.iter().any(|piece| {
            let gain = piece.first_moves.as_ref().filter(|first| !first.needs_unmoved);
            on_board(piece.zone) == halves
                || gain.is_some_and(|gain| on_board(gain.zone) == [halves[1], halves[0]])
        });
        (has_river && self.ranks.is_multiple_of(2)).then_some(halves[color.index()])
    }
}

/// A board with a palace is drawn as xiangqi's is: as lines, with the pieces where they cross.
/// All here runs between the centres of squares.
#[derive(Default)]
pub struct Landmarks {
    /// None on a chequered board.
    pub lines: Vec<(Square, Square)>,
    pub palaces: Vec<Rectangle>,
    pub river: Option<Rectangle>,
}

impl Landmarks {
    pub fn of(rules: &Rules) -> Self {
        let palaces = Color::BOTH.into_iter().filter_map(|color| rules.palace(color));
        let palaces = Vec::from_iter(palaces.filter_map(|palace| rules.rectangle(palace)));
        let river = rules.river_bank(Color::White).map(|_| {
            (Square::new(0, rules.ranks / 2 - 1), Square::new(rules.files - 1, rules.ranks / 2))
        });
        if palaces.is_empty() && river.is_none() && rules.palace_diagonals.is_empty() {
            return Self::default();
        }
        let fords = |(from, to): &(Square, Square)| {
            river.is_some_and(|(near, far)| {
                (from.rank(), to.rank()) == (near.rank(), far.rank())
                    && ![near.file(), far.file()].contains(&from.file())
            })
        };
        let grid = joining(rules.squares, [(1, 0), (0, 1)]).filter(|line| !fords(line));
        // Where no piece moves along them, a square palace has its diagonals for show.
        let crossed = palaces.iter().filter(|(low, high)| {
            let (files, ranks) = low.vector_to(*high);
            files == ranks && rules.palace_diagonals.is_empty()
        });
        let crosses = crossed.flat_map(|&(low, high)| {
            [
                (low, high),
                (Square::new(high.file(), low.rank()), Square::new(low.file(), high.rank())),
            ]
        });
        let diagonals = joining(rules.palace_diagonals, [(1, 1), (-1, 1)]);
        Self { lines: grid.chain(crosses).chain(diagonals).collect(), palaces, river }
    }
}

/// Each pair of `squares` that one of `steps` joins.
fn joining(squares: Bitboard, steps: [(i8, i8); 2]) -> impl Iterator<Item = (Square, Square)> {
    let pairs = move |from: Square| {
        steps.into_iter().filter_map(move |step| Some((from, from.offset(step)?)))
    };
    squares.into_iter().flat_map(pairs).filter(move |pair| squares.contains(pair.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn palaces_and_rivers_follow_from_where_pieces_may_go() {
        for (settings, palaces, river, lines) in [
            ("", "", "", 0),
            ("pieces.K.zone=*1 *2", "", "", 0),
            ("pieces.Q.zone=c1 d1 c2 d2", "", "", 0),
            ("pieces.K.zone=d1 e1 f1 d2 e2 f2 d3 e3 f3", "d1f3 d6f8", "", 112 + 4),
            ("pieces.K.zone=d1 e1 f1 d2 e2 f2", "d1f2 d7f8", "", 112),
            ("palace.diagonals=d1 f1 e2 d3 f3", "", "", 112 + 8),
            ("pieces.B.zone=*1 *2 *3 *4", "", "a4h5", 112 - 6),
            ("pieces.P.first-move=*5 *6 *7 *8", "", "a4h5", 112 - 6),
        ] {
            let variant = Variant::built_in("chess").unwrap().with_rules(settings).unwrap();
            let found = Landmarks::of(variant.rules());
            let named = |all: &[Rectangle]| {
                Vec::from_iter(all.iter().map(|(low, high)| format!("{low}{high}"))).join(" ")
            };
            assert_eq!(named(&found.palaces), palaces, "{settings}");
            assert_eq!(named(found.river.as_slice()), river, "{settings}");
            assert_eq!(found.lines.len(), lines, "{settings}");
        }
    }
}
