//! How much of a search goes to proving mates, and what the proofs add to its result.

use std::borrow::Cow;

use super::deepening::RootMove;
use super::mate::{Attack, Prover, score_of_mate};
use super::score::{is_loss, is_win};
use super::worker::Worker;
use super::{Bound, Score, params};
use crate::board::cpu::Cpu;
use crate::position::Move;

pub(super) struct Proofs {
    checks: Prover,
    any_move: Prover,
    /// The shortest mate proved so far.
    line: Option<Vec<Move>>,
}

impl Default for Proofs {
    fn default() -> Self {
        Self {
            checks: Prover::new(Attack::Checks),
            any_move: Prover::new(Attack::AnyMove),
            line: None,
        }
    }
}

impl Proofs {
    /// The root moves, with a proved mate first if alpha-beta has none as short.
    pub(super) fn improve<'a>(&self, moves: &'a [RootMove]) -> Cow<'a, [RootMove]> {
        let mut moves = Cow::Borrowed(moves);
        if let Some(line) = &self.line
            && (score_of_mate(line) > moves[0].score
                || score_of_mate(line) == moves[0].score && moves[0].line.len() < line.len())
            && let Some(place) = moves.iter().position(|root| root.mv == line[0])
        {
            let (depth, moves) = (moves[0].depth.max(1), moves.to_mut());
            moves[..=place].rotate_right(1);
            let root = &mut moves[0];
            (root.score, root.bound, root.depth) = (score_of_mate(line), Bound::Exact, depth);
            (root.seldepth, root.line) = (root.seldepth.max(line.len()), line.clone());
        }
        moves
    }

    /// Whether it is certain that the side to move cannot force mate in so many moves.
    pub(super) fn rules_out(&self, moves: u32, best: &RootMove) -> bool {
        self.any_move.refuted >= moves
            || is_loss(best.score) && best.depth > 0 && best.bound == Bound::Exact
    }

    /// The moves in the shortest mate known, given alpha-beta's score.
    fn shortest(&self, score: i32) -> Option<u32> {
        match Score::from_search(self.line.as_deref().map_or(score, score_of_mate).max(score)) {
            Score::Mate(moves) if moves > 0 => Some(moves as u32),
            _ => None,
        }
    }
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// Gives the provers their turn. `is_last` says that alpha-beta will have no more.
    pub(super) fn seek_mates(&mut self, proofs: &mut Proofs, is_last: bool) {
        let (wanted, score) = (self.shared.limits.mate, self.root_moves[0].score);
        if !self.shared.proves_mates || is_loss(score) {
            return;
        }
        let searched = self.nodes - proofs.checks.nodes - proofs.any_move.nodes;
        let is_decided = wanted.is_some() || is_win(score) || score > params::DECIDED;
        if !is_decided && searched < params::NODES_BEFORE_PROOFS {
            return;
        }
        let shorter = |proofs: &Proofs| {
            proofs
                .shortest(score)
                .map_or(u32::MAX, |moves| moves - 1)
                .min(wanted.unwrap_or(u32::MAX))
        };
        let (moves, nodes) = (
            shorter(proofs).min(params::CHECKING_MOVES),
            params::proof_nodes(searched, is_decided),
        );
        if let Some(line) = self.prove(&mut proofs.checks, moves, nodes) {
            proofs.line = Some(line);
        }
        let (moves, nodes) = match wanted {
            Some(_) if is_last => (shorter(proofs), u64::MAX),
            Some(_) => (shorter(proofs), params::PROOF_SHARE_WHEN_ASKED * searched),
            None if is_decided || proofs.line.is_some() => {
                (shorter(proofs), params::proof_nodes(searched, true))
            }
            None => (params::ALWAYS_PROVED_MOVES, searched),
        };
        if let Some(line) = self.prove(&mut proofs.any_move, moves, nodes) {
            proofs.line = Some(line);
        }
    }
}
