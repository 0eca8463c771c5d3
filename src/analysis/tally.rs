//! One player's faults, over a game or a file.

use std::fmt;
use std::ops::AddAssign;

use serde_json::{Value, json};

use super::judgement::Fault;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    games: u64,
    moves: u64,
    /// By [`Fault`].
    faults: [u64; 3],
    /// In centipawns.
    loss: u64,
}

impl Tally {
    pub(super) const HEADING: &str =
        "games   moves  inaccuracies  mistakes  blunders  mean loss (cp)";

    pub(super) fn of_game(moves: impl Iterator<Item = (u32, Option<Fault>)>) -> Self {
        let mut tally = Self { games: 1, ..Self::default() };
        for (loss, fault) in moves {
            tally.moves += 1;
            tally.loss += u64::from(loss);
            if let Some(fault) = fault {
                tally.faults[fault as usize] += 1;
            }
        }
        tally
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
