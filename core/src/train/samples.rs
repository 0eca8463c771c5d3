//! Turns self-play games into what the tuner fits: a quiet position's terms, and a target.

use super::data::{DataError, End, Record};
use crate::board::Color;
use crate::eval::Evaluator;
use crate::position::{Move, Position};

/// The lead in centipawns at which the odds of winning are e to 1.
pub(super) const SCALE: f32 = 200.0;

/// Beyond this many centipawns a position is decided, and teaches nothing.
const DECIDED: i32 = 1200;

/// Term counts are kept in 1/128, which halves the memory that the samples take.
pub(super) const COUNT_UNIT: f32 = 1.0 / 128.0;

pub struct Sample {
    /// A weight's place, and White's surplus of it.
    pub(super) terms: Box<[(u16, i16)]>,
    pub(super) blend: [f32; 2],
    /// White's expected score.
    pub(super) target: f32,
}

pub(super) fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-centipawns / SCALE))
}

/// White's expected score before each of a game's moves.
///
/// It is a mean of the scores that followed and of the result, each weighted by `decay` to the
/// power of its distance. In a long game the result alone is mostly noise, and the next score alone
/// only repeats the evaluation.
pub(super) fn targets(record: &Record, start: &Position, decay: f32) -> Vec<f32> {
    let mut target = match record.end {
        End::Win(winner) => Some(f32::from(winner == Color::White)),
        End::Draw => Some(0.5),
        End::BrokenOff => None,
    };
    let mut targets = vec![0.0; record.plies.len()];
    for (index, ply) in record.plies.iter().enumerate().rev() {
        let white_moves = (index % 2 == 0) == (start.side_to_move() == Color::White);
        if let Some(score) = ply.score() {
            let seen = expected_score(if white_moves { score } else { -score } as f32);
            target = Some(target.map_or(seen, |later| decay * later + (1.0 - decay) * seen));
        }
        targets[index] = target.unwrap_or(0.5);
    }
    targets
}

/// Whether a position in which `best` was played can be judged without a search.
pub(super) fn is_quiet(position: &Position, best: Move) -> bool {
    !position.is_forced() && !position.is_noisy(best)
}

/// The samples of one game's quiet positions.
pub fn of_game(
    record: &Record,
    start: &Position,
    evaluator: &Evaluator,
    decay: f32,
) -> Result<Vec<Sample>, DataError> {
    let (mut position, mut samples) = (record.start(start)?, Vec::new());
    for (ply, target) in record.plies.iter().zip(targets(record, start, decay)) {
        let mv = ply.legal_move(&position).ok_or(DataError::OtherRules(record.number))?;
        if is_quiet(&position, mv) && ply.score().is_some_and(|score| score.abs() < DECIDED) {
            samples.extend(evaluator.trace(&position).map(|trace| {
                let counts = trace.counts.iter().map(|count| (count / COUNT_UNIT).round() as i16);
                let terms = (0..).zip(counts).filter(|&(_, count)| count != 0).collect();
                Sample { terms, blend: trace.blend, target }
            }));
        }
        position.make_out_of_line(mv);
    }
    Ok(samples)
}
