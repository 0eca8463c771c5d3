//! The seeded games that make up the training data.

use fastrand::Rng;

use super::data::{Ply, Record};
use super::starts::varied;
use crate::position::{Game, Move, Position};
use crate::self_play::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::self_play::openings::unfinished_opening;
use crate::self_play::shuffle::shuffled;
use crate::self_play::{Finished, Player};

/// Random half-moves before the searched ones, or one more. They unbalance the material too,
/// which is how piece values are learnt.
const RANDOM_PLIES: usize = 8;

const ADJUDICATION: Adjudication = Adjudication {
    draw: Some(DrawRule { after_moves: 60, move_count: 10, score: 10 }),
    resign: Some(ResignRule { move_count: 3, score: 900, two_sided: true }),
    max_moves: Some(400),
};

/// Where the games begin.
#[derive(Clone, Copy)]
pub(crate) enum Starts {
    Usual,
    /// As the game's own rules shuffle them, if they do.
    Shuffled,
    Varied,
}

/// How the seed's game of this number begins.
pub(super) fn opening(start: &Position, starts: Starts, seed: u64, number: u32) -> Game {
    let mut chance = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ u64::from(number));
    let first = match starts {
        Starts::Usual => start.clone(),
        Starts::Shuffled => shuffled(start, &mut chance),
        Starts::Varied => varied(&shuffled(start, &mut chance), &mut chance),
    };
    unfinished_opening(&first, RANDOM_PLIES + usize::from(chance.bool()), &mut chance)
}

/// The record of an opening, in a game whose usual position is `start`.
pub(super) fn begin_record(start: &Position, opening: &Game, number: u32) -> Record {
    let own_start = Some(opening.start().fen()).filter(|fen| *fen != start.fen());
    let plies = plies(opening.start(), opening.moves(), std::iter::repeat(None));
    Record { number, winner: None, own_start, plies }
}

/// Plays on from `game`, where the record ends.
pub(super) fn finish_record(
    record: &mut Record,
    player: &mut Player,
    game: Game,
    rules: Adjudication,
) -> Finished {
    let (position, known) = (game.position().clone(), game.moves().len());
    player.start_afresh();
    let finished = player.finish(game, rules);
    let scores = finished.scores.iter().map(|score| Some(score.centipawns()));
    record.plies.extend(plies(&position, &finished.game.moves()[known..], scores));
    record.winner = finished.winner;
    finished
}

fn plies(first: &Position, moves: &[Move], scores: impl Iterator<Item = Option<i32>>) -> Vec<Ply> {
    let mut position = first.clone();
    let ply = |(&mv, score)| {
        let ply = Ply::new(&position, mv, score);
        position.make::<4>(mv);
        ply
    };
    moves.iter().zip(scores).map(ply).collect()
}

/// Plays the seed's game of this number, which is the same whatever was played before.
pub(crate) fn play(
    player: &mut Player,
    start: &Position,
    starts: Starts,
    seed: u64,
    number: u32,
) -> Record {
    let opening = opening(start, starts, seed, number);
    let mut record = begin_record(start, &opening, number);
    finish_record(&mut record, player, opening, ADJUDICATION);
    record
}
