//! The search. It runs on a thread of its own, so that Python's other threads and Ctrl-C go on.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::board::Board;
use super::moves::{Move, MoveArgument};
use super::{lock, repr_of, value_error};
use crate::{BestMove, Clock, Event, Limits, Network, Position, Solving};

/// How often a search looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The search, with the hash table that it keeps between moves.
///
/// `skill_level` is from 0 to 20. `network` is a file from `gorgon train` or `gorgon tune`.
/// `solve_endings` answers a position of up to four men from a table, however long that takes to solve.
#[pyclass(module = "gorgon", frozen)]
pub(super) struct Engine {
    /// It is not locked while a search runs, so that another thread can stop that.
    engine: Mutex<crate::Engine>,
    is_busy: AtomicBool,
}

/// The sole use of an engine. Its end stops any search.
struct Turn<'a>(&'a Engine);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.stop();
        self.0.is_busy.store(false, Ordering::Release);
    }
}

impl Engine {
    fn turn(&self) -> PyResult<Turn<'_>> {
        match self.is_busy.swap(true, Ordering::Acquire) {
            true => {
                Err(PyRuntimeError::new_err("the engine is searching; give each thread its own"))
            }
            false => Ok(Turn(self)),
        }
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads = 1, hash_mb = 16, skill_level = 20, network = None, solve_endings = true))]
    fn new(
        threads: usize,
        hash_mb: usize,
        skill_level: u8,
        network: Option<PathBuf>,
        solve_endings: bool,
    ) -> PyResult<Self> {
        let mut engine = crate::Engine::new();
        let network = network.map(Network::from_file).transpose().map_err(value_error)?;
        engine.set_network(network.as_ref());
        engine.set_solving(if solve_endings { Solving::First } else { Solving::InPlay });
        engine.set_threads(threads).map_err(value_error)?;
        engine.set_hash_mb(hash_mb).map_err(value_error)?;
        engine.set_skill_level(skill_level).map_err(value_error)?;
        Ok(Self { engine: engine.into(), is_busy: false.into() })
    }

    /// Searches until the first of its limits, with the GIL released.
    ///
    /// Times are in seconds. From `clock`, the mover's time left, and `increment`, the engine
    /// budgets its own time. `mate` searches until a mate in so many moves is found or disproved.
    #[pyo3(signature = (
        board, *, time = None, depth = None, nodes = None, mate = None, clock = None,
        increment = 0.0, multipv = 1, root_moves = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn search(
        &self,
        board: &Bound<'_, Board>,
        time: Option<f64>,
        depth: Option<u32>,
        nodes: Option<u64>,
        mate: Option<u32>,
        clock: Option<f64>,
        increment: f64,
        multipv: usize,
        root_moves: Option<Vec<MoveArgument>>,
    ) -> PyResult<SearchResult> {
        let (py, game) = (board.py(), board.try_borrow()?.0.clone());
        let (position, increment) = (game.position(), seconds("increment", increment)?);
        let remaining = clock.map(|clock| seconds("clock", clock)).transpose()?;
        if root_moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(value_error("root_moves is empty"));
        }
        let search_moves = root_moves.iter().flatten().map(|mv| mv.read(position));
        let mut limits = Limits::default();
        limits.move_time = time.map(|time| seconds("time", time)).transpose()?;
        limits.clock = remaining.map(|remaining| Clock::new(remaining, increment));
        limits.search_moves = search_moves.collect::<PyResult<_>>()?;
        (limits.depth, limits.nodes, limits.mate) = (depth, nodes, mate);
        if !limits.is_limited() {
            return Err(value_error("a search needs a limit: time, depth, nodes, mate or clock"));
        }

        let _turn = self.turn()?;
        let (best, lines) = py.detach(|| {
            let (sender, events) = mpsc::channel();
            let mut engine = lock(&self.engine);
            engine.evaluation(position.variant()).map_err(value_error)?;
            engine.set_multi_pv(multipv).map_err(value_error)?;
            engine.go(&game, limits, move |event| drop(sender.send(event)));
            drop(engine);
            wait(&events)
        })?;
        Ok(SearchResult::of(&best, &lines, position))
    }

    /// From another thread, makes the running search return what it has.
    fn stop(&self) {
        lock(&self.engine).stop();
    }

    /// Forgets what earlier searches learnt, as before a new game.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        let _turn = self.turn()?;
        py.detach(|| lock(&self.engine).clear());
        Ok(())
    }
}

fn seconds(name: &str, value: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(value)
        .map_err(|_| value_error(format!("{name} must be a number of seconds, not {value}")))
}

/// The result and the lines reported last.
fn wait(events: &Receiver<Event>) -> PyResult<(BestMove, Vec<crate::Line>)> {
    let mut lines = Vec::new();
    loop {
        match events.recv_timeout(SIGNAL_INTERVAL) {
            Ok(Event::Line(line)) => {
                lines.truncate(line.rank - 1);
                lines.push(line);
            }
            Ok(Event::Done(best)) => return Ok((best, lines)),
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => {
                Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the search ended without a result"));
            }
        }
    }
}

/// A position's worth to the side to move.
#[pyclass(module = "gorgon", frozen, eq, hash, get_all)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Score {
    /// An estimate in hundredths of a pawn; None if there is a mate.
    centipawns: Option<i32>,
    /// It mates in so many moves; or, at zero and below, is mated.
    mate: Option<i32>,
}

impl From<crate::Score> for Score {
    fn from(score: crate::Score) -> Self {
        match score {
            crate::Score::Centipawns(number) => Self { centipawns: Some(number), mate: None },
            crate::Score::Mate(number) => Self { centipawns: None, mate: Some(number) },
        }
    }
}

#[pymethods]
impl Score {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, &[if this.get().mate.is_some() { "mate" } else { "centipawns" }])
    }
}

/// One of the best lines.
#[pyclass(module = "gorgon", frozen, get_all)]
#[derive(Clone)]
pub(super) struct Line {
    /// Its worth to the side to move.
    score: Score,
    /// The depth searched, in half-moves.
    depth: u32,
    /// Its moves.
    pv: Vec<Move>,
}

#[pymethods]
impl Line {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, &["score", "depth", "pv"])
    }
}

/// What a search found.
#[pyclass(module = "gorgon", frozen, get_all)]
pub(super) struct SearchResult {
    /// The move to play; None if there is no legal one.
    r#move: Option<Move>,
    /// The reply that the engine expects.
    ponder: Option<Move>,
    /// The position's worth to the side to move.
    score: Score,
    /// The score is from an endgame table. A draw is then 0 centipawns.
    exact: bool,
    /// The depth reached, in half-moves.
    depth: u32,
    /// The moves made in the search.
    nodes: u64,
    /// The best lines, as many as `multipv` asked for.
    lines: Vec<Line>,
}

impl SearchResult {
    fn of(best: &BestMove, lines: &[crate::Line], position: &Position) -> Self {
        let expected: Vec<_> = best.best.into_iter().chain(best.ponder).collect();
        let mut expected = Move::line(&expected, position).into_iter();
        let line = |line: &crate::Line| Line {
            score: line.score.into(),
            depth: line.depth,
            pv: Move::line(&line.moves, position),
        };
        Self {
            r#move: expected.next(),
            ponder: expected.next(),
            score: best.score.into(),
            exact: best.is_exact,
            depth: best.depth,
            nodes: best.nodes,
            lines: lines.iter().map(line).collect(),
        }
    }
}

#[pymethods]
impl SearchResult {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr_of(this, &["move", "score", "depth", "nodes"])
    }
}
