//! The one facade that every front end uses: options, go, stop, and typed events.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::endgame::cache_folder;
use crate::eval::EvalChoice;
use crate::position::perft::LeafCounts;
use crate::position::{Game, Move, Position};
use crate::search::{Control, FULL_SKILL, Progress, SearchSettings, Searcher, THREAD_STACK};
use crate::syzygy::Tablebases;
use crate::variant::Variant;

pub use crate::endgame::Unsolved;
pub use crate::search::ENDGAME_MB_IN_PLAY;
pub use crate::search::{BestMove, Bound, Clock, Limits, Line, Score, Solving};

pub const HASH_MB: RangeInclusive<usize> = 1..=1 << 20;
pub const ENDGAME_MB: RangeInclusive<usize> = 0..=1 << 20;
pub const THREADS: RangeInclusive<usize> = 1..=256;
pub const MULTI_PV: RangeInclusive<usize> = 1..=500;
pub const MOVE_OVERHEAD_MS: RangeInclusive<usize> = 0..=5000;

/// What a running search tells its listener.
///
/// ```
/// # use gorgon_core::*;
/// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
/// let mut engine = Engine::new();
/// engine.go(&game, Limits::depth(3), |event| match event {
///     Event::Line(line) => println!("depth {}: {:?}", line.depth, line.score),
///     Event::Done(result) => println!("{} nodes", result.nodes),
///     _ => {}
/// });
/// engine.wait();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// One of the best lines so far.
    Line(Line),
    /// The search turns to another move of the position. It says so only once it has run three seconds.
    #[non_exhaustive]
    CurrentMove {
        /// The move.
        mv: Move,
        /// 1 for the first move at this depth, 2 for the next, and so on.
        number: u32,
        /// The depth that is being searched.
        depth: u32,
    },
    /// The search is over. Each search sends this once, last.
    Done(BestMove),
}

/// Why a setting or a network was refused. The engine keeps its old value.
///
/// ```
/// # use gorgon_core::*;
/// let error = Engine::new().set_threads(0).unwrap_err();
/// assert_eq!(error.to_string(), "Threads must be from 1 to 256, not 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(pub(crate) String);

/// A Lazy-SMP search, with the hash table that it keeps between moves.
///
/// Starting a search, or changing the hash size or the threads, first stops any that is running.
///
/// ```
/// # use gorgon_core::*;
/// let mut game = Game::new(Position::start(&Variant::built_in("chess")?));
/// let result = Engine::new().search(&game, &Limits::depth(3));
/// game.play(result.best.unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Engine {
    settings: SearchSettings,
    searcher: Arc<Mutex<Searcher>>,
    stopper: Stopper,
    running: Option<JoinHandle<()>>,
    /// Whether the running search has a limit, pondering aside.
    is_limited: bool,
}

/// Stops an engine's current search from another thread.
#[derive(Clone, Default)]
pub(crate) struct Stopper(Arc<Mutex<Option<Arc<Control>>>>);

impl Stopper {
    pub(crate) fn stop(&self) {
        self.control().inspect(|control| control.stop());
    }

    fn control(&self) -> Option<Arc<Control>> {
        lock(&self.0).clone()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn within(name: &str, value: usize, range: RangeInclusive<usize>) -> Result<usize, EngineError> {
    let (low, high) = (range.start(), range.end());
    match range.contains(&value) {
        true => Ok(value),
        false => Err(EngineError(format!("{name} must be from {low} to {high}, not {value}"))),
    }
}

impl Engine {
    /// An engine with one thread and 16 MB of hash.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let mut engine = Engine::new();
    /// engine.set_hash_mb(64)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the hash table's size in megabytes.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_hash_mb(64)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), EngineError> {
        within("Hash", megabytes, HASH_MB)?;
        if !self.idle_searcher().resize_table(megabytes) {
            return Err(EngineError(format!("there is no room for {megabytes} MB of hash")));
        }
        self.settings.hash_mb = megabytes;
        Ok(())
    }

    /// Sets the number of search threads.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_threads(2)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        within("Threads", threads, THREADS)?;
        let started = self.idle_searcher().set_threads(threads);
        started.map_err(|error| EngineError(format!("cannot start {threads} threads: {error}")))
    }

    /// Sets how many best lines a search finds.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_multi_pv(3)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        self.settings.multi_pv = within("MultiPV", lines, MULTI_PV)?;
        Ok(())
    }

    /// Sets the strength, from 0 to the default of 20. Below 20, play is partly random.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_skill_level(5)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_skill_level(&mut self, level: u8) -> Result<(), EngineError> {
        within("Skill Level", level.into(), 0..=FULL_SKILL as usize)?;
        self.set_signed_skill_level(level as i8);
        Ok(())
    }

    /// Levels below 0 play more and more of their moves at random.
    #[doc(hidden)]
    pub fn set_signed_skill_level(&mut self, level: i8) {
        self.settings.skill_level = level;
    }

    /// A rating, if there is one, takes the place of the skill level.
    #[doc(hidden)]
    pub fn set_elo(&mut self, elo: Option<i32>) {
        self.settings.elo = elo;
    }

    #[doc(hidden)]
    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.idle_searcher().set_tablebases(tablebases);
    }

    /// Sets when endgame tables are solved. The default is [`Solving::First`].
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_solving(Solving::InPlay);
    /// ```
    pub fn set_solving(&mut self, solving: Solving) {
        self.idle_searcher().endgames.solving = solving;
    }

    /// Sets the most memory for endgame tables of four men or more, in megabytes. The default is half
    /// of the machine's, or 1024 for [`Solving::InPlay`]. A position that needs more is searched.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_endgame_memory_mb(256)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_endgame_memory_mb(&mut self, megabytes: usize) -> Result<(), EngineError> {
        self.idle_searcher().endgames.megabytes =
            Some(within("EndgameMemory", megabytes, ENDGAME_MB)?);
        Ok(())
    }

    /// Names a folder of tables from `gorgon endgame` to probe in the search. It is only read.
    ///
    /// ```no_run
    /// # use gorgon_core::*;
    /// Engine::new().set_endgame_folder(Some("tables".as_ref()))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_endgame_folder(&mut self, folder: Option<&Path>) -> Result<(), EngineError> {
        if let Some(folder) = folder
            && let Err(error) = folder.read_dir()
        {
            return Err(EngineError(format!(
                "cannot read the folder {}: {error}",
                folder.display()
            )));
        }
        self.idle_searcher()
            .endgames
            .change_folders(|folders| folders.probed = folder.map(Into::into));
        Ok(())
    }

    /// Keeps the tables that are solved in the user's cache folder, and reads those that are there.
    #[doc(hidden)]
    pub fn use_endgame_cache(&mut self) {
        self.idle_searcher().endgames.change_folders(|folders| folders.cache = cache_folder());
    }

    /// Solves a position of up to four men now. `goes_on` is told the share done, and can stop the work.
    #[doc(hidden)]
    pub fn solve(&mut self, game: &Game, goes_on: &dyn Fn(f64) -> bool) -> Result<(), Unsolved> {
        self.idle_searcher().solve(game, goes_on)
    }

    /// Every legal move with its exact worth to the mover, best first, if the position's tables have
    /// been solved, as a search for several lines does. A draw scores 0.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::from_fen(&Variant::built_in("chess")?, "k7/8/1K6/8/8/8/8/7R w")?);
    /// let mut engine = Engine::new();
    /// engine.set_multi_pv(2)?;
    /// engine.search(&game, &Limits::depth(1));
    /// assert_eq!(engine.exact_moves(&game).unwrap()[0].1, Score::Mate(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn exact_moves(&mut self, game: &Game) -> Option<Vec<(Move, Score)>> {
        let verdicts = self.idle_searcher().endgames.verdicts(game)?;
        Some(
            verdicts.iter().map(|verdict| (verdict.mv, Score::from_table(verdict.value))).collect(),
        )
    }

    /// Sets the time kept in hand on each move for delays outside the engine.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// Engine::new().set_move_overhead(std::time::Duration::from_millis(100))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_move_overhead(&mut self, overhead: Duration) -> Result<(), EngineError> {
        let milliseconds = overhead.as_millis().try_into().unwrap_or(usize::MAX);
        within("Move Overhead", milliseconds, MOVE_OVERHEAD_MS)?;
        self.settings.move_overhead = overhead;
        Ok(())
    }

    #[doc(hidden)]
    pub fn set_evaluation(&mut self, choice: EvalChoice) {
        self.idle_searcher().set_evaluation(choice);
    }

    pub(crate) fn evaluation_choice(&mut self) -> EvalChoice {
        self.idle_searcher().evaluation().clone()
    }

    /// Forgets what earlier searches learnt, as before a new game.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// let mut engine = Engine::new();
    /// let first = engine.search(&game, &Limits::depth(3));
    /// engine.clear();
    /// assert_eq!(engine.search(&game, &Limits::depth(3)).nodes, first.nodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self) {
        self.idle_searcher().clear();
    }

    /// Gets ready for `variant` now, and not on the first move's clock. A search is left alone.
    #[doc(hidden)]
    pub fn prepare(&mut self, variant: &Variant) {
        if self.running.as_ref().is_none_or(JoinHandle::is_finished) {
            let hash_mb = self.settings.hash_mb;
            self.idle_searcher().prepare(variant, hash_mb);
        }
    }

    /// Searches the game's last position and returns the result. With one thread and no limit of
    /// time, the same calls give the same results. With up to four men the result is exact, and may
    /// take as long as its table does: see [`Solving`].
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// assert_eq!(Engine::new().search(&game, &Limits::depth(3)).depth, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&mut self, game: &Game, limits: &Limits) -> BestMove {
        let control = self.begin(false);
        lock(&self.searcher).search((game, limits), self.settings, &control, None)
    }

    /// Starts a search in the background. `listener` is called on the search's thread.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// let (sender, events) = std::sync::mpsc::channel();
    /// let mut engine = Engine::new();
    /// engine.go(&game, Limits::depth(3), move |event| drop(sender.send(event)));
    /// assert!(matches!(events.iter().last(), Some(Event::Done(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn go(
        &mut self,
        game: &Game,
        limits: Limits,
        mut listener: impl FnMut(Event) + Send + 'static,
    ) {
        let control = self.begin(limits.ponder);
        let (game, searcher, settings) = (game.clone(), self.searcher.clone(), self.settings);
        self.spawn(limits.is_limited(), move || {
            let tell = &mut |progress| {
                listener(match progress {
                    Progress::Line(line) => Event::Line(line),
                    Progress::RootMove { mv, number, depth } => {
                        Event::CurrentMove { mv, number, depth }
                    }
                })
            };
            let best = lock(&searcher).search((&game, &limits), settings, &control, Some(tell));
            control.hold_result(limits.infinite);
            listener(Event::Done(best));
        });
    }

    /// Counts leaves in the background. `done` gets `None` if the count was stopped.
    #[doc(hidden)]
    pub fn go_perft(
        &mut self,
        position: &Position,
        depth: u32,
        done: impl FnOnce(Option<LeafCounts>) + Send + 'static,
    ) {
        let control = self.begin(false);
        let (position, threads) = (position.clone(), lock(&self.searcher).threads());
        self.spawn(true, move || {
            let stop = control.stop_flag();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let counts = pool.ok().map(|pool| pool.install(|| position.divide(depth, stop)));
            done(counts.filter(|_| !control.is_stopped()));
        });
    }

    /// Answers with `reply` when a search under `limits` could have, without searching.
    #[doc(hidden)]
    pub fn go_without_position(&mut self, limits: &Limits, reply: impl FnOnce() + Send + 'static) {
        let (control, infinite) = (self.begin(limits.ponder), limits.infinite);
        self.spawn(!infinite, move || {
            control.hold_result(infinite);
            reply();
        });
    }

    /// Ends the running search, which then reports its result.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// let mut engine = Engine::new();
    /// engine.go(&game, Limits::default(), |event| println!("{event:?}"));
    /// engine.stop();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stop(&self) {
        self.stopper.stop();
    }

    /// Turns pondering into a normal search: the expected move was played.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// let (mut engine, mut limits) = (Engine::new(), Limits::depth(3));
    /// limits.ponder = true;
    /// engine.go(&game, limits, |event| println!("{event:?}"));
    /// engine.ponder_hit();
    /// engine.wait();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ponder_hit(&self) {
        self.stopper.control().inspect(|control| control.ponder_hit());
    }

    /// Blocks until the running search has reported its result.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// let mut engine = Engine::new();
    /// engine.go(&game, Limits::depth(3), |event| println!("{event:?}"));
    /// engine.wait();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn wait(&mut self) {
        if let Some(Err(panic)) = self.running.take().map(JoinHandle::join)
            && !thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }

    /// Lets a search with a limit reach it, and stops any other.
    #[doc(hidden)]
    pub fn finish(&mut self) {
        self.stop_unless_limited();
        self.wait();
    }

    fn stop_unless_limited(&self) {
        if !self.is_limited || self.stopper.control().is_some_and(|control| control.is_pondering())
        {
            self.stop();
        }
    }

    fn idle_searcher(&mut self) -> MutexGuard<'_, Searcher> {
        self.stop();
        self.wait();
        lock(&self.searcher)
    }

    fn begin(&mut self, ponder: bool) -> Arc<Control> {
        // The clock is already running while the last search winds down.
        let control = Arc::new(Control::new(ponder));
        drop(self.idle_searcher());
        *lock(&self.stopper.0) = Some(control.clone());
        control
    }

    fn spawn(&mut self, is_limited: bool, work: impl FnOnce() + Send + 'static) {
        self.is_limited = is_limited;
        // A thread that fails to start drops its closure, so the work is kept outside that.
        let work = Arc::new(Mutex::new(Some(work)));
        let run = move || lock(&work).take().map_or((), |work| work());
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(THREAD_STACK);
        self.running = builder.spawn(run.clone()).ok();
        if self.running.is_none() {
            // The caller's thread does the work, and nobody is left to stop it later.
            self.stop_unless_limited();
            run();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
        self.wait();
    }
}
