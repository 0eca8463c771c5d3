//! Runs the engine on one position after another, until told to stop.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use indicatif::ProgressBar;

use super::finding::{Finding, Reports, Search};
use gorgon_core::engine::{Engine, Event, Limits, Line, Unsolved};
use gorgon_core::eval::EvalChoice;
use gorgon_core::position::Game;

const INTERRUPT_POLL: Duration = Duration::from_millis(20);

pub(crate) struct Analyst {
    pub(crate) engine: Engine,
    /// What the engine has been given.
    pub(crate) evaluation: EvalChoice,
    pub(crate) limits: Limits,
    /// How many of the best lines the user wants.
    pub(crate) lines: usize,
    /// Set from outside to end the search early.
    pub(crate) interrupt: Arc<AtomicBool>,
    /// Where it says that it is solving an ending.
    pub(crate) progress: ProgressBar,
    /// Why endings had no table. Each cause is told once.
    pub(crate) unsolved: BTreeSet<String>,
}

impl Analyst {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// Solves a position of few men, whatever the limits, so that the search is exact.
    fn solve(&mut self, game: &Game) {
        let Self { engine, progress, interrupt, .. } = self;
        let message = progress.message();
        let solved = engine.solve(game, &|share| {
            progress.set_message(format!("solving the ending, {:.0}%", 100.0 * share));
            !interrupt.load(Ordering::Relaxed)
        });
        if progress.message() != message {
            progress.set_message(message);
        }
        if let Err(cause @ (Unsolved::Rule(_) | Unsolved::TooLarge { .. })) = solved
            && self.unsolved.insert(cause.to_string())
        {
            // The results matter more than a remark that cannot be shown.
            let _ = self.progress.suspend(|| writeln!(io::stderr(), "not exact: {cause}"));
        }
    }

    /// Searches as the user asked.
    pub(super) fn search(&mut self, game: &Game) -> io::Result<Finding> {
        self.search_showing(game, self.limits.clone(), self.lines, |_| Ok(()))
    }

    /// Calls `show` with each line whose score is exact. Its failure ends the search.
    pub(super) fn search_showing(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        mut show: impl FnMut(&Line) -> io::Result<()>,
    ) -> io::Result<Finding> {
        if limits.mate.is_none() && game.outcome().is_none() {
            self.solve(game);
        }
        let size = match limits.search_moves.len() {
            0 => game.position().legal_moves().len().min(lines),
            moves => moves.min(lines),
        };
        self.engine.set_multi_pv(lines).map_err(io::Error::other)?;
        let ((sender, events), mut reports) = (channel(), Reports::default());
        self.engine.go(game, limits.clone(), move |event| drop(sender.send(event)));
        loop {
            if self.is_interrupted() {
                self.engine.stop();
            }
            match events.recv_timeout(INTERRUPT_POLL) {
                Ok(Event::Line(line)) => {
                    let shown = reports.add(line, size).iter().try_for_each(&mut show);
                    shown.inspect_err(|_| self.engine.stop())?;
                }
                Ok(Event::Done(result)) => {
                    reports.close().iter().try_for_each(&mut show)?;
                    return Ok(reports.finish(result, &limits));
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("the search ended without a result"));
                }
            }
        }
    }
}

impl Search for Analyst {
    async fn find(&mut self, game: &Game, limits: Limits, lines: usize) -> io::Result<Finding> {
        self.search_showing(game, limits, lines, |_| Ok(()))
    }
}

/// The outcome of work that waits for nothing but an [`Analyst`], which blocks until it has found.
pub(super) fn at_once<T>(work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => Err(io::Error::other("the analysis waits for another thread")),
    }
}
