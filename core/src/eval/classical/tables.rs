//! The terms that are worked into tables once per game: material, placement and mobility.

use super::Weights;
use super::roles::{Profile, Role, extra_area};
use super::terms::{self, GRID_FILES, GRID_RANKS, MOBILITY_KNOTS, Phased};
use crate::board::{Bitboard, Color, Square};
use crate::variant::Rules;

pub(super) const MOBILITY_LIMIT: usize = MOBILITY_KNOTS[MOBILITY_KNOTS.len() - 1];

/// Names each weight that a piece on a square draws on, and how much of it.
pub(super) fn placement_terms(
    rules: &Rules,
    profile: &Profile,
    color: Color,
    square: Square,
    mut note: impl FnMut(usize, f32),
) {
    let role = profile.role as usize;
    note(terms::MATERIAL.at(role), profile.strength);
    note(terms::MATERIAL_BY_AREA.at(role), profile.strength * extra_area(rules));

    let rank = rules.relative_rank(color, square.rank());
    let inset = inset(rules, square);
    for (row, row_share) in stretch(rank, rules.ranks - 1, GRID_RANKS) {
        for (column, share) in stretch(inset.0, inset.1, GRID_FILES) {
            let cell = (role * GRID_RANKS + row) * GRID_FILES + column;
            note(terms::PLACEMENT.at(cell), row_share * share);
        }
    }
    let to_go = rules.ranks - 1 - rank;
    let edges = [inset.0 == 0, rank == 0, to_go == 1, to_go == 2, to_go == 3];
    for (index, _) in edges.iter().enumerate().filter(|edge| *edge.1) {
        note(terms::EDGES.at(role * edges.len() + index), 1.0);
    }
}

/// Files from the edge, and the most that can be. Files that are mostly missing do not count.
fn inset(rules: &Rules, square: Square) -> (u8, u8) {
    let is_full =
        |&file: &u8| 2 * (rules.squares & Bitboard::file(file)).count() > u32::from(rules.ranks);
    let first = (0..rules.files).find(is_full).unwrap_or(0);
    let last = (0..rules.files).rfind(is_full).unwrap_or(rules.files - 1);
    let file = square.file().clamp(first, last);
    ((file - first).min(last - file), (last - first) / 2)
}

/// The two of `points` grid points that `place` out of `last` lies between, with their shares.
fn stretch(place: u8, last: u8, points: usize) -> [(usize, f32); 2] {
    let scaled = f32::from(place) * (points - 1) as f32 / f32::from(last.max(1));
    let lower = (scaled as usize).min(points - 2);
    let upper_share = scaled - lower as f32;
    [(lower, 1.0 - upper_share), (lower + 1, upper_share)]
}

pub(super) fn mobility_terms(role: Role, squares: usize, mut note: impl FnMut(usize, f32)) {
    let squares = squares.min(MOBILITY_LIMIT);
    let upper = MOBILITY_KNOTS.partition_point(|&knot| knot < squares).max(1);
    let (low, high) = (MOBILITY_KNOTS[upper - 1], MOBILITY_KNOTS[upper]);
    let upper_share = (squares - low) as f32 / (high - low) as f32;
    let weight = terms::MOBILITY.at(role as usize * MOBILITY_KNOTS.len() + upper);
    note(weight - 1, 1.0 - upper_share);
    note(weight, upper_share);
}

fn weigh(weights: &Weights, terms: impl FnOnce(&mut dyn FnMut(usize, f32))) -> Phased {
    let (mut middle, mut end) = (0.0, 0.0);
    terms(&mut |weight, amount| {
        middle += weights.get(weight).middle() as f32 * amount;
        end += weights.get(weight).end() as f32 * amount;
    });
    Phased::new(middle.round() as i32, end.round() as i32)
}

/// By piece and square, for White.
pub(super) fn placement(
    rules: &Rules,
    profiles: &[Profile],
    weights: &Weights,
) -> Vec<[Phased; 256]> {
    let table = |profile, color: Color| {
        let mut table = [Phased::ZERO; 256];
        for square in rules.squares {
            let worth = weigh(weights, |note| placement_terms(rules, profile, color, square, note));
            table[square.index()] = worth * color.forward().into();
        }
        table
    };
    profiles.iter().flat_map(|profile| Color::each(|color| table(profile, color))).collect()
}

pub(super) fn mobility(weights: &Weights) -> [[Phased; MOBILITY_LIMIT + 1]; Role::COUNT] {
    Role::ALL.map(|role| {
        std::array::from_fn(|squares| weigh(weights, |note| mobility_terms(role, squares, note)))
    })
}
