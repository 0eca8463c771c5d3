//! Scales down a lead that is too small to win with.

use super::roles::{MINOR_PHASE, Role};
use super::survey::Survey;
use crate::board::{Bits, Color};

pub(super) const FULL_CHANCES: i32 = 64;

impl<const N: usize> Survey<'_, N> {
    /// How much of a lead, White's if `lead` is positive, can be expected to count.
    #[inline(always)]
    pub(super) fn winning_chances(&self, lead: i32) -> i32 {
        let (strong, weak) = self.sides(if lead > 0 { Color::White } else { Color::Black });
        let pawns = strong.pawns.count() as i32;
        if strong.officers - weak.officers > MINOR_PHASE && self.can_force_mate(lead > 0)
            || self.evaluator.goals.is_some()
        {
            FULL_CHANCES
        } else if pawns > 0 {
            (40 + 6 * pawns).min(FULL_CHANCES)
        } else if strong.officers <= 2 * MINOR_PHASE {
            4
        } else {
            20
        }
    }

    /// Whether a side's officers can mate a bare king. Knights alone need to be three.
    #[inline(always)]
    fn can_force_mate(&self, white: bool) -> bool {
        let side = &self.sides[usize::from(!white)];
        let (bishops, knights) = (side.by(Role::Bishop), side.by(Role::Knight));
        let both_colors = (bishops & Bits::DARK).any() && (bishops & !Bits::DARK).any();
        (side.by(Role::Rook) | side.by(Role::Queen)).any()
            || both_colors
            || knights.any() && (bishops.any() || side.officers >= 3 * MINOR_PHASE)
    }
}
