//! Counting the leaves of the move tree, to test and time the generator.

use std::sync::atomic::{AtomicBool, Ordering};

use super::movegen::Part;
use super::{Move, Position};
use crate::board::cpu::{self, Cpu, Specialised};
use crate::parallel;

/// Deeper counts would never finish, except in a position with hardly a move.
pub const MAX_DEPTH: u32 = 64;

pub struct LeafCounts {
    pub(crate) by_move: Vec<(Move, u64)>,
    pub total: u64,
}

impl Position {
    /// Counts the leaves `depth` plies down, on the current rayon pool. Raising `stop` cuts the
    /// count short. `depth` is at most [`MAX_DEPTH`].
    #[doc(hidden)]
    pub fn divide(&self, depth: u32, stop: &AtomicBool) -> LeafCounts {
        if depth == 0 {
            return LeafCounts { by_move: Vec::new(), total: 1 };
        }
        let count = |mv| {
            let walk = Walk { position: self.after(mv), moves: Vec::new(), stop };
            (mv, cpu::dispatch(self.rules().ranks, (walk, depth - 1)))
        };
        let by_move = parallel::map(self.legal_moves(), count);
        LeafCounts { total: by_move.iter().map(|entry| entry.1).sum(), by_move }
    }
}

struct Walk<'a> {
    position: Position,
    moves: Vec<Move>,
    stop: &'a AtomicBool,
}

impl Specialised for (Walk<'_>, u32) {
    type Output = u64;

    fn run<const N: usize, C: Cpu>(mut self, cpu: C) -> u64 {
        match (self.1, self.0.position.rules().traits.general) {
            (0, _) => 1,
            (depth, true) => self.0.leaves::<N, C, true>(cpu, depth),
            (depth, false) => self.0.leaves::<N, C, false>(cpu, depth),
        }
    }
}

/// A leaf costs so little that even the test for the general path is made only once.
impl Walk<'_> {
    #[inline(always)]
    fn leaves<const N: usize, C: Cpu, const GENERAL: bool>(&mut self, cpu: C, depth: u32) -> u64 {
        if depth > 1 {
            return cpu.run(
                #[inline(always)]
                || self.branch::<N, C, GENERAL>(cpu, depth),
            );
        }
        match GENERAL {
            true if self.position.rules().walls.is_some() => {
                self.position.legal_moves().len() as u64
            }
            true => self.position.count_general(Part::All),
            false => self.position.count_fast::<N, C>(cpu),
        }
    }

    #[inline(always)]
    fn branch<const N: usize, C: Cpu, const GENERAL: bool>(&mut self, cpu: C, depth: u32) -> u64 {
        if self.stop.load(Ordering::Relaxed) {
            return 0;
        }
        let (first, saved) = (self.moves.len(), self.position.save());
        self.position.list_moves::<N, C>(cpu, &mut self.moves);
        if GENERAL {
            self.position.add_walls(&mut self.moves, first);
        }
        let mut leaves = 0;
        for index in first..self.moves.len() {
            let change = self.position.change_of(self.moves[index]);
            match GENERAL {
                true => self.position.apply_general(&change),
                false => self.position.apply_fast::<N>(&change),
            }
            leaves += self.leaves::<N, C, GENERAL>(cpu, depth - 1);
            self.position.revert_fast(&change, &saved);
            if GENERAL {
                self.position.revert_general(&change);
            }
        }
        self.moves.truncate(first);
        leaves
    }
}
