//! Which of its own endgame tables a search solves, and how much of its time they get.

use std::time::Duration;

use rayon::ThreadPool;

use super::clock::Budget;
use super::{Control, Limits, memory};
use crate::endgame::{Folders, Halt, Known, Pace, Scene, Tables, Unsolved, Verdict};
use crate::position::{Game, Move, Position};
use crate::variant::Variant;

/// The memory for tables in play, unless another is set.
pub const ENDGAME_MB_IN_PLAY: usize = 1024;
/// A position of up to so many men is solved whenever it is searched.
const EXACT_MEN: usize = 4;
/// With so many men a search is given the tables of three. On a clock they are begun sooner, and
/// get a little of each move's time.
const FEW_MEN: usize = 10;
const FEW_MEN_ON_A_CLOCK: usize = 16;
/// How many captures ahead the tables of the probed folder are read.
const CAPTURES_AHEAD: usize = 3;
/// What a move is taken to last in a search with no limit.
const UNLIMITED_MOVE: Duration = Duration::from_secs(2);

/// When an engine solves endgame tables.
///
/// ```
/// # use gorgon_core::*;
/// let mut engine = Engine::new();
/// engine.set_solving(Solving::InPlay);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solving {
    /// A position of up to four men is solved before it is answered, however long that takes.
    /// A search with a [`Limits::move_time`] gives it most of that time, and the next goes on.
    #[default]
    First,
    /// Only what the clock can pay for. With a limit of nodes or depth, only tables of three men.
    InPlay,
}

/// What the tables make of a position.
pub(super) enum Advice {
    None,
    /// The best moves, each with its line.
    Exact(Vec<(Verdict, Vec<Move>)>),
    /// These moves draw. A search may find the one that gives the opponent the most room to err.
    Drawn(Vec<Move>),
    /// These moves are best, unless the move limit says otherwise.
    Quickest(Vec<Move>),
    /// The search was stopped while they were being solved.
    Interrupted,
}

/// One search, as far as the tables care.
pub(super) struct Occasion<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) budget: Budget,
    pub(super) control: &'a Control,
    /// The time since the search began.
    pub(super) elapsed: &'a (dyn Fn() -> Duration + Sync),
    pub(super) helpers: Option<&'a ThreadPool>,
    /// The number of best lines that are wanted, or none if the root is left to the search.
    pub(super) lines: usize,
}

impl Occasion<'_> {
    /// Its result must not depend on time, and so not on which tables earlier searches had time to solve.
    fn is_repeatable(&self) -> bool {
        self.budget.most.is_none() && self.limits.is_limited()
    }

    fn has_few_men(&self) -> bool {
        let few = if self.budget.most.is_some() { FEW_MEN_ON_A_CLOCK } else { FEW_MEN };
        self.game.position().all_pieces().nth(few).is_none()
    }

    fn usual(&self) -> Duration {
        let Some(most) = self.budget.most else { return UNLIMITED_MOVE };
        self.budget.usual.unwrap_or(most / 2).min(most / 2)
    }

    /// Does `work` in steps, none of which begins unless it will end by `deadline`. Whatever that is,
    /// a quarter of the time that the move may take is left.
    fn until<T>(&self, deadline: Duration, work: impl FnOnce(Pace<'_>) -> T) -> T {
        // With three men the first move may decide the game, and those after a table take no time.
        let is_small = self.game.position().all_pieces().nth(3).is_none();
        let most = self
            .budget
            .most
            .map(|most| if is_small { most.max(self.budget.ceiling) } else { most });
        let deadline = most.map(|most| deadline.min(most / 4 * 3));
        let allows = &|cost| {
            !self.control.is_stopped()
                && deadline.is_none_or(|end| (self.elapsed)() + Duration::from_nanos(cost) <= end)
        };
        work(Pace { allows, helpers: self.helpers })
    }
}

#[derive(Default)]
pub(crate) struct Endgames {
    pub(crate) solving: Solving,
    pub(crate) megabytes: Option<usize>,
    folders: Folders,
    tables: Option<Tables>,
}

/// The memory for tables that are asked for: half of the machine's.
pub fn memory_for_tables() -> u64 {
    memory::installed().map_or((ENDGAME_MB_IN_PLAY as u64) << 20, |bytes| bytes / 2)
}

impl Endgames {
    pub(crate) fn change_folders(&mut self, change: impl FnOnce(&mut Folders)) {
        let old = self.folders.clone();
        change(&mut self.folders);
        self.tables.take_if(|_| self.folders != old);
    }

    pub(super) fn prepare(&mut self, variant: &Variant) -> &mut Tables {
        let memory = match (self.megabytes, self.solving) {
            (Some(megabytes), _) => (megabytes as u64) << 20,
            (None, Solving::InPlay) => (ENDGAME_MB_IN_PLAY as u64) << 20,
            (None, Solving::First) => memory_for_tables(),
        };
        self.tables.take_if(|tables| !tables.serve(variant) || tables.memory > memory);
        let tables = self.tables.get_or_insert_with(|| Tables::new(variant, &self.folders, memory));
        tables.memory = memory;
        tables
    }

    /// The verdict on every move, best first, if the tables for that are there.
    pub(crate) fn verdicts(&self, game: &Game) -> Option<Vec<Verdict>> {
        let (position, tables) = (game.position(), self.tables.as_ref()?);
        (Scene::of(position).is_ok() && tables.serve(position.variant())).then_some(())?;
        tables.verdicts(game, &position.legal_moves(), false)
    }

    /// Solves what [`Self::verdicts`] needs. `goes_on` is told the share that is done.
    pub(super) fn solve(
        &mut self,
        game: &Game,
        helpers: Option<&ThreadPool>,
        goes_on: &dyn Fn(f64) -> bool,
    ) -> Result<(), Unsolved> {
        let (position, moves) = (game.position(), game.position().legal_moves());
        if position.all_pieces().nth(EXACT_MEN).is_some() {
            return Err(Unsolved::TooManyMen);
        }
        let scene = Scene::of(position)?;
        self.prepare(position.variant()).insist(
            (&scene, false),
            helpers,
            goes_on,
            &mut |tables, pace| {
                tables.judge(game, &moves, false, pace)?;
                tables.save(pace)
            },
        )
    }

    /// What the search may read, once [`Self::consult`] is done.
    pub(super) fn known(&self, occasion: &Occasion<'_>) -> Known<'_> {
        let tables = self.tables.as_ref().filter(|_| occasion.has_few_men());
        tables.map_or_else(Known::default, |tables| {
            tables.known(occasion.game.position(), occasion.is_repeatable())
        })
    }

    /// Solves what the occasion allows, and advises on `moves`. The tables must have been prepared.
    pub(super) fn consult(&mut self, occasion: &Occasion<'_>, moves: &[Move]) -> Advice {
        let Some(tables) = self.tables.as_mut().filter(|_| occasion.has_few_men()) else {
            return Advice::None;
        };
        let (position, usual) = (occasion.game.position(), occasion.usual());
        let scene = Scene::of(position).ok().filter(|_| occasion.lines > 0);
        let advice = scene
            .as_ref()
            .map_or(Advice::None, |scene| advise(tables, self.solving, occasion, (scene, moves)));
        if let Advice::Exact(_) | Advice::Interrupted = advice {
            return advice;
        }
        let pieces = Vec::from_iter(position.all_pieces().map(|(_, piece)| piece));
        // Work that is halted is taken up at the next move.
        let _: Result<(), Halt> = occasion.until(usual / 2, |pace| {
            tables.solve_small(position, pace)?;
            tables.read_listed(&pieces, CAPTURES_AHEAD, pace)?;
            match scene.filter(|scene| scene.count() > EXACT_MEN && !occasion.is_repeatable()) {
                Some(scene) => tables.look_ahead(&scene, usual / 2 * pace.threads() as u32, pace),
                None => Ok(()),
            }
        });
        advice
    }
}

/// How long the root's own table may be worked on, if at all. It is all the time, if that is not limited.
fn time_for_root(
    tables: &Tables,
    solving: Solving,
    occasion: &Occasion<'_>,
    scene: &Scene,
) -> Option<Duration> {
    let (position, usual): (&Position, _) = (occasion.game.position(), occasion.usual());
    let is_due = scene.count() <= EXACT_MEN && tables.check(scene).is_ok();
    let threads = 1 + occasion.helpers.map_or(0, ThreadPool::current_num_threads);
    let needed = || Some(tables.time_to_solve(scene).ok()? / threads as u32);
    let is_solved = if occasion.is_repeatable() {
        is_due && solving == Solving::First || tables.is_small(position) || tables.is_listed(scene)
    } else if occasion.budget.most.is_none() {
        // A GUI shows nothing until the table is done.
        is_due && (solving == Solving::First || needed()? <= 8 * usual) || tables.is_on_disk(scene)
    } else if is_due && solving == Solving::First && occasion.limits.clock.is_none() {
        true
    } else {
        let needed = needed()?;
        // A solved ending takes no more time, so it may have that of several moves.
        return match needed {
            _ if tables.is_small(position) => Some(Duration::MAX),
            _ if needed <= 2 * usual => Some(3 * usual),
            _ if needed <= 8 * usual => Some(usual),
            _ => None,
        };
    };
    is_solved.then_some(Duration::MAX)
}

fn advise(
    tables: &mut Tables,
    solving: Solving,
    occasion: &Occasion<'_>,
    (scene, moves): (&Scene, &[Move]),
) -> Advice {
    let (game, only_best, is_repeatable) =
        (occasion.game, occasion.lines == 1, occasion.is_repeatable());
    let mut verdicts = if is_repeatable { None } else { tables.verdicts(game, moves, only_best) };
    if verdicts.is_none()
        && let Some(time) = time_for_root(tables, solving, occasion, scene)
    {
        verdicts = occasion.until(time, |pace| {
            let verdicts = tables.judge(game, moves, only_best, pace).ok()?;
            drop(tables.save(pace));
            Some(verdicts)
        });
        if verdicts.is_none() && occasion.control.is_stopped() {
            return Advice::Interrupted;
        }
    }
    let Some(verdicts) = verdicts else {
        let quickest = if is_repeatable { None } else { tables.quickest(game.position(), moves) };
        return quickest.map_or(Advice::None, Advice::Quickest);
    };
    let is_level = |verdict: &&Verdict| verdict.value.is_draw() && verdict.unlimited.is_draw();
    let is_in_play = solving == Solving::InPlay || occasion.limits.clock.is_some();
    if only_best && is_in_play && verdicts.first().filter(is_level).is_some() {
        return Advice::Drawn(verdicts.iter().filter(is_level).map(|verdict| verdict.mv).collect());
    }
    let may_solve = occasion.budget.most.is_none();
    Advice::Exact(occasion.until(Duration::MAX, |pace| {
        let best = verdicts.into_iter().take(occasion.lines);
        best.map(|verdict| (verdict, tables.line(game, verdict, may_solve, pace))).collect()
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::search::Clock;

    /// On this clock, time passes only when it is read, as it is before each step.
    const TICK: Duration = Duration::from_micros(20);

    /// The advice, and how often the clock was read.
    fn consult(endgames: &mut Endgames, game: &Game, remaining: Duration) -> (Advice, Budget, u32) {
        let limits =
            Limits { clock: Some(Clock { remaining, ..Clock::default() }), ..Limits::default() };
        let (budget, ticks) =
            (Budget::new(&limits, Duration::ZERO, game.position()), AtomicU64::new(0));
        let elapsed = &|| TICK * ticks.fetch_add(1, Relaxed) as u32;
        let control = &Control::new(false);
        let occasion =
            Occasion { game, limits: &limits, budget, control, elapsed, helpers: None, lines: 1 };
        endgames.prepare(game.position().variant());
        let advice = endgames.consult(&occasion, &game.position().legal_moves());
        (advice, budget, ticks.into_inner() as u32)
    }

    #[test]
    fn no_step_is_taken_that_the_clock_has_no_room_for() {
        for (name, fen) in [
            ("star14", "14/14/14/14/6k7/14/14/14/14/6P7/6K7/14 w"),
            ("star14", "14/3s10/14/14/6k7/14/14/14/2R11/6P7/6K7/14 w"),
            ("chess", "8/8/8/4k3/8/8/8/KBN5 w"),
            ("atomic", "8/8/8/4k3/8/8/8/KQ6 w"),
        ] {
            let game =
                Game::new(Position::from_fen(&Variant::built_in(name).unwrap(), fen).unwrap());
            let mut endgames = Endgames { solving: Solving::InPlay, ..Endgames::default() };
            for millis in [0, 1, 2, 5, 20, 100, 1000] {
                let (_, budget, ticks) =
                    consult(&mut endgames, &game, Duration::from_millis(millis));
                // Each of the three kinds of work reads the clock once more, to be refused.
                let steps = ticks.saturating_sub(3);
                let most = if game.position().all_pieces().count() == 3 {
                    budget.ceiling
                } else {
                    budget.most.unwrap()
                };
                assert!(
                    TICK * steps <= most / 4 * 3 && most <= Duration::from_millis(millis),
                    "{steps} in {millis} ms: {fen}"
                );
            }
        }
    }

    #[test]
    fn short_moves_add_up_to_a_table() {
        let chess = Variant::built_in("chess").unwrap();
        let game = Game::new(Position::from_fen(&chess, "8/8/8/4k3/8/8/8/KR6 w").unwrap());
        let mut endgames = Endgames { solving: Solving::InPlay, ..Endgames::default() };
        let is_exact = |_: &u32| {
            matches!(consult(&mut endgames, &game, Duration::from_millis(30)).0, Advice::Exact(_))
        };
        assert!((0..100).find(is_exact).is_some_and(|moves| moves > 1));
    }
}
