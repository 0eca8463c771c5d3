//! Steps compiled to tables, so that every kind of piece costs what an orthodox one does.
//!
//! A slide of any direction and range, and a blockable leap too, is a rook's or bishop's view
//! cut down by a mask. So is a cannon's hop, once its screen is taken away. A lame leaper has a
//! list of its leaps. Only nightriders and the like, grasshoppers and bent riders are walked.

use std::sync::Arc;

use super::betza::{Path, Step};
use super::layout::Shape;
use crate::board::{Bitboard, Bits, Square, lines};
use crate::order::OrderBy;

/// By from-square.
#[repr(align(64))]
struct Tables {
    leaps: [Bitboard; Square::COUNT],
    slides: [Bitboard; Square::COUNT],
    /// Every square that it reaches in some position.
    bounds: [Bitboard; Square::COUNT],
}

/// The common cases, which read one table or none.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReachKind {
    Leaps,
    /// A rook, bishop or queen.
    Slides,
    Mixed,
}

/// A step on the board's own axes, and the squares it may start and end on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlacedStep {
    vector: (i8, i8),
    range: u8,
    blockable: bool,
    path: Path,
    is_walked: bool,
    from: Bitboard,
    to: Bitboard,
}

impl PlacedStep {
    /// Black's steps are White's turned half round, so each colour's table is the other's inverse.
    pub(super) fn new(step: &Step, forward: i8) -> Self {
        let placed = |(files, ranks): (i8, i8)| (files * forward, ranks * forward);
        Self {
            vector: placed(step.vector),
            range: step.range,
            blockable: step.blockable,
            path: if let Path::Bent(leap) = step.path {
                Path::Bent(placed(leap))
            } else {
                step.path
            },
            is_walked: step.is_one_way() || step.range > 1 && step.length() > 1,
            from: Bitboard::ALL,
            to: Bitboard::ALL,
        }
    }

    pub(super) fn only_from(self, from: Bitboard) -> Self {
        Self { from, ..self }
    }

    pub(super) fn within(self, squares: Bitboard) -> Self {
        Self { from: squares, to: squares, ..self }
    }
}

/// A leap to `to` that a piece on either square of `way` blocks.
#[derive(Clone, Copy)]
struct LameLeap {
    way: [Square; 2],
    to: Square,
}

/// The steps that are neither leaps nor slides.
#[derive(Default)]
struct Rides {
    /// By from-square, or empty: where a hop along a line can end.
    hops: Vec<Bitboard>,
    hops_straight: bool,
    hops_diagonally: bool,
    /// By from-square, or empty. No two of a list end on one square.
    lame_leaps: Vec<Vec<LameLeap>>,
    walked: Vec<PlacedStep>,
}

impl Rides {
    /// `ends` are the squares that the step reaches from a square in some position.
    fn add(&mut self, step: PlacedStep, shape: &Shape, ends: impl Fn(Square) -> Bitboard) {
        let (files, ranks) = step.vector;
        let length = files.abs().max(ranks.abs());
        if step.path == Path::Hop && length == 1 {
            self.hops.resize(Square::COUNT, Bitboard::EMPTY);
            self.hops_straight |= files == 0 || ranks == 0;
            self.hops_diagonally |= files != 0 && ranks != 0;
            for from in shape.squares & step.from {
                self.hops[from.index()] |= ends(from);
            }
        } else if step.path == Path::Direct && step.blockable && length <= 3 {
            self.lame_leaps.resize(Square::COUNT, Vec::new());
            for from in shape.squares & step.from {
                let way: Bitboard =
                    (Bitboard::of(from).with_neighbours().with_neighbours().into_iter())
                        .filter(|&at| is_lamed(from, step.vector, Bitboard::of(at)))
                        .collect();
                let leap = |to| LameLeap { way: [way.lowest(), way.highest()], to };
                let leaps = &mut self.lame_leaps[from.index()];
                let known: Bitboard = leaps.iter().map(|leap| leap.to).collect();
                leaps.extend((ends(from) & !known).into_iter().map(leap));
            }
        } else {
            self.walked.push(step);
        }
    }

    #[inline(always)]
    fn targets(&self, from: Square, occupied: Bitboard, holes: Bitboard) -> Bitboard {
        let mut targets = Bitboard::EMPTY;
        if let Some(ends) = self.hops.get(from.index()) {
            let look = |blockers| view(from, blockers, self.hops_straight, self.hops_diagonally);
            let to_screens = look(occupied);
            // A hole is no screen, and `ends` stop short of it.
            targets |= look(occupied & !to_screens) & !to_screens & *ends;
        }
        let mut leaps = Bitboard::EMPTY;
        for leap in self.lame_leaps.get(from.index()).into_iter().flatten() {
            let is_open = !(occupied.contains(leap.way[0]) | occupied.contains(leap.way[1]));
            leaps.toggle_if(leap.to, is_open);
        }
        for step in self.walked.iter().filter(|step| step.from.contains(from)) {
            targets |= walk(from, step, occupied, holes) & step.to;
        }
        targets | leaps
    }
}

/// Where a piece can go from each square, in one mode (moving or capturing) and one colour.
#[derive(Clone)]
pub struct Reach {
    tables: Arc<Tables>,
    kind: ReachKind,
    straight: bool,
    diagonal: bool,
    rides: Option<Arc<Rides>>,
    /// The squares that it may go to.
    board: Bitboard,
    holes: Bitboard,
}

impl Reach {
    fn new(steps: &[PlacedStep], shape: &Shape, board: Bitboard) -> Self {
        let empty = [Bitboard::EMPTY; Square::COUNT];
        let mut tables = Tables { leaps: empty, slides: empty, bounds: empty };
        let (mut straight, mut diagonal, mut rides) = (false, false, None::<Rides>);
        for &step in steps {
            let (files, ranks) = step.vector;
            let slides = step.blockable || step.range > 1;
            let path = if let Path::Bent(_) = step.path { step.path } else { Path::Direct };
            let ends = |from| {
                walk(from, &PlacedStep { path, ..step }, Bitboard::EMPTY, shape.holes)
                    & step.to
                    & board
            };
            for from in shape.squares & step.from {
                tables.bounds[from.index()] |= ends(from);
            }
            if step.is_walked {
                rides.get_or_insert_default().add(step, shape, ends);
                continue;
            }
            straight |= slides && (files == 0 || ranks == 0);
            diagonal |= slides && files != 0 && ranks != 0;
            for from in shape.squares & step.from {
                let table = if slides { &mut tables.slides } else { &mut tables.leaps };
                table[from.index()] |= ends(from);
            }
        }
        let sees_all_it_can = |from: Square| {
            let view = view(from, shape.holes, straight, diagonal) & board;
            tables.slides[from.index()] == view && tables.leaps[from.index()].is_empty()
        };
        let kind = match (rides.is_none(), straight || diagonal) {
            (true, false) => ReachKind::Leaps,
            (true, true) if shape.squares.into_iter().all(sees_all_it_can) => ReachKind::Slides,
            _ => ReachKind::Mixed,
        };
        Self {
            tables: Arc::new(tables),
            kind,
            straight,
            diagonal,
            rides: rides.map(Arc::new),
            board,
            holes: shape.holes,
        }
    }

    /// The squares reached from `from`, blockers included. `occupied` includes missing squares.
    #[inline(always)]
    pub fn targets<const N: usize>(&self, from: Square, occupied: Bits<N>) -> Bits<N> {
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

    /// Every square that it reaches in some position.
    #[inline(always)]
    pub fn bounds(&self, from: Square) -> &Bitboard {
        &self.tables.bounds[from.index()]
    }

    #[inline(always)]
    pub(crate) fn has_rides(&self) -> bool {
        self.rides.is_some()
    }

    /// One copy with few arguments, which keeps the loops of other games small.
    #[inline(never)]
    fn ride(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let Some(rides) = &self.rides else { return Bitboard::EMPTY };
        rides.targets(from, occupied, self.holes) & self.board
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

/// It may run off the board's rectangle, but never comes back.
#[inline(always)]
fn walk(from: Square, step: &PlacedStep, occupied: Bitboard, holes: Bitboard) -> Bitboard {
    let (mut reached, mut at, blockers) = (Bitboard::EMPTY, from, occupied | holes);
    if let Path::Bent(leap) = step.path {
        let Some(bend) = from.offset(leap).filter(|&to| !blockers.contains(to)) else {
            return reached;
        };
        at = bend;
    } else if step.blockable && step.is_walked && is_lamed(from, step.vector, blockers) {
        return reached;
    }
    let mut needs_hurdle = matches!(step.path, Path::Hop | Path::Grasshop);
    for _ in 0..step.range {
        let Some(next) = at.offset(step.vector).filter(|&to| !holes.contains(to)) else { break };
        at = next;
        if needs_hurdle {
            needs_hurdle = !occupied.contains(at);
            continue;
        }
        reached.toggle(at);
        if occupied.contains(at) || step.path == Path::Grasshop {
            break;
        }
    }
    reached
}

/// Whether a leap is blocked on its way, which runs straight until the rest is a diagonal.
#[inline(always)]
fn is_lamed(mut at: Square, (mut files, mut ranks): (i8, i8), blockers: Bitboard) -> bool {
    while files.abs().max(ranks.abs()) > 1 {
        let step = (
            files.signum() * i8::from(files.abs() >= ranks.abs()),
            ranks.signum() * i8::from(ranks.abs() >= files.abs()),
        );
        let Some(next) = at.offset(step).filter(|&to| !blockers.contains(to)) else { return true };
        (at, files, ranks) = (next, files - step.0, ranks - step.1);
    }
    false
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

    /// `zone` is where the steps may end.
    pub(super) fn build(
        &mut self,
        steps: impl Iterator<Item = PlacedStep>,
        zone: Bitboard,
    ) -> Reach {
        let mut steps: Vec<_> = steps.collect();
        steps.order_by(|step| (step.vector, step.range, step.blockable));
        if let Some((_, reach)) =
            self.built.iter().find(|(known, reach)| *known == steps && reach.board == zone)
        {
            return reach.clone();
        }
        let reach = Reach::new(&steps, self.shape, zone);
        self.built.push((steps, reach.clone()));
        reach
    }
}
