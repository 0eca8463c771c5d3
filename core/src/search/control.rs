//! The signals of one search. Each search has its own, so a late `stop` cannot reach the next.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::Instant;

pub(crate) struct Control {
    pub(super) started: Instant,
    stopped: AtomicBool,
    pondering: AtomicBool,
    changing: Mutex<()>,
    changed: Condvar,
}

impl Control {
    pub(crate) fn new(pondering: bool) -> Self {
        let (stopped, changing, changed) = Default::default();
        Self { started: Instant::now(), stopped, pondering: pondering.into(), changing, changed }
    }

    pub(crate) fn stop(&self) {
        self.change(&self.stopped, true);
    }

    pub(crate) fn ponder_hit(&self) {
        self.change(&self.pondering, false);
    }

    fn change(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.changing.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }

    pub(crate) fn stop_flag(&self) -> &AtomicBool {
        &self.stopped
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// Blocks for as long as a finished search must keep its result to itself.
    pub(crate) fn hold_result(&self, infinite: bool) {
        let guard = self.changing.lock().unwrap_or_else(PoisonError::into_inner);
        let held = |_: &mut ()| !self.is_stopped() && (infinite || self.is_pondering());
        drop(self.changed.wait_while(guard, held));
    }
}
