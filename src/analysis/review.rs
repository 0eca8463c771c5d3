//! Judges one move of a game, for `gorgon analyse` and the page's Review alike.
//!
//! A game is reviewed from its last move back, so that what a move led to is known, and in the hash
//! table, when the move is judged.

use std::io;

use serde_json::{Value, json};

use super::finding::{Finding, Search};
use super::judgement::{self, Fault, Mark};
use super::material::Material;
use super::notes::{BetterLine, Note, Verdict};
use super::{score, verdict};
use gorgon_core::engine::{Limits, Score};
use gorgon_core::position::{Game, Move, Position};

/// The far end of a line is the least reliable part, and makes a game hard to read.
pub(super) const VARIATION_PLIES: usize = 8;

/// A sacrifice is sound if it leaves the mover this much of a point to expect.
const SOUND: f64 = 0.45;

/// What the side to move makes of a position.
#[derive(Clone)]
pub(crate) struct Reply {
    pub(crate) score: Score,
    pub(crate) line: Vec<Move>,
    /// The score is from an endgame table, or the game is over.
    pub(crate) is_exact: bool,
}

/// What the engine makes of one move. Scores are the mover's.
pub(crate) struct Review {
    position: Position,
    played: Move,
    score: Score,
    is_exact: bool,
    best: Move,
    pub(crate) note: Note,
    /// What the move before is judged by.
    pub(crate) reply: Reply,
}

/// How hard to look at each move.
pub(crate) struct Effort {
    pub(crate) limits: Limits,
    /// The most better lines for one mistake.
    pub(crate) lines: usize,
}

impl Reply {
    /// For the game's last position, where a review begins.
    pub(crate) async fn at_end(
        engine: &mut impl Search,
        game: &Game,
        effort: &Effort,
    ) -> io::Result<Self> {
        Ok(match game.outcome() {
            Some(outcome) => {
                let score = judgement::of_ending(outcome, game.position().side_to_move());
                Self { score, line: Vec::new(), is_exact: true }
            }
            None => Self::of(&engine.find(game, effort.limits.clone(), 1).await?),
        })
    }

    fn of(finding: &Finding) -> Self {
        let (result, line) = (&finding.result, finding.best_line().to_vec());
        Self { score: result.score, line, is_exact: result.is_exact }
    }
}

/// Whether a move's comments say that it came from an opening book, as a referee's do.
pub(crate) fn is_from_book(comments: &[String]) -> bool {
    comments.iter().any(|comment| {
        let words = super::notes::without_commands(comment).to_lowercase();
        let first = words.split([',', '.']).next().unwrap_or_default().trim();
        ["book", "book move", "(book)"].contains(&first)
    })
}

impl Review {
    /// Judges `played`, the move after `game`, to which there is this `reply`.
    pub(crate) async fn of(
        engine: &mut impl Search,
        (game, played): (&Game, Move),
        reply: &Reply,
        is_from_book: bool,
        effort: &Effort,
    ) -> io::Result<Self> {
        let (position, score) = (game.position(), judgement::before_move(reply.score));
        let finding = engine.find(game, effort.limits.clone(), effort.lines).await?;
        let best = finding.result.best.unwrap_or(played);
        // Two searches disagree a little even about the same move.
        let best_score = if best == played { score } else { finding.result.score };
        let verdict = match Fault::of(best_score, score, position) {
            _ if is_from_book => None,
            Some(fault) => {
                let (played, best) = ((played, score), (finding.best_line(), best_score));
                let error = verdict::Error { fault, game, played, best, refutation: &reply.line };
                let lines = better_lines(position, played, &finding);
                Some(Verdict { mark: Mark::Bad(fault), text: error.in_words(), lines })
            }
            // A sacrifice may prove better than the move that the search preferred.
            None if score.centipawns() >= best_score.centipawns() => {
                merit(engine, game, (played, score), effort).await?.map(|text| Verdict {
                    mark: Mark::Good,
                    text: text.to_owned(),
                    lines: Vec::new(),
                })
            }
            None => None,
        };
        let loss = (!is_from_book).then(|| judgement::loss(best_score, score));
        let note = Note { eval: eval(position, played, score), loss, verdict };
        Ok(Self {
            position: position.clone(),
            played,
            score,
            is_exact: reply.is_exact,
            best,
            note,
            reply: Reply::of(&finding),
        })
    }

    pub(super) fn to_json(&self) -> Value {
        let verdict = self.note.verdict.as_ref();
        json!({
            "move": self.position.coordinates(self.played),
            "san": self.position.san(self.played),
            "score": score::to_json(self.score),
            "chances": score::chances_to_json(self.score.chances_if(self.is_exact, &self.position)),
            "exact": self.is_exact,
            "bestmove": self.position.coordinates(self.best),
            "loss_cp": self.note.loss.unwrap_or(0),
            "fault": self.note.fault().map(|fault| fault.name().to_lowercase()),
            "good": verdict.is_some_and(|verdict| verdict.mark == Mark::Good),
            "book": self.note.loss.is_none(),
            "note": verdict.map(|verdict| &verdict.text),
        })
    }
}

/// The lines that are good enough to show a move up as a fault, best first.
fn better_lines(position: &Position, played: (Move, Score), finding: &Finding) -> Vec<BetterLine> {
    let best = (finding.result.score, finding.best_line());
    let others = (finding.lines.iter())
        .filter(|line| ![finding.result.best, Some(played.0)].contains(&Some(line.moves[0])))
        .map(|line| (line.score, line.moves.as_slice()));
    ([best].into_iter().chain(others))
        .filter(|&(score, _)| Fault::of(score, played.1, position).is_some())
        .map(|(score, moves)| BetterLine {
            eval: moves.first().and_then(|&mv| eval(position, mv, score)),
            moves: moves.iter().copied().take(VARIATION_PLIES).collect(),
        })
        .collect()
}

/// Why the best move deserves a `!`. One that ends the game, or simply takes, does not.
async fn merit(
    engine: &mut impl Search,
    game: &Game,
    (played, score): (Move, Score),
    effort: &Effort,
) -> io::Result<Option<&'static str>> {
    let position = game.position();
    if !position.after(played).has_legal_move() {
        return Ok(None);
    }
    if let Some(material) = Material::of(position.variant()) {
        if material.is_sacrifice(position, played) {
            if judgement::expected_points(score, position) >= SOUND {
                return Ok(Some("A sound sacrifice."));
            }
        } else if material.exchange(position, played) > 0 || is_recapture(game, played) {
            return Ok(None);
        }
    }
    let is_blunder = |other| Fault::of(score, other, position) == Some(Fault::Blunder);
    // No move can be that much worse in a game that is lost anyway.
    let is_only = is_blunder(Score::Mate(-1))
        && stands_alone(engine, (game, played), &effort.limits, is_blunder).await?;
    Ok(is_only.then_some("The only good move."))
}

pub(super) fn is_recapture(game: &Game, mv: Move) -> bool {
    let mut before = game.clone();
    before.undo().is_some_and(|last| {
        last.to() == mv.to() && before.position().change_of(last).captured.is_some()
    })
}

/// Whether there are other moves than `mv`, and the best of them `falls_short`. A glance mostly
/// finds one that does not, which saves the full search.
pub(super) async fn stands_alone(
    engine: &mut impl Search,
    (game, mv): (&Game, Move),
    limits: &Limits,
    falls_short: impl Fn(Score) -> bool,
) -> io::Result<bool> {
    const GLANCE: u32 = 8;
    let mut others = game.position().legal_moves();
    others.retain(|&other| other != mv);
    if others.is_empty() {
        return Ok(false);
    }
    let mut full = limits.clone();
    full.search_moves = others;
    let mut glance = full.clone();
    glance.depth = full.depth.map(|depth| depth - depth / 3);
    glance.nodes = full.nodes.map(|nodes| nodes.div_ceil(GLANCE.into()));
    glance.move_time = full.move_time.map(|time| time / GLANCE);
    for limits in [glance, full] {
        if !falls_short(engine.find(game, limits, 1).await?.result.score) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The value of `[%eval]` after a move with this score. A game that is won has none.
fn eval(position: &Position, mv: Move, score: Score) -> Option<String> {
    let after = match score {
        Score::Mate(_) if !position.after(mv).has_legal_move() => return None,
        Score::Mate(moves @ 2..) => Score::Mate(moves - 1),
        other => other,
    };
    Some(score::for_white(after, position.side_to_move()))
}
