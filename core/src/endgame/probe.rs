//! A position's value, from the tables that are there.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::ending::{Ending, Key, Metric, Scene};
use super::model::Model;
use super::pace::Halt;
use super::table::Table;
use super::value::Value;
use crate::position::{Move, Position};

pub(super) type Shelf = HashMap<Key, Table>;

/// The table being solved. A few of its moves may stay within it and yet be taken as exits. They
/// read its last draft, and it is solved again until two drafts agree.
pub(super) struct Draft<'a> {
    pub(super) key: &'a Key,
    pub(super) last: Option<&'a Table>,
    pub(super) is_read: &'a AtomicBool,
}

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) model: &'a Model,
    pub(super) shelf: &'a Shelf,
    pub(super) draft: Option<&'a Draft<'a>>,
}

impl<'a> Probe<'a> {
    /// The half-moves of the move limit.
    pub(super) fn limit(self) -> u32 {
        self.model.rules().clock_limit
    }

    pub(super) fn whole(self, ending: &Ending, metric: Metric) -> Result<&'a Table, Halt> {
        let key = Key { ending: ending.clone(), metric };
        self.shelf.get(&key).ok_or(Halt::Missing(key))
    }

    /// `None` is a table of draws.
    fn stored(self, ending: &Ending, metric: Metric) -> Result<Option<&'a Table>, Halt> {
        if let Some(draft) =
            self.draft.filter(|d| d.key.metric == metric && d.key.ending == *ending)
        {
            draft.is_read.store(true, Relaxed);
            return Ok(draft.last);
        }
        Ok(Some(self.whole(ending, metric)?).filter(|table| table.summary.longest.is_some()))
    }

    /// A table whose values are those by `metric`, once any beyond the move limit are taken as draws.
    pub(super) fn table(self, ending: &Ending, metric: Metric) -> Result<Option<&'a Table>, Halt> {
        match self.stored(ending, Metric::Mate)? {
            Some(mates) if metric == Metric::Zeroing && mates.summary.converts => {
                self.stored(ending, metric)
            }
            mates => Ok(mates),
        }
    }

    /// As [`Self::table`], where only the results with a fresh count matter.
    pub(super) fn results(self, ending: &Ending) -> Result<Option<&'a Table>, Halt> {
        match self.stored(ending, Metric::Mate)? {
            Some(mates) if mates.summary.longest > Some(self.limit()) => {
                self.table(ending, Metric::Zeroing)
            }
            mates => Ok(mates),
        }
    }

    /// The value of a position in which the game is over.
    pub(super) fn final_value(position: &Position) -> Value {
        let winner = position.outcome_without_moves().winner();
        winner.map_or(Value::DRAW, |winner| Value::new(winner == position.side_to_move(), 0))
    }

    /// Whether a table leaves this legal position out.
    pub(super) fn is_left_out(position: &Position) -> bool {
        position.en_passant().is_some()
            || !position.rules().royalty.allows_checks && position.in_check()
    }

    /// Its own count of moves is ignored.
    pub(super) fn value(self, position: &Position, metric: Metric) -> Result<Value, Halt> {
        if position.rules().traits.general && !position.has_legal_move() {
            return Ok(Self::final_value(position));
        }
        let value = if Self::is_left_out(position) {
            let mut best = None::<Value>;
            for mv in position.legal_moves() {
                let value = self.value_of_move(position, mv, metric)?;
                best = best.filter(|best| best.merit() >= value.merit()).or(Some(value));
            }
            best.unwrap_or_else(|| Self::final_value(position))
        } else {
            let spot = Scene::of(position)?.spot(self.model);
            let table = self.table(&spot.ending, metric)?;
            table.map_or(Value::DRAW, |t| t.value(&self.model.geometry, &spot.squares, spot.side))
        };
        Ok(if metric == Metric::Zeroing { value.within(self.limit()) } else { value })
    }

    /// For the side that makes it.
    pub(super) fn value_of_move(
        self,
        position: &Position,
        mv: Move,
        metric: Metric,
    ) -> Result<Value, Halt> {
        let after = position.after(mv);
        Ok(match metric {
            Metric::Mate => self.value(&after, metric)?.before(),
            Metric::Zeroing if after.halfmove_clock() == 0 => {
                self.outcome(&after)?.zeroed().before()
            }
            Metric::Zeroing => self.value(&after, metric)?.before().within(self.limit()),
        })
    }

    /// The distance to mate, or a draw if the move limit comes first, given the count so far.
    pub(super) fn outcome(self, position: &Position) -> Result<Value, Halt> {
        let left = self.limit().saturating_sub(position.halfmove_clock());
        let mate = self.value(position, Metric::Mate)?;
        let is_in_time = mate.plies() <= left
            || left > 0 && !self.value(position, Metric::Zeroing)?.within(left).is_draw();
        Ok(if is_in_time { mate } else { Value::DRAW })
    }
}
