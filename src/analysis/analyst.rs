//! Runs the engine on one position after another, until told to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::mate::MateVerdict;
use crate::engine::{BestMove, Bound, Engine, Event, Limits, Line};
use crate::eval::EvalChoice;
use crate::position::{Game, Move};

const INTERRUPT_POLL: Duration = Duration::from_millis(20);

pub(crate) struct Analyst {
    pub(crate) engine: Engine,
    /// What the engine has been given.
    pub(crate) evaluation: EvalChoice,
    pub(crate) limits: Limits,
    /// Set from outside to end the search early.
    pub(crate) interrupt: Arc<AtomicBool>,
}

/// What one search found.
pub(super) struct Finding {
    pub(super) result: BestMove,
    /// The last line of each rank, best first.
    pub(super) lines: Vec<Line>,
    /// If a mate was looked for: in how many moves, and what came of it.
    pub(super) mate: Option<(u32, MateVerdict)>,
}

impl Finding {
    /// The best move and the play expected after it.
    pub(super) fn best_line(&self) -> &[Move] {
        let mut lines = self.lines.iter().map(|line| line.moves.as_slice());
        let best = self.result.best.as_slice();
        lines.find(|moves| moves.starts_with(best)).unwrap_or(best)
    }
}

impl Analyst {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    pub(super) fn search(&mut self, game: &Game) -> io::Result<Finding> {
        self.search_showing(game, |_| Ok(()))
    }

    /// Calls `show` with each line whose score is exact. Its failure ends the search.
    pub(super) fn search_showing(
        &mut self,
        game: &Game,
        mut show: impl FnMut(&Line) -> io::Result<()>,
    ) -> io::Result<Finding> {
        let (sender, events) = channel();
        self.engine.go(game, self.limits.clone(), move |event| drop(sender.send(event)));
        let mut lines: Vec<Line> = Vec::new();
        loop {
            if self.is_interrupted() {
                self.engine.stop();
            }
            match events.recv_timeout(INTERRUPT_POLL) {
                Ok(Event::Line(line)) if line.bound == Bound::Exact && !line.moves.is_empty() => {
                    show(&line).inspect_err(|_| self.engine.stop())?;
                    lines.retain(|kept| kept.rank != line.rank && kept.moves[0] != line.moves[0]);
                    lines.insert(lines.partition_point(|kept| kept.rank < line.rank), line);
                }
                Ok(Event::Done(result)) => {
                    let mate =
                        self.limits.mate.map(|moves| (moves, MateVerdict::of(&result, moves)));
                    return Ok(Finding { result, lines, mate });
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("the search ended without a result"));
                }
            }
        }
    }
}
