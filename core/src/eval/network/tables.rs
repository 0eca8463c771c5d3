//! A network's weights, laid out for one game.

use super::inputs::{Input, Token};
use super::offsets::{CLASSES, OffsetKey, Offsets};
use super::{Fit, Network, PHASES, Row};
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::variant::{Rules, Variant};

/// A piece on a square, with all that finding its rows takes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placed {
    offset_key: OffsetKey,
    /// One piece's `viewing` and another's `seen` add up to the first byte of their kinds' rows.
    viewing: u32,
    seen: u32,
    /// [`Piece::index`].
    pub(super) piece: u8,
    /// Beyond all squares for a token.
    pub(super) square: u16,
}

/// What the pieces on the board add up to, wherever they stand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Material {
    /// White's lead in the middlegame and in the endgame.
    pub(super) lead: [i32; 2],
    pub(super) phase: i32,
}

/// The rows between one piece and any other, with that piece's share of the address worked out.
#[derive(Clone, Copy)]
pub(super) struct PairRows<'a, const IS_VIEWER: bool> {
    classes: &'a [u8],
    rows: &'a [Row],
}

impl<'a, const IS_VIEWER: bool> PairRows<'a, IS_VIEWER> {
    /// `other` must come from the same [`Tables`].
    #[inline(always)]
    pub(super) fn with(self, other: &Placed) -> &'a Row {
        let (half, bytes) = match IS_VIEWER {
            true => (usize::from(other.offset_key.place), other.seen as usize),
            false => (usize::from(other.offset_key.view), other.viewing as usize),
        };
        debug_assert!(bytes / size_of::<Row>() + usize::from(self.classes[half]) < self.rows.len());
        // SAFETY: two keys add up to an index of the classes. `Tables::new` makes a row for
        // every two pieces and class, and sets `viewing` and `seen` to whole rows within those. A
        // `Placed` meets only its own tables, since only a `Stack` keeps it, and that owns them.
        unsafe {
            let class = usize::from(*self.classes.get_unchecked(half));
            &*self.rows.as_ptr().byte_add(bytes).add(class)
        }
    }
}

pub struct Tables {
    offsets: &'static Offsets,
    /// By pair and class of offset.
    pairs: Vec<Row>,
    /// By piece and square. The row is a place in `squares`.
    placed: Vec<[(Placed, u32); Square::COUNT]>,
    squares: Vec<Row>,
    /// By phase, side to move and piece; for the side to move.
    outputs: Vec<Row>,
    pub(super) material: [Material; Piece::COUNT],
    pub(super) full_phase: u16,
    pub(super) tokens: Vec<Token>,
}

impl Tables {
    /// `None` if the network does not serve the game.
    pub(crate) fn of(network: &Network, variant: &Variant) -> Option<Self> {
        network.scope.serves(variant).ok()?;
        let rules = variant.rules();
        if !network.scope.general {
            return Some(Self::new(network, &network.scope.fit(rules).ok()?, rules));
        }
        let derived = network.derived_for(variant);
        let kinds = (0..derived.scope.kinds.len()).map(|kind| (kind, kind)).collect();
        Some(Self::new(&derived, &Fit { game: 0, kinds }, rules))
    }

    fn new(network: &Network, fit: &Fit, rules: &Rules) -> Self {
        let (scope, weights) = (&network.scope, &network.games[fit.game]);
        let (game, stride) = (&scope.games[fit.game], 2 * fit.kinds.len());
        let mut tables = Self {
            offsets: Offsets::of(rules),
            pairs: vec![Row::default(); fit.kinds.len() * stride * CLASSES],
            placed: vec![[Default::default(); Square::COUNT]; 2 * fit.kinds.len()],
            squares: weights.squares.clone(),
            outputs: Vec::new(),
            material: [Material::default(); Piece::COUNT],
            full_phase: game.full_phase,
            tokens: Token::all(rules),
        };
        for (own, (input, &(kind, nth))) in Input::all(rules).iter().zip(&fit.kinds).enumerate() {
            for seen in 0..2 * fit.kinds.len() {
                let pair = scope.pair(kind, fit.kinds[seen / 2].0, seen % 2 == 1);
                tables.pairs[(own * stride + seen) * CLASSES..][..CLASSES]
                    .copy_from_slice(&network.pairs[pair * CLASSES..][..CLASSES]);
            }
            for color in Color::BOTH {
                let piece = Piece::new(color, Kind::from_index(own)).index();
                tables.material[piece] = Material {
                    lead: weights.material[nth].map(|v| i32::from(v) * i32::from(color.forward())),
                    phase: scope.kinds[kind].phase.into(),
                };
                let squares =
                    if input.is_token { Bitboard::of(Square::default()) } else { rules.squares };
                for square in squares {
                    let (offset_key, folded) = input.standing(rules, color, square);
                    let placed = Placed {
                        offset_key,
                        viewing: (own * stride * CLASSES * size_of::<Row>()) as u32,
                        seen: (2 * own * CLASSES * size_of::<Row>()) as u32,
                        piece: piece as u8,
                        square: if input.is_token { u16::MAX } else { square.index() as u16 },
                    };
                    let row = game.square_row(nth, folded);
                    tables.placed[piece][square.index()] = (placed, row as u32);
                }
            }
        }
        for (phase, side) in (0..=PHASES).flat_map(|phase| [(phase, 0), (phase, 1)]) {
            tables.outputs.extend((0..Piece::COUNT).map(|piece| match fit.kinds.get(piece / 2) {
                Some(&(kind, _)) => output(network, kind, piece % 2 == side, phase),
                None => Row::default(),
            }));
        }
        tables
    }

    /// The piece on the square, and its neurons' input from standing there. A token's is the first.
    #[inline(always)]
    pub(super) fn place(&self, piece: usize, square: Square) -> (Placed, &Row) {
        let (placed, row) = self.placed[piece][square.index()];
        (placed, &self.squares[row as usize])
    }

    /// What other pieces add to the neurons of `viewer`.
    #[inline(always)]
    pub(super) fn seen_by(&self, viewer: Placed) -> PairRows<'_, true> {
        let rows = &self.pairs[viewer.viewing as usize / size_of::<Row>()..];
        PairRows { classes: &self.offsets.0[viewer.offset_key.view.into()..], rows }
    }

    /// What `seen` adds to the neurons of other pieces.
    #[inline(always)]
    pub(super) fn seeing(&self, seen: Placed) -> PairRows<'_, false> {
        let rows = &self.pairs[seen.seen as usize / size_of::<Row>()..];
        PairRows { classes: &self.offsets.0[seen.offset_key.place.into()..], rows }
    }

    /// By piece.
    #[inline(always)]
    pub(super) fn outputs(&self, phase: i32, side: Color) -> &[Row; Piece::COUNT] {
        &self.outputs.as_chunks().0[2 * phase as usize + side.index()]
    }
}

fn output(network: &Network, kind: usize, is_to_move: bool, phase: i32) -> Row {
    let rows = &network.outputs[4 * kind + 2 * usize::from(is_to_move)..];
    let sign = if is_to_move { 1 } else { -1 };
    Row::from_fn(|neuron| {
        let [middle, end] = [0, 1].map(|stage| i32::from(rows[stage].get(neuron)));
        (sign * (middle * phase + end * (PHASES - phase)) / PHASES) as i16
    })
}
