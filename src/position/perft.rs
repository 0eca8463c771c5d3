//! Counting the leaves of the move tree, to test and time the generator.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::movegen::{Count, Stage};
use super::{Move, Position};
use crate::board::cpu::{self, Cpu, Specialised};

/// Deeper counts would never finish, except in a position with hardly a move.
pub(crate) const MAX_DEPTH: u32 = 64;

pub(crate) struct LeafCounts {
    pub(crate) by_move: Vec<(Move, u64)>,
    pub(crate) total: u64,
}

impl Position {
    /// Counts the leaves `depth` plies down, on the current rayon pool. Raising `stop` cuts the
    /// count short. `depth` is at most [`MAX_DEPTH`].
    pub(crate) fn divide(&self, depth: u32, stop: &AtomicBool) -> LeafCounts {
        if depth == 0 {
            return LeafCounts { by_move: Vec::new(), total: 1 };
        }
        let count = |mv| {
            let walk = Walk { position: self.after(mv), moves: Vec::new(), stop };
            (mv, cpu::dispatch(self.rules().ranks, (walk, depth - 1)))
        };
        let by_move: Vec<_> =
            self.legal_moves().into_par_iter().with_max_len(1).map(count).collect();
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
        if self.1 == 0 { 1 } else { self.0.leaves::<N, C>(cpu, self.1) }
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn leaves<const N: usize, C: Cpu>(&mut self, cpu: C, depth: u32) -> u64 {
        if depth > 1 {
            return cpu.run(
                #[inline(always)]
                || self.branch::<N, C>(cpu, depth),
            );
        }
        cpu.run(
            #[inline(always)]
            || {
                let mut count = Count(0);
                self.position.generate::<N>(Stage::All, &mut count);
                count.0
            },
        )
    }

    #[inline(always)]
    fn branch<const N: usize, C: Cpu>(&mut self, cpu: C, depth: u32) -> u64 {
        if self.stop.load(Ordering::Relaxed) {
            return 0;
        }
        let first = self.moves.len();
        self.position.generate::<N>(Stage::All, &mut self.moves);
        let mut leaves = 0;
        for index in first..self.moves.len() {
            let mv = self.moves[index];
            let undo = self.position.make::<N>(mv);
            leaves += self.leaves::<N, C>(cpu, depth - 1);
            self.position.unmake(&undo);
        }
        self.moves.truncate(first);
        leaves
    }
}
