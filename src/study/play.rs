//! One game of the engine against itself.

use fastrand::Rng;

use crate::arena::adjudication::{Adjudication, Adjudicator, ResignRule, Ruling};
use crate::arena::shuffle::shuffled;
use crate::board::Color;
use crate::engine::{BestMove, Engine, Limits};
use crate::position::{Game, Outcome, Position};
use crate::train::self_play::quick_engine;

/// A game with no fifty-move rule is called a draw after this many moves.
const MAX_MOVES: usize = 1000;

/// The half-moves that are chosen by chance in a game from the start position.
const OPENING_PLIES: usize = 8;

/// How much worse than the best move, in centipawns, a chance move may look.
const OPENING_TOLERANCE: i32 = 50;
const OPENING_TRIES: usize = 4;

pub(super) struct Player {
    engine: Engine,
    limits: Limits,
    pub(super) chance: Rng,
}

pub(super) struct Finished {
    pub(super) game: Game,
    pub(super) winner: Option<Color>,
    /// `None` if the rules did not end it.
    pub(super) outcome: Option<Outcome>,
}

/// All that is kept of a game from the start position.
pub(super) struct EvenGame {
    pub(super) white_score: f64,
    pub(super) outcome: Option<Outcome>,
    pub(super) plies: usize,
    /// The legal moves of all its positions together.
    pub(super) choices: usize,
}

impl Finished {
    pub(super) fn white_score(&self) -> f64 {
        self.winner.map_or(0.5, |winner| if winner == Color::White { 1.0 } else { 0.0 })
    }
}

impl Player {
    pub(super) fn new(nodes: u64) -> Self {
        let (engine, limits) = quick_engine(nodes);
        Self { engine, limits, chance: Rng::with_seed(0) }
    }

    /// Forgets earlier games, so that the next depends on `chance` alone.
    pub(super) fn start_afresh(&mut self, chance: Rng) {
        self.engine.clear();
        self.chance = chance;
    }

    /// Played to its end by the rules, since its length and its ending are what is measured.
    pub(super) fn even_game(&mut self, start: &Position) -> EvenGame {
        let mut game = Game::new(shuffled(start, &mut self.chance));
        self.vary(&mut game, OPENING_PLIES);
        let finished = self.finish(game, None);
        let moves = finished.game.moves();
        let mut position = finished.game.start().clone();
        let count_and_play = |&mv| {
            let count = position.legal_moves().len();
            position = position.after(mv);
            count
        };
        let choices = moves.iter().map(count_and_play).sum();
        let (white_score, outcome) = (finished.white_score(), finished.outcome);
        EvenGame { white_score, outcome, plies: moves.len(), choices }
    }

    /// Plays chance moves that look nearly as good as the best. Openings that were chosen for being
    /// level would hide the very advantage that a study looks for.
    pub(super) fn vary(&mut self, game: &mut Game, plies: usize) {
        for _ in 0..plies {
            if game.outcome().is_some() {
                return;
            }
            let best = self.search(game);
            let mut candidates = game.position().legal_moves();
            self.chance.shuffle(&mut candidates);
            let is_sound = |&mv: &_| {
                let limits = Limits { search_moves: vec![mv], ..self.limits.clone() };
                let score = self.engine.search(game, &limits).score;
                score.centipawns() >= best.score.centipawns() - OPENING_TOLERANCE
            };
            let chosen = candidates.into_iter().take(OPENING_TRIES).find(is_sound).or(best.best);
            game.play(chosen.expect("the game goes on")).expect("the move is legal");
        }
    }

    pub(super) fn finish(&mut self, mut game: Game, resign: Option<ResignRule>) -> Finished {
        let rules = Adjudication { draw: None, resign, max_moves: Some(MAX_MOVES) };
        let (mut adjudicator, mut ruling) = (Adjudicator::new(rules), None);
        loop {
            let outcome = game.outcome();
            let winner = match (outcome, ruling) {
                (Some(outcome), _) => outcome.winner(),
                (None, Some(Ruling::Win(winner))) => Some(winner),
                (None, Some(_)) => None,
                (None, None) => {
                    let found = self.search(&game);
                    game.play(found.best.expect("the game goes on")).expect("the move is legal");
                    ruling = adjudicator.after_move(&game, Some(found.score));
                    continue;
                }
            };
            return Finished { game, winner, outcome };
        }
    }

    pub(super) fn search(&mut self, game: &Game) -> BestMove {
        self.engine.search(game, &self.limits)
    }
}
