//! One game's pieces and squares, as rows of the model being trained.

use super::layout::Layout;
use crate::board::{Bitboard, Color, Square};
use crate::eval::Evaluator;
use crate::eval::network::inputs::Input;
use crate::eval::network::likeness::Likeness;
use crate::eval::network::offsets::{OffsetKey, Offsets};
use crate::eval::network::{Fit, Scope};
use crate::position::Position;

pub(super) struct SourcePiece {
    pub(super) color: Color,
    /// Its place in the network's scope.
    pub(super) kind: usize,
    pub(super) phase: i32,
    /// The parts of its value, and how many times each counts.
    pub(super) material: Vec<(usize, f32)>,
    /// The same for what its neurons have on any square.
    pub(super) traits: Vec<(u32, f32)>,
    /// By square: how it stands there, and the parts of the square's row.
    pub(super) squares: [(OffsetKey, [u32; 4]); Square::COUNT],
    /// For a general network, by square: the rows of its traits, and how many times each counts.
    pub(super) place_traits: Vec<Vec<(u32, f32)>>,
    /// By the piece seen: the first row for seeing its kind. A friend's rows precede an enemy's.
    pub(super) pairs: Vec<u32>,
}

pub(super) struct Source {
    /// By `Piece::index`.
    pub(super) pieces: Vec<SourcePiece>,
    /// By kind, for a general network; otherwise empty.
    pub(super) likenesses: Vec<Likeness>,
    /// Where the rows for their attacks begin.
    pub(super) attack_rows: usize,
    pub(super) full_phase: u16,
    pub(super) offsets: &'static Offsets,
}

impl Source {
    /// The layout must serve the game that begins at `start`.
    pub(super) fn new(layout: &Layout, start: &Position, evaluator: &Evaluator) -> Self {
        let (rules, is_general) = (start.rules(), layout.scope.general);
        // The scope that the game will be played with.
        let mut scope = layout.scope.clone();
        let (fit, likenesses) = if is_general {
            let (inputs, likenesses): (_, Vec<_>) =
                Likeness::of_all(&scope, start, evaluator).into_iter().unzip();
            scope = Scope::of_inputs(inputs, start, evaluator);
            let kinds = likenesses.iter().map(|likeness| (likeness.model, likeness.model));
            (Fit { game: 0, kinds: kinds.collect() }, likenesses)
        } else {
            (scope.include(start, evaluator), Vec::new())
        };
        let places = &fit.kinds;
        let mut pieces = Vec::new();
        for (own, (input, &(kind, nth))) in Input::all(rules).iter().zip(places).enumerate() {
            let likeness = likenesses.get(own);
            let traits = likeness.iter().flat_map(|likeness| likeness.traits.clone()).enumerate();
            let traits = traits.filter(|&(_, times)| times != 0.0).map(|(number, times)| {
                (layout.differences + layout.scope.trait_rows(kind, number), times)
            });
            let material = layout.material(fit.game, nth).into_iter().map(|row| (row, 1.0));
            let material = material.chain(traits.clone().map(|(row, times)| (row + 1, times)));
            let pairs = places.iter().flat_map(|seen| [layout.pair(kind, seen.0, false) as u32; 2]);
            for color in Color::BOTH {
                let mut squares = [Default::default(); Square::COUNT];
                let mut place_traits = vec![Vec::new(); if is_general { Square::COUNT } else { 0 }];
                for square in if input.is_token { Bitboard::ALL } else { rules.squares } {
                    let (offset_key, mut folded) = input.standing(rules, color, square);
                    if let Some(place) = likeness.map(|it| &it.places[folded.1][folded.0]) {
                        let first = (layout.differences + layout.scope.place_rows(kind)) as u32;
                        let terms = (first..).zip(place.traits.iter().copied());
                        place_traits[square.index()] = terms.filter(|term| term.1 != 0.0).collect();
                        folded = place.model;
                    }
                    let rows = layout.square(fit.game, nth, folded);
                    squares[square.index()] = (offset_key, rows.map(|row| row as u32));
                }
                pieces.push(SourcePiece {
                    place_traits,
                    color,
                    kind,
                    phase: scope.kinds[if is_general { own } else { kind }].phase.into(),
                    material: material.clone().collect(),
                    traits: traits.clone().map(|(row, times)| (row as u32, times)).collect(),
                    squares,
                    pairs: pairs.clone().collect(),
                });
            }
        }
        let full_phase = scope.games[fit.game].full_phase;
        let attack_rows = layout.differences + layout.scope.attack_rows(0);
        Self { pieces, likenesses, attack_rows, full_phase, offsets: Offsets::of(rules) }
    }
}
