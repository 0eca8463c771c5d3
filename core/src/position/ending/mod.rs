//! How a game ends. [`Game`](super::Game), and through it the referee, and the search all ask here.

mod chase;
mod counting;
mod dead;
mod decision;
mod record;

use std::fmt;

pub(crate) use counting::Count;
pub(super) use record::Ply;

use super::{LastMove, Position};
use crate::board::Color;
use crate::variant::{Cause, Fate, Passing};

/// How the rules end a game.
///
/// ```
/// # use gorgon_core::*;
/// assert_eq!(Outcome::Checkmate { winner: Color::White }.to_string(), "White mates");
/// ```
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
    /// Neither side can ever win.
    DeadPosition,
    /// An ending or a result that chess does not have.
    ByRule {
        /// The rule that ended the game.
        cause: Cause,
        /// The winner, or `None` for a draw.
        winner: Option<Color>,
    },
}

impl Outcome {
    /// The winner, or `None` for a draw.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Outcome::Stalemate.winner(), None);
    /// ```
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            Self::ByRule { winner, .. } => winner,
            _ => None,
        }
    }

    /// The ending's short name, whoever wins. Reports and the Python module give it out.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        let cause = match self {
            Self::Checkmate { .. } => Cause::Checkmate,
            Self::Stalemate => Cause::Stalemate,
            Self::Repetition => Cause::Repetition,
            Self::FiftyMoves => return "move limit",
            Self::DeadPosition => return "dead position",
            Self::ByRule { cause, .. } => cause,
        };
        names_of(cause).0
    }

    /// Whether the same position could go on if it had come about in another way.
    pub(crate) fn depends_on_the_past(self) -> bool {
        match self {
            Self::ByRule { cause, .. } => matches!(
                cause,
                Cause::Repetition
                    | Cause::PerpetualCheck
                    | Cause::Passes
                    | Cause::Chase
                    | Cause::MoveRepetition
                    | Cause::FacingKings
                    | Cause::Counting
                    | Cause::Points
                    | Cause::DrawOdds
            ),
            _ => matches!(self, Self::Repetition | Self::FiftyMoves),
        }
    }
}

/// An ending's short name, and what a game is won or drawn "by".
fn names_of(cause: Cause) -> (&'static str, &'static str) {
    match cause {
        Cause::Checkmate => ("checkmate", "checkmate"),
        Cause::Stalemate => ("stalemate", "stalemate"),
        Cause::Repetition => ("repetition", "repetition"),
        Cause::PerpetualCheck => ("perpetual check", "the rule on perpetual check"),
        Cause::Checks => ("checks", "giving the last check"),
        Cause::Goal => ("goal", "reaching the goal"),
        Cause::Extinction => ("extinction", "extinction"),
        Cause::BareKing => ("bare king", "the bare-king rule"),
        Cause::Explosion => ("explosion", "explosion"),
        Cause::DropMate => ("mate by a drop", "the rule against mate by a drop"),
        Cause::Passes => ("passes", "two passes"),
        Cause::Chase => ("chase", "the rule on perpetual chase"),
        Cause::MoveRepetition => ("move repetition", "the rule on repeated moves"),
        Cause::FacingKings => ("facing kings", "facing kings"),
        Cause::Counting => ("counting", "counting"),
        Cause::Points => ("points", "points"),
        Cause::DrawOdds => ("draw odds", "draw odds"),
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
            Self::ByRule { cause, winner } => {
                let how = match cause {
                    Cause::Checkmate if winner.is_some() => "being mated",
                    _ => names_of(*cause).1,
                };
                match winner {
                    Some(winner) => write!(f, "{winner} wins by {how}"),
                    None => write!(f, "Draw by {how}"),
                }
            }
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
        if self.rules().traits.general {
            self.general_outcome_without_moves()
        } else if self.in_check() {
            Outcome::Checkmate { winner: !self.side }
        } else {
            Outcome::Stalemate
        }
    }

    #[cold]
    #[inline(never)]
    fn general_outcome_without_moves(&self) -> Outcome {
        let (endings, general) = (&self.rules().endings, &self.state.general);
        let (cause, fate) = match (self.in_check(), general.last_move) {
            (true, LastMove::RiskyDrop) => (Cause::DropMate, Fate::Win),
            (true, _) => (Cause::Checkmate, endings.checkmate),
            (false, _) => (Cause::Stalemate, endings.stalemate),
        };
        general.decided.unwrap_or_else(|| self.outcome_of(cause, fate, self.side))
    }

    /// The endings that show before any move is generated.
    #[inline(always)]
    pub(crate) fn outcome_by_rule(&self, past: Past<'_>) -> Option<Outcome> {
        let clock = self.halfmove_clock();
        // Deeper in a line, a position can have died only by the capture or promotion just made.
        if self.state.general.decided.is_some() {
            self.state.general.decided
        } else if self.pawn_key() == 0 && (clock == 0 || past.searched <= 1) && self.is_dead() {
            Some(Outcome::DeadPosition)
        } else if let Some(plies) = self.last_repetition(past) {
            Some(self.outcome_of_repetition(plies, past.keys.len()))
        } else if clock >= self.rules().clock_limit && self.is_past_move_limit() {
            Some(self.settle(Outcome::FiftyMoves))
        } else if self.rules().traits.has_further_draws {
            self.further_outcome(past.keys.len(), past.searched > 0)
        } else {
            None
        }
    }

    /// Whether the move limit ends the game, given that the clock has reached it. Mate comes first.
    #[cold]
    #[inline(never)]
    fn is_past_move_limit(&self) -> bool {
        self.halfmove_clock() - self.rules().clock_limit >= self.plies_spent_checking()
            && (!self.in_check() && !self.rules().traits.general || self.has_legal_move())
    }

    /// The half-moves until the move limit or a count ends the game.
    #[inline(always)]
    pub(crate) fn plies_to_draw(&self) -> u32 {
        let by_clock = self.rules().clock_limit.saturating_sub(self.halfmove_clock());
        self.count().map_or(by_clock, |count| by_clock.min(count.plies_left()))
    }

    /// `known` half-moves of the past are known.
    #[cold]
    #[inline(never)]
    fn further_outcome(&self, known: usize, is_searched: bool) -> Option<Outcome> {
        let rules = self.rules();
        if let Some(outcome) = self.outcome_of_move_repetition(known) {
            Some(outcome)
        } else if self.count().is_some_and(|count| count.plies_left() == 0) && self.has_legal_move()
        {
            Some(Outcome::ByRule { cause: Cause::Counting, winner: None })
        } else if rules.promotion.in_place.is_some() && self.can_only_promote() {
            Some(Outcome::Stalemate)
        } else if is_searched && known > 0 {
            self.win_by_passing()
        } else {
            None
        }
    }

    /// The win that the side to move has for the asking. A search must know of it at once, since it
    /// looks at no pass at its horizon, and a key does not show that the last move was one.
    fn win_by_passing(&self) -> Option<Outcome> {
        let may_pass = self.rules().passing[self.side.index()] == Passing::Always
            && (self.is_bikjang() || !self.is_forced());
        let cause = self.end_by_passing().filter(|_| may_pass)?;
        Some(self.settle(Outcome::ByRule { cause, winner: None }))
            .filter(|outcome| outcome.winner() == Some(self.side))
    }

    /// `plies` have passed since the first of the repeated positions.
    #[cold]
    #[inline(never)]
    fn outcome_of_repetition(&self, plies: usize, known: usize) -> Outcome {
        if let Some(outcome) = self.outcome_of_move_repetition(known) {
            return outcome;
        }
        let (endings, mover) = (&self.rules().endings, !self.side);
        let run = |color: Color| usize::from(self.state.general.checks_in_a_row[color.index()]);
        let has_checked = |color| run(color) >= (plies / 2).min(u8::MAX.into());
        let judge = |cause, fate, offenders: [bool; 2]| match offenders {
            [true, true] => Some(self.settle(Outcome::Repetition)),
            [true, false] => Some(self.outcome_of(cause, fate, mover)),
            [false, true] => Some(self.outcome_of(cause, fate, !mover)),
            [false, false] => None,
        };
        let by_checks = (endings.perpetual_check)
            .and_then(|fate| judge(Cause::PerpetualCheck, fate, [mover, !mover].map(has_checked)));
        let by_chase = || {
            let chase = endings.chase.as_ref()?;
            judge(Cause::Chase, chase.fate, self.chasers(chase, plies))
        };
        (by_checks.or_else(by_chase))
            .unwrap_or_else(|| self.outcome_of(Cause::Repetition, endings.repetition, mover))
    }

    /// The half-moves since the first occurrence, if this is the last that the rules allow.
    #[inline(always)]
    fn last_repetition(&self, Past { keys, searched }: Past<'_>) -> Option<usize> {
        // Two pushes can undo each other, so a position can recur after a single pair of moves.
        let (mut back, mut occurrences) = (2, 1);
        while back <= self.reversible_plies().min(keys.len()) {
            if keys[keys.len() - back] == self.key() {
                occurrences += 1;
                if back < searched || occurrences >= self.rules().repetition_limit {
                    return Some(back);
                }
            }
            back += 2;
        }
        None
    }
}

#[cfg(test)]
mod tests;
