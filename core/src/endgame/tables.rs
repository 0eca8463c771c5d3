//! One game's tables: those that are solved, those under way, and the memory that they may take.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use rayon::ThreadPool;

use super::Unsolved;
use super::ending::{Key, Metric, Scene};
use super::file::{Reader, Writer};
use super::folder::{Folders, Store};
use super::layout::Layout;
use super::model::Model;
use super::pace::{Halt, Pace};
use super::probe::{Probe, Shelf};
use super::size::{NANOSECONDS_TO_READ, Size, WORKING_BYTES_PER_POSITION, may_lead_to};
use super::small::{SMALL, SmallTables};
use super::solver::Solver;
use crate::board::{Color, Piece};
use crate::variant::Variant;

/// The bytes of tables that are kept though they are of no use at present.
const IDLE_BYTES: u64 = 256 << 20;
/// What an ending of few men may take, however little memory is set.
const SMALL_BYTES: u64 = 256 << 20;
/// The cost of the steps between two reports of progress.
const BETWEEN_REPORTS: i64 = 200_000_000;
/// The cost of setting a table's work up.
const TO_BEGIN: u64 = 20_000;

enum Task {
    Solving(Box<Solver>),
    Reading(Box<Reader>),
}

impl Task {
    /// The positions that it has, and the share of them that is done.
    fn progress(&self) -> (u64, f64) {
        match self {
            Self::Solving(solver) => (solver.positions(), solver.share_done()),
            Self::Reading(reader) => (reader.positions(), reader.share_done()),
        }
    }
}

pub struct Tables {
    pub(super) model: Model,
    pub(super) shelf: Shelf,
    pub(super) store: Store,
    pub(super) small: SmallTables,
    unfinished: HashMap<Key, Task>,
    unsaved: Vec<(Key, Writer)>,
    /// In bytes, for tables of more than [`SMALL`] men.
    pub(crate) memory: u64,
    /// The bytes that those take, and the most men that one has had.
    held: u64,
    pub(super) most_men: usize,
    /// The men for whom all of those were last dropped.
    emptied_for: Vec<Piece>,
    /// Why a table could not be written. None is tried after it.
    pub save_error: Option<String>,
}

impl Tables {
    pub fn new(variant: &Variant, folders: &Folders, memory: u64) -> Self {
        let model = Model::new(variant);
        let (shelf, small, unfinished, unsaved, held, emptied_for, save_error) = Default::default();
        let (store, most_men) = (Store::new(&model, folders), SMALL);
        Self {
            model,
            shelf,
            store,
            small,
            unfinished,
            unsaved,
            memory,
            held,
            most_men,
            emptied_for,
            save_error,
        }
    }

    /// Whether these are the tables of a game with the same rules.
    pub(crate) fn serve(&self, variant: &Variant) -> bool {
        self.model.variant.is(variant) || Model::fingerprint_of(variant) == self.store.fingerprint
    }

    /// Where they are written.
    pub fn folder(&self) -> Option<&Path> {
        self.store.cache()
    }

    pub(super) fn probe(&self) -> Probe<'_> {
        Probe { model: &self.model, shelf: &self.shelf, draft: None }
    }

    fn key_of(&self, scene: &Scene) -> Key {
        Key { ending: scene.spot(&self.model).ending, metric: Metric::Mate }
    }

    /// Whether a scene's table is in the folder that is probed.
    pub(crate) fn is_listed(&self, scene: &Scene) -> bool {
        self.store.is_listed(&self.key_of(scene))
    }

    pub(crate) fn is_on_disk(&self, scene: &Scene) -> bool {
        self.store.find(&self.model, &self.key_of(scene)).is_some()
    }

    /// Refuses what the tables cannot hold, or the memory cannot.
    pub(super) fn admit(&self, scene: &Scene, is_whole: bool) -> Result<Size, Unsolved> {
        self.model.check_rules()?;
        let size = Size::of(&self.model, scene, is_whole);
        let allowed = self.memory.max(if scene.count() <= SMALL { SMALL_BYTES } else { 0 });
        match size.bytes() <= allowed {
            true => Ok(size),
            false => Err(Unsolved::TooLarge { needed: size.bytes(), allowed }),
        }
    }

    /// Whether a scene's table may be solved. What was solved before makes no difference.
    pub(crate) fn check(&self, scene: &Scene) -> Result<(), Unsolved> {
        self.admit(scene, false).map(drop)
    }

    /// About how long one thread has yet to work on a scene's table.
    pub fn time_to_solve(&self, scene: &Scene) -> Result<Duration, Unsolved> {
        self.model.check_rules()?;
        let key = self.key_of(scene);
        let own = Layout::new(&self.model, &key.ending).positions() as f64;
        let nanoseconds = if self.shelf.contains_key(&key) {
            // Its distances under the move limit may be wanted.
            own * Size::of(&self.model, scene, false).nanoseconds_each
        } else if self.is_on_disk(scene) {
            own * NANOSECONDS_TO_READ
        } else {
            let size = self.admit(scene, false)?;
            (size.positions - self.positions_done(scene)).max(own / 4.0) * size.nanoseconds_each
        };
        Ok(Duration::from_nanos(nanoseconds as u64))
    }

    fn positions_done(&self, scene: &Scene) -> f64 {
        let pieces = Vec::from_iter(scene.men.iter().map(|man| man.piece));
        let counts = |key: &Key| {
            key.metric == Metric::Mate
                && key.ending.men.len() == pieces.len()
                && may_lead_to(&self.model, &pieces, &key.ending)
        };
        let solved = self
            .shelf
            .iter()
            .filter(|(key, _)| counts(key))
            .map(|(_, t)| (t.layout.positions(), 1.0));
        let begun =
            self.unfinished.iter().filter(|(key, _)| counts(key)).map(|(_, task)| task.progress());
        solved.chain(begun).map(|(positions, share)| positions as f64 * share).sum()
    }

    /// Repeats `attempt`, a little work at a time, until it succeeds or `goes_on` says no. That is
    /// told what share of the tables for `scene` is done.
    pub(crate) fn insist<T>(
        &mut self,
        (scene, is_whole): (&Scene, bool),
        helpers: Option<&ThreadPool>,
        goes_on: &dyn Fn(f64) -> bool,
        attempt: &mut dyn FnMut(&mut Self, Pace<'_>) -> Result<T, Halt>,
    ) -> Result<T, Unsolved> {
        let size = self.admit(scene, is_whole)?;
        loop {
            let left = AtomicI64::new(BETWEEN_REPORTS);
            let allows = &|cost: u64| left.fetch_sub(cost as i64, Relaxed) > 0;
            match attempt(self, Pace { allows, helpers }) {
                Ok(result) => return Ok(result),
                Err(Halt::Refused(cause)) => return Err(cause),
                Err(_) if goes_on((self.positions_done(scene) / size.positions).min(0.99)) => {}
                Err(_) => return Err(Unsolved::Stopped),
            }
        }
    }

    /// Asks `question` until no table is missing. `pieces` are those of the game, to which no
    /// table that is dropped to make room could be of use.
    pub(super) fn answer<T>(
        &mut self,
        pieces: &[Piece],
        pace: Pace<'_>,
        question: &dyn Fn(Probe<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        loop {
            match question(self.probe()) {
                Err(Halt::Missing(key)) => {
                    self.make_room(pieces, &key, pace)?;
                    match self.obtain(key, pace) {
                        // The room may have gone to these same men, with their pawns elsewhere.
                        Err(Halt::Refused(_)) if self.emptied_for != pieces => {
                            self.drop_idle(&[], self.memory, pace)?;
                            self.emptied_for = pieces.to_vec();
                        }
                        result => result?,
                    }
                }
                result => return result,
            }
        }
    }

    /// Works on the tables that a capture would lead to, of those that take no more than `time`.
    pub(crate) fn look_ahead(
        &mut self,
        scene: &Scene,
        time: Duration,
        pace: Pace<'_>,
    ) -> Result<(), Halt> {
        let pieces = Vec::from_iter(scene.men.iter().map(|man| man.piece));
        for next in scene.with_one_less(&self.model) {
            pace.step(TO_BEGIN)?;
            let key = self.key_of(&next);
            if !self.shelf.contains_key(&key)
                && self.time_to_solve(&next).is_ok_and(|needed| needed <= time)
            {
                self.answer(&pieces, pace, &|probe| {
                    probe.table(&key.ending, Metric::Mate).map(drop)
                })?;
            }
        }
        Ok(())
    }

    /// Reads the tables of the probed folder that are at most `captures` away, as far as they fit.
    pub(crate) fn read_listed(
        &mut self,
        pieces: &[Piece],
        captures: usize,
        pace: Pace<'_>,
    ) -> Result<(), Halt> {
        for place in 0..self.store.listed.len() {
            pace.step(TO_BEGIN / 10)?;
            let key = self.store.listed[place].clone();
            if key.metric == Metric::Mate
                && key.ending.men.len() + captures >= pieces.len()
                && !self.shelf.contains_key(&key)
                && may_lead_to(&self.model, pieces, &key.ending)
            {
                self.drop_idle(pieces, 0, pace)?;
                match self.work_on(&key, false, pace) {
                    Err(Halt::Refused(_)) => {}
                    result => result?,
                }
            }
        }
        Ok(())
    }

    fn make_room(&mut self, pieces: &[Piece], key: &Key, pace: Pace<'_>) -> Result<(), Halt> {
        if key.ending.men.len() <= SMALL || self.unfinished.contains_key(key) {
            return Ok(());
        }
        let size = Size::of(
            &self.model,
            &Scene { men: key.ending.men.clone(), side: Color::White },
            false,
        );
        self.drop_idle(pieces, size.bytes(), pace)
    }

    /// Drops the large tables that `pieces` cannot come to, if they are many or in the way.
    fn drop_idle(&mut self, pieces: &[Piece], needed: u64, pace: Pace<'_>) -> Result<(), Halt> {
        let model = &self.model;
        let is_idle =
            |key: &Key| key.ending.men.len() > SMALL && !may_lead_to(model, pieces, &key.ending);
        let abandoned = self.unfinished.iter().filter(|(key, _)| is_idle(key));
        let abandoned: u64 = abandoned.map(|(_, task)| task.progress().0).sum();
        if abandoned > 0 {
            pace.step(abandoned)?;
            self.unfinished.retain(|key, _| !is_idle(key));
        }
        let is_short = self.held + needed > self.memory;
        let idle = self
            .shelf
            .iter()
            .filter(|(key, _)| (is_short || self.held > IDLE_BYTES) && is_idle(key));
        let idle: u64 = idle.map(|(_, table)| table.bytes).sum();
        if idle > if is_short { 0 } else { IDLE_BYTES } {
            pace.step(idle / 4)?;
            self.unsaved.retain(|(key, _)| !is_idle(key));
            self.shelf.retain(|key, _| !is_idle(key));
            self.held -= idle;
        }
        Ok(())
    }

    /// Reads or solves a table, and first those that it turns out to need.
    pub(super) fn obtain(&mut self, key: Key, pace: Pace<'_>) -> Result<(), Halt> {
        let mut wanted = vec![key];
        while let Some(key) = wanted.last() {
            self.save(pace)?;
            match self.work_on(key, true, pace) {
                Ok(()) => drop(wanted.pop()),
                Err(Halt::Missing(first)) => wanted.push(first),
                Err(halt) => return Err(halt),
            }
        }
        Ok(())
    }

    /// Writes the tables that have been solved.
    pub(crate) fn save(&mut self, pace: Pace<'_>) -> Result<(), Halt> {
        while let Some((key, writer)) = self.unsaved.last_mut() {
            if let Some(table) = self.shelf.get(key).filter(|_| self.save_error.is_none()) {
                self.save_error = self.store.save(&self.model, (key, table), writer, pace)?;
            }
            self.unsaved.pop();
        }
        Ok(())
    }

    fn work_on(&mut self, key: &Key, may_solve: bool, pace: Pace<'_>) -> Result<(), Halt> {
        while !self.shelf.contains_key(key) {
            let Some(task) = self.unfinished.get_mut(key) else {
                match self.begin(key, may_solve, pace)? {
                    Some(task) => drop(self.unfinished.insert(key.clone(), task)),
                    None => break,
                }
                continue;
            };
            let (table, is_new) = match task {
                Task::Solving(_) if !may_solve => break,
                Task::Solving(solver) => {
                    (Some(solver.advance(&self.model, &self.shelf, pace)?), true)
                }
                Task::Reading(reader) => (reader.advance(pace)?, false),
            };
            self.unfinished.remove(key);
            let Some(table) = table else {
                self.store.note_damage(key);
                continue;
            };
            if key.ending.men.len() > SMALL {
                self.held += table.bytes;
                self.most_men = self.most_men.max(key.ending.men.len());
            }
            if is_new && self.store.keeps(key) {
                self.unsaved.push((key.clone(), Writer::default()));
            }
            self.shelf.insert(key.clone(), table);
        }
        Ok(())
    }

    fn begin(&mut self, key: &Key, may_solve: bool, pace: Pace<'_>) -> Result<Option<Task>, Halt> {
        pace.step(TO_BEGIN)?;
        let layout = Layout::new(&self.model, &key.ending);
        let fits = |held: u64, bytes_each: f64| {
            let needed = held + (layout.positions() as f64 * bytes_each) as u64;
            match key.ending.men.len() <= SMALL || needed <= self.memory {
                true => Ok(()),
                false => Err(Unsolved::TooLarge { needed, allowed: self.memory }),
            }
        };
        fits(self.held, 1.0)?;
        let has_room_to_solve = fits(self.held, WORKING_BYTES_PER_POSITION);
        if let Some(reader) = self.store.open(&self.model, key, &layout, pace)? {
            return Ok(Some(Task::Reading(Box::new(reader))));
        }
        if may_solve {
            has_room_to_solve?;
        }
        Ok(may_solve.then(|| Task::Solving(Box::new(Solver::new(key.clone(), layout)))))
    }
}
