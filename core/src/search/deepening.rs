//! Iterative deepening with aspiration windows, for one or several best lines.

use std::time::Duration;

use super::alpha_beta::Node;
use super::clock::Difficulty;
use super::mate::Proofs;
use super::score::{INFINITE, MATE, is_mate};
use super::worker::Worker;
use super::{Bound, Line, MAX_DEPTH, Score, params};
use crate::board::cpu::Cpu;
use crate::order::OrderBy;
use crate::position::Move;

/// A search shorter than this reports neither its current move nor scores that are only bounds.
const REPORT_DETAILS_AFTER: Duration = Duration::from_secs(3);

/// A move of the root position, and the last that was learnt about it.
#[derive(Clone)]
pub(super) struct RootMove {
    /// Without its wall, which the first move of `line` has.
    pub(super) mv: Move,
    pub(super) score: i32,
    pub(super) bound: Bound,
    /// 0 until it has been searched.
    pub(super) depth: i32,
    pub(super) seldepth: usize,
    pub(super) line: Vec<Move>,
    nodes: u64,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> Self {
        let (mv, line) = (mv.without_wall(), vec![mv]);
        Self { mv, score: 0, bound: Bound::Upper, depth: 0, seldepth: 0, line, nodes: 0 }
    }
}

/// Receives the best moves so far, and the nodes searched.
pub(super) type Reporter<'a> = &'a mut dyn FnMut(&[RootMove], u64);

/// Receives the root move that is about to be searched, its number and the depth.
pub(super) type Announcer<'a> = &'a dyn Fn(Move, u32, u32);

/// What the main thread has, and its helpers do not.
pub(super) struct Lead<'a> {
    pub(super) reporter: Reporter<'a>,
    pub(super) proofs: Proofs<'a>,
}

/// What one thread has found.
#[derive(Clone, Default)]
pub(super) struct Findings {
    /// Best first.
    pub(super) moves: Vec<RootMove>,
    /// The mate that was asked for is proved not to exist.
    pub(super) has_no_mate: bool,
    /// As in [`BestMove`](super::BestMove).
    pub(super) has_every_key: bool,
}

impl<const N: usize, C: Cpu> Worker<'_, N, C> {
    /// Deepens until a limit is reached. Only the main thread has a `lead`, and decides that enough
    /// has been searched.
    pub(super) fn deepen(mut self, mut lead: Option<Lead<'_>>) -> Findings {
        let mut difficulty = Difficulty { stability: 0, effort: 0.0, score_drop: 0 };
        let mut average = None;
        'depths: for depth in 1..=self.shared.max_depth {
            let previous = self.root_moves[0].mv;
            self.root_depth = depth;
            for line_index in 0..self.shared.lines {
                (self.line_index, self.seldepth) = (line_index, 0);
                self.aspire(&mut lead);
                if self.aborted {
                    break 'depths;
                }
                self.root_moves[..=line_index].order_by(|root| -root.score);
            }
            let Some(Lead { reporter, proofs }) = &mut lead else { continue };
            self.seek_mates(proofs, depth == MAX_DEPTH);
            let (nodes, moves) = (self.publish_nodes(), proofs.improve(&self.root_moves));
            reporter(&moves, nodes);

            let best = &self.root_moves[0];
            let usual = average.unwrap_or(best.score);
            average = Some((2 * usual + best.score) / 3);
            difficulty.score_drop = usual - best.score;
            difficulty.stability = if best.mv == previous { difficulty.stability + 1 } else { 0 };
            difficulty.effort = best.nodes as f64 / self.nodes.max(1) as f64;
            if self.aborted
                || self.has_answered(proofs)
                || self.has_searched_enough(&difficulty, moves[0].score, nodes)
            {
                break;
            }
        }
        self.publish_nodes();
        let Some(Lead { proofs, .. }) = lead else {
            return Findings { moves: self.root_moves, ..Findings::default() };
        };
        let (moves, wanted) =
            (proofs.improve(&self.root_moves).into_owned(), self.shared.limits.mate);
        let has_no_mate = wanted.is_some_and(|wanted| proofs.rules_out(wanted, &moves[0]));
        let has_every_key = has_no_mate
            || wanted.is_some_and(|wanted| proofs.has_every_key(wanted, self.shared.lines));
        Findings { moves, has_no_mate, has_every_key }
    }

    fn has_searched_enough(&self, difficulty: &Difficulty, score: i32, nodes: u64) -> bool {
        let (limits, control) = (self.shared.limits, self.shared.control);
        let is_settled = self.root_moves.len() == 1 && self.root_depth >= 4
            || is_mate(score) && self.root_depth >= 2 * (MATE - score.abs()) + 4;
        let is_time = limits.clock.is_some() && is_settled
            || self.shared.budget.is_spent(control.started.elapsed(), difficulty);
        limits.soft_nodes.is_some_and(|limit| nodes >= limit) || is_time && !control.is_pondering()
    }

    /// Finds the line at `line_index`, in a window that widens until the score falls inside.
    fn aspire(&mut self, lead: &mut Option<Lead<'_>>) {
        let expected = self.root_moves[self.line_index].score;
        let narrow = self.root_depth >= params::ASPIRATION_DEPTH;
        let mut width = if narrow { params::aspiration_window(expected) } else { 2 * INFINITE };
        let (mut alpha, mut beta) =
            ((expected - width).max(-INFINITE), (expected + width).min(INFINITE));
        let mut depth = self.root_depth;
        loop {
            let score = self.search((alpha, beta), depth, 0, false);
            if self.aborted || alpha < score && score < beta {
                return;
            }
            if score <= alpha {
                (alpha, beta) =
                    ((score - width).max(-INFINITE), (alpha + beta + 1).div_euclid(2) + 1);
                depth = self.root_depth;
            } else {
                beta = (score + width).min(INFINITE);
                if !is_mate(score) {
                    depth = (depth - 1).max(self.root_depth - 3).max(1);
                }
            }
            width = (width + width / 2).min(2 * INFINITE);
            if let Some(Lead { reporter, proofs }) = lead
                && self.shared.lines == 1
                && self.shared.control.started.elapsed() > REPORT_DETAILS_AFTER
            {
                let nodes = self.publish_nodes();
                reporter(&proofs.improve(&self.root_moves), nodes);
            }
        }
    }

    #[cold]
    pub(super) fn announce(&self, mv: Move, number: i32) {
        if let Some(announcer) = self.announcer
            && self.shared.control.started.elapsed() > REPORT_DETAILS_AFTER
            && let Some(root) = self.root_moves.iter().find(|root| root.mv == mv)
        {
            announcer(root.line[0], number as u32 + self.line_index as u32, self.root_depth as u32);
        }
    }

    pub(super) fn is_open_root_move(&self, mv: Move) -> bool {
        self.root_moves[self.line_index..].iter().any(|root| root.mv == mv)
    }

    /// Notes the result of the `number`th root move, and puts it first if it is the best so far.
    pub(super) fn record_root_move(
        &mut self,
        node: &Node,
        (mv, number): (Move, i32),
        score: i32,
        nodes: u64,
    ) {
        let open = &mut self.root_moves[self.line_index..];
        let Some(place) = open.iter().position(|root| root.mv == mv.without_wall()) else { return };
        let root = &mut open[place];
        root.nodes += nodes;
        if number > 1 && score <= node.alpha {
            return;
        }
        (root.score, root.depth, root.seldepth) = (score, self.root_depth, self.seldepth);
        if score <= node.alpha {
            root.bound = Bound::Upper;
        } else {
            root.bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
            root.line.clear();
            root.line.push(mv);
            root.line.extend(&self.lines[1]);
        }
        open[..=place].rotate_right(1);
    }
}

impl RootMove {
    pub(super) fn to_line(&self, rank: usize, nodes: u64, time: Duration, hashfull: u32) -> Line {
        Line {
            rank,
            depth: self.depth as u32,
            seldepth: self.seldepth as u32,
            score: Score::from_search(self.score),
            bound: self.bound,
            nodes,
            time,
            hashfull,
            is_exact: false,
            tablebase_hits: 0,
            moves: self.line.clone(),
        }
    }
}
