//! How a game ends. [`Game`](super::Game), and through it the referee, and the search all ask here.

use std::fmt;

use super::Position;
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

    /// Whether the same position could go on if it had come about in another way.
    pub(crate) fn depends_on_the_past(self) -> bool {
        matches!(self, Self::Repetition | Self::FiftyMoves)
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

/// What came before a position.
#[derive(Clone, Copy)]
pub(crate) struct Past<'a> {
    /// The keys of the earlier positions, oldest first.
    pub(crate) keys: &'a [u64],
    /// The half-moves of those that are only a line being searched. What repeats once within it
    /// can be repeated again, and so counts as the last repetition.
    pub(crate) searched: usize,
}

impl Position {
    /// How the game ends here, or `None` if it goes on.
    pub(crate) fn outcome(&self, past: Past<'_>) -> Option<Outcome> {
        match self.has_legal_move() {
            true => self.outcome_by_rule(past),
            false => Some(self.outcome_without_moves()),
        }
    }

    /// How the game ends, given that the side to move has no legal move.
    #[inline(always)]
    pub(crate) fn outcome_without_moves(&self) -> Outcome {
        if self.in_check() { Outcome::Checkmate { winner: !self.side } } else { Outcome::Stalemate }
    }

    /// The endings that show before any move is generated.
    #[inline(always)]
    pub(crate) fn outcome_by_rule(&self, past: Past<'_>) -> Option<Outcome> {
        let clock = self.halfmove_clock();
        // Deeper in a line, a position can have died only by the capture or promotion just made.
        if self.pawn_key() == 0 && (clock == 0 || past.searched <= 1) && self.is_dead() {
            Some(Outcome::DeadPosition)
        } else if self.is_last_repetition(past) {
            Some(Outcome::Repetition)
        } else if clock >= self.rules().clock_limit && (!self.in_check() || self.has_legal_move()) {
            Some(Outcome::FiftyMoves)
        } else {
            None
        }
    }

    #[inline(always)]
    fn is_last_repetition(&self, Past { keys, searched }: Past<'_>) -> bool {
        // Two pushes can undo each other, so a position can recur after a single pair of moves.
        let (mut back, mut occurrences) = (2, 1);
        while back <= self.reversible_plies().min(keys.len()) {
            if keys[keys.len() - back] == self.key() {
                occurrences += 1;
                if back < searched || occurrences >= self.rules().repetition_limit {
                    return true;
                }
            }
            back += 2;
        }
        false
    }
}
