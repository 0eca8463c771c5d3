//! Writes what the engine says in UCI.

use gorgon_core::engine::{BestMove, Bound, Event, Line, Score};
use gorgon_core::position::{Game, Position};
use gorgon_core::search::Chances;
use gorgon_core::variant::Variant;

pub(super) const NO_MOVE: &str = "bestmove (none)";

pub(super) fn variant(variant: &Variant) -> String {
    let rules = variant.rules();
    let pocket = if rules.drops.is_some() && !rules.has_gating() { rules.pieces.len() } else { 0 };
    format!(
        "info string variant {} files {} ranks {} pocket {pocket} template fairy startpos {}",
        variant.name(),
        variant.files(),
        variant.ranks(),
        variant.start_fen()
    )
}

pub(super) fn board(game: &Game) -> String {
    let position = game.position();
    let outcome = game.outcome().map_or_else(String::new, |outcome| format!("\nResult: {outcome}"));
    format!(
        "{}\n\nFen: {}\nKey: {:016X}{outcome}",
        position.diagram(),
        position.fen(),
        position.key()
    )
}

fn score(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("score cp {centipawns}"),
        Score::Mate(moves) => format!("score mate {moves}"),
    }
}

/// Puts one search's events into words.
pub(super) struct Reporter {
    position: Position,
    shows_chances: bool,
    /// The last best line that was exact.
    settled: Option<Line>,
    /// The last best line, if its score was only a bound.
    unsettled: Option<Line>,
}

impl Reporter {
    pub(super) fn new(position: &Position, shows_chances: bool) -> Self {
        Self { position: position.clone(), shows_chances, settled: None, unsettled: None }
    }

    pub(super) fn report(&mut self, event: Event) -> Vec<String> {
        let info = |line: &Line| info(&self.position, line, self.shows_chances);
        match event {
            Event::Line(line) => {
                let text = info(&line);
                match (line.rank, line.bound) {
                    (1, Bound::Exact) => (self.settled, self.unsettled) = (Some(line), None),
                    (1, _) => self.unsettled = Some(line),
                    _ => {}
                }
                vec![text]
            }
            Event::CurrentMove { mv, number, depth, .. } => {
                let mv = self.position.coordinates(mv);
                vec![format!("info depth {depth} currmove {mv} currmovenumber {number}")]
            }
            Event::Done(best) => {
                let lines = self.settled.take().zip(self.unsettled.take());
                let last = lines.and_then(|(settled, unsettled)| restated(settled, unsettled));
                last.iter().map(info).chain([best_move(&self.position, &best)]).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Cute Chess adjudicates on the last score even if it is a bound, so the last exact one is said again.
/// Its line must begin with the best move, and a mate goes only with its own line.
fn restated(settled: Line, mut last: Line) -> Option<Line> {
    match settled.score {
        _ if settled.moves.first() == last.moves.first() => last.moves = settled.moves,
        Score::Centipawns(_) => {}
        Score::Mate(_) => return None,
    }
    (last.depth, last.score, last.bound) = (settled.depth, settled.score, settled.bound);
    Some(last)
}

fn info(position: &Position, line: &Line, shows_chances: bool) -> String {
    let bound = match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let chances = shows_chances.then(|| {
        let Chances { win, draw, loss } = line.chances(position);
        format!(" wdl {win} {draw} {loss}")
    });
    let hits = match line.tablebase_hits {
        0 => String::new(),
        hits => format!(" tbhits {hits}"),
    };
    let moves = position.coordinate_line(&line.moves);
    debug_assert_eq!(moves.len(), line.moves.len(), "illegal line {line:?} in {position:?}");
    format!(
        "info depth {} seldepth {} multipv {} {}{bound}{} nodes {} nps {} hashfull {}{hits} time {} pv {}",
        line.depth,
        line.seldepth,
        line.rank,
        score(line.score),
        chances.unwrap_or_default(),
        line.nodes,
        line.nodes_per_second(),
        line.hashfull,
        line.time.as_millis(),
        moves.join(" ")
    )
}

fn best_move(position: &Position, result: &BestMove) -> String {
    let moves: Vec<_> = result.best.into_iter().chain(result.ponder).collect();
    let answer = match &position.coordinate_line(&moves)[..] {
        [] => format!("info depth 0 {}\n{NO_MOVE}", score(result.score)),
        [best] => format!("bestmove {best}"),
        [best, ponder, ..] => format!("bestmove {best} ponder {ponder}"),
    };
    match result.no_mate_within {
        Some(moves) => format!("info string there is no mate in {moves}\n{answer}"),
        None => answer,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Game, Limits, Variant};

    #[test]
    fn a_search_that_ends_on_a_bound_never_gives_a_mate_with_another_line() {
        let start = Position::start(&Variant::built_in("chess").unwrap());
        let done = Engine::new().search(&Game::new(start.clone()), &Limits::depth(1));
        let line = |score, bound, text: &str| {
            let mut game = Game::new(start.clone());
            for word in text.split(' ') {
                game.play(game.position().parse_coordinates(word).unwrap()).unwrap();
            }
            let mut line = Line::new(5, score, game.moves().to_vec());
            line.bound = bound;
            Event::Line(line)
        };
        let (mate, lead, whole) = (Score::Mate(2), Score::Centipawns(50), "e2e4 e7e5 d1h5");
        for (settled, best, wanted) in [
            (mate, "e2e4", Some(("mate 2", whole))),
            (lead, "e2e4", Some(("cp 50", whole))),
            (lead, "d2d4", Some(("cp 50", "d2d4"))),
            (mate, "d2d4", None),
        ] {
            let mut reporter = Reporter::new(&start, false);
            reporter.report(line(settled, Bound::Exact, whole));
            reporter.report(line(Score::Mate(1), Bound::Lower, best));
            let replies = reporter.report(Event::Done(done.clone()));
            let said = replies[0].split_once(" score ").map(|(_, rest)| {
                (rest.split_once(" nodes ").unwrap().0, rest.split_once(" pv ").unwrap().1)
            });
            assert_eq!(said, wanted);
        }
    }
}
