//! Weaker play: a shallow search of several moves, and a choice among them blurred by noise.

use super::deepening::RootMove;
use super::score::is_win;

pub(crate) const FULL_SKILL: u8 = 20;

/// The lowest levels play three, two and one in nine of their moves at random.
const SLIPPING_LEVELS: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Handicap {
    /// Levels below full strength.
    levels: u8,
}

impl Handicap {
    pub(super) fn of(skill_level: u8) -> Option<Self> {
        (skill_level < FULL_SKILL).then(|| Self { levels: FULL_SKILL - skill_level })
    }

    pub(super) fn max_depth(self) -> i32 {
        1 + i32::from(FULL_SKILL - self.levels) * 2 / 3
    }

    pub(super) fn candidates(self) -> usize {
        3 + usize::from(self.levels).pow(2) / 12
    }

    /// The place of the move to play, among root moves of which the first are the candidates.
    pub(super) fn choose(self, moves: &[RootMove]) -> usize {
        // Noise alone never leaves a piece hanging, and a beginner needs that to win.
        let slips = fastrand::u8(..9) < self.levels.saturating_sub(FULL_SKILL - SLIPPING_LEVELS);
        if slips && !is_win(moves[0].score) {
            return fastrand::usize(..moves.len());
        }
        let candidates = &moves[..self.candidates().min(moves.len())];
        let noise = 10 + i32::from(self.levels).pow(2) * 5 / 4;
        let blurred = |&place: &usize| candidates[place].score + fastrand::i32(0..noise);
        (0..candidates.len())
            .filter(|&place| candidates[place].depth > 0)
            .max_by_key(blurred)
            .unwrap_or(0)
    }
}
