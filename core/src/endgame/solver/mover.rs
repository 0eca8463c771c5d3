//! A free man's quiet moves that stay within its table.

use std::sync::OnceLock;

use crate::board::{Bitboard, Piece, Square, lines};
use crate::endgame::model::Model;
use crate::position::smallest_step;
use crate::variant::betza::Path;
use crate::variant::{Movement, PieceRules, Reach, Rules};

/// Which of a pawn's quiet moves are exits.
#[derive(Clone, Copy)]
pub(in crate::endgame) struct Barred {
    /// Those that reset the count.
    pub(super) zeroing: bool,
    /// Those that could be answered en passant.
    pub(super) passing: bool,
}

impl Barred {
    pub(in crate::endgame) const COUNT: usize = 4;

    pub(in crate::endgame) fn index(self) -> usize {
        2 * usize::from(self.zeroing) + usize::from(self.passing)
    }
}

/// A piece's moves or its captures, from one square.
#[derive(Clone, Copy)]
pub(super) struct Range<'a> {
    from: Square,
    usual: &'a Reach,
    first: Option<&'a Reach>,
}

impl<'a> Range<'a> {
    #[inline(always)]
    pub(super) fn new(
        kind: &'a PieceRules,
        (piece, from): (Piece, Square),
        is_unmoved: bool,
        captures: bool,
    ) -> Self {
        let side = piece.color().index();
        let reach = |movement: &'a Movement| {
            if captures { &movement.capture[side] } else { &movement.quiet[side] }
        };
        let first = (kind.first_moves.as_ref()).filter(|first| {
            (is_unmoved || !first.needs_unmoved) && first.zone[side].contains(from)
        });
        Self {
            from,
            usual: reach(&kind.movement),
            first: first.map(|first| reach(&first.movement)),
        }
    }

    /// The squares reached, blockers included.
    #[inline(never)]
    pub(super) fn targets(self, occupied: Bitboard) -> Bitboard {
        let first = self.first.map_or(Bitboard::EMPTY, |first| first.targets(self.from, occupied));
        self.usual.targets(self.from, occupied) | first
    }

    fn has_rides(self) -> bool {
        self.usual.has_rides() || self.first.is_some_and(Reach::has_rides)
    }

    /// Where one more man would block the way to `to`, which is open. It must not be a hopper's.
    pub(super) fn way_to(self, to: Square, occupied: Bitboard) -> Bitboard {
        let leaps = |reach: &Reach| reach.leaps::<4>(self.from).contains(to);
        if leaps(self.usual) || self.first.is_some_and(leaps) {
            Bitboard::EMPTY
        } else if !self.has_rides() {
            lines::between(self.from, to)
        } else {
            let blocks = |&at: &Square| !self.targets(occupied | Bitboard::of(at)).contains(to);
            (lines::rectangle::<4>(self.from, to).with_neighbours() & !occupied)
                .into_iter()
                .filter(blocks)
                .collect()
        }
    }
}

/// The moves from one square.
pub(super) struct Ways {
    /// The squares on which a move stays within the table, if it can be made.
    pub(super) inner: Bitboard,
    /// Each move can be made exactly when the squares on its way are empty.
    pub(super) is_regular: bool,
    /// Where those moves go on an empty board, and what they pass over.
    pub(super) reach: Bitboard,
    pub(super) passed: Bitboard,
    /// By target: its place in the next two.
    places: [u8; Square::COUNT],
    ways: Vec<Bitboard>,
    lines: Vec<Bitboard>,
}

impl Ways {
    #[inline(always)]
    pub(super) fn to(&self, target: Square) -> Bitboard {
        self.ways[usize::from(self.places[target.index()])]
    }

    /// The squares in the line of the push after this move.
    #[inline(always)]
    pub(super) fn beyond(&self, target: Square) -> Bitboard {
        self.lines[usize::from(self.places[target.index()])]
    }
}

pub(in crate::endgame) struct Mover {
    pub(super) piece: Piece,
    barred: Barred,
    /// By square, found when first needed.
    ways: Vec<OnceLock<Box<Ways>>>,
}

impl Mover {
    pub(in crate::endgame) fn new(piece: Piece, barred: Barred) -> Self {
        Self { piece, barred, ways: (0..Square::COUNT).map(|_| OnceLock::new()).collect() }
    }

    #[inline(always)]
    pub(super) fn range<'a>(&self, model: &'a Model, from: Square) -> Range<'a> {
        Range::new(model.kind(self.piece), (self.piece, from), false, false)
    }

    #[inline(always)]
    pub(super) fn ways(&self, model: &Model, from: Square) -> &Ways {
        self.ways[from.index()].get_or_init(|| Box::new(self.find_ways(model, from)))
    }

    fn find_ways(&self, model: &Model, from: Square) -> Ways {
        let (rules, range, inner) =
            (model.rules(), self.range(model, from), self.inner(model, from));
        let mut quiet_steps = model.kind(self.piece).steps.iter().filter(|step| step.quiet);
        let mut is_regular =
            !quiet_steps.any(|step| matches!(step.path, Path::Hop | Path::Grasshop));
        let (mut places, mut ways, mut lines) = ([0; Square::COUNT], Vec::new(), Vec::new());
        let reach = range.targets(rules.holes) & inner & Bitboard::all_if(is_regular);
        for to in reach {
            let way = range.way_to(to, rules.holes);
            // With two ways there, no one square would block both.
            is_regular &= !range.has_rides() || range.targets(!way).contains(to);
            places[to.index()] = ways.len() as u8;
            ways.push(way);
            if model.kind(self.piece).displacement.is_some() {
                lines.push(line_of_push(rules, from, to));
            }
        }
        let passed = ways.iter().fold(Bitboard::EMPTY, |all, &way| all | way);
        Ways { inner, is_regular, reach, passed, places, ways, lines }
    }

    /// A move that only sometimes stays within the table is left out too, and is surveyed as an exit.
    fn inner(&self, model: &Model, from: Square) -> Bitboard {
        let (rules, kind, color) = (model.rules(), model.kind(self.piece), self.piece.color());
        let (side, terms) = (color.index(), &rules.promotion.terms[kind.kind.index()]);
        let mut inner = rules.squares & terms.resting[side];
        if kind.turns_into.is_some() && terms.must_turn {
            let zone = rules.promotion.turning_zone[side];
            inner &= !zone & Bitboard::all_if(!zone.contains(from));
        }
        if let Some(first) =
            kind.first_moves.as_ref().filter(|p| p.needs_safety && !p.needs_unmoved)
        {
            let has_first_move = Bitboard::all_if(first.zone[side].contains(from));
            inner &= !(*first.movement.quiet[side].bounds(from) & has_first_move);
        }
        if kind.pawn {
            let is_barred = |&to: &Square| {
                let (files, ranks) = from.vector_to(to);
                let step = (files * color.forward(), ranks * color.forward());
                self.barred.zeroing && kind.resets_clock(color, from, to)
                    || self.barred.passing && kind.passing_moves.contains(&step)
            };
            inner &= !rules.promotion.zone[side]
                & !Bitboard::from_iter(inner.into_iter().filter(is_barred));
        }
        inner
    }
}

pub(super) fn line_of_push(rules: &Rules, from: Square, to: Square) -> Bitboard {
    let direction = smallest_step(from.vector_to(to));
    let next = |at: &Square| at.offset(direction).filter(|&to| rules.squares.contains(to));
    std::iter::successors(next(&to), next).collect()
}
