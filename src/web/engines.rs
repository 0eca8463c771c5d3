//! The engines that the pages borrow. Each request gets one to itself, so no tab waits for another.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::{AcquireError, Semaphore, SemaphorePermit};

use gorgon_core::engine::{Engine, Solving};
use gorgon_core::eval::EvalChoice;
use gorgon_core::position::Position;
use gorgon_core::variant::Variant;

/// The searches of one pool that may run at once. Any more wait their turn.
const POOL_SIZE: usize = 4;

/// Two pools, so that analysis neither delays the opponent nor helps it.
pub(super) struct Engines {
    evaluation: EvalChoice,
    opponents: Pool,
    analysts: Pool,
}

impl Engines {
    pub(super) fn new(evaluation: EvalChoice) -> Self {
        Self { evaluation, opponents: Pool::new(), analysts: Pool::new() }
    }

    pub(super) async fn opponent(&self, position: &Position) -> Result<Loan<'_>, AcquireError> {
        self.opponents.lend(position.key(), &self.evaluation, Solving::InPlay).await
    }

    pub(super) async fn analyst(&self, position: &Position) -> Result<Loan<'_>, AcquireError> {
        self.analysts.lend(position.key(), &self.evaluation, Solving::First).await
    }

    /// A review has too many positions to wait for each one's endgame table.
    pub(super) async fn reviewer(&self, position: &Position) -> Result<Loan<'_>, AcquireError> {
        self.analysts.lend(position.key(), &self.evaluation, Solving::InPlay).await
    }

    /// Which evaluation `variant` gets, and why not the user's if that does not fit.
    pub(super) fn evaluation_of(&self, variant: &Variant) -> String {
        let used = self.evaluation.describe(variant);
        self.evaluation
            .refusal(variant)
            .map_or(used.clone(), |cause| format!("{used}, since {cause}"))
    }
}

struct Pool {
    turns: Semaphore,
    /// Each with the key of the position that it searched last.
    idle: Mutex<Vec<(u64, Engine)>>,
}

impl Pool {
    fn new() -> Self {
        Self { turns: Semaphore::new(POOL_SIZE), idle: Mutex::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(u64, Engine)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prefers the engine that has searched this position before, then the one used last.
    async fn lend(
        &self,
        key: u64,
        evaluation: &EvalChoice,
        solving: Solving,
    ) -> Result<Loan<'_>, AcquireError> {
        let turn = self.turns.acquire().await?;
        let mut idle = self.idle();
        let place = idle.iter().position(|entry| entry.0 == key).or(idle.len().checked_sub(1));
        let mut engine = place.map(|place| idle.remove(place).1).unwrap_or_else(|| {
            let mut engine = Engine::new();
            engine.set_evaluation(evaluation.clone());
            engine.use_endgame_cache();
            engine
        });
        engine.set_solving(solving);
        Ok(Loan { pool: self, key, engine: Some(engine), _turn: turn })
    }
}

/// An engine on loan. A request's future is dropped when the page hangs up, which stops the search.
pub(super) struct Loan<'a> {
    pool: &'a Pool,
    key: u64,
    engine: Option<Engine>,
    _turn: SemaphorePermit<'a>,
}

impl Deref for Loan<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.engine.as_ref().expect("it is returned only by drop")
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Engine {
        self.engine.as_mut().expect("it is returned only by drop")
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.stop();
        self.pool.idle().extend(self.engine.take().map(|engine| (self.key, engine)));
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Poll, Waker};

    use super::*;

    #[test]
    fn a_request_waits_only_when_the_whole_pool_is_lent() {
        let engines = Engines::new(EvalChoice::default());
        let position = Position::start(&Variant::built_in("chess").unwrap());
        let borrow = || {
            let request = std::pin::pin!(engines.analyst(&position));
            request.poll(&mut Context::from_waker(Waker::noop()))
        };
        let mut loans: Vec<_> = (0..POOL_SIZE).map(|_| borrow()).collect();
        assert!(loans.iter().all(Poll::is_ready));
        assert!(borrow().is_pending());
        loans.pop();
        assert!(borrow().is_ready());
    }
}
