//! What the solver keeps for one plane and one side to move.

use crate::board::{Bitboard, Square};
use crate::endgame::geometry::{Geometry, each};
use crate::endgame::table::Cells;
use crate::endgame::value::Value;

/// Some of a plane's positions.
#[derive(Clone, Default)]
pub(super) struct Positions {
    /// The rows that have any.
    pub(super) rows: Bitboard,
    /// By row number. Only those of `rows` may be read.
    pub(super) columns: Vec<Bitboard>,
}

impl Positions {
    #[inline(always)]
    pub(super) fn row(&self, geometry: &Geometry, row: Square) -> Bitboard {
        if self.rows.contains(row) { self.columns[geometry.number(row)] } else { Bitboard::EMPTY }
    }

    #[inline]
    pub(super) fn add(&mut self, geometry: &Geometry, row: Square, columns: Bitboard) {
        if columns.any() {
            self.columns.resize(geometry.size(), Bitboard::EMPTY);
            self.columns[geometry.number(row)] = self.row(geometry, row) | columns;
            self.rows |= Bitboard::of(row);
        }
    }

    /// `row` must be one of `rows`.
    #[inline(always)]
    pub(super) fn remove(&mut self, geometry: &Geometry, row: Square, columns: Bitboard) {
        let left = &mut self.columns[geometry.number(row)];
        *left &= !columns;
        self.rows.toggle_if(row, left.is_empty());
    }

    /// From each of some rows, removes the columns that `struck` gives for its square and its number.
    #[inline(always)]
    pub(super) fn remove_each(
        &mut self,
        geometry: &Geometry,
        rows: Bitboard,
        struck: impl Fn(Square, usize) -> Bitboard,
    ) {
        // A word of `rows` stays in a register, since writing it for each row would stall the next.
        for (place, kept) in self.rows.0.iter_mut().enumerate() {
            let (mut word, mut emptied) = (*kept & rows.0[place], 0);
            while word != 0 {
                let bit = word.trailing_zeros();
                let row = Square::from_index((64 * place as u32 + bit) as u8);
                let number = geometry.number(row);
                let left = self.columns[number] & !struck(row, number);
                self.columns[number] = left;
                emptied |= u64::from(left.is_empty()) << bit;
                word &= word - 1;
            }
            *kept &= !emptied;
        }
    }

    pub(super) fn remove_all(&mut self, geometry: &Geometry, others: &Self) {
        self.remove_each(geometry, others.rows, |_, number| others.columns[number]);
    }

    /// Only those in some rows.
    pub(super) fn within(&self, rows: Bitboard) -> Self {
        let rows = self.rows & rows;
        Self { rows, columns: if rows.any() { self.columns.clone() } else { Vec::new() } }
    }

    pub(super) fn add_all(&mut self, geometry: &Geometry, others: &Self) {
        each(others.rows, |row| self.add(geometry, row, others.columns[geometry.number(row)]));
    }
}

/// The positions that their best exit decides, by its distance: each a row and a column.
#[derive(Default)]
pub(super) struct Pending(Vec<Vec<[Square; 2]>>);

impl Pending {
    #[inline]
    fn push(&mut self, plies: u32, cell: [Square; 2]) {
        if self.0.len() <= plies as usize {
            self.0.resize_with(plies as usize + 1, Vec::new);
        }
        self.0[plies as usize].push(cell);
    }

    pub(super) fn take(&mut self, plies: u32) -> Vec<[Square; 2]> {
        self.0.get_mut(plies as usize).map(std::mem::take).unwrap_or_default()
    }

    /// Gives back spare room, and says at which distances there are any.
    pub(super) fn close(&mut self) -> impl Iterator<Item = u32> {
        self.0.iter_mut().for_each(Vec::shrink_to_fit);
        (0..).zip(&self.0).filter(|(_, cells)| !cells.is_empty()).map(|(plies, _)| plies)
    }
}

#[derive(Default)]
pub(super) struct Plane {
    /// Legal, and not known to be won.
    pub(super) unwon: Positions,
    /// Not known to be lost, but will be once each move within the table loses.
    pub(super) open: Positions,
    /// No quiet move is legal, whatever the pieces could do: the game is over, or a capture is due.
    pub(super) still: Positions,
    /// Those last found to be lost at an even distance, and at an odd one.
    pub(super) lost: [Positions; 2],
    /// The rows in which wins were last found.
    pub(super) won_rows: Bitboard,
    pub(super) wins: Pending,
    pub(super) losses: Pending,
    pub(super) cells: Cells,
    pub(super) rows_surveyed: usize,
    pub(super) legal_count: u32,
    pub(super) lost_count: u32,
}

/// What a survey finds in one row.
pub(super) struct Row {
    pub(super) legal: Bitboard,
    pub(super) still: Bitboard,
    /// An exit draws.
    pub(super) drawn: Bitboard,
    /// An exit wins or loses, and `best` has the best of those.
    decided: Bitboard,
    best: [Value; Square::COUNT],
    pub(super) converts: bool,
}

impl Row {
    pub(super) fn new() -> Self {
        let (legal, still, drawn, decided, converts) = Default::default();
        Self { legal, still, drawn, decided, best: [Value::DRAW; Square::COUNT], converts }
    }

    #[inline(always)]
    pub(super) fn add_exit(&mut self, column: Square, value: Value) {
        self.converts |= !value.is_draw();
        self.add_result(column, value);
    }

    #[inline(always)]
    pub(super) fn add_result(&mut self, column: Square, value: Value) {
        let best = &mut self.best[column.index()];
        if value.is_draw() {
            self.drawn.toggle_if(column, !self.drawn.contains(column));
        } else if best.is_draw() {
            self.decided.toggle(column);
            *best = value;
        } else if value.merit() > best.merit() {
            *best = value;
        }
    }
}

impl Plane {
    pub(super) fn add_row(&mut self, geometry: &Geometry, row: Square, found: &Row) {
        self.legal_count += found.legal.count();
        self.unwon.add(geometry, row, found.legal);
        self.still.add(geometry, row, found.still);
        self.open.add(geometry, row, found.legal & !found.drawn & !found.decided);
        each(found.decided, |column| {
            let best = found.best[column.index()];
            if best.is_win() {
                self.wins.push(best.plies(), [row, column]);
            } else if !found.drawn.contains(column) {
                self.losses.push(best.plies(), [row, column]);
            }
        });
    }

    /// Writes the value of some positions, and counts them.
    pub(super) fn record(&mut self, geometry: &Geometry, found: &Positions, value: Value) -> u32 {
        let (size, mut count) = (geometry.size(), 0);
        if found.rows.any() {
            let mut set = self.cells.setter(size * size, value);
            each(found.rows, |row| {
                let row = geometry.number(row);
                each(found.columns[row], |column| {
                    set(row * size + geometry.number(column));
                    count += 1;
                });
            });
        }
        count
    }
}
