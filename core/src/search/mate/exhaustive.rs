//! Tries every defence to every attack, one move deeper each time. It overlooks nothing, and keeps what
//! it has refuted in the transposition table.

use crate::board::cpu::Cpu;
use crate::position::{Move, Past};
use crate::search::Bound;
use crate::search::picker::{Picker, Quiets};
use crate::search::score::{DRAW, NO_SCORE, is_win, mated_at, score_of};
use crate::search::table::Entry;
use crate::search::worker::Worker;

/// The moves that the attacker tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    /// Finds long mates at little cost, but proves nothing by failing.
    Checks,
    AnyMove,
}

impl Attack {
    /// Keeps its entries apart from alpha-beta's, and from the other attack's.
    fn salt(self) -> u64 {
        match self {
            Self::Checks => 0x9e37_79b9_7f4a_7c15,
            Self::AnyMove => 0xc2b2_ae3d_27d4_eb4f,
        }
    }
}

/// One attack's search of the root, which can be broken off and taken up again.
pub(super) struct Prover {
    attack: Attack,
    /// The attack gives no mate in this many moves, but by `keys`.
    pub(super) depth: u32,
    /// The root moves that it has found to mate, the quickest first.
    pub(super) keys: Vec<Move>,
    /// The root moves that are known not to mate in one move more.
    failed: Vec<Move>,
    pub(super) nodes: u64,
    /// The count of the worker's nodes at which this turn ends.
    deadline: u64,
    /// The endings met that depend on the moves before them, and so must not be remembered.
    draws: u64,
}

impl Prover {
    pub(super) fn new(attack: Attack) -> Self {
        let (keys, failed) = Default::default();
        Self { attack, depth: 0, keys, failed, nodes: 0, deadline: 0, draws: 0 }
    }
}

/// The turn ended before the answer was known.
struct Interrupted;

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// Looks for the next key, among ever longer mates of up to `moves`, until `prover` has used `nodes`
    /// in all. The line that it returns has the longest defence.
    pub(super) fn prove(
        &mut self,
        prover: &mut Prover,
        moves: u32,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        let began = self.nodes;
        prover.deadline = began.saturating_add(nodes.saturating_sub(prover.nodes));
        let line = self.prove_root(prover, moves);
        prover.nodes += self.nodes - began;
        line.ok().flatten()
    }

    fn prove_root(
        &mut self,
        prover: &mut Prover,
        most: u32,
    ) -> Result<Option<Vec<Move>>, Interrupted> {
        self.survey(0);
        while prover.depth < most {
            let moves = prover.depth + 1;
            for place in 0..self.root_moves.len() {
                let mv = self.root_moves[place].mv;
                if !prover.failed.contains(&mv) && !prover.keys.contains(&mv) {
                    if self.cpu.run(
                        #[inline(always)]
                        || self.mates_by(prover, mv, moves, 0),
                    )? {
                        prover.keys.push(mv);
                        return Ok(Some(self.lines[0].to_vec()));
                    }
                    prover.failed.push(mv);
                }
            }
            prover.depth = moves;
            prover.failed.clear();
        }
        Ok(None)
    }

    /// Whether `mv` is one of the attack's moves, and mates in `moves`, itself included.
    #[inline(always)]
    fn mates_by(
        &mut self,
        prover: &mut Prover,
        mv: Move,
        moves: u32,
        ply: usize,
    ) -> Result<bool, Interrupted> {
        if self.needs_check(prover, moves)
            && !self.position.gives_check(&self.frames[ply].checks, mv)
        {
            return Ok(false);
        }
        if self.nodes >= prover.deadline || self.must_abort() {
            return Err(Interrupted);
        }
        let change = self.make_out_of_line(mv, ply, None);
        let is_lost = self.cpu.run(
            #[inline(always)]
            || self.is_lost(prover, moves - 1, ply + 1),
        );
        self.unmake(&change, ply);
        if !is_lost? {
            return Ok(false);
        }
        self.extend_line(ply, mv);
        Ok(true)
    }

    /// Whether the attacker, who is to move, mates in `moves`.
    #[inline(always)]
    fn is_won(&mut self, prover: &mut Prover, moves: u32, ply: usize) -> Result<bool, Interrupted> {
        if let Some(score) = self.score_of_ending(prover, ply) {
            return Ok(is_win(score));
        }
        if !self.only_mate_wins() {
            let is_over = !self.position.has_legal_move();
            if is_over || moves == 0 {
                return Ok(is_over && is_win(self.score_without_moves(ply)));
            }
        }
        self.survey(ply);
        let mut picker = Picker::all(self.moves.len(), Move::NONE, Move::NONE);
        if self.needs_check(prover, moves) {
            picker.limit_quiets(Quiets::Forcing);
        }
        let mut is_won = Ok(false);
        while matches!(is_won, Ok(false))
            && let Some(mv) = self.next_move(&mut picker, ply)
        {
            is_won = self.mates_by(prover, mv, moves, ply);
        }
        self.release(&picker);
        if matches!(is_won, Ok(true)) {
            // This leads alpha-beta to the same mate, now and on the next move.
            let (mv, plies) = (self.lines[ply][0], self.lines[ply].len());
            self.remember(self.position.key(), ply, mv, -mated_at(ply + plies), 2 * plies + 4);
        }
        is_won
    }

    /// Whether the defender, who is to move, is mated within `moves` more of the attacker's.
    #[inline(always)]
    fn is_lost(
        &mut self,
        prover: &mut Prover,
        moves: u32,
        ply: usize,
    ) -> Result<bool, Interrupted> {
        if let Some(score) = self.score_of_ending(prover, ply) {
            return Ok(is_win(-score));
        }
        let (key, draws) = (self.position.key() ^ prover.attack.salt(), prover.draws);
        let known = if moves > 0 { self.table.probe(key, ply) } else { None };
        if known.is_some_and(|entry| entry.depth >= moves as i32) {
            return Ok(false);
        }
        self.survey(ply);
        let first = known.map_or(self.frames[ply].killer, |entry| entry.mv);
        let mut picker = Picker::all(self.moves.len(), first, self.frames[ply].killer);
        let mut is_lost = Ok(is_win(-self.score_without_moves(ply)));
        while let Some(mv) = self.next_move(&mut picker, ply) {
            if moves == 0 && self.only_mate_wins() {
                is_lost = Ok(false);
                break;
            }
            if self.must_abort() {
                is_lost = Err(Interrupted);
                break;
            }
            let change = self.make_out_of_line(mv, ply, None);
            is_lost = self.cpu.run(
                #[inline(always)]
                || self.is_won(prover, moves, ply + 1),
            );
            self.unmake(&change, ply);
            match is_lost {
                Ok(true) if self.lines[ply + 1].len() < self.lines[ply].len() => {}
                Ok(true) => self.extend_line(ply, mv),
                Ok(false) => {
                    self.frames[ply].killer = mv;
                    if prover.draws == draws {
                        self.remember(key, ply, mv, 0, moves as usize);
                    }
                    break;
                }
                Err(Interrupted) => break,
            }
        }
        self.release(&picker);
        is_lost
    }

    /// Begins a node. The shortest mate repeats no position, so only the game's own rule counts.
    #[inline(always)]
    fn score_of_ending(&mut self, prover: &mut Prover, ply: usize) -> Option<i32> {
        self.lines[ply].clear();
        let outcome = self.position.outcome_by_rule(Past { keys: &self.keys, searched: 0 })?;
        if outcome.depends_on_the_past() {
            prover.draws += 1;
            return Some(DRAW);
        }
        Some(score_of(outcome, self.position.side_to_move(), ply))
    }

    #[inline(always)]
    fn needs_check(&self, prover: &Prover, moves: u32) -> bool {
        moves == 1 && self.only_mate_wins() || prover.attack == Attack::Checks
    }

    /// Otherwise a quiet move may win, and so may a move that the enemy has to make.
    #[inline(always)]
    fn only_mate_wins(&self) -> bool {
        self.position.rules().traits.only_mate_wins
    }

    fn remember(&self, key: u64, ply: usize, mv: Move, score: i32, depth: usize) {
        let (depth, bound) = (depth as i32, Some(Bound::Lower));
        self.table.store(
            key,
            ply,
            Entry { mv, score, eval: NO_SCORE, depth, bound, was_pv: false },
        );
    }
}
