//! Quick, seeded games of the engine against itself.

use fastrand::Rng;

use super::data::{Ply, Record};
use crate::arena::adjudication::{Adjudication, Adjudicator, DrawRule, ResignRule, Ruling};
use crate::engine::{Engine, Limits};
use crate::position::{Game, Position};

/// Random half-moves before the searched ones, or one more. They unbalance the material too,
/// which is how piece values are learnt.
const RANDOM_PLIES: usize = 8;

const ADJUDICATION: Adjudication = Adjudication {
    draw: Some(DrawRule { after_moves: 60, move_count: 10, score: 10 }),
    resign: Some(ResignRule { move_count: 3, score: 900, two_sided: true }),
    max_moves: Some(400),
};

/// A search finishes the depth that it is in, unless that takes this many times its nodes.
const MAX_OVERRUN: u64 = 10;

/// An engine, and the limits for about `nodes` a move.
pub(crate) fn quick_engine(nodes: u64) -> (Engine, Limits) {
    let mut engine = Engine::new();
    // Small searches need no more, and it is cleared for every game.
    if let Err(error) = engine.set_hash_mb((nodes / 20_000).clamp(1, 64) as usize) {
        log::warn!("{error}");
    }
    let (soft_nodes, nodes) = (Some(nodes), Some(nodes.saturating_mul(MAX_OVERRUN)));
    (engine, Limits { soft_nodes, nodes, ..Limits::default() })
}

/// Plays the seed's game of this number, which is the same whatever was played before.
pub(crate) fn play(
    (engine, limits): &mut (Engine, Limits),
    start: &Position,
    seed: u64,
    number: u32,
) -> Record {
    let mut chance = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ u64::from(number));
    let random_plies = RANDOM_PLIES + usize::from(chance.bool());
    let (mut game, mut plies) = (Game::new(start.clone()), Vec::new());
    let mut adjudicator = Adjudicator::new(ADJUDICATION);
    engine.clear();
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner();
        }
        let (mv, score) = if plies.len() < random_plies {
            let moves = game.position().legal_moves();
            // Drawn as a `u32`, so that every platform makes the same choice.
            (Some(moves[chance.u32(..moves.len() as u32) as usize]), None)
        } else {
            let result = engine.search(&game, limits);
            (result.best, Some(result.score))
        };
        let mv = mv.expect("a game that is not over has a move");
        plies.push(Ply::new(game.position(), mv, score.map(|score| score.centipawns())));
        game.play(mv).expect("the move is legal");
        match adjudicator.after_move(&game, score) {
            Some(Ruling::Win(winner)) => break Some(winner),
            Some(Ruling::Draw | Ruling::TooLong) => break None,
            None => {}
        }
    };
    Record { number, winner, plies }
}
