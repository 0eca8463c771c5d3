//! Random openings, of three sorts: any moves, sound moves, and moves that leave a level game.

use fastrand::Rng;

use super::shuffle::shuffled;
use super::{Player, stable_hash};
use crate::engine::{Engine, Limits, Score, Solving};
use crate::position::{Game, Position};

pub const DEFAULT_PLIES: usize = 8;
pub const DEFAULT_SEED: u64 = 1;

const MAX_CENTIPAWNS: u32 = 60;
/// A glance weeds out most candidates before the closer look.
const NODES: [u64; 2] = [1_000, 10_000];
const ATTEMPTS: usize = 100;

/// How much worse than the best move, in centipawns, a sound move may look.
const TOLERANCE: i32 = 50;
const TRIES: usize = 4;

/// Any legal moves. They may end the game.
fn random_opening(start: Position, plies: usize, random: &mut Rng) -> Game {
    let mut game = Game::new(start);
    while game.moves().len() < plies && game.outcome().is_none() {
        let moves = game.position().legal_moves();
        // Drawn as a `u32`, so that every platform makes the same choice.
        game.play(moves[random.u32(..moves.len() as u32) as usize]).expect("the move is legal");
    }
    game
}

/// Any legal moves after which the game goes on, unless hardly any do.
pub(crate) fn unfinished_opening(start: &Position, plies: usize, random: &mut Rng) -> Game {
    let mut tries = (0..ATTEMPTS).map(|_| random_opening(start.clone(), plies, random));
    tries.find(|game| game.outcome().is_none()).unwrap_or_else(|| Game::new(start.clone()))
}

/// Random moves that look nearly as good as the best, so that a side's advantage is kept.
pub fn sound_opening(start: Position, plies: usize, player: &mut Player, random: &mut Rng) -> Game {
    let mut game = Game::new(start);
    while game.moves().len() < plies && game.outcome().is_none() {
        let best = player.search(&game);
        let least = best.score.centipawns() - TOLERANCE;
        let mut candidates = game.position().legal_moves();
        random.shuffle(&mut candidates);
        let is_sound = |&mv: &_| player.score_of(&game, mv).centipawns() >= least;
        let chosen = candidates.into_iter().take(TRIES).find(is_sound).or(best.best);
        game.play(chosen.expect("the game goes on")).expect("the move is legal");
    }
    game
}

fn chance_for(seed: u64, number: u64) -> Rng {
    Rng::with_seed(stable_hash(&[seed, number].map(u64::to_le_bytes).concat()))
}

/// The start position, or the seed's shuffle of this number where the rules shuffle it.
pub fn no_opening(start: &Position, seed: u64, number: u64) -> Game {
    Game::new(shuffled(start, &mut chance_for(seed, number)))
}

/// Makes random openings that a short search finds balanced.
pub struct OpeningMaker {
    judge: Engine,
    seed: u64,
    plies: usize,
}

impl OpeningMaker {
    pub fn new(seed: u64, plies: usize) -> Self {
        let mut judge = Engine::new();
        judge.set_solving(Solving::InPlay);
        // The table is cleared for every candidate, which a small one makes cheap.
        judge.set_hash_mb(1).expect("one megabyte is in range");
        Self { judge, seed, plies }
    }

    /// The seed's opening of this number, whatever was asked for before. In a game too lopsided
    /// to have one, it is the least unbalanced that was tried, and never a finished game.
    pub fn opening(&mut self, start: &Position, number: u64) -> Game {
        let mut random = chance_for(self.seed, number);
        let mut best = (u32::MAX, Game::new(start.clone()));
        for _ in 0..ATTEMPTS {
            let game = random_opening(shuffled(start, &mut random), self.plies, &mut random);
            if game.outcome().is_some() {
                continue;
            }
            match self.imbalance(&game) {
                ..=MAX_CENTIPAWNS => return game,
                imbalance if imbalance < best.0 => best = (imbalance, game),
                _ => {}
            }
        }
        best.1
    }

    fn imbalance(&mut self, game: &Game) -> u32 {
        self.judge.clear();
        let mut imbalance = 0;
        for nodes in NODES {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            imbalance = match self.judge.search(game, &limits).score {
                Score::Centipawns(score) => score.unsigned_abs(),
                Score::Mate(_) => u32::MAX,
            };
            if imbalance > MAX_CENTIPAWNS {
                break;
            }
        }
        imbalance
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn an_opening_leaves_a_game_to_play_even_where_most_end_early() {
        let hasty = Variant::built_in("chess").unwrap().with_rules("goal.zone=*4; goal.pieces=*");
        let (start, mut random) = (Position::start(&hasty.unwrap()), Rng::with_seed(1));
        assert!((0..20).any(|_| random_opening(start.clone(), 4, &mut random).outcome().is_some()));
        for _ in 0..20 {
            let game = unfinished_opening(&start, 4, &mut random);
            assert_eq!((game.moves().len(), game.outcome()), (4, None));
        }
    }
}
