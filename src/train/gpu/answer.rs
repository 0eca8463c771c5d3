//! Reads the games that the GPU's player sends back, and makes records of them.

use std::collections::HashSet;
use std::sync::Arc;

use super::Series;
use crate::board::cpu::{self, Cpu, Specialised};
use crate::board::{Color, Square};
use crate::eval::EvalChoice;
use crate::eval::network::Stack;
use crate::position::{Game, Move, Position};
use crate::self_play::Player;
use crate::self_play::adjudication::Adjudication;
use crate::train::data::{Ply, Record};
use crate::train::self_play::{begin_record, finish_record};

/// The result of a game that is left to the engine. The others number [`RESULTS`].
const ENDING: u16 = 3;
const RESULTS: [Option<Color>; 3] = [Some(Color::Black), None, Some(Color::White)];

/// An ending only has to give the moves before it their targets, so a few quick moves will do.
const ENDING_NODES: u64 = 300;
const ENDING_MOVES: Adjudication = Adjudication { draw: None, resign: None, max_moves: Some(4) };
/// The last score that then counts as a win.
const WINNING: i32 = 400;

/// One game of the answer.
pub(crate) struct Played<'a> {
    /// Its place in the job.
    pub(crate) place: usize,
    result: u16,
    plies: &'a [[u8; 8]],
}

fn words(entry: &[u8; 8]) -> [u16; 4] {
    std::array::from_fn(|at| u16::from_le_bytes([entry[2 * at], entry[2 * at + 1]]))
}

impl<'a> Played<'a> {
    /// In the job's order. `None` if the bytes are no answer to a job of so many games.
    pub(crate) fn all(answer: &'a [u8], count: usize) -> Option<Vec<Self>> {
        let (mut entries, []) = answer.as_chunks() else { return None };
        let mut games = Vec::new();
        while let Some(head) = entries.split_off_first() {
            let [low, high, length, result] = words(head);
            let place = usize::from(low) | usize::from(high) << 16;
            games.push(Self { place, result, plies: entries.split_off(..usize::from(length))? });
        }
        games.sort_by_key(|game| game.place);
        let is_sound = games.iter().all(|game| game.place < count && game.result <= ENDING)
            && games.is_sorted_by(|a, b| a.place < b.place);
        is_sound.then_some(games)
    }
}

impl Series {
    /// A player for [`Self::record`].
    pub(crate) fn finisher() -> Player {
        // The endings are hand-written in any case, and this spares laying out a network.
        let mut choice = EvalChoice::default();
        choice.shuns_networks = true;
        Player::new(ENDING_NODES, &choice)
    }

    /// The error says where the player and the engine disagree. Only if it `verifies` are their
    /// counts of moves and their evaluations compared.
    pub(crate) fn record(
        &self,
        (number, played): (u32, &Played<'_>),
        finisher: &mut Player,
        verifies: bool,
    ) -> Result<Record, String> {
        let opening = self.opening(number);
        let mut record = begin_record(&self.start, &opening, number);
        let mut position = opening.position().clone();
        for [squares, score, network_score, count] in played.plies.iter().map(words) {
            let [from, to] = squares.to_le_bytes().map(Square::from_index);
            let at = |cause: String| format!("game {number}, at {}: {cause}", position.fen());
            let mv = self.legal_move(&position, from, to);
            let mv = mv.ok_or_else(|| at(format!("the player's move {from}{to} is illegal")))?;
            if verifies {
                self.verify(&position, (network_score as i16).into(), count.into()).map_err(at)?;
            }
            record.plies.push(Ply::new(&position, mv, Some((score as i16).into())));
            position.make::<4>(mv);
        }
        match RESULTS.get(usize::from(played.result)) {
            Some(&winner) => record.winner = winner,
            None => finish(&mut record, finisher, position),
        }
        Ok(record)
    }

    fn legal_move(&self, position: &Position, from: Square, to: Square) -> Option<Move> {
        let best = self.best_promotion(position.side_to_move());
        let is_it = |mv: &Move| {
            (mv.from(), mv.to()) == (from, to) && mv.promotion().is_none_or(|to| Some(to) == best)
        };
        (Some(Move::new(from, to)).filter(|&mv| position.is_legal::<4>(mv)))
            .or_else(|| position.legal_moves().into_iter().find(is_it))
    }

    fn verify(&self, position: &Position, score: i32, count: usize) -> Result<(), String> {
        let moves: HashSet<_> = position.legal_moves().iter().map(|m| (m.from(), m.to())).collect();
        let stack = Stack::new(Arc::clone(&self.tables));
        let own = cpu::dispatch(0, Evaluate { stack, position });
        match (moves.len(), own) == (count, score) {
            true => Ok(()),
            false => Err(format!(
                "the player has {count} moves and the score {score}, the engine {} and {own}",
                moves.len()
            )),
        }
    }
}

fn finish(record: &mut Record, finisher: &mut Player, ending: Position) {
    let finished = finish_record(record, finisher, Game::new(ending), ENDING_MOVES);
    if let (None, Some(last)) = (finished.outcome, finished.scores.last()) {
        let (score, next) = (last.centipawns(), finished.game.position().side_to_move());
        record.winner = (score.abs() >= WINNING).then_some(if score > 0 { !next } else { next });
    }
}

struct Evaluate<'a> {
    stack: Stack,
    position: &'a Position,
}

impl Specialised for Evaluate<'_> {
    type Output = i32;

    fn run<const N: usize, C: Cpu>(mut self, cpu: C) -> i32 {
        self.stack.reset(cpu, self.position);
        self.stack.evaluate(cpu, self.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    fn entries(entries: &[[u16; 4]]) -> Vec<u8> {
        entries.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    #[test]
    fn an_answer_that_is_cut_short_or_for_another_job_is_refused() {
        let whole = entries(&[[1, 0, 1, 2], [7, 7, 7, 7], [0, 0, 0, 3]]);
        let places = |bytes, count| {
            Played::all(bytes, count).map(|games| Vec::from_iter(games.iter().map(|it| it.place)))
        };
        assert_eq!(places(&whole, 2), Some(vec![0, 1]));
        assert_eq!(places(&whole, 1), None);
        assert_eq!(places(&whole[..8], 2), None);
        assert_eq!(places(&whole[..17], 2), None);
        let twice = whole.repeat(2);
        assert_eq!(places(&twice, 2), None);
    }

    #[test]
    fn a_move_is_recorded_only_if_it_is_legal() {
        let chess = Variant::built_in("chess").unwrap();
        let series = Series::new(&chess, &EvalChoice::default(), 1).unwrap();
        let opening = series.opening(5);
        let mv = opening.position().legal_moves()[0];
        let record = |[from, to]: [Square; 2], verifies| {
            let squares = (from.index() | to.index() << 8) as u16;
            let answer = entries(&[[0, 0, 1, 2], [squares, -30_i16 as u16, 0, 999]]);
            let played = &Played::all(&answer, 1).unwrap()[0];
            series.record((5, played), &mut Series::finisher(), verifies)
        };
        let legal = record([mv.from(), mv.to()], false).unwrap();
        assert_eq!((legal.number, legal.winner), (5, Some(Color::White)));
        assert_eq!(
            legal.plies[opening.moves().len()..],
            [Ply::new(opening.position(), mv, Some(-30))]
        );
        assert!(record([mv.from(); 2], false).unwrap_err().contains("is illegal"));
        assert!(record([mv.from(), mv.to()], true).unwrap_err().contains("has 999 moves"));
    }
}
