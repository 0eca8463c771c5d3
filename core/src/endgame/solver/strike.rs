//! The solver's one hot operation: of some positions in a plane, strike out each that has a quiet
//! move into a given set.

use super::Setting;
use super::mover::Mover;
use super::plane::{Plane, Positions};
use crate::board::{Bitboard, Color, Square};
use crate::endgame::ending::Squares;
use crate::endgame::geometry::{Mirror, each, ring};
use crate::position::smallest_step;

/// Which of the other side's positions the moves are to lead into.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Unwon,
    /// Those just found to be lost at this distance.
    Lost(u32),
}

pub(super) struct Strike<'a> {
    pub(super) setting: &'a Setting<'a>,
    pub(super) side: Color,
    /// The other side's planes.
    pub(super) others: &'a [Plane],
    pub(super) goal: Goal,
}

/// Where the men of the plane at hand stand.
struct Stand {
    plane: usize,
    squares: Squares,
    /// With the missing squares, and without the men of the row and the column.
    occupied: Bitboard,
}

impl Strike<'_> {
    #[inline(always)]
    fn goal(&self, plane: usize) -> &Positions {
        match self.goal {
            Goal::Unwon => &self.others[plane].unwon,
            Goal::Lost(plies) => &self.others[plane].lost[plies as usize % 2],
        }
    }

    pub(super) fn apply(&self, plane: usize, positions: &mut Positions) {
        let Setting { model, layout, ending, movers, .. } = self.setting;
        let squares = layout.squares(&model.geometry, plane);
        let standing = (0..layout.free.saturating_sub(2)).chain(layout.free..ending.men.len());
        let occupied = model.rules().holes | standing.map(|man| squares[man]).collect();
        let stand = Stand { plane, squares, occupied };
        // The column's man comes first, since his moves cost least.
        for (man, mover) in movers.iter().enumerate().rev() {
            if mover.piece.color() != self.side || positions.rows.is_empty() {
                continue;
            }
            match layout.free - man {
                _ if model.kind(mover.piece).displacement.is_some() => {
                    each(positions.rows, |row| self.by_any_man(&stand, man, row, positions));
                }
                1 => self.by_column_man(&stand, mover, positions),
                2 => self.by_row_man(&stand, man, positions),
                _ => self.by_plane_man(&stand, man, positions),
            }
        }
    }

    fn by_column_man(&self, stand: &Stand, mover: &Mover, positions: &mut Positions) {
        let (model, goal) = (self.setting.model, self.goal(stand.plane));
        let (geometry, rows) = (&model.geometry, positions.rows & goal.rows);
        if self.setting.has_king_column {
            return positions.remove_each(geometry, rows, |_, number| ring(goal.columns[number]));
        }
        each(rows, |row| {
            let has_row_man = Bitboard::all_if(self.setting.layout.free >= 2);
            let occupied = stand.occupied | Bitboard::of(row) & has_row_man;
            let mut struck = Bitboard::EMPTY;
            each(positions.columns[geometry.number(row)], |from| {
                let wanted = goal.columns[geometry.number(row)] & mover.ways(model, from).inner;
                struck.toggle_if(from, (mover.range(model, from).targets(occupied) & wanted).any());
            });
            positions.remove(geometry, row, struck);
        });
    }

    fn by_row_man(&self, stand: &Stand, man: usize, positions: &mut Positions) {
        let (model, goal) = (self.setting.model, self.goal(stand.plane));
        let (geometry, mover) = (&model.geometry, self.setting.movers[man]);
        each(positions.rows & Bitboard::all_if(goal.rows.any()), |from| {
            let ways = mover.ways(model, from);
            if !ways.is_regular {
                return self.by_any_man(stand, man, from, positions);
            }
            let (wanted, mut struck) = (goal.rows & ways.inner, Bitboard::EMPTY);
            if (wanted & ways.reach).any() {
                // The way is seldom near another man, and then nothing need be walked.
                let is_clear = (ways.passed & stand.occupied).is_empty();
                let targets = if is_clear {
                    ways.reach
                } else {
                    mover.range(model, from).targets(stand.occupied)
                };
                each(targets & wanted, |to| {
                    struck |= goal.columns[geometry.number(to)] & !ways.to(to)
                });
                positions.remove(geometry, from, struck);
            }
        });
    }

    fn by_plane_man(&self, stand: &Stand, man: usize, positions: &mut Positions) {
        let Setting { model, layout, movers, .. } = self.setting;
        let (geometry, from, mut squares) = (&model.geometry, stand.squares[man], stand.squares);
        let ways = movers[man].ways(model, from);
        if !ways.is_regular {
            return each(positions.rows, |row| self.by_any_man(stand, man, row, positions));
        }
        let targets = movers[man].range(model, from).targets(stand.occupied);
        each(targets & ways.inner & !stand.occupied, |to| {
            if positions.rows.is_empty() {
                return;
            }
            squares[man] = to;
            let (plane, mirror) = layout.plane(geometry, &squares);
            let (goal, clear) = (self.goal(plane), !ways.to(to));
            if mirror == Mirror::NONE {
                positions.remove_each(geometry, goal.rows & clear, |_, number| {
                    goal.columns[number] & clear
                });
            } else {
                positions.remove_each(
                    geometry,
                    geometry.preimage(mirror, goal.rows) & clear,
                    |row, _| {
                        let there = goal.columns[geometry.number(geometry.image(mirror, row))];
                        geometry.preimage(mirror, there) & clear
                    },
                );
            }
        });
    }

    /// For a push, a hop, and whatever else depends on where each man stands.
    fn by_any_man(&self, stand: &Stand, man: usize, row: Square, positions: &mut Positions) {
        let Setting { model, layout, movers, .. } = self.setting;
        let (geometry, mover, column_man) = (&model.geometry, movers[man], layout.free - 1);
        let columns = positions.columns[geometry.number(row)];
        let occupied = stand.occupied | Bitboard::of(row) & Bitboard::all_if(layout.free >= 2);
        let mut squares = stand.squares;
        layout.place(&mut squares, row, row);
        let reaches_goal = |column: Square, to: Square| {
            let mut squares = squares;
            squares[column_man] = column;
            self.play(&mut squares, occupied | Bitboard::of(column), man, to) && {
                let (plane, row, column) = layout.locate(geometry, &squares);
                self.goal(plane).row(geometry, row).contains(column)
            }
        };
        let (from, mut left) = (squares[man], columns);
        if man == column_man || !mover.ways(model, from).is_regular {
            each(columns, |column| {
                let from = if man == column_man { column } else { from };
                let occupied = occupied | Bitboard::of(column);
                let targets =
                    mover.range(model, from).targets(occupied) & mover.ways(model, from).inner;
                left.toggle_if(
                    column,
                    (targets & !occupied).into_iter().any(|to| reaches_goal(column, to)),
                );
            });
            return positions.remove(geometry, row, columns & !left);
        }
        // The column's man makes no difference unless he stands in the line of the push.
        let ways = mover.ways(model, from);
        for to in mover.range(model, from).targets(occupied) & ways.inner & !occupied {
            let (clear, line) = (left & !ways.to(to) & !Bitboard::of(to), ways.beyond(to));
            let mut after = squares;
            after[column_man] = from;
            if (line & occupied).is_empty() {
                after[man] = to;
            }
            if (line & occupied).is_empty() || self.play(&mut after, occupied, man, to) {
                let (plane, mirror) = layout.plane(geometry, &after);
                let there =
                    self.goal(plane).row(geometry, geometry.image(mirror, after[column_man - 1]));
                if there.any() {
                    left &= !(geometry.preimage(mirror, there) & clear & !line);
                }
            }
            each(clear & line, |column| left.toggle_if(column, reaches_goal(column, to)));
            if left.is_empty() {
                break;
            }
        }
        positions.remove(geometry, row, columns & !left);
    }

    /// Makes a quiet move with its push, and says whether it stays within the table.
    #[inline]
    fn play(&self, squares: &mut Squares, occupied: Bitboard, man: usize, to: Square) -> bool {
        let (model, men) = (self.setting.model, &self.setting.ending.men);
        let (rules, from) = (model.rules(), std::mem::replace(&mut squares[man], to));
        let Some(displacement) = model.kind(men[man].piece).displacement else { return true };
        let direction = smallest_step(from.vector_to(to));
        let next = |at: Square| at.offset(direction).filter(|&to| rules.squares.contains(to));
        let (mut at, mut distance) = (to, 0);
        let pushed = loop {
            let Some(further) = next(at) else { return true };
            (at, distance) = (further, distance + 1);
            if occupied.contains(at) {
                break squares[..men.len()].iter().position(|&square| square == at);
            }
        };
        let Some(pushed) = pushed else { return true };
        let (kind, owner) = (model.kind(men[pushed].piece), men[pushed].piece.color());
        let is_pushable = match owner == self.side {
            true => kind.pawn && distance == 1,
            false => distance <= displacement.range && (displacement.moves_king || !kind.royal),
        };
        let is_open = |&at: &Square| {
            !occupied.contains(at)
                && kind.zone[owner.index()].contains(at)
                && !(kind.pawn && direction.1 != 0 && rules.relative_rank(owner, at.rank()) == 0)
        };
        while let Some(further) = next(squares[pushed]).filter(|at| is_pushable && is_open(at)) {
            squares[pushed] = further;
        }
        squares[pushed] == at || self.setting.stays_when_pushed(&men[pushed], squares[pushed])
    }
}
