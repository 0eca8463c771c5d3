//! What a search found, and the engine that analysis asks, whether in a terminal or behind a route.

use std::cmp::Reverse;
use std::io;

use super::mate::MateVerdict;
use gorgon_core::engine::{BestMove, Bound, Limits, Line, Score};
use gorgon_core::order::OrderBy;
use gorgon_core::position::{Game, Move};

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

    /// Ends a report, and sorts it. Scores can be compared only within a depth, so a report made
    /// amid one only adds its mates to the last, unless it is the first.
    pub(crate) fn close(&mut self) -> Vec<Line> {
        let mut lines = std::mem::take(&mut self.current);
        let Some(&Line { depth, .. }) = lines.first() else { return lines };
        let is_finished =
            lines.iter().all(|line| line.bound == Bound::Exact && line.depth == depth);
        lines.retain(|line| line.bound == Bound::Exact && !line.moves.is_empty());
        if !is_finished && !self.last.is_empty() {
            lines = self.last_with_mates_of(lines);
        }
        if lines.is_empty() {
            return lines;
        }
        lines.order_by(|line| Reverse(line.score.centipawns()));
        lines.iter_mut().zip(1..).for_each(|(line, rank)| line.rank = rank);
        self.last.clone_from(&lines);
        lines
    }

    /// The mates among the `lines`, and the last report's other moves in the places left. It is
    /// empty if there are no mates.
    fn last_with_mates_of(&self, mut lines: Vec<Line>) -> Vec<Line> {
        lines.retain(|line| matches!(line.score, Score::Mate(1..)));
        if !lines.is_empty() {
            for earlier in &self.last {
                let is_new = lines.iter().all(|line| line.moves[0] != earlier.moves[0]);
                if is_new && lines.len() < self.last.len() {
                    lines.push(earlier.clone());
                }
            }
        }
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

    use super::*;
    use gorgon_core::engine::Bound::{Exact, Lower, Upper};
    use gorgon_core::engine::Score::{Centipawns, Mate};
    use gorgon_core::position::Position;
    use gorgon_core::variant::Variant;

    /// A line's first move as a place among the legal ones, its depth and its score.
    type Summary = (usize, u32, Score);

    fn kept(reported: &[&[(Summary, Bound)]]) -> Vec<Summary> {
        let moves = Position::start(&Variant::built_in("chess").unwrap()).legal_moves();
        let mut reports = Reports::default();
        for report in reported {
            for (&((place, depth, score), bound), rank) in report.iter().zip(1..) {
                let mut line = Line::new(depth, score, vec![moves[place]]);
                (line.rank, line.bound) = (rank, bound);
                reports.add(line, 3);
            }
        }
        let place = |line: &Line| moves.iter().position(|&mv| mv == line.moves[0]).unwrap();
        reports.into_lines().iter().map(|line| (place(line), line.depth, line.score)).collect()
    }

    #[test]
    fn the_lines_are_of_one_depth_and_best_first() {
        let lines = kept(&[
            &[((0, 4, Centipawns(5)), Exact), ((1, 4, Centipawns(3)), Exact)],
            &[((0, 5, Centipawns(10)), Exact), ((1, 5, Centipawns(12)), Exact)],
            &[((1, 6, Centipawns(7)), Exact), ((0, 5, Centipawns(10)), Exact)],
        ]);
        assert_eq!(lines, [(1, 5, Centipawns(12)), (0, 5, Centipawns(10))]);
    }

    #[test]
    fn a_mate_amid_a_depth_comes_first_and_no_line_is_lost() {
        let whole = [(0, 5, Centipawns(90)), (1, 5, Centipawns(20)), (2, 5, Centipawns(10))];
        for (key, others) in [(0, [1, 2]), (1, [0, 2]), (3, [0, 1])] {
            for bound in [Exact, Lower, Upper] {
                let mate = (key, 6, Mate(2));
                let amid = [(mate, Exact), ((4, 6, Centipawns(50)), bound), (whole[2], Exact)];
                let lines = kept(&[&whole.map(|line| (line, Exact)), &amid]);
                assert_eq!(lines, [mate, whole[others[0]], whole[others[1]]]);
            }
        }
    }
}
