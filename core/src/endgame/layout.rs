//! The order of a table's positions.
//!
//! The last free man's square is a *column*, the one before it a *row*, and those of the others a
//! *plane*. A row's columns are solved together, as a set. Where no man is fixed, mirrors bring the
//! first, the *anchor*, into one part of the board.

use super::ending::{Ending, Squares};
use super::geometry::{Geometry, Mirror, Mirrors};
use super::model::Model;
use crate::board::Square;

#[derive(Clone)]
pub(super) struct Layout {
    /// The number of free men.
    pub(super) free: usize,
    /// The squares of the board.
    pub(super) size: usize,
    /// Where the anchor may stand, and the number of squares that each stands for.
    anchors: Vec<(Square, u8)>,
    /// By the anchor's square: its mirror, and the place of its image in `anchors`.
    folds: Box<[(Mirror, u8); Square::COUNT]>,
    /// Where the fixed men stand.
    fixed: Squares,
}

impl Layout {
    pub(super) fn new(model: &Model, ending: &Ending) -> Self {
        let (geometry, free) = (&model.geometry, ending.free());
        let is_folded = free == ending.men.len() && free >= 3;
        let mirrors = if is_folded { model.mirrors(&ending.men) } else { Mirrors::NONE };
        let mut anchors = Vec::<(Square, u8)>::new();
        let mut folds = Box::new([(Mirror::NONE, 0); Square::COUNT]);
        for &square in &geometry.squares {
            let mirror =
                mirrors.iter().min_by_key(|&m| geometry.image(m, square)).unwrap_or_default();
            let image = geometry.image(mirror, square);
            if image == square {
                folds[square.index()].1 = anchors.len() as u8;
                anchors.push((square, 0));
            }
            let place = folds[image.index()].1;
            anchors[usize::from(place)].1 += 1;
            folds[square.index()] = (mirror, place);
        }
        let mut fixed = [geometry.squares[0]; _];
        (free..ending.men.len()).for_each(|man| fixed[man] = ending.men[man].at);
        Self { free, size: geometry.size(), anchors, folds, fixed }
    }

    /// For one side to move.
    pub(super) fn planes(&self) -> usize {
        match self.free.checked_sub(3) {
            Some(others) => self.anchors.len().saturating_mul(self.size.pow(others as u32)),
            None => 1,
        }
    }

    /// For both sides to move, legal or not.
    pub(super) fn positions(&self) -> u64 {
        2 * self.planes() as u64 * (self.size * self.size) as u64
    }

    /// The number of planes that this one stands for.
    pub(super) fn weight(&self, plane: usize) -> u64 {
        if self.free < 3 { 1 } else { self.anchors[plane % self.anchors.len()].1.into() }
    }

    /// The squares of a plane's men, and of the fixed ones.
    pub(super) fn squares(&self, geometry: &Geometry, plane: usize) -> Squares {
        let mut squares = self.fixed;
        if self.free >= 3 {
            let mut rest = plane / self.anchors.len();
            squares[0] = self.anchors[plane % self.anchors.len()].0;
            for square in squares[1..self.free - 2].iter_mut().rev() {
                (*square, rest) = (geometry.squares[rest % self.size], rest / self.size);
            }
        }
        squares
    }

    /// Puts the last two free men, if there are so many, on a row and a column.
    #[inline(always)]
    pub(super) fn place(&self, squares: &mut Squares, row: Square, column: Square) {
        if let Some(man) = self.free.checked_sub(2) {
            squares[man] = row;
        }
        if let Some(man) = self.free.checked_sub(1) {
            squares[man] = column;
        }
    }

    /// The plane of these squares, and the mirror in which it has them.
    #[inline(always)]
    pub(super) fn plane(&self, geometry: &Geometry, squares: &Squares) -> (usize, Mirror) {
        if self.free < 3 {
            return (0, Mirror::NONE);
        }
        let ((mirror, anchor), mut rest) = (self.folds[squares[0].index()], 0);
        for &square in &squares[1..self.free - 2] {
            rest = rest * self.size + geometry.number(geometry.image(mirror, square));
        }
        (rest * self.anchors.len() + usize::from(anchor), mirror)
    }

    /// The plane, the row and the column. For a man that is lacking, it is the first square.
    #[inline(always)]
    pub(super) fn locate(&self, geometry: &Geometry, squares: &Squares) -> (usize, Square, Square) {
        let (plane, mirror) = self.plane(geometry, squares);
        let last = |back| match self.free.checked_sub(back) {
            Some(man) => geometry.image(mirror, squares[man]),
            None => geometry.squares[0],
        };
        (plane, last(2), last(1))
    }
}
