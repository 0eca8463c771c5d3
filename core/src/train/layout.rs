//! Where the trainer keeps each of a network's weights.
//!
//! Many weights are trained as a sum of parts, so that what is seen on one square or board teaches
//! the others too. A pair's [`ELSEWHERE`] row is a part of all its other rows. A square's row has
//! parts for its distances from home, from the far side and from the edge, which all boards share.

use crate::eval::network::offsets::{CLASSES, ELSEWHERE};
use crate::eval::network::{Scope, WIDTH};

/// One number for each of a piece's neurons.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Floats(pub(super) [f32; WIDTH]);

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self, times: f32) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own += times * other;
        }
    }
}

/// Distances beyond these count as the last.
const HOME_RANKS: usize = 5;
const FAR_RANKS: usize = 8;
const EDGE_FILES: usize = 6;
const SHARED_ROWS: usize = HOME_RANKS + FAR_RANKS + EDGE_FILES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Offset,
    AnyOffset,
    Output,
    /// The first two numbers of its row: the middlegame's and the endgame's.
    Material,
    SharedPlace,
    Square,
    /// What a general network adds for a difference from a model piece.
    Difference,
}

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) scope: Scope,
    /// What each row is.
    pub(super) parts: Vec<Part>,
    outputs: usize,
    material: usize,
    shared_places: usize,
    pub(super) differences: usize,
    /// By game: where its material begins, and its squares.
    games: Vec<(usize, usize)>,
}

impl Layout {
    pub(super) fn new(scope: Scope) -> Self {
        let part = |row| if row % CLASSES == ELSEWHERE { Part::AnyOffset } else { Part::Offset };
        let mut parts = Vec::from_iter((0..scope.pairs() * CLASSES).map(part));
        let mut take = |part, rows| {
            parts.resize(parts.len() + rows, part);
            parts.len() - rows
        };
        let outputs = take(Part::Output, 4 * scope.kinds.len());
        let material = take(Part::Material, scope.kinds.len());
        let shared_places = take(Part::SharedPlace, SHARED_ROWS * scope.kinds.len());
        let differences = take(Part::Difference, scope.differences());
        let games = scope.games.iter().map(|game| {
            (take(Part::Material, game.kinds.len()), take(Part::Square, game.square_rows()))
        });
        let games = games.collect();
        for kind in (0..scope.kinds.len()).filter(|_| scope.general) {
            (0..scope.traits())
                .for_each(|n| parts[differences + scope.trait_rows(kind, n) + 1] = Part::Material);
        }
        Self { games, scope, parts, outputs, material, shared_places, differences }
    }

    /// The first row of a pair; a class of offset is added to it.
    #[inline(always)]
    pub(super) fn pair(&self, viewer: usize, seen: usize, is_enemy: bool) -> usize {
        self.scope.pair(viewer, seen, is_enemy) * CLASSES
    }

    /// The middlegame's row. The endgame's follows it.
    #[inline(always)]
    pub(super) fn output(&self, kind: usize, is_to_move: bool) -> usize {
        self.outputs + 4 * kind + 2 * usize::from(is_to_move)
    }

    /// The parts of the value of a game's `nth` kind; the game's own comes first.
    pub(super) fn material(&self, game: usize, nth: usize) -> [usize; 2] {
        [self.games[game].0 + nth, self.material + self.scope.games[game].kinds[nth]]
    }

    /// The parts of the row of a game's `nth` kind on a folded square; its own comes first.
    pub(super) fn square(
        &self,
        game: usize,
        nth: usize,
        (file, rank): (usize, usize),
    ) -> [usize; 4] {
        let known = &self.scope.games[game];
        let shared = self.shared_places + SHARED_ROWS * known.kinds[nth];
        let to_go = usize::from(known.ranks) - 1 - rank;
        [
            self.games[game].1 + known.square_row(nth, (file, rank)),
            shared + rank.min(HOME_RANKS - 1),
            shared + HOME_RANKS + to_go.min(FAR_RANKS - 1),
            shared + HOME_RANKS + FAR_RANKS + file.min(EDGE_FILES - 1),
        ]
    }
}
