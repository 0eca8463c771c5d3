//! One player's faults, over a game or a file.

use std::fmt;
use std::ops::AddAssign;

use serde_json::{Value, json};

use super::notes::Note;
use gorgon_core::board::Color;
use gorgon_core::position::Game;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    games: u64,
    moves: u64,
    /// By [`Fault`](super::judgement::Fault).
    faults: [u64; 3],
    /// In centipawns.
    loss: u64,
}

impl Tally {
    pub(super) const HEADING: &str =
        "games   moves  inaccuracies  mistakes  blunders  mean loss (cp)";

    /// White's and Black's, given a note for each move. Moves from a book do not count.
    pub(crate) fn of_game<'a>(game: &Game, notes: impl Iterator<Item = &'a Note>) -> [Self; 2] {
        let mut tallies = Color::BOTH.map(|_| Self { games: 1, ..Self::default() });
        for ((position, _), note) in game.start().along(game.moves()).zip(notes) {
            let tally = &mut tallies[position.side_to_move().index()];
            tally.moves += u64::from(note.loss.is_some());
            tally.loss += u64::from(note.loss.unwrap_or(0));
            if let Some(fault) = note.fault() {
                tally.faults[fault as usize] += 1;
            }
        }
        tallies
    }

    fn mean_loss(&self) -> u64 {
        (self.loss + self.moves / 2) / self.moves.max(1)
    }

    /// The figures under [`Self::HEADING`].
    pub(super) fn row(&self) -> String {
        let Self { games, moves, faults: [inaccuracies, mistakes, blunders], .. } = self;
        let loss = self.mean_loss();
        format!("{games:>5} {moves:>7} {inaccuracies:>13} {mistakes:>9} {blunders:>9} {loss:>15}")
    }

    pub(super) fn to_json(self, name: &str) -> Value {
        let [inaccuracies, mistakes, blunders] = self.faults;
        json!({
            "name": name,
            "games": self.games,
            "moves": self.moves,
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "mean_loss_cp": self.mean_loss(),
        })
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.moves += other.moves;
        self.loss += other.loss;
        self.faults = std::array::from_fn(|fault| self.faults[fault] + other.faults[fault]);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [inaccuracies, mistakes, blunders] = self.faults;
        write!(f, "inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}, ")?;
        write!(f, "mean loss {} cp", self.mean_loss())
    }
}
