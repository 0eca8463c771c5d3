//! The seeded games that make up the training data.

use fastrand::Rng;

use super::data::{End, Ply, Record};
use super::starts::varied;
use crate::engine::Score;
use crate::position::Position;
use crate::self_play::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::self_play::openings::unfinished_opening;
use crate::self_play::shuffle::shuffled;
use crate::self_play::{Finished, Player};

/// Random half-moves before the searched ones, or one more. They unbalance the material too,
/// which is how piece values are learnt. As many as in chess would decide a small game.
fn random_plies(start: &Position) -> usize {
    (start.piece_count() as usize / 4).clamp(4, 8)
}

const ADJUDICATION: Adjudication = Adjudication {
    draw: Some(DrawRule { after_moves: 60, move_count: 10, score: 10 }),
    resign: Some(ResignRule { move_count: 3, score: 900, two_sided: true }),
    max_moves: Some(400),
};

/// A middlegame is over once so many scores in a row give a lead of so many centipawns.
const DECISIVE: (usize, i32) = (4, 450);

/// Where the games begin.
#[derive(Clone, Copy)]
pub enum Starts {
    Usual,
    /// As the game's own rules shuffle them, if they do.
    Shuffled,
    Varied,
}

/// How far the games are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Middlegame,
}

/// Whether half the `first_pieces` are left, and the `scores` so far leave the game open.
fn is_middlegame(first_pieces: u32, position: &Position, scores: &[Score]) -> bool {
    let (plies, lead) = DECISIVE;
    let decisive = scores.iter().rev().take_while(|score| score.centipawns().abs() >= lead);
    2 * position.piece_count() >= first_pieces && decisive.count() < plies
}

/// Plays the seed's game of this number, which is the same whatever was played before.
pub fn play(
    player: &mut Player,
    start: &Position,
    starts: Starts,
    extent: Extent,
    seed: u64,
    number: u32,
) -> Record {
    let mut chance = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ u64::from(number));
    let first = match starts {
        Starts::Usual => start.clone(),
        Starts::Shuffled => shuffled(start, &mut chance),
        Starts::Varied => varied(&shuffled(start, &mut chance), &mut chance),
    };
    let opening =
        unfinished_opening(&first, random_plies(start) + usize::from(chance.bool()), &mut chance);
    let unscored = std::iter::repeat_n(None, opening.moves().len());
    let first_pieces = start.piece_count();
    player.start_afresh();
    let Finished { game, scores, winner, is_broken_off, .. } =
        player.play_while(opening, ADJUDICATION, |position, scores| {
            extent == Extent::Whole || is_middlegame(first_pieces, position, scores)
        });
    let end = if is_broken_off { End::BrokenOff } else { winner.map_or(End::Draw, End::Win) };
    let scores = unscored.chain(scores.iter().map(|score| Some(score.centipawns())));
    let (mut position, mut plies) = (game.start().clone(), Vec::new());
    for (&mv, score) in game.moves().iter().zip(scores) {
        plies.push(Ply::new(&position, mv, score));
        position = position.after(mv);
    }
    let own_start = Some(game.start().fen()).filter(|fen| *fen != start.fen());
    Record { number, end, own_start, plies }
}
