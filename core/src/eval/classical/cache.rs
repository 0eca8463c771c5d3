//! Remembers the terms that depend only on where the pawns and kings stand.

use super::Phased;
use crate::board::Color;
use crate::position::Position;

/// Small enough to stay in the CPU's cache.
const SLOTS: usize = 1 << 12;

/// Belongs to one thread and one evaluator.
pub(crate) struct PawnCache(Box<[(u64, Phased); SLOTS]>);

impl Default for PawnCache {
    fn default() -> Self {
        Self(vec![(0, Phased::ZERO); SLOTS].try_into().expect("the length is right"))
    }
}

impl PawnCache {
    #[inline(always)]
    pub(super) fn get_or(&mut self, position: &Position, work: impl FnOnce() -> Phased) -> Phased {
        let kings = position.king(Color::White).index() << 8 | position.king(Color::Black).index();
        let key = position.pawn_key() ^ (kings as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut self.0[(key >> 32) as usize % SLOTS];
        if slot.0 != key {
            *slot = (key, work());
        }
        slot.1
    }
}
