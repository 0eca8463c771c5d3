//! One quick game of the engine against itself.

use super::adjudication::{Adjudication, Adjudicator, Ruling};
use crate::board::Color;
use crate::engine::{BestMove, Engine, Limits, Score, Solving};
use crate::eval::EvalChoice;
use crate::position::{Game, Move, Outcome, Position};

/// A search finishes the depth that it is in, unless that takes this many times its nodes.
const MAX_OVERRUN: u64 = 10;

/// Plays both sides.
pub struct Player {
    engine: Engine,
    limits: Limits,
}

pub struct Finished {
    pub game: Game,
    /// The mover's score for each move after the opening.
    pub(crate) scores: Vec<Score>,
    pub(crate) winner: Option<Color>,
    /// `None` if the rules did not end it.
    pub outcome: Option<Outcome>,
    /// It has no result, not even a draw.
    pub(crate) is_broken_off: bool,
}

impl Finished {
    pub fn white_score(&self) -> f64 {
        self.winner.map_or(0.5, |winner| if winner == Color::White { 1.0 } else { 0.0 })
    }
}

impl Player {
    /// Searches about `nodes` a move.
    pub fn new(nodes: u64, evaluation: &EvalChoice) -> Self {
        let mut engine = Engine::new();
        engine.set_solving(Solving::InPlay);
        // Small searches need no more, and it is cleared for every game.
        if let Err(error) = engine.set_hash_mb((nodes / 20_000).clamp(1, 64) as usize) {
            log::warn!("{error}");
        }
        engine.set_evaluation(evaluation.clone());
        let (soft_nodes, nodes) = (Some(nodes), Some(nodes.saturating_mul(MAX_OVERRUN)));
        Self { engine, limits: Limits { soft_nodes, nodes, ..Limits::default() } }
    }

    /// Forgets earlier games, so that the next does not depend on them.
    pub fn start_afresh(&mut self) {
        self.engine.clear();
    }

    pub fn search(&mut self, game: &Game) -> BestMove {
        self.engine.search(game, &self.limits)
    }

    pub(super) fn score_of(&mut self, game: &Game, mv: Move) -> Score {
        self.engine.search(game, &Limits { search_moves: vec![mv], ..self.limits.clone() }).score
    }

    /// Plays on from the opening `game` until the game's rules end it, or else these.
    pub fn finish(&mut self, game: Game, rules: Adjudication) -> Finished {
        self.play_while(game, rules, |_, _| true)
    }

    /// As [`Self::finish`], but breaks off unless the game `goes_on`, given the scores so far.
    pub(crate) fn play_while(
        &mut self,
        mut game: Game,
        rules: Adjudication,
        goes_on: impl Fn(&Position, &[Score]) -> bool,
    ) -> Finished {
        let (mut adjudicator, mut ruling, mut scores) = (Adjudicator::new(rules), None, Vec::new());
        let mut outcome = game.outcome();
        while outcome.is_none() && ruling.is_none() && goes_on(game.position(), &scores) {
            let found = self.search(&game);
            game.play(found.best.expect("the game goes on")).expect("the move is legal");
            scores.push(found.score);
            (outcome, ruling) = (game.outcome(), adjudicator.after_move(&game, Some(found.score)));
        }
        let winner = outcome.map_or(ruling.and_then(Ruling::winner), Outcome::winner);
        let is_broken_off = outcome.is_none() && ruling.is_none();
        Finished { game, scores, winner, outcome, is_broken_off }
    }
}
