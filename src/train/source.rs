//! One game's pieces and squares, as rows of the model being trained.

use super::layout::Layout;
use crate::board::{Bitboard, Color, Square};
use crate::eval::network::Fit;
use crate::eval::network::inputs::Input;
use crate::eval::network::offsets::OffsetKey;
use crate::variant::Rules;

pub(super) struct SourcePiece {
    pub(super) color: Color,
    /// Its place in the network's scope.
    pub(super) kind: usize,
    pub(super) phase: i32,
    pub(super) material: [usize; 2],
    /// By square: how it stands there, and the parts of the square's row.
    pub(super) squares: [(OffsetKey, [u32; 4]); Square::COUNT],
    /// By the piece seen: the first row for seeing its kind. A friend's rows precede an enemy's.
    pub(super) pairs: Vec<u32>,
}

pub(super) struct Source {
    /// By `Piece::index`.
    pub(super) pieces: Vec<SourcePiece>,
    pub(super) full_phase: u16,
}

impl Source {
    pub(super) fn new(layout: &Layout, fit: &Fit, rules: &Rules) -> Self {
        let inputs = Input::all(rules);
        let all = || {
            let kinds = inputs.iter().zip(&fit.kinds);
            kinds.flat_map(|(input, &(kind, nth))| {
                Color::BOTH.map(|color| (color, input, kind, nth))
            })
        };
        let pieces = all().map(|(color, input, kind, nth)| {
            let mut squares = [Default::default(); Square::COUNT];
            for square in if input.is_token { Bitboard::ALL } else { rules.squares } {
                let (offset_key, folded) = input.standing(rules, color, square);
                let rows = layout.square(fit.game, nth, folded);
                squares[square.index()] = (offset_key, rows.map(|row| row as u32));
            }
            let pairs = all().map(|(_, _, seen, _)| layout.pair(kind, seen, false));
            SourcePiece {
                color,
                kind,
                phase: layout.scope.kinds[kind].phase.into(),
                material: layout.material(fit.game, nth),
                squares,
                pairs: pairs.map(|row| row as u32).collect(),
            }
        });
        Self { pieces: pieces.collect(), full_phase: layout.scope.games[fit.game].full_phase }
    }
}
