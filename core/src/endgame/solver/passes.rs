//! What each pass of the solver does to a plane.

use super::Setting;
use super::plane::{Plane, Positions};
use super::strike::Strike;
use crate::board::Bitboard;
use crate::endgame::geometry::each;
use crate::endgame::value::Value;

/// Each of these says whether it found anything.
impl Strike<'_> {
    /// Leaves of `positions` those that have no quiet move into the goal.
    fn leave_stuck(&self, index: usize, plane: &Plane, positions: &mut Positions) {
        let geometry = &self.setting.model.geometry;
        let mut still = Positions::default();
        each(plane.still.rows & positions.rows, |row| {
            still.add(geometry, row, plane.still.row(geometry, row) & positions.row(geometry, row));
        });
        positions.remove_all(geometry, &still);
        if positions.rows.any() {
            self.apply(index, positions);
        }
        positions.add_all(geometry, &still);
    }

    /// A position with no move is mate, unless it would also be legal with the other side to move.
    pub(super) fn spare_stalemates(&self, index: usize, plane: &mut Plane) -> bool {
        let (geometry, unchecked) = (&self.setting.model.geometry, &self.others[index].unwon);
        let mut stuck = plane.open.within(unchecked.rows);
        each(stuck.rows, |row| stuck.remove(geometry, row, !unchecked.row(geometry, row)));
        self.leave_stuck(index, plane, &mut stuck);
        plane.open.remove_all(geometry, &stuck);
        false
    }

    pub(super) fn find_losses(&self, index: usize, plane: &mut Plane, plies: u32) -> bool {
        let geometry = &self.setting.model.geometry;
        let mut rows = if plies == 0 { Bitboard::ALL } else { self.rows_to_look_at(index) };
        for [row, column] in plane.losses.take(plies) {
            plane.open.add(geometry, row, Bitboard::of(column));
            rows |= Bitboard::of(row);
        }
        let mut lost = plane.open.within(rows);
        self.leave_stuck(index, plane, &mut lost);
        plane.open.remove_all(geometry, &lost);
        let count = plane.record(geometry, &lost, Value::new(false, plies));
        plane.lost_count += count;
        plane.lost[plies as usize % 2] = if count > 0 { lost } else { Positions::default() };
        count > 0
    }

    /// The rows from which a move may lead to a position that has just been found to be won.
    fn rows_to_look_at(&self, index: usize) -> Bitboard {
        let Setting { model, layout, movers, .. } = self.setting;
        let own = || movers.iter().zip(0..).filter(|(mover, _)| mover.piece.color() == self.side);
        let won = self.others[index].won_rows;
        if own().any(|(mover, man)| {
            man + 2 < layout.free || model.kind(mover.piece).displacement.is_some()
        }) {
            Bitboard::ALL
        } else if own().any(|(_, man)| man + 2 == layout.free) {
            Bitboard::all_if(won.any())
        } else {
            won
        }
    }

    pub(super) fn find_wins(
        &self,
        index: usize,
        plane: &mut Plane,
        plies: u32,
        has_new_losses: bool,
    ) -> bool {
        let geometry = &self.setting.model.geometry;
        let due = plane.wins.take(plies);
        plane.won_rows = Bitboard::EMPTY;
        if plane.unwon.rows.is_empty() || due.is_empty() && !has_new_losses {
            return false;
        }
        let mut left = plane.unwon.clone();
        if has_new_losses {
            self.leave_stuck(index, plane, &mut left);
        }
        for [row, column] in due {
            if left.rows.contains(row) {
                left.remove(geometry, row, Bitboard::of(column));
            }
        }
        let mut won = std::mem::take(&mut plane.unwon);
        won.remove_all(geometry, &left);
        (plane.unwon, plane.won_rows) = (left, won.rows);
        plane.record(geometry, &won, Value::new(true, plies)) > 0
    }
}
