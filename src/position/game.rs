//! A position with the moves that led to it, and how a game ends.

use std::fmt;

use super::{IllegalMove, Move, Position, Undo};
use crate::board::Color;

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move and is not in check.
    Stalemate,
    /// The position has occurred three times, or as often as the variant says.
    Repetition,
    /// Fifty moves, or as many as the variant says, have passed with no capture or pawn move.
    FiftyMoves,
    /// Neither side can ever mate.
    DeadPosition,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate { winner } => write!(f, "{winner} mates"),
            Self::Stalemate => f.write_str("Draw by stalemate"),
            Self::Repetition => f.write_str("Draw by repetition"),
            Self::FiftyMoves => f.write_str("Draw by the fifty-move rule"),
            Self::DeadPosition => f.write_str("Draw by insufficient mating material"),
        }
    }
}

/// A start position and the moves played from it.
#[derive(Clone)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    undos: Vec<Undo>,
    /// The key of the position before each move.
    keys: Vec<u64>,
}

impl Game {
    /// A game that begins at `start`.
    pub fn new(start: Position) -> Self {
        let (moves, undos, keys) = Default::default();
        Self { position: start.clone(), start, moves, undos, keys }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move. Play may go on past a draw, as it does where nobody claims it.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let key = self.position.key();
        self.undos.push(self.position.try_make(mv)?);
        self.keys.push(key);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (mv, undo) = self.moves.pop().zip(self.undos.pop())?;
        self.keys.pop();
        self.position.unmake(mv, &undo);
        Some(mv)
    }

    /// How the game ends in the current position, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let (position, rules) = (&self.position, self.position.rules());
        let earlier = self.repeatable_keys().iter().filter(|&&key| key == position.key()).count();
        if !position.has_legal_move() {
            let mate = Outcome::Checkmate { winner: !position.side_to_move() };
            Some(if position.in_check() { mate } else { Outcome::Stalemate })
        } else if position.is_dead() {
            Some(Outcome::DeadPosition)
        } else if earlier + 1 >= rules.repetition_limit as usize {
            Some(Outcome::Repetition)
        } else {
            (position.halfmove_clock() >= rules.clock_limit).then_some(Outcome::FiftyMoves)
        }
    }

    /// The keys of the earlier positions that could still occur again, oldest first.
    pub(crate) fn repeatable_keys(&self) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(self.position.reversible_plies())..]
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("start", &self.start).field("moves", &self.moves).finish()
    }
}
