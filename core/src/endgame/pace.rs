//! Work in steps so short that it can stop for a clock, and go on later.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use super::Unsolved;
use super::ending::Key;

/// Who does the work, and how much of it.
#[derive(Clone, Copy)]
pub(crate) struct Pace<'a> {
    /// Asked before each step, with its cost: about the nanoseconds that it takes at most.
    pub(crate) allows: &'a (dyn Fn(u64) -> bool + Sync),
    /// The threads beyond the caller's own.
    pub(crate) helpers: Option<&'a ThreadPool>,
}

impl Pace<'_> {
    pub(super) fn step(self, cost: u64) -> Result<(), Halt> {
        if (self.allows)(cost) { Ok(()) } else { Err(Halt::Paused) }
    }

    pub(crate) fn threads(self) -> usize {
        1 + self.helpers.map_or(0, ThreadPool::current_num_threads)
    }
}

/// Why work did not finish.
#[derive(Debug)]
pub(crate) enum Halt {
    /// A step was not allowed. Nothing is lost.
    Paused,
    /// It needs this table first.
    Missing(Key),
    Refused(Unsolved),
}

impl From<Unsolved> for Halt {
    fn from(cause: Unsolved) -> Self {
        Self::Refused(cause)
    }
}

/// Fewer items than this are not worth waking a thread for.
const SHARED_FROM: usize = 32;

/// One pass over some items, which takes up where it was halted.
#[derive(Default)]
pub(super) struct Sweep {
    is_done: Vec<bool>,
    /// All before it are done.
    first: usize,
}

type Visit<'a, T> = &'a (dyn Fn(usize, &mut T) -> Result<(), Halt> + Sync);

impl Sweep {
    /// Once it has succeeded, the next call begins another pass.
    pub(super) fn run<T: Send>(
        &mut self,
        pace: Pace<'_>,
        items: &mut [T],
        visit: Visit<'_, T>,
    ) -> Result<(), Halt> {
        self.is_done.resize(items.len(), false);
        self.first += self.is_done[self.first..].iter().take_while(|&&is_done| is_done).count();
        let (first, left) = (self.first, items.len() - self.first);
        let batch = (left / (8 * pace.threads())).clamp(1, 32);
        let batches = items[first..].chunks_mut(batch).zip(self.is_done[first..].chunks_mut(batch));
        let queue = Mutex::new(batches.zip((first..).step_by(batch)));
        let (halt, is_halted) = (Mutex::new(None), AtomicBool::new(false));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some(((items, is_done), start)) = next() {
                for ((item, is_done), index) in items.iter_mut().zip(is_done).zip(start..) {
                    if is_halted.load(Relaxed) {
                        return;
                    } else if !*is_done && let Err(cause) = visit(index, item) {
                        is_halted.store(true, Relaxed);
                        *halt.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
                        return;
                    }
                    *is_done = true;
                }
            }
        };
        on_all_threads(pace.helpers.filter(|_| left >= SHARED_FROM), &work);
        halt.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)?;
        self.is_done.clear();
        self.first = 0;
        Ok(())
    }

    /// The share of the pass that was done when it last took up.
    pub(super) fn share(&self) -> f64 {
        self.first as f64 / self.is_done.len().max(1) as f64
    }
}

fn on_all_threads(helpers: Option<&ThreadPool>, work: &(dyn Fn() + Sync)) {
    let Some(pool) = helpers else { return work() };
    pool.in_place_scope(|scope| {
        (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}
