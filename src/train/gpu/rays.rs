//! A piece's steps as rays, which is how the GPU's player follows them. `gpu/job.h` has the layout.

use crate::board::{Color, Square};
use crate::variant::betza::{Path, Step};
use crate::variant::{PieceRules, Rules};

const MAX_GATES: usize = 2;

pub(super) fn is_a_slide(step: &Step) -> bool {
    step.path == Path::Direct && step.length() == 1
}

pub(super) fn can_follow(step: &Step) -> bool {
    let gates = gates(step).len();
    gates == 0 || matches!(step.path, Path::Bent(_)) || gates <= MAX_GATES && step.range == 1
}

/// The offsets that must be empty. A leap's way runs straight until the rest is a diagonal.
fn gates(step: &Step) -> Vec<(i8, i8)> {
    if let Path::Bent(leap) = step.path {
        return vec![leap];
    }
    let ((files, ranks), length) = (step.vector, step.length() as i8);
    let along = |whole: i8, gone: i8| whole.signum() * (gone - length + whole.abs()).max(0);
    let gate = |gone| (along(files, gone), along(ranks, gone));
    (1..length).filter(|_| step.blockable).map(gate).collect()
}

/// Where one step leads from one square, on an empty board.
#[derive(Default)]
pub(super) struct Ray {
    pub(super) squares: Vec<Square>,
    gates: Vec<Square>,
    flags: u8,
}

impl Ray {
    pub(super) fn new(
        rules: &Rules,
        (piece, color): (&PieceRules, Color),
        step: &Step,
        from: Square,
    ) -> Self {
        let next = |at: Square, (files, ranks): (i8, i8)| {
            let to = at.offset((files * color.forward(), ranks * color.forward()));
            to.filter(|&to| rules.squares.contains(to))
        };
        let privilege = piece.privilege.as_ref().filter(|_| step.first_move);
        let may_start = rules.squares.contains(from)
            && privilege.is_none_or(|first| first.zone[color.index()].contains(from));
        let gates: Option<Vec<_>> = gates(step).into_iter().map(|gate| next(from, gate)).collect();
        let Some(gates) = gates.filter(|_| may_start) else { return Self::default() };
        let origin = if let Path::Bent(_) = step.path { gates[0] } else { from };
        let squares = std::iter::successors(next(origin, step.vector), |&at| next(at, step.vector));
        let squares = Vec::from_iter(squares.take(step.range.into()));
        let zone = rules.promotion.zone[color.index()];
        let flags = [
            step.quiet,
            step.capture,
            privilege.is_some_and(|first| first.needs_unmoved),
            !gates.is_empty(),
            matches!(step.path, Path::Hop | Path::Grasshop),
            step.path == Path::Grasshop,
            piece.pawn && squares.iter().any(|&to| zone.contains(to)),
        ];
        Self { squares, gates, flags: bits(flags) }
    }

    pub(super) fn to_bytes(&self, piece: u8, tier: u8) -> [u8; 8] {
        let byte = |square: Option<&Square>| square.map_or(0, |square| square.index() as u8);
        let (first, length) = (byte(self.squares.first()), self.squares.len() as u8);
        let stride = byte(self.squares.get(1)).wrapping_sub(first);
        let gates = [byte(self.gates.first()), byte(self.gates.last())];
        [piece, self.flags, first, length, stride, gates[0], gates[1], tier]
    }
}

/// The first flag is the lowest bit.
pub(super) fn bits<const COUNT: usize>(flags: [bool; COUNT]) -> u8 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag))
}
