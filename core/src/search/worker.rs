//! One thread's search state, and the small steps that the search is made of.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::clock::{Budget, Pace};
use super::deepening::{Announcer, RootMove};
use super::history::{Context, Contexts, History, Quiet};
use super::ranking::Ranked;
use super::score::{NO_SCORE, score_of};
use super::table::Table;
use super::tablebases::Probes;
use super::threats::{Attacks, Tiers};
use super::walls::WallMemory;
use super::{Control, Limits, MAX_PLY, params, see};
use crate::board::Bits;
use crate::board::cpu::Cpu;
use crate::eval::network::Stack;
use crate::eval::{EVAL_LIMIT, Evaluator, PawnCache, Phased};
use crate::position::{Change, Checks, Game, Move, Past, Position, Saved};

/// What the threads of one search share.
pub(super) struct Shared<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) control: &'a Control,
    pub(super) table: &'a Table,
    pub(super) evaluator: &'a Evaluator,
    pub(super) probes: Probes<'a>,
    pub(super) budget: Budget,
    /// No two differ only in their wall.
    pub(super) root_moves: Vec<Move>,
    /// The number of best lines to find.
    pub(super) lines: usize,
    pub(super) max_depth: i32,
    /// A weakened engine is meant to overlook mates.
    pub(super) proves_mates: bool,
    /// A mate is asked for with several lines, so every key is wanted.
    pub(super) lists_keys: bool,
    pub(super) nodes: AtomicU64,
    /// A limit was reached, or the main thread is done.
    pub(super) finished: AtomicBool,
}

/// What one thread keeps from one search of a game to the next.
pub(super) struct ThreadState {
    pub(super) history: History,
    pub(super) pawn_cache: PawnCache,
    pub(super) network: Option<Stack>,
    pub(super) wall_memory: WallMemory,
}

/// What is known about one ply of the current line.
#[derive(Clone, Copy)]
pub(super) struct Frame<const N: usize> {
    /// Material and placement.
    pub(super) standing: Phased,
    /// For the mover: the line's last evaluation, plus what the moves since were expected to gain.
    pub(super) guess: i32,
    /// The squares that the enemy attacks, or all while that is not known.
    pub(super) attacked: Bits<N>,
    pub(super) is_quiet: bool,
    /// Whether [`Worker::survey`] has set the next two.
    is_surveyed: bool,
    pub(super) enemy: Attacks<N>,
    pub(super) checks: Checks<N>,
    /// The evaluation before any correction, if it has run.
    pub(super) raw_eval: i32,
    /// [`NO_SCORE`] in check.
    pub(super) eval: i32,
    /// The move being searched from here; none for a pass.
    pub(super) mv: Move,
    pub(super) quiet: Option<Quiet>,
    pub(super) context: Context,
    /// The plies by which the search of that move is reduced.
    pub(super) reduced: i32,
    /// The nodes of this ply that have failed high since their grandparent was entered.
    pub(super) cutoffs: u32,
    pub(super) killer: Move,
    /// The move left out while it is tested for being the only good one.
    pub(super) excluded: Move,
}

impl<const N: usize> Frame<N> {
    #[inline(always)]
    fn begin(&mut self, standing: Phased, guess: i32) {
        (self.standing, self.guess) = (standing, guess + params::TEMPO);
        (self.attacked, self.is_quiet) = (Bits::ALL, false);
        (self.is_surveyed, self.raw_eval) = (false, NO_SCORE);
    }
}

pub(super) struct Worker<'a, const N: usize, C> {
    pub(super) cpu: C,
    pub(super) shared: &'a Shared<'a>,
    pub(super) table: &'a Table,
    pub(super) evaluator: &'a Evaluator,
    pub(super) tiers: Tiers,
    /// How far from the window a guess must be at depth 0.
    pub(super) guess_margin: i32,
    pub(super) guess_margin_per_ply: i32,
    /// A quiet move can win at once, or bring a win nearer, by a check or by entering the goal.
    pub(super) has_sudden_wins: bool,
    pub(super) is_like_antichess: bool,
    pub(super) quiescence_plies: usize,
    pub(super) has_walls: bool,
    pub(super) wall_memory: &'a mut WallMemory,
    /// By ply, in a game with walls: the last move that raised alpha.
    pub(super) replies: Vec<Move>,
    pub(super) logarithms: &'static [i32; 64],
    pub(super) history: &'a mut History,
    pub(super) pawn_cache: &'a mut PawnCache,
    pub(super) network: Option<&'a mut Stack>,
    pub(super) position: Position,
    /// The keys of the positions before this one, from the game and then from the line.
    pub(super) keys: Vec<u64>,
    pub(super) frames: Box<[Frame<N>; MAX_PLY + 2]>,
    /// What takes back the move made at each ply.
    saved: Vec<Saved>,
    /// The best line from each ply.
    pub(super) lines: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The stack that every picker keeps its moves on.
    pub(super) moves: Vec<Ranked>,
    /// The moves searched in vain at each node of the line.
    pub(super) tried: Vec<Move>,
    pub(super) root_moves: Vec<RootMove>,
    /// Only the main thread has one.
    pub(super) announcer: Option<Announcer<'a>>,
    /// The root moves before this one already have their lines at this depth.
    pub(super) line_index: usize,
    pub(super) root_depth: i32,
    pub(super) seldepth: usize,
    /// Null moves are off before this ply while one is being verified.
    pub(super) null_move_ply: usize,
    /// The ply at which the running quiescence search began.
    pub(super) horizon: usize,
    pub(super) nodes: u64,
    nodes_published: u64,
    next_poll: u64,
    pace: Pace,
    /// Once set, every score returned is meaningless.
    pub(super) aborted: bool,
}

impl<'a, const N: usize, C: Cpu> Worker<'a, N, C> {
    pub(super) fn new(cpu: C, shared: &'a Shared<'a>, state: &'a mut ThreadState) -> Self {
        let ThreadState { history, pawn_cache, network, wall_memory } = state;
        let position = shared.game.position().clone();
        let standing = shared.evaluator.standing(&position);
        let frame = Frame {
            standing,
            guess: 0,
            attacked: Bits::ALL,
            is_quiet: false,
            is_surveyed: false,
            enemy: Attacks::default(),
            raw_eval: NO_SCORE,
            checks: Checks::default(),
            eval: NO_SCORE,
            mv: Move::NONE,
            quiet: None,
            context: Context::default(),
            reduced: 0,
            cutoffs: 0,
            killer: Move::NONE,
            excluded: Move::NONE,
        };
        let (guess_margin, guess_margin_per_ply) =
            params::guess_margins(position.rules(), network.is_some());
        let pace = Pace::new(&position, shared.root_moves.len());
        let mut worker = Self {
            cpu,
            shared,
            table: shared.table,
            evaluator: shared.evaluator,
            tiers: Tiers::new(position.rules(), shared.evaluator),
            guess_margin,
            guess_margin_per_ply,
            has_sudden_wins: position.rules().endings.checks > 0
                || position.rules().endings.goal.is_some(),
            is_like_antichess: params::is_like_antichess(position.rules()),
            quiescence_plies: params::quiescence_plies(position.rules()),
            has_walls: position.rules().walls.is_some(),
            wall_memory,
            replies: vec![Move::NONE; MAX_PLY + 2],
            logarithms: &params::LOGARITHMS,
            history,
            pawn_cache,
            network: network.as_mut().filter(|_| Stack::has_room_for(&position)),
            saved: vec![Saved::default(); MAX_PLY],
            position,
            keys: shared.game.repeatable_keys().to_vec(),
            frames: Box::new([frame; MAX_PLY + 2]),
            lines: (0..MAX_PLY + 2).map(|_| ArrayVec::new()).collect(),
            moves: Vec::with_capacity(2048),
            tried: Vec::with_capacity(512),
            root_moves: shared.root_moves.iter().map(|&mv| RootMove::new(mv)).collect(),
            announcer: None,
            line_index: 0,
            root_depth: 0,
            seldepth: 0,
            null_move_ply: 0,
            horizon: 0,
            nodes: 0,
            nodes_published: 0,
            next_poll: pace.nodes.min(shared.limits.nodes.unwrap_or(u64::MAX)),
            pace,
            aborted: false,
        };
        if let Some(network) = &mut worker.network {
            cpu.run(
                #[inline(always)]
                || network.reset(cpu, &worker.position),
            );
        }
        worker.evaluate(None, 0);
        worker
    }

    /// Adds this thread's new nodes to the shared count, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_published, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[inline(always)]
    pub(super) fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.aborted
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { limits, control, budget, finished, .. } = self.shared;
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.publish_nodes());
        let is_late = budget.most.is_some_and(|most| {
            let elapsed = control.started.elapsed();
            self.pace.look(elapsed);
            elapsed >= most
        });
        if nodes_left == 0 || is_late && !control.is_pondering() {
            finished.store(true, Relaxed);
        }
        self.aborted = finished.load(Relaxed) || control.is_stopped();
        self.next_poll = self.nodes + nodes_left.min(self.pace.nodes);
    }

    /// `leaf_alpha` is the score to beat, if a null-window quiescence search is to follow.
    #[inline(always)]
    pub(super) fn make(&mut self, mv: Move, ply: usize, leaf_alpha: Option<i32>) -> Change {
        let (position, change) = (&self.position, self.position.change_of(mv));
        let piece = change.mover.from.0;
        let frame = &mut self.frames[ply];
        let difference = self.evaluator.difference(&change);
        let is_quiet = change.captured.is_none() && (change.is_plain || mv.promotion().is_none());
        frame.quiet =
            if is_quiet { Some(self.history.quiet(piece, mv, &frame.enemy.all)) } else { None };
        let gain = match frame.quiet {
            Some(quiet) => self.history.gain(quiet) + params::TEMPO,
            None => difference.roughly() * i32::from(position.side_to_move().forward()),
        };
        let (standing, guess) = (frame.standing + difference, -(frame.guess + gain));
        // A leaf whose guessed evaluation cuts off never probes the table, so skip its prefetch.
        let lead = leaf_alpha.map_or(0, |alpha| guess + params::TEMPO + alpha);
        let is_decided = lead > self.guess_margin;
        self.table.prefetch(select_unpredictable(is_decided, 0, position.likely_key_after(mv)));
        frame.mv = mv;
        frame.context = self.history.context(piece, mv.to());
        if let Some(network) = &mut self.network {
            network.push(&change);
        }
        self.frames[ply + 1].begin(standing, guess);
        self.keys.push(position.key());
        self.nodes += 1;
        self.saved[ply] = position.save();
        self.position.apply::<N>(&change);
        if !change.is_plain {
            self.table.prefetch(self.position.key());
        }
        change
    }

    /// One copy of [`Self::make`] for all but the two loops that make most moves.
    #[inline(always)]
    pub(super) fn make_out_of_line(
        &mut self,
        mv: Move,
        ply: usize,
        leaf_alpha: Option<i32>,
    ) -> Change {
        self.cpu.run(
            #[inline(always)]
            move || self.make(mv, ply, leaf_alpha),
        )
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self, change: &Change, ply: usize) {
        if let Some(network) = &mut self.network {
            network.pop();
        }
        self.keys.pop();
        self.position.revert(change, &self.saved[ply]);
    }

    #[inline(always)]
    pub(super) fn make_pass(&mut self, ply: usize) {
        let frame = &mut self.frames[ply];
        (frame.mv, frame.quiet, frame.context) = (Move::NONE, None, Context::default());
        let (standing, guess) = (frame.standing, -frame.guess);
        self.frames[ply + 1].begin(standing, guess);
        self.saved[ply] = self.position.save();
        self.position.pass::<N>();
        self.table.prefetch(self.position.key());
    }

    #[inline(always)]
    pub(super) fn unmake_pass(&mut self, ply: usize) {
        self.position.restore(&self.saved[ply]);
    }

    #[inline(always)]
    pub(super) fn contexts(&self, ply: usize) -> Contexts {
        let back = |plies| {
            ply.checked_sub(plies).map_or_else(Context::default, |at| self.frames[at].context)
        };
        [back(1), back(2)]
    }

    #[inline(always)]
    pub(super) fn is_legal(&self, mv: Move) -> bool {
        self.cpu.run(
            #[inline(always)]
            || self.position.is_generated::<N>(mv),
        )
    }

    /// Works out the checking squares and the enemy's attacks, once for a node.
    #[inline(always)]
    pub(super) fn survey(&mut self, ply: usize) {
        if !self.frames[ply].is_surveyed {
            self.cpu.run(
                #[inline(always)]
                || {
                    let (frame, position) = (&mut self.frames[ply], &self.position);
                    frame.checks = position.checks();
                    frame.enemy = Attacks::of(position, !position.side_to_move(), &self.tiers);
                    (frame.attacked, frame.is_surveyed) = (frame.enemy.all, true);
                },
            );
        }
    }

    /// The checks that the mover has yet to give, in a game that counts them.
    #[inline(always)]
    pub(super) fn checks_left(&self) -> Option<u8> {
        self.has_sudden_wins.then(|| self.position.checks_left(self.position.side_to_move()))?
    }

    /// Whether the exchange that `mv` begins wins at least `threshold`.
    #[inline(always)]
    pub(super) fn wins_at_least(&self, mv: Move, ply: usize, threshold: i32) -> bool {
        let attacked = &self.frames[ply].attacked;
        if threshold <= 0 && !attacked.contains(mv.to()) && !attacked.contains(mv.from()) {
            return true;
        }
        self.cpu.run(
            #[inline(always)]
            || see::wins_at_least::<N>(&self.position, self.evaluator, mv, threshold),
        )
    }

    /// The score, if a rule ends the game here.
    #[inline(always)]
    pub(super) fn score_by_rule(&self, ply: usize) -> Option<i32> {
        let outcome = self.position.outcome_by_rule(Past { keys: &self.keys, searched: ply })?;
        let score = score_of(outcome, self.position.side_to_move(), ply);
        // A mate score promises a distance, and holds however the position came about.
        Some(if outcome.depends_on_the_past() {
            score.clamp(-EVAL_LIMIT, EVAL_LIMIT)
        } else {
            score
        })
    }

    /// The score, given that the mover has no legal move.
    #[inline(always)]
    pub(super) fn score_without_moves(&self, ply: usize) -> i32 {
        score_of(self.position.outcome_without_moves(), self.position.side_to_move(), ply)
    }

    /// Makes `mv`, followed by the best line after it, the best line from `ply`.
    #[inline(always)]
    pub(super) fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, deeper) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend(deeper[0].iter().copied());
    }
}
