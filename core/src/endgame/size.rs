//! How much memory and time an ending takes, with all that it leads to, reckoned before any work.

use super::ending::{Ending, Man, Men, Scene};
use super::model::Model;
use crate::board::{Bitboard, Color, Piece};

/// While a table is solved. Afterwards it has one at most, but for very long mates.
pub(super) const WORKING_BYTES_PER_POSITION: f64 = 2.5;

// On one core of today.
const NANOSECONDS_BY_SETS: f64 = 35.0;
const NANOSECONDS_WITH_A_PUSH: f64 = 100.0;
const NANOSECONDS_BY_MOVES: f64 = 1200.0;
pub(super) const NANOSECONDS_TO_READ: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// In all the tables, and in the largest.
    pub(super) positions: f64,
    pub(super) largest: f64,
    pub(super) nanoseconds_each: f64,
}

impl Size {
    /// `is_whole` counts pawns on every square, and not only on those that they can still reach.
    pub(super) fn of(model: &Model, scene: &Scene, is_whole: bool) -> Self {
        let (rules, men, area) =
            (model.rules(), scene.fixed_men(model), model.geometry.size() as f64);
        let choices = |man: &Man| {
            let choices = rules.promotion.choices[man.piece.color().index()].as_slice();
            if model.kind(man.piece).pawn { choices } else { &[] }
        };
        let in_the_end = |man: &Man| {
            let kind = choices(man).first().copied().unwrap_or(man.piece.kind());
            Man::new(Piece::new(man.piece.color(), kind), man.at)
        };
        let officers = Men::from_iter(men.iter().map(in_the_end));
        // The anchor's part of a square board has the diagonal whole.
        let folding = f64::from(model.mirrors(&officers).count()).min(6.5);
        let pawn_folding = f64::from(model.mirrors(&men).count());

        // Each man may be gone, be an officer anywhere, or be as he is with less symmetry.
        let (mut folded, mut all) = (2.0, 2.0);
        for man in &men {
            let kind = model.kind(man.piece);
            let forms = choices(man).len()
                + usize::from(kind.turns_into.is_some())
                + usize::from(!kind.pawn);
            let free = f64::from(!kind.royal || !rules.royalty.is_one_king) + forms as f64 * area;
            let held = match (kind.pawn, man.is_fixed) {
                (true, true) if !is_whole => f64::from(squares_ahead(model, man).count()),
                (true, _) => area / pawn_folding,
                (false, is_fixed) => f64::from(is_fixed),
            };
            (folded, all) = (folded * free, all * (free + held));
        }
        let has_pawn =
            |color| men.iter().any(|m| m.piece.color() == color && model.kind(m.piece).pawn);
        let twins = if model.is_fair && Color::BOTH.into_iter().all(has_pawn) { 0.65 } else { 1.0 };
        let has_free_pawn = men.iter().any(|man| !man.is_fixed && model.kind(man.piece).pawn);
        let pushes = men.iter().any(|man| model.kind(man.piece).displacement.is_some());
        Self {
            positions: (folded / folding + all - folded) * twins,
            largest: 2.0 * area.powi(men.len() as i32)
                / if has_free_pawn { pawn_folding } else { folding },
            nanoseconds_each: match model.is_ordinary(&officers) {
                true if pushes => NANOSECONDS_WITH_A_PUSH,
                true => NANOSECONDS_BY_SETS,
                false => NANOSECONDS_BY_MOVES,
            },
        }
    }

    pub(super) fn bytes(self) -> u64 {
        (self.positions.max(self.largest) + self.largest * (WORKING_BYTES_PER_POSITION - 1.0))
            as u64
    }
}

/// Where a pawn stands or can come to without a capture.
fn squares_ahead(model: &Model, pawn: &Man) -> Bitboard {
    let side = pawn.piece.color().index();
    let reach = &model.kind(pawn.piece).movement.quiet[side];
    let (mut reached, mut new) = (Bitboard::EMPTY, Bitboard::of(pawn.at));
    while new.any() {
        reached |= new;
        let next = new.into_iter().fold(Bitboard::EMPTY, |all, from| all | *reach.bounds(from));
        new = next & model.rules().pawn_squares[side] & !reached;
    }
    reached
}

/// Whether captures and promotions could turn `pieces` into the men of `ending`, with either colour.
pub(super) fn may_lead_to(model: &Model, pieces: &[Piece], ending: &Ending) -> bool {
    let may_become = |is_swapped: bool| {
        let mut left = pieces.to_vec();
        let mut take = |test: &dyn Fn(Piece) -> bool| {
            left.iter()
                .position(|&piece| test(piece))
                .map(|place| left.swap_remove(place))
                .is_some()
        };
        let color = |man: &Man| if is_swapped { !man.piece.color() } else { man.piece.color() };
        let promoted = Men::from_iter(
            ending
                .men
                .iter()
                .copied()
                .filter(|man| !take(&|p| p == Piece::new(color(man), man.piece.kind()))),
        );
        promoted
            .iter()
            .all(|man| take(&|piece| piece.color() == color(man) && model.kind(piece).can_change()))
    };
    may_become(false) || model.is_fair && may_become(true)
}
