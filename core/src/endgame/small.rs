//! The tables of a king and one man against a bare king, which any search with few men is given, and
//! the view of all the tables from within a search.

use super::ending::{Ending, Key, Man, Metric, Scene};
use super::material::Material;
use super::pace::{Halt, Pace};
use super::table::Table;
use super::tables::Tables;
use super::value::Value;
use crate::board::{Color, Piece, Square};
use crate::position::Position;

/// The men of a table that takes milliseconds.
pub(super) const SMALL: usize = 3;

/// The cost of listing a piece's tables.
const TO_LIST: u64 = 100_000;

/// Sets of pieces, a bit to each.
#[derive(Default)]
pub(super) struct SmallTables {
    /// All of their tables are solved.
    solved: u64,
    /// A bare king that is to move mostly loses to them.
    mating: u64,
    /// The piece at hand, and its tables that are yet to be solved.
    pending: Option<(Piece, Vec<Ending>)>,
}

fn bit(piece: Piece) -> u64 {
    1 << piece.index()
}

impl Tables {
    fn with_kings(&self, piece: Piece) -> Option<Scene> {
        let [white, black] = Color::each(|color| Piece::new(color, self.model.rules().king));
        Material(vec![white, black, piece]).scene().ok()
    }

    /// The pieces that a position has or could come by, and that have small tables; pawns last.
    fn small_pieces(&self, position: &Position) -> Vec<Piece> {
        let (model, mut pieces) = (&self.model, Vec::new());
        let is_simple = |piece: Piece| {
            let needs_safety =
                model.kind(piece).first_moves.as_ref().is_some_and(|p| p.needs_safety);
            !needs_safety
                && self.with_kings(piece).is_some_and(|scene| model.is_ordinary(&scene.men))
        };
        for (_, piece) in position.all_pieces().filter(|_| model.check_rules().is_ok()) {
            let choices = model.rules().promotion.choices[piece.color().index()].iter();
            let promoted =
                choices.filter(|_| model.kind(piece).pawn).map(|&k| Piece::new(piece.color(), k));
            let career = promoted.chain([piece]);
            if !pieces.contains(&piece) && career.clone().all(is_simple) {
                pieces.extend(career);
            }
        }
        pieces
    }

    /// Whether a position's table is one of those of [`Self::solve_small`], or as cheap.
    pub(crate) fn is_small(&self, position: &Position) -> bool {
        let (pieces, mut men) = (self.small_pieces(position), position.all_pieces());
        position.all_pieces().count() == SMALL && men.any(|(_, piece)| pieces.contains(&piece))
    }

    /// Solves each small table that a position may come to.
    pub(crate) fn solve_small(&mut self, position: &Position, pace: Pace<'_>) -> Result<(), Halt> {
        for piece in self.small_pieces(position) {
            let Some(scene) =
                self.with_kings(piece).filter(|_| self.small.solved & bit(piece) == 0)
            else {
                continue;
            };
            if self.small.pending.as_ref().is_none_or(|pending| pending.0 != piece) {
                pace.step(TO_LIST)?;
                let placings = scene.placings(&self.model, true).into_iter();
                self.small.pending =
                    Some((piece, placings.map(|p| p.spot(&self.model).ending).collect()));
            }
            while let Some(ending) =
                self.small.pending.as_ref().and_then(|pending| pending.1.last())
            {
                self.obtain(Key { ending: ending.clone(), metric: Metric::Mate }, pace)?;
                self.small.pending.iter_mut().for_each(|pending| drop(pending.1.pop()));
            }
            self.small.solved |= bit(piece);
            if !self.model.kind(piece).pawn {
                let spot = Scene { side: !piece.color(), ..scene }.spot(&self.model);
                let summary =
                    self.shelf[&Key { ending: spot.ending, metric: Metric::Mate }].summary;
                let mates = 2 * summary.lost[spot.side.index()] > summary.legal[spot.side.index()];
                self.small.mating |= bit(piece) * u64::from(mates);
            }
        }
        Ok(())
    }

    /// What a search from `position` may read. If it `is_repeatable`, that is only the small tables and
    /// those of the probed folder, so that it does not depend on what else happens to be solved.
    pub(crate) fn known(&self, position: &Position, is_repeatable: bool) -> Known<'_> {
        let small = self.small_pieces(position).into_iter().fold(0, |all, piece| all | bit(piece));
        let has_larger = !is_repeatable || !self.store.listed.is_empty();
        Known {
            tables: Some(self),
            small: small & self.small.solved,
            most_men: if self.shelf.is_empty() {
                0
            } else if has_larger {
                self.most_men
            } else {
                SMALL
            } as u32,
            is_repeatable,
        }
    }
}

/// The tables as a search sees them. It solves nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known<'a> {
    tables: Option<&'a Tables>,
    /// The pieces whose small tables it has.
    small: u64,
    /// No position with more men has a value.
    pub(crate) most_men: u32,
    is_repeatable: bool,
}

impl<'a> Known<'a> {
    fn look_up(self, scene: &Scene) -> Option<(&'a Table, Value)> {
        let tables = self.tables?;
        let spot = scene.spot(&tables.model);
        let key = Key { ending: spot.ending, metric: Metric::Mate };
        let is_small = || {
            scene.count() == SMALL
                && scene.men.iter().any(|man| self.small & bit(man.piece) != 0)
                && tables.model.is_ordinary(&key.ending.men)
        };
        let is_visible = !self.is_repeatable || is_small() || tables.store.is_listed(&key);
        let table = tables.shelf.get(&key).filter(|_| is_visible)?;
        Some((table, table.value(&tables.model.geometry, &spot.squares, spot.side)))
    }

    /// The distance to mate or a draw, if that is certain under the move limit.
    pub(crate) fn value(self, position: &Position) -> Option<Value> {
        if super::probe::Probe::is_left_out(position) {
            return None;
        }
        let (table, value) = self.look_up(&Scene::of(position).ok()?)?;
        let in_time =
            value.within(position.rules().clock_limit.saturating_sub(position.halfmove_clock()));
        (in_time == value || !table.summary.converts).then_some(in_time)
    }

    /// Whether such a piece and its king mostly force mate on a bare king.
    pub(crate) fn mates_alone(self, piece: Piece) -> Option<bool> {
        let tables = self.tables.filter(|_| self.small & bit(piece) != 0)?;
        Some(tables.small.mating & bit(piece) != 0)
    }

    /// Whether the piece on `at` would win with nothing else on the board but the kings.
    pub(crate) fn wins_alone(self, position: &Position, at: Square) -> Option<bool> {
        let (piece, side) = (position.piece_on(at), position.side_to_move());
        (self.small & bit(piece) != 0 || !self.is_repeatable && self.most_men > 0).then_some(())?;
        let kings =
            Color::each(|color| position.king(color)).map(|at| Man::new(position.piece_on(at), at));
        let men = kings.into_iter().chain([Man::of(position, at)]).collect();
        let (_, value) = self.look_up(&Scene { men, side })?;
        Some(!value.is_draw() && value.is_win() == (side == piece.color()))
    }
}
