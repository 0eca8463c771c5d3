//! A solved table.

use super::ending::Squares;
use super::geometry::Geometry;
use super::layout::Layout;
use super::value::Value;
use crate::board::Color;

/// The values of one plane, by row and column. Bytes that are all zero are not kept.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Cells {
    pub(super) low: Vec<u8>,
    pub(super) high: Vec<u8>,
}

impl Cells {
    #[inline(always)]
    pub(super) fn get(&self, cell: usize) -> Value {
        let byte = |bytes: &[u8]| bytes.get(cell).copied().unwrap_or(0);
        Value(u16::from_le_bytes([byte(&self.low), byte(&self.high)]))
    }

    /// Gives `value` to some of `count` cells that had none.
    #[inline(always)]
    pub(super) fn setter(&mut self, count: usize, value: Value) -> impl FnMut(usize) {
        let [low, high] = value.0.to_le_bytes();
        self.low.resize(count, 0);
        if high != 0 {
            self.high.resize(count, 0);
        }
        move |cell| {
            self.low[cell] = low;
            if high != 0 {
                self.high[cell] = high;
            }
        }
    }
}

/// What is known of a table as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    /// By side to move: the legal positions, and those that are lost.
    pub(super) legal: [u64; 2],
    pub(super) lost: [u64; 2],
    /// The greatest distance, if any position is won or lost.
    pub(super) longest: Option<u32>,
    /// A move that may reset the count wins or loses somewhere. If none does, the distance to
    /// mate is also the distance that the move limit measures.
    pub(super) converts: bool,
}

pub(super) struct Table {
    pub(super) layout: Layout,
    /// By side to move. A position that is not legal is a draw.
    pub(super) planes: [Vec<Cells>; 2],
    pub(super) summary: Summary,
    pub(super) bytes: u64,
}

impl Table {
    pub(super) fn new(layout: Layout, planes: [Vec<Cells>; 2], summary: Summary) -> Self {
        let bytes =
            |cells: &Cells| (size_of::<Cells>() + cells.low.len() + cells.high.len()) as u64;
        Self { bytes: planes.iter().flatten().map(bytes).sum(), layout, planes, summary }
    }

    #[inline(always)]
    pub(super) fn value(&self, geometry: &Geometry, squares: &Squares, side: Color) -> Value {
        let (plane, row, column) = self.layout.locate(geometry, squares);
        let cell = geometry.number(row) * self.layout.size + geometry.number(column);
        self.planes[side.index()][plane].get(cell)
    }
}
