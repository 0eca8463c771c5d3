//! Lazy SMP: every thread searches the whole tree, and they help each other through the table.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::clock::Budget;
use super::deepening::{Announcer, Findings, Lead, RootMove};
use super::endgames::{Advice, Endgames, Occasion};
use super::history::History;
use super::mate::{ProofTable, Proofs};
use super::score::{is_win, score_of};
use super::skill::{FULL_SKILL, Handicap, level_for};
use super::table::Table;
use super::tablebases::Probes;
use super::walls::WallMemory;
use super::worker::{Shared, ThreadState, Worker};
use super::{BestMove, Bound, Control, Limits, Line, MAX_DEPTH, Progress, Score, memory};
use crate::board::cpu::{self, Cpu, Portable, Specialised};
use crate::endgame::{Unsolved, Verdict};
use crate::eval::network::{Stack, Tables};
use crate::eval::{EvalChoice, Evaluator, PawnCache};
use crate::position::{Game, Move};
use crate::syzygy::Tablebases;
use crate::variant::Variant;

/// Room for the deepest line in an unoptimised build. Only what is used takes up memory.
pub const THREAD_STACK: usize = 32 << 20;
/// More than a thread's histories take. On Unix a limit on address space also counts its stack,
/// and the allocator's arena.
const THREAD_SPACE: usize = (12 << 20) + if cfg!(unix) { THREAD_STACK + (64 << 20) } else { 0 };

/// The search that finds a move when the time for one has gone to a table.
const HASTY_NODES: u64 = 2000;

#[derive(Clone, Copy)]
pub struct SearchSettings {
    pub hash_mb: usize,
    pub multi_pv: usize,
    pub(crate) skill_level: i8,
    /// A rating to play at, in place of the skill level.
    pub(crate) elo: Option<i32>,
    pub move_overhead: Duration,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            hash_mb: 16,
            multi_pv: 1,
            skill_level: FULL_SKILL,
            elo: None,
            move_overhead: Duration::from_millis(10),
        }
    }
}

/// What has been worked out for, and learnt about, one game.
struct Knowledge {
    variant: Variant,
    evaluator: Evaluator,
    network: Option<Arc<Tables>>,
    threads: Vec<ThreadState>,
}

/// All that outlives one search.
pub(crate) struct Searcher {
    table: Table,
    proofs: ProofTable,
    /// The threads beyond the caller's own.
    helpers: Option<ThreadPool>,
    evaluation: EvalChoice,
    tablebases: Option<Tablebases>,
    pub(crate) endgames: Endgames,
    knowledge: Option<Knowledge>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self {
            table: Table::tiny(),
            proofs: ProofTable::beside(0),
            helpers: None,
            evaluation: EvalChoice::default(),
            tablebases: None,
            endgames: Endgames::default(),
            knowledge: None,
        }
    }
}

impl Searcher {
    /// Whether the table now has this size. If not, it has its old one.
    pub(crate) fn resize_table(&mut self, megabytes: usize) -> bool {
        let old = self.table.megabytes();
        if old != megabytes {
            // The old table goes first, so that the two never take up memory together.
            self.table = Table::tiny();
            self.table =
                Table::new(megabytes).or_else(|| Table::new(old)).unwrap_or_else(Table::tiny);
            self.proofs = ProofTable::beside(self.table.megabytes());
        }
        self.table.megabytes() == megabytes
    }

    /// If they cannot be had, the old threads stay.
    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), String> {
        if threads != self.threads() {
            self.helpers = (threads > 1).then(|| start_helpers(threads - 1)).transpose()?;
        }
        Ok(())
    }

    pub(crate) fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    pub(crate) fn evaluation(&self) -> &EvalChoice {
        &self.evaluation
    }

    pub(crate) fn set_evaluation(&mut self, choice: EvalChoice) {
        (self.evaluation, self.knowledge) = (choice, None);
        self.table.clear();
    }

    pub(crate) fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.tablebases = tablebases;
        self.table.clear();
    }

    /// Forgets all that earlier searches learnt.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.proofs.clear();
        for thread in self.knowledge.iter_mut().flat_map(|known| &mut known.threads) {
            thread.history.clear();
            thread.wall_memory.clear();
        }
    }

    /// Does the slow part of getting ready for a game, if it is not done yet.
    pub(crate) fn prepare(&mut self, variant: &Variant, hash_mb: usize) {
        if self.knowledge.take_if(|known| !known.variant.is(variant)).is_some() {
            self.table.clear();
        }
        if self.knowledge.is_none() {
            self.proofs.clear();
        }
        self.resize_table(hash_mb);
        self.endgames.prepare(variant);
        let threads = self.threads();
        let known = self.knowledge.get_or_insert_with(|| Knowledge {
            variant: variant.clone(),
            evaluator: self.evaluation.evaluator(variant),
            network: self.evaluation.tables(variant).map(Arc::new),
            threads: Vec::new(),
        });
        known.threads.resize_with(threads, || ThreadState {
            history: History::new(variant.rules()),
            pawn_cache: PawnCache::default(),
            network: known.network.clone().map(Stack::new),
            wall_memory: WallMemory::new(variant.rules()),
        });
    }

    /// Solves a position's table on this thread and the helpers.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        goes_on: &dyn Fn(f64) -> bool,
    ) -> Result<(), Unsolved> {
        self.endgames.solve(game, self.helpers.as_ref(), goes_on)
    }

    /// Searches on this thread and the helpers, until a limit is reached or `control` stops it.
    pub(crate) fn search(
        &mut self,
        (game, limits): (&Game, &Limits),
        settings: SearchSettings,
        control: &Control,
        listener: Option<&mut dyn FnMut(Progress)>,
    ) -> BestMove {
        let position = game.position();
        let mut root_moves = position.legal_moves();
        if root_moves.iter().any(|mv| limits.search_moves.contains(mv)) {
            root_moves.retain(|mv| limits.search_moves.contains(mv));
        }
        root_moves.dedup_by_key(|mv| mv.without_wall());
        self.prepare(position.variant(), settings.hash_mb);
        self.table.begin_search();
        let (Some(known), false) = (&mut self.knowledge, root_moves.is_empty()) else {
            let score = score_of(position.outcome_without_moves(), position.side_to_move(), 0);
            let score = Score::from_search(score);
            return BestMove {
                best: None,
                ponder: None,
                score,
                is_exact: false,
                depth: 0,
                nodes: 0,
                no_mate_within: limits.mate,
                has_every_key: true,
            };
        };

        let handicap = Handicap::of(settings.elo.map_or(settings.skill_level, level_for), position);
        // A weakened engine is meant to err, and a search for mate proves it for itself.
        let asks_tables = handicap.is_none() && limits.mate.is_none();
        let (mut budget, elapsed) =
            (Budget::new(limits, settings.move_overhead, position), &|| control.started.elapsed());
        let (helpers, lines) =
            (self.helpers.as_ref(), if asks_tables { settings.multi_pv } else { 0 });
        let (occasion, before) =
            (Occasion { game, limits, budget, control, elapsed, helpers, lines }, elapsed());
        let advice = self.endgames.consult(&occasion, &root_moves);
        budget.solving = elapsed().saturating_sub(before);
        let hasty = matches!(advice, Advice::Interrupted)
            .then(|| (Limits::nodes(HASTY_NODES), Control::new(false)));
        let (limits, control) =
            hasty.as_ref().map_or((limits, control), |(limits, control)| (limits, control));
        let (probes, most_men) = match (advice, self.tablebases.as_mut().filter(|_| asks_tables)) {
            (Advice::Exact(lines), _) => {
                return report_exact(lines, (root_moves.len() as u64, elapsed()), listener);
            }
            (Advice::Drawn(moves), _) => {
                root_moves = moves;
                // In the root's own table every line would be alike.
                (Probes::drawn(&root_moves), position.all_pieces().count() as u32 - 1)
            }
            (_, Some(syzygy)) => (Probes::begin(syzygy, game, &mut root_moves), u32::MAX),
            (Advice::Quickest(moves), None) => {
                root_moves = moves;
                (Probes::default(), u32::MAX)
            }
            _ => (Probes::default(), if asks_tables { u32::MAX } else { 0 }),
        };
        let probes = probes.with_own(self.endgames.known(&occasion), most_men);
        let has_walls = position.rules().walls.is_some();
        let shared = Shared {
            game,
            limits,
            control,
            table: &self.table,
            evaluator: &known.evaluator,
            probes,
            budget,
            lines: settings
                .multi_pv
                .max(handicap.map_or(1, Handicap::candidates))
                .min(root_moves.len()),
            max_depth: max_depth(limits, handicap, has_walls),
            // The provers know no walls.
            proves_mates: (handicap.is_none() || limits.mate.is_some()) && !has_walls,
            lists_keys: limits.mate.is_some() && settings.multi_pv > 1,
            root_moves,
            nodes: 0.into(),
            finished: false.into(),
        };
        let (listener, mut last_reported) = (listener.map(RefCell::new), None);
        let announcer = |mv, number, depth| {
            if let Some(listener) = &listener {
                listener.borrow_mut()(Progress::RootMove { mv, number, depth });
            }
        };
        let mut report = |best: &[RootMove], nodes: u64| {
            let Some(listener) = &listener else { return };
            let (time, hashfull) = (elapsed(), shared.table.fullness());
            if last_reported.replace((best[0].mv, nodes)) != Some((best[0].mv, nodes)) {
                for (root, rank) in best.iter().take(settings.multi_pv.min(shared.lines)).zip(1..) {
                    if root.depth > 0 || rank == 1 {
                        let mut line = root.to_line(rank, nodes, time, hashfull);
                        if matches!(line.score, Score::Mate(_)) && shared.probes.hits() > 0 {
                            shared.probes.complete(position, &mut line.moves);
                        }
                        let score = shared.probes.correct(line.score);
                        let (is_exact, tablebase_hits) =
                            (shared.probes.is_exact(), shared.probes.hits());
                        listener.borrow_mut()(Progress::Line(Line {
                            score,
                            is_exact,
                            tablebase_hits,
                            ..line
                        }));
                    }
                }
            }
        };
        let lead = Lead { reporter: &mut report, proofs: Proofs::new(&mut self.proofs) };
        let Findings { moves: mut best, has_no_mate, has_every_key } =
            run_threads(&shared, self.helpers.as_ref(), &mut known.threads, (lead, &announcer));
        if let Some(handicap) = handicap {
            let chosen = handicap.choose(&best);
            best[..=chosen].rotate_right(1);
        }
        let nodes = shared.nodes.load(Relaxed);
        report(&best, nodes);
        let RootMove { score, depth, ref line, .. } = best[0];
        let score = shared.probes.correct(Score::from_search(score));
        BestMove {
            best: Some(line[0]),
            ponder: line.get(1).copied(),
            score,
            is_exact: shared.probes.is_exact(),
            depth: depth as u32,
            nodes,
            no_mate_within: limits.mate.filter(|_| has_no_mate),
            has_every_key,
        }
    }
}

/// Reports the best moves of a solved position.
fn report_exact(
    lines: Vec<(Verdict, Vec<Move>)>,
    (nodes, time): (u64, Duration),
    mut listener: Option<&mut dyn FnMut(Progress)>,
) -> BestMove {
    let (verdict, line) = &lines[0];
    let best = BestMove {
        best: Some(verdict.mv),
        ponder: line.get(1).copied(),
        score: Score::from_table(verdict.value),
        is_exact: true,
        depth: line.len() as u32,
        nodes,
        no_mate_within: None,
        has_every_key: false,
    };
    for ((verdict, moves), rank) in lines.into_iter().zip(1..) {
        let (score, depth) = (Score::from_table(verdict.value), best.depth);
        let (seldepth, bound, tablebase_hits) = (moves.len() as u32, Bound::Exact, nodes);
        let line = Line {
            rank,
            depth,
            seldepth,
            score,
            bound,
            nodes,
            time,
            hashfull: 0,
            is_exact: true,
            tablebase_hits,
            moves,
        };
        if let Some(listener) = &mut listener {
            listener(Progress::Line(line));
        }
    }
    best
}

fn start_helpers(count: usize) -> Result<ThreadPool, String> {
    // A thread that starts and then finds no memory aborts the process, so the room is tried first.
    if !memory::could_map(count + 1, THREAD_SPACE) {
        return Err("there is not enough memory".to_owned());
    }
    let builder = ThreadPoolBuilder::new().num_threads(count).stack_size(THREAD_STACK);
    builder.build().map_err(|error| error.to_string())
}

fn max_depth(limits: &Limits, handicap: Option<Handicap>, has_walls: bool) -> i32 {
    // With no prover to rule a mate out, the search for one must end somewhere.
    let for_mate =
        limits.mate.filter(|_| has_walls).map(|moves| moves.saturating_mul(2).saturating_add(6));
    let wanted = limits.depth.or(for_mate).unwrap_or(u32::MAX).clamp(1, MAX_DEPTH as u32) as i32;
    handicap.map_or(wanted, |handicap| wanted.min(handicap.max_depth()))
}

/// The findings of the thread with the best result.
fn run_threads(
    shared: &Shared<'_>,
    helpers: Option<&ThreadPool>,
    states: &mut [ThreadState],
    (lead, announcer): (Lead<'_>, Announcer<'_>),
) -> Findings {
    let (own, others) = states.split_first_mut().expect("there is a state for each thread");
    let main = Job { shared, state: own, lead: Some(lead), announcer: Some(announcer) };
    let Some(pool) = helpers else { return main.dispatch() };

    let mut results = vec![Findings::default(); others.len()];
    let best = pool.in_place_scope(|scope| {
        for (state, result) in others.iter_mut().zip(&mut results) {
            scope.spawn(move |_| {
                *result = Job { shared, state, lead: None, announcer: None }.dispatch()
            });
        }
        let best = main.dispatch();
        shared.finished.store(true, Relaxed);
        best
    });
    results.into_iter().filter(|_| shared.lines == 1).fold(best, |best, other| {
        let (ours, theirs) = (&best.moves[0], &other.moves[0]);
        let is_better = theirs.bound != Bound::Upper
            && (theirs.depth > ours.depth && !is_win(ours.score)
                || theirs.depth >= ours.depth && theirs.score > ours.score);
        if is_better { Findings { moves: other.moves, ..best } } else { best }
    })
}

/// One thread's share of a search.
struct Job<'a, 'r> {
    shared: &'a Shared<'a>,
    state: &'a mut ThreadState,
    lead: Option<Lead<'r>>,
    announcer: Option<Announcer<'a>>,
}

impl Job<'_, '_> {
    /// The unit tests run the portable build, and leave the others to the tests in `tests/`.
    /// That covers both, and spares compiling them all twice.
    fn dispatch(self) -> Findings {
        let ranks = self.shared.game.position().rules().ranks;
        if cfg!(test) { self.run::<4, _>(Portable) } else { cpu::dispatch(ranks, self) }
    }
}

impl Specialised for Job<'_, '_> {
    type Output = Findings;

    fn run<const N: usize, C: Cpu>(self, cpu: C) -> Findings {
        let mut worker = Worker::<N, C>::new(cpu, self.shared, self.state);
        worker.announcer = self.announcer;
        worker.deepen(self.lead)
    }
}
