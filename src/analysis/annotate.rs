//! Reviews each move of a game, and writes the verdicts into its PGN.

use std::io;

use serde_json::{Value, json};

use super::analyst::{Analyst, Finding};
use super::judgement::{self, Fault};
use super::score;
use super::tally::Tally;
use crate::board::Color;
use crate::engine::Score;
use crate::notation::pgn::{PgnGame, Ply, Variation};
use crate::position::{Game, Move, Outcome, Position};

/// The far end of a line is the least reliable part, and makes a game hard to read.
const VARIATION_PLIES: usize = 8;

/// What the engine makes of one move. Scores are the mover's.
pub(super) struct Review {
    position: Position,
    played: Move,
    score: Score,
    best: Move,
    best_score: Score,
    fault: Option<Fault>,
    /// Lines good enough to show the move up as a fault, best first.
    better: Vec<(Score, Vec<Move>)>,
}

/// Reviews every move, or none if interrupted. `progress` is told how many are done.
///
/// It works from the last move back, so that what a move led to is in the hash table when the
/// move is judged.
pub(super) fn review(
    analyst: &mut Analyst,
    mut game: Game,
    progress: impl Fn(usize),
) -> io::Result<Option<Vec<Review>>> {
    analyst.engine.clear();
    let mut reply = match game.outcome() {
        Some(outcome) => judgement::of_ending(outcome, game.position().side_to_move()),
        None if game.moves().is_empty() => return Ok(Some(Vec::new())),
        None => analyst.search(&game)?.result.score,
    };
    let mut reviews = Vec::new();
    while let Some(played) = game.undo() {
        progress(reviews.len());
        let finding = analyst.search(&game)?;
        if analyst.is_interrupted() {
            return Ok(None);
        }
        let review = Review::new(game.position(), played, judgement::before_move(reply), &finding);
        reply = finding.result.score;
        reviews.push(review);
    }
    reviews.reverse();
    Ok(Some(reviews))
}

impl Review {
    fn new(position: &Position, played: Move, score: Score, finding: &Finding) -> Self {
        let best = finding.result.best.unwrap_or(played);
        // Two searches disagree a little even about the same move.
        let best_score = if best == played { score } else { finding.result.score };
        let fault = Fault::of(best_score, score);
        let others = (finding.lines.iter())
            .filter(|line| ![best, played].contains(&line.moves[0]))
            .map(|line| (line.score, line.moves.as_slice()));
        let better = ([(best_score, finding.best_line())].into_iter().chain(others))
            .filter(|line| fault.is_some() && Fault::of(line.0, score).is_some())
            .map(|(score, moves)| (score, moves.iter().copied().take(VARIATION_PLIES).collect()))
            .collect();
        Self { position: position.clone(), played, score, best, best_score, fault, better }
    }

    fn loss(&self) -> u32 {
        judgement::loss(self.best_score, self.score)
    }

    pub(super) fn to_json(&self) -> Value {
        json!({
            "move": self.position.coordinates(self.played),
            "san": self.position.san(self.played),
            "score": score::to_json(self.score),
            "chances": score::chances_to_json(self.score, &self.position),
            "bestmove": self.position.coordinates(self.best),
            "loss_cp": self.loss(),
            "fault": self.fault.map(|fault| fault.name().to_lowercase()),
        })
    }

    /// Adds to what is already said of the move. Only an earlier `[%eval]` is replaced.
    fn annotate(&self, ply: &mut Ply) {
        ply.comments = ply.comments.iter().filter_map(|text| without_eval(text)).collect();
        if let Some(eval) = eval(&self.position, self.played, self.score) {
            ply.comments.insert(0, eval);
        }
        add_once(&mut ply.comments, self.position.push_in_words(self.played));
        let Some(fault) = self.fault else { return };
        if !ply.nags.iter().any(|nag| (1..=6).contains(nag)) {
            ply.nags.insert(0, fault.nag());
        }
        let verdict = format!("{}. {} was best.", fault.name(), self.position.san(self.best));
        add_once(&mut ply.comments, Some(verdict));
        for (score, moves) in &self.better {
            add_once(&mut ply.variations, Some(self.variation(*score, moves)));
        }
    }

    fn variation(&self, score: Score, moves: &[Move]) -> Variation {
        let mut variation = Variation::of(moves);
        for (ply, (position, mv)) in variation.plies.iter_mut().zip(self.position.along(moves)) {
            ply.comments.extend(position.push_in_words(mv));
        }
        if let Some(ply) = variation.plies.first_mut()
            && let Some(eval) = eval(&self.position, ply.mv, score)
        {
            ply.comments.insert(0, eval);
        }
        variation
    }
}

/// The `[%eval]` command for the position after a move with this score. A game that is won has none.
fn eval(position: &Position, mv: Move, score: Score) -> Option<String> {
    let after = match score {
        Score::Mate(_) if !position.after(mv).has_legal_move() => return None,
        Score::Mate(moves @ 2..) => Score::Mate(moves - 1),
        other => other,
    };
    Some(format!("[%eval {}]", score::for_white(after, position.side_to_move())))
}

fn without_eval(comment: &str) -> Option<String> {
    let around = comment.split_once("[%eval").and_then(|(before, rest)| {
        rest.split_once(']').map(|(_, after)| [before.trim(), after.trim()].join(" "))
    });
    Some(around.as_deref().unwrap_or(comment).trim().to_owned()).filter(|text| !text.is_empty())
}

/// So that annotating a file again does not say everything twice.
fn add_once<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    list.extend(item.filter(|item| !list.contains(item)));
}

/// White's and Black's.
pub(super) fn tallies(reviews: &[Review]) -> [Tally; 2] {
    Color::BOTH.map(|color| {
        let own = reviews.iter().filter(|review| review.position.side_to_move() == color);
        Tally::of_game(own.map(|review| (review.loss(), review.fault)))
    })
}

pub(super) fn annotate(pgn: &mut PgnGame, reviews: &[Review]) {
    for (ply, review) in pgn.mainline.plies.iter_mut().zip(reviews) {
        review.annotate(ply);
    }
    let game = pgn.game();
    let ending = game.outcome().filter(|outcome| matches!(outcome, Outcome::ByRule { .. }));
    if let Some(last) = pgn.mainline.plies.last_mut() {
        let words = ending.map(|outcome| game.position().outcome_in_words(outcome) + ".");
        add_once(&mut last.comments, words);
        let [white, black] = tallies(reviews);
        last.comments.retain(|comment| !comment.starts_with("White: inaccuracies "));
        last.comments.push(format!("White: {white}. Black: {black}."));
    }
    if pgn.tags.known("Annotator").is_none() {
        pgn.tags.set("Annotator", concat!("Gorgon ", env!("CARGO_PKG_VERSION")));
    }
}
