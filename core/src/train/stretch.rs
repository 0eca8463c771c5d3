//! Cuts self-play games into short stretches for the network's trainer.
//!
//! Within a stretch the trainer updates the neurons move by move, as the search does, which is
//! several times faster than setting up each position.

use super::data::{DataError, Record};
use super::samples;
use crate::board::{Color, Piece, Square};
use crate::eval::network::inputs::Token;
use crate::eval::network::is_for_network;
use crate::position::{Move, Position};

/// Half-moves in a stretch. Longer ones are cheaper, but leave a batch less varied.
const LENGTH: usize = 10;

/// Beyond this many centipawns a position of a game like chess is decided, and teaches nothing.
const DECIDED: i32 = 2000;

#[derive(Clone, Copy)]
pub(super) enum Event {
    Arrive(Piece, Square),
    Leave(Square),
    /// A token comes.
    Gain(Piece),
    /// One such token goes.
    Lose(Piece),
    /// A position to learn from: who is to move, and that side's expected score out of `u16::MAX`.
    Judge(Color, u16),
}

/// What happens on a board that begins empty.
pub struct Stretch {
    /// Numbers its game's rules among those being trained on.
    pub(super) source: usize,
    pub(super) events: Box<[Event]>,
}

pub fn positions(stretches: &[Stretch]) -> usize {
    let events = stretches.iter().flat_map(|stretch| &stretch.events);
    events.filter(|event| matches!(event, Event::Judge(..))).count()
}

/// Whether to learn from a position in which the search gave `best` that `score`.
pub(super) fn teaches(position: &Position, best: Move, score: Option<i32>) -> bool {
    // In other games a win comes suddenly, and a network must be shown what it looks like.
    let limit = if position.rules().traits.has_usual_endings { DECIDED } else { i32::MAX };
    samples::is_quiet(position, best)
        && score.is_some_and(|score| score.abs() < limit)
        && is_for_network::<4>(position)
}

/// The stretches that hold one game's quiet positions.
pub fn of_game(
    record: &Record,
    start: &Position,
    source: usize,
    decay: f32,
) -> Result<Vec<Stretch>, DataError> {
    let (mut position, mut stretches) = (record.start(start)?, Vec::new());
    let targets = samples::targets(record, start, decay);
    let tokens = Token::all(start.rules());
    for (plies, targets) in record.plies.chunks(LENGTH).zip(targets.chunks(LENGTH)) {
        let (mut events, mut judged, mut counts) = (Vec::new(), 0, [0; Piece::COUNT]);
        for (ply, &target) in plies.iter().zip(targets) {
            let mv = ply.legal_move(&position).ok_or(DataError::OtherRules(record.number))?;
            if teaches(&position, mv, ply.score()) {
                if events.is_empty() {
                    events
                        .extend(position.all_pieces().map(|(at, piece)| Event::Arrive(piece, at)));
                }
                Token::count(&tokens, &position, |token, wanted| {
                    let present = std::mem::replace(&mut counts[token.index()], wanted);
                    events.extend((present..wanted).map(|_| Event::Gain(token)));
                    events.extend((wanted..present).map(|_| Event::Lose(token)));
                });
                let side = position.side_to_move();
                let target = if side == Color::White { target } else { 1.0 - target };
                events.push(Event::Judge(side, (target * f32::from(u16::MAX)) as u16));
                judged = events.len();
            }
            if !events.is_empty() {
                let change = position.change_of(mv);
                change.for_each_removed(|_, at| events.push(Event::Leave(at)));
                change.for_each_added(|piece, at| events.push(Event::Arrive(piece, at)));
            }
            position.make_out_of_line(mv);
        }
        if judged > 0 {
            stretches.push(Stretch { source, events: events[..judged].into() });
        }
    }
    Ok(stretches)
}
