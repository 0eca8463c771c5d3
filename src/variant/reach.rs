//! Steps compiled to tables, so that every kind of piece costs what an orthodox one does.
//!
//! A slide of any direction and range, and a blockable leap too, is a rook's or bishop's view
//! cut down by a mask. Only riders of longer steps, such as the nightrider, are walked.

use std::sync::Arc;

use super::betza::Step;
use super::layout::Shape;
use crate::board::{Bitboard, Bits, Square, lines};

/// By from-square.
#[repr(align(64))]
struct Tables {
    leaps: [Bitboard; Square::COUNT],
    slides: [Bitboard; Square::COUNT],
}

/// The common cases, which read one table or none.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReachKind {
    Leaps,
    /// A rook, bishop or queen.
    Slides,
    Mixed,
}

/// A step on the board's own axes, and the squares it may start from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlacedStep {
    pub(super) vector: (i8, i8),
    pub(super) range: u8,
    pub(super) blockable: bool,
    pub(super) from: Bitboard,
}

impl PlacedStep {
    /// Black's steps are White's turned half round, so each colour's table is the other's inverse.
    pub(super) fn new(step: &Step, forward: i8) -> Self {
        let vector = (step.vector.0 * forward, step.vector.1 * forward);
        Self { vector, range: step.range, blockable: step.blockable, from: Bitboard::ALL }
    }
}

/// Where a piece can go from each square, in one mode (moving or capturing) and one colour.
#[derive(Clone)]
pub(crate) struct Reach {
    tables: Arc<Tables>,
    kind: ReachKind,
    straight: bool,
    diagonal: bool,
    rides: Vec<PlacedStep>,
    board: Bitboard,
}

impl Reach {
    fn new(steps: &[PlacedStep], shape: &Shape) -> Self {
        let empty = [Bitboard::EMPTY; Square::COUNT];
        let mut tables = Tables { leaps: empty, slides: empty };
        let (mut straight, mut diagonal, mut rides) = (false, false, Vec::new());
        for &step in steps {
            let (files, ranks) = step.vector;
            let slides = step.blockable || step.range > 1;
            if step.range > 1 && files.abs().max(ranks.abs()) > 1 {
                rides.push(step);
                continue;
            }
            straight |= slides && (files == 0 || ranks == 0);
            diagonal |= slides && files != 0 && ranks != 0;
            for from in shape.squares & step.from {
                let table = if slides { &mut tables.slides } else { &mut tables.leaps };
                table[from.index()] |= walk(from, &step, shape.holes) & shape.squares;
            }
        }
        let sees_all_it_can = |from: Square| {
            let view = view(from, shape.holes, straight, diagonal) & shape.squares;
            tables.slides[from.index()] == view && tables.leaps[from.index()].is_empty()
        };
        let kind = match (rides.is_empty(), straight || diagonal) {
            (true, false) => ReachKind::Leaps,
            (true, true) if shape.squares.into_iter().all(sees_all_it_can) => ReachKind::Slides,
            _ => ReachKind::Mixed,
        };
        Self { tables: Arc::new(tables), kind, straight, diagonal, rides, board: shape.squares }
    }

    /// The squares reached from `from`, blockers included. `occupied` includes missing squares.
    #[inline(always)]
    pub(crate) fn targets<const N: usize>(&self, from: Square, occupied: Bits<N>) -> Bits<N> {
        if self.kind == ReachKind::Leaps {
            return self.leaps(from);
        }
        let view = view(from, occupied, self.straight, self.diagonal);
        if self.kind == ReachKind::Slides {
            return view & self.board.narrow();
        }
        let mut targets = view & self.slides(from) | self.leaps(from);
        if self.has_rides() {
            targets |= self.ride(from, occupied.widen()).narrow();
        }
        targets
    }

    #[inline(always)]
    pub(crate) fn leaps<const N: usize>(&self, from: Square) -> Bits<N> {
        self.tables.leaps[from.index()].narrow()
    }

    /// The squares reached by sliding on an empty board.
    #[inline(always)]
    pub(crate) fn slides<const N: usize>(&self, from: Square) -> Bits<N> {
        self.tables.slides[from.index()].narrow()
    }

    #[inline(always)]
    pub(crate) fn has_rides(&self) -> bool {
        !self.rides.is_empty()
    }

    #[inline(never)]
    fn ride(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let blockers = occupied | !self.board;
        self.rides.iter().fold(Bitboard::EMPTY, |all, step| all | walk(from, step, blockers))
            & self.board
    }
}

#[inline(always)]
fn view<const N: usize>(
    from: Square,
    occupied: Bits<N>,
    straight: bool,
    diagonal: bool,
) -> Bits<N> {
    let mut view = Bits::EMPTY;
    if straight {
        view |= lines::straight_view(from, occupied);
    }
    if diagonal {
        view |= lines::diagonal_view(from, occupied);
    }
    view
}

fn walk(from: Square, step: &PlacedStep, blockers: Bitboard) -> Bitboard {
    let (mut reached, mut at) = (Bitboard::EMPTY, from);
    for _ in 0..step.range {
        let Some(next) = at.offset(step.vector) else { break };
        reached.toggle(next);
        if blockers.contains(next) {
            break;
        }
        at = next;
    }
    reached
}

/// Builds tables for one board. Equal steps share one table, which keeps more of them in cache.
pub(super) struct ReachBuilder<'a> {
    shape: &'a Shape,
    built: Vec<(Vec<PlacedStep>, Reach)>,
}

impl<'a> ReachBuilder<'a> {
    pub(super) fn new(shape: &'a Shape) -> Self {
        Self { shape, built: Vec::new() }
    }

    pub(super) fn build(&mut self, steps: impl Iterator<Item = PlacedStep>) -> Reach {
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|step| (step.vector, step.range, step.blockable));
        if let Some((_, reach)) = self.built.iter().find(|(known, _)| *known == steps) {
            return reach.clone();
        }
        let reach = Reach::new(&steps, self.shape);
        self.built.push((steps, reach.clone()));
        reach
    }
}
