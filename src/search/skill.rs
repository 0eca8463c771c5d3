//! Weaker play: a shallow search of several moves, and a choice among them blurred by noise.

use super::deepening::RootMove;

pub(crate) const FULL_SKILL: u8 = 20;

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

    /// The place of the move to play. At the lowest level the noise is worth a rook.
    pub(super) fn choose(self, candidates: &[RootMove]) -> usize {
        let noise = 10 + i32::from(self.levels).pow(2) * 5 / 4;
        let blurred = |&place: &usize| candidates[place].score + fastrand::i32(0..noise);
        (0..candidates.len())
            .filter(|&place| candidates[place].depth > 0)
            .max_by_key(blurred)
            .unwrap_or(0)
    }
}
