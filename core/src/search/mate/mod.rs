//! Proves mates, and wins of any other kind, which count as mates.
//!
//! Alpha-beta prunes moves that look bad, as the key to a mate often does. So on the main thread it
//! takes turns with provers that evaluate nothing: the `exhaustive` ones, which find the shortest
//! mate and can rule one out, and the `proof_number` search, which finds deep ones.

mod exhaustive;
mod numbers;
mod proof_number;
mod table;

use std::borrow::Cow;

pub(super) use table::ProofTable;

use super::deepening::RootMove;
use super::score::{MATE, is_loss, is_win};
use super::worker::Worker;
use super::{Bound, MAX_PLY, Score, params};
use crate::board::cpu::Cpu;
use crate::position::Move;
use exhaustive::{Attack, Prover};
use proof_number::ProofSearch;

/// The longest mate that a line has room for, in moves.
const LONGEST: u32 = MAX_PLY as u32 / 2 - 1;

/// What the provers have found in one search.
pub(super) struct Proofs<'t> {
    checks: Prover,
    any_move: Prover,
    table: &'t mut ProofTable,
    proof_number_nodes: u64,
    /// For each first move that is proved to mate, the shortest line so far.
    lines: Vec<Vec<Move>>,
    /// The worker's nodes when the mate that was asked for was first seen.
    answered_at: Option<u64>,
}

/// The score of a line that ends in mate.
fn score_of_mate(line: &[Move]) -> i32 {
    MATE - line.len() as i32
}

/// The moves in a mate by the side to move.
fn moves_to_mate(score: i32) -> Option<u32> {
    match Score::from_search(score) {
        Score::Mate(moves @ 1..) => Some(moves as u32),
        _ => None,
    }
}

impl<'t> Proofs<'t> {
    pub(super) fn new(table: &'t mut ProofTable) -> Self {
        table.begin_search();
        Self {
            checks: Prover::new(Attack::Checks),
            any_move: Prover::new(Attack::AnyMove),
            table,
            proof_number_nodes: 0,
            lines: Vec::new(),
            answered_at: None,
        }
    }

    /// The root moves, with each proved mate in its place unless alpha-beta has one as short.
    pub(super) fn improve<'a>(&self, moves: &'a [RootMove]) -> Cow<'a, [RootMove]> {
        let mut moves = Cow::Borrowed(moves);
        for line in &self.lines {
            let score = score_of_mate(line);
            let Some(place) = moves.iter().position(|root| root.mv == line[0]) else { continue };
            let (depth, moves) = (moves[0].depth.max(1), moves.to_mut());
            let root = &mut moves[place];
            let is_whole = |root: &RootMove| root.score == score_of_mate(&root.line);
            if root.score <= score || !is_whole(root) {
                (root.score, root.bound, root.depth) = (score, Bound::Exact, depth);
                (root.seldepth, root.line) = (root.seldepth.max(line.len()), line.clone());
            }
            let score = root.score;
            let is_behind = |other: &RootMove| other.score < score || !is_whole(other);
            let rank = moves[..place].iter().position(is_behind).unwrap_or(place);
            moves[rank..=place].rotate_right(1);
        }
        moves
    }

    /// Whether it is certain that the side to move cannot force mate in so many moves.
    pub(super) fn rules_out(&self, moves: u32, best: &RootMove) -> bool {
        self.any_move.depth >= moves && self.any_move.keys.is_empty()
            || is_loss(best.score) && best.depth > 0 && best.bound == Bound::Exact
    }

    /// Whether every first move that mates in so many moves is known, each with its shortest mate, or
    /// else the `wanted` number of them that mate soonest.
    pub(super) fn has_every_key(&self, moves: u32, wanted: usize) -> bool {
        self.any_move.depth >= moves || self.any_move.keys.len() >= wanted
    }

    /// The moves in the shortest mate known, given alpha-beta's score.
    fn shortest(&self, score: i32) -> Option<u32> {
        moves_to_mate(self.lines.iter().map(|line| score_of_mate(line)).fold(score, i32::max))
    }

    fn add(&mut self, line: Vec<Move>) {
        match self.lines.iter_mut().find(|known| known[0] == line[0]) {
            Some(known) if known.len() > line.len() => *known = line,
            Some(_) => {}
            None => self.lines.push(line),
        }
    }
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// Gives the provers their turn. `is_last` says that alpha-beta will have no more.
    pub(super) fn seek_mates(&mut self, proofs: &mut Proofs<'_>, is_last: bool) {
        let (wanted, score) = (self.shared.limits.mate, self.root_moves[0].score);
        if !self.shared.proves_mates || is_loss(score) {
            return;
        }
        let searched =
            self.nodes - proofs.checks.nodes - proofs.any_move.nodes - proofs.proof_number_nodes;
        // After a sacrifice, only the table may know that the game is won.
        let is_promised = proofs.table.expects_win();
        let is_decided =
            wanted.is_some() || is_promised || is_win(score) || score > params::DECIDED;
        if !is_decided && searched < params::NODES_BEFORE_PROOFS {
            return;
        }
        let most = wanted.unwrap_or(u32::MAX).min(LONGEST);
        let shorter =
            |proofs: &Proofs<'_>| proofs.shortest(score).map_or(most, |m| most.min(m - 1));

        let moves = shorter(proofs).min(params::CHECKING_MOVES);
        let nodes = params::checking_nodes(searched, is_decided);
        if let Some(line) = self.prove(&mut proofs.checks, moves, nodes) {
            proofs.add(line);
        }

        let nodes = match wanted {
            Some(_) if is_last => u64::MAX,
            Some(_) if self.shared.lists_keys => params::EXHAUSTIVE_SHARE_FOR_KEYS * searched,
            Some(_) if shorter(proofs) <= params::SHORT_MATE => searched,
            _ if is_decided || !proofs.lines.is_empty() => params::exhaustive_nodes(searched),
            _ => searched,
        };
        while !proofs.has_every_key(most, self.shared.lines) {
            let moves = match wanted {
                Some(_) if self.shared.lists_keys => most,
                None if !is_decided && proofs.lines.is_empty() => params::ALWAYS_PROVED_MOVES,
                _ => shorter(proofs),
            };
            let Some(line) = self.prove(&mut proofs.any_move, moves, nodes) else { break };
            proofs.add(line);
        }

        let nodes = match wanted {
            Some(_) => params::PROOF_NUMBER_SHARE_WHEN_ASKED * searched,
            None if is_promised => searched + params::LEAST_PROOF_NUMBER_TURN,
            None if proofs.lines.is_empty() => params::proof_number_nodes(searched, score),
            None => searched,
        };
        // After each mate that it finds, it looks for a shorter one.
        while shorter(proofs) > proofs.any_move.depth.max(params::ALWAYS_PROVED_MOVES)
            && nodes > proofs.proof_number_nodes + params::LEAST_PROOF_NUMBER_TURN
        {
            let (began, turn) = (self.nodes, nodes - proofs.proof_number_nodes);
            let plies = 2 * shorter(proofs) as u8;
            let line = ProofSearch::new(self, proofs.table, turn).prove(plies);
            proofs.proof_number_nodes += self.nodes - began;
            let Some(line) = line else { break };
            proofs.table.note_win();
            proofs.add(line);
        }
    }

    /// Whether a mate was asked for, and there is no more to say. With one line, a mate that may not be
    /// the shortest gets as many nodes again.
    pub(super) fn has_answered(&self, proofs: &mut Proofs<'_>) -> bool {
        let Some(wanted) = self.shared.limits.mate else { return false };
        let best = &self.root_moves[0];
        if proofs.rules_out(wanted, best) || proofs.has_every_key(wanted, self.shared.lines) {
            return true;
        }
        let found = proofs.shortest(best.score).filter(|&moves| moves <= wanted);
        found.filter(|_| !self.shared.lists_keys).is_some_and(|moves| {
            let first = *proofs.answered_at.get_or_insert(self.nodes);
            proofs.any_move.depth + 1 >= moves || self.nodes >= 2 * first + params::SHORTENING_NODES
        })
    }
}
