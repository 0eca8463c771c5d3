//! Weaker play: a shallow search of several moves, and a choice among them blurred by noise.

use std::ops::RangeInclusive;

use super::deepening::RootMove;
use super::params::DECIDED;
use super::score::is_win;
use crate::position::Position;

pub const FULL_SKILL: i8 = 20;
/// Plays at random, unless it sees a mate.
pub const LEAST_SKILL: i8 = -20;

/// From this level, which every rating of 1300 or more gets, a won game is brought to its end.
const FINISHING_LEVEL: i32 = 4;
/// Enough to drive a bare king into a corner of any board.
const FINISHING_DEPTH: i32 = 12;

/// Levels and their ratings in chess, from `scripts/measure/elo`. Level 0 is rated below zero.
const RATINGS: [(i8, i32); 6] = [(2, 420), (4, 1170), (6, 1570), (8, 1890), (9, 2140), (12, 2590)];
/// GUIs store a rating, so this may never narrow. Beyond the table its nearest line goes on.
pub const ELO: RangeInclusive<i32> = 280..=2480;

/// A level for the next move. A rating between those of two levels draws lots between them.
pub(super) fn level_for(elo: i32) -> i8 {
    (fractional_level(elo) + fastrand::f64()).floor() as i8
}

fn fractional_level(elo: i32) -> f64 {
    let above = RATINGS.iter().position(|&(_, rating)| rating >= elo);
    let above = above.unwrap_or(RATINGS.len() - 1).max(1);
    let [(low, from), (high, to)] = [RATINGS[above - 1], RATINGS[above]];
    f64::from(low) + f64::from(high - low) * f64::from(elo - from) / f64::from(to - from)
}

#[derive(Clone, Copy)]
pub(super) struct Handicap {
    level: i32,
    /// It has only a bare king to mate, and knows how.
    is_finishing: bool,
}

impl Handicap {
    pub(super) fn of(skill_level: i8, position: &Position) -> Option<Self> {
        let (level, enemy) = (skill_level.into(), position.colored::<4>(!position.side_to_move()));
        let is_bare = position.rules().traits.only_mate_wins && !enemy.has_several();
        (skill_level < FULL_SKILL)
            .then_some(Self { level, is_finishing: is_bare && level >= FINISHING_LEVEL })
    }

    /// The levels below full strength, down to level 0, whose search the lower ones share.
    fn shortfall(self) -> i32 {
        i32::from(FULL_SKILL) - self.level.max(0)
    }

    pub(super) fn max_depth(self) -> i32 {
        let usual = 1 + self.level.max(0) * 2 / 3;
        if self.is_finishing { usual.max(FINISHING_DEPTH) } else { usual }
    }

    pub(super) fn candidates(self) -> usize {
        if self.is_finishing { 1 } else { 3 + self.shortfall().pow(2) as usize / 12 }
    }

    /// The share of moves that are played at random. Noise alone never leaves a piece hanging, and
    /// a beginner needs that to win.
    fn slip_rate(self) -> f64 {
        match self.level {
            0.. => f64::from((3 - self.level).max(0)) / 9.0,
            _ => (1.0 + 2.0 * f64::from(self.level) / f64::from(LEAST_SKILL)) / 3.0,
        }
    }

    /// The place of the move to play, among root moves of which the first are the candidates.
    pub(super) fn choose(self, moves: &[RootMove]) -> usize {
        // Noise would hide a ply's difference between two mates, and put the end off for ever.
        if is_win(moves[0].score) {
            return 0;
        }
        if fastrand::f64() < self.slip_rate() {
            return fastrand::usize(..moves.len());
        }
        let candidates = &moves[..self.candidates().min(moves.len())];
        // Far ahead, progress is made in small steps.
        let is_converting = self.level >= FINISHING_LEVEL && moves[0].score > DECIDED;
        let noise = 10 + if is_converting { 0 } else { self.shortfall().pow(2) * 5 / 4 };
        let blurred = |&place: &usize| candidates[place].score + fastrand::i32(0..noise);
        (0..candidates.len())
            .filter(|&place| candidates[place].depth > 0)
            .max_by_key(blurred)
            .unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lower_levels_slip_more() {
        let rates = [-20, -10, 0, 1, 2, 3, 19]
            .map(|level| Handicap { level, is_finishing: false }.slip_rate() * 9.0);
        assert_eq!(rates.map(f64::round), [9.0, 6.0, 3.0, 2.0, 1.0, 0.0, 0.0]);
    }

    #[test]
    fn every_level_that_a_rating_of_1300_can_draw_finishes_its_games() {
        assert_eq!(fractional_level(1300).floor(), f64::from(FINISHING_LEVEL));
    }

    #[test]
    fn a_higher_rating_is_a_higher_level() {
        assert!(ELO.map(fractional_level).is_sorted_by(|a, b| a < b));
        for (level, elo) in RATINGS {
            assert_eq!(fractional_level(elo), f64::from(level));
        }
    }
}
