//! Simple endings, which both evaluations misjudge. They are recognised by what the pieces can do, so
//! they hold on any board. The tables of three men say what a piece or pawn can do alone.

mod drive;
mod material;

use super::Evaluator;
use crate::board::{Bitboard, Color, Square};
use crate::endgame::Known;
use crate::position::Position;
use crate::variant::{Orthodox, Rules};
use material::{Ability, Force};

/// The least that a won ending scores, which is more than the position it was traded down from.
pub(crate) const WON_BY_A_PAWN: i32 = 1200;
const MOSTLY_WON: i32 = 700;
const WON_ENDING: i32 = 2500;

/// What is known of one game's endings.
pub(crate) struct Endings {
    /// By kind.
    abilities: Vec<Ability>,
    /// The kings are those of chess.
    has_orthodox_kings: bool,
}

/// Whether a position has so little left that [`Evaluator::judge_ending`] may know better.
#[inline(always)]
pub(crate) fn may_be_known<const N: usize>(position: &Position) -> bool {
    position.colored::<N>(Color::White).count().min(position.colored::<N>(Color::Black).count())
        <= 4
        && position.rules().traits.has_usual_endings
}

impl Endings {
    pub(super) fn new(rules: &Rules) -> Self {
        let king = rules.piece(rules.king);
        Self {
            abilities: rules.pieces.iter().map(|piece| Ability::of(rules, piece)).collect(),
            has_orthodox_kings: king.orthodox == Some(Orthodox::King)
                && king.displacement.is_none(),
        }
    }
}

impl Evaluator {
    /// `score`, which is for the side to move, put right by what is known. A known draw is exactly 0.
    #[inline(never)]
    pub(crate) fn judge_ending(&self, position: &Position, score: i32, tables: Known<'_>) -> i32 {
        let us = position.side_to_move();
        for strong in Color::BOTH {
            if !position.colored::<4>(!strong).has_several()
                && let Some(known) = self.against_bare_king(position, strong, tables)
            {
                return if strong == us { known } else { -known };
            }
        }
        let leader = if score > 0 { us } else { !us };
        let (endings, is_bare) =
            (&self.endings, |color| !position.colored::<4>(color).has_several());
        if endings.is_held_in_the_corner(position, leader) {
            return if position.colored::<4>(!leader).count() <= 2 { 0 } else { score / 8 };
        }
        match endings.force(position, leader, tables) {
            Force::TooWeak if is_bare(!leader) || position.colored::<4>(leader).count() <= 2 => 0,
            // The enemy's own men can hem its king in, or spare it stalemate.
            Force::TooWeak => score / 8,
            Force::Mates if (position.colored::<4>(leader) & position.pawns()).is_empty() => {
                score + score.signum() * endings.hunt(position, leader, score.abs())
            }
            _ => score,
        }
    }

    /// For `strong`, if the result is known.
    fn against_bare_king(
        &self,
        position: &Position,
        strong: Color,
        tables: Known<'_>,
    ) -> Option<i32> {
        let endings = &self.endings;
        let men = position.colored::<4>(strong) & !Bitboard::of(position.king(strong));
        if men.is_empty()
            || position.side_to_move() != strong
                && !position.in_check()
                && !position.has_legal_move()
        {
            return Some(0);
        }
        let alone =
            if men.has_several() { None } else { tables.wins_alone(position, men.lowest()) };
        let pawns = men & position.pawns();
        if alone == Some(false) {
            return Some(0);
        }
        let force = endings.force(position, strong, tables);
        if force == Force::Mates || alone == Some(true) && pawns.is_empty() {
            Some(
                WON_ENDING + self.material(position, men) + endings.drive_to_mate(position, strong),
            )
        } else if pawns.into_iter().any(|at| tables.wins_alone(position, at) == Some(true)) {
            let escort = pawns.into_iter().map(|at| at.distance(position.king(strong))).min();
            let lead = self.material(position, men).min(WON_ENDING - WON_BY_A_PAWN - 400);
            Some(WON_BY_A_PAWN + lead - 4 * i32::from(escort.unwrap_or(0)))
        } else if force == Force::Doubtful && position.rules().endings.counting.is_some() {
            // The count leaves no time to stumble on the mate.
            let drive = endings.drive_to_mate(position, strong);
            Some(MOSTLY_WON + self.material(position, men) + drive / 2)
        } else {
            None
        }
    }

    /// A pawn counts for more the further it has come.
    fn material(&self, position: &Position, men: Bitboard) -> i32 {
        let worth = |at: Square| {
            let (piece, rules) = (position.piece_on(at), position.rules());
            let advance = i32::from(rules.relative_rank(piece.color(), at.rank()));
            self.value(piece) + 15 * advance * i32::from(rules.piece(piece.kind()).pawn)
        };
        men.into_iter().map(worth).sum::<i32>().min(super::EVAL_LIMIT / 2)
    }
}

#[cfg(test)]
mod tests;
