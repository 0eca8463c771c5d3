//! What a search found, and the engine that analysis asks, whether in a terminal or behind a route.

use std::cmp::Reverse;
use std::io;

use super::mate::MateVerdict;
use crate::engine::{BestMove, Bound, Limits, Line, Score};
use crate::order::OrderBy;
use crate::position::{Game, Move};

/// An engine. It is asynchronous so that a route's search ends when the page hangs up.
pub(crate) trait Search {
    /// Searches the game's last position for so many of the best lines.
    async fn find(&mut self, game: &Game, limits: Limits, lines: usize) -> io::Result<Finding>;
}

pub(crate) struct Finding {
    pub(super) result: BestMove,
    /// The last lines, best first.
    pub(super) lines: Vec<Line>,
    /// If a mate was looked for: in how many moves, and what came of it.
    pub(super) mate: Option<(u32, MateVerdict)>,
}

impl Finding {
    /// The best move and the play expected after it.
    pub(super) fn best_line(&self) -> &[Move] {
        let mut lines = self.lines.iter().map(|line| line.moves.as_slice());
        let best = self.result.best.as_slice();
        lines.find(|moves| moves.starts_with(best)).unwrap_or(best)
    }
}

/// Gathers a search's lines, which come in reports of one line for each rank.
#[derive(Default)]
pub(crate) struct Reports {
    current: Vec<Line>,
    last: Vec<Line>,
}

impl Reports {
    /// Returns the lines of a report that is now whole, if it is worth showing. A report has at
    /// most `size` lines.
    pub(crate) fn add(&mut self, line: Line, size: usize) -> Vec<Line> {
        let mut whole = if line.rank == 1 { self.close() } else { Vec::new() };
        self.current.push(line);
        if self.current.len() >= size {
            whole.extend(self.close());
        }
        whole
    }

    /// Ends a report, and sorts it. One made amid a depth is passed over, since scores can be
    /// compared only within a depth, unless it has a mate or is the only one.
    pub(crate) fn close(&mut self) -> Vec<Line> {
        let mut lines = std::mem::take(&mut self.current);
        let Some(&Line { depth, score, .. }) = lines.first() else { return lines };
        let is_finished =
            lines.iter().all(|line| line.bound == Bound::Exact && line.depth == depth);
        lines.retain(|line| line.bound == Bound::Exact && !line.moves.is_empty());
        if lines.is_empty()
            || !(is_finished || self.last.is_empty() || matches!(score, Score::Mate(1..)))
        {
            return Vec::new();
        }
        lines.order_by(|line| Reverse(line.score.centipawns()));
        lines.iter_mut().zip(1..).for_each(|(line, rank)| line.rank = rank);
        self.last.clone_from(&lines);
        lines
    }

    /// The last lines that were worth showing, best first.
    pub(crate) fn into_lines(mut self) -> Vec<Line> {
        self.close();
        self.last
    }

    pub(crate) fn finish(self, mut result: BestMove, limits: &Limits) -> Finding {
        let lines = self.into_lines();
        // The conclusion must agree with the lines above it.
        if let [best, _, ..] = &lines[..] {
            (result.best, result.score, result.depth) =
                (Some(best.moves[0]), best.score, best.depth);
        }
        let mate = limits.mate.map(|moves| (moves, MateVerdict::of(&result, moves)));
        Finding { result, lines, mate }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_lines_are_of_one_depth_and_best_first() {
        let reported = [(1, 4, 5), (2, 4, 3), (1, 5, 10), (2, 5, 12), (1, 6, 7), (2, 5, 12)];
        let reported = reported.map(|(rank, depth, centipawns)| Line {
            rank,
            depth,
            seldepth: depth,
            score: Score::Centipawns(centipawns),
            bound: Bound::Exact,
            nodes: 0,
            time: Duration::ZERO,
            hashfull: 0,
            is_exact: false,
            tablebase_hits: 0,
            moves: vec![Move::NONE],
        });
        let mut reports = Reports::default();
        reported.into_iter().for_each(|line| drop(reports.add(line, 3)));
        let lines = reports.into_lines();
        let kept: Vec<_> = lines.iter().map(|line| (line.depth, line.score.centipawns())).collect();
        assert_eq!(kept, [(5, 12), (5, 10)]);
    }
}
