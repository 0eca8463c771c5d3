//! A chess position in the terms of the tables.

use crate::board::{Color, Square};
use crate::position::Position;
use crate::variant::Wing;

/// The order of the pieces in a table's name, and in the decoders' arguments.
const LETTERS: &str = "KQRBNP";
pub(super) const PAWN: usize = 5;
const END_RANKS: u64 = 0xff00_0000_0000_00ff;

/// A square's number on an 8x8 board.
pub(super) fn index(square: Square) -> u8 {
    8 * square.rank() + square.file()
}

pub(super) struct Men {
    /// White's squares and Black's.
    pub(super) colors: [u64; 2],
    /// In the order of [`LETTERS`].
    pub(super) kinds: [u64; 6],
    /// The square on which a pawn can be taken, or 0.
    pub(super) en_passant: u32,
    pub(super) white_to_move: bool,
}

impl Men {
    /// `None` if the tables have no such position, whatever the pieces.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let can_castle = |color| {
            Wing::BOTH.into_iter().any(|wing| position.castling_rook(color, wing).is_some())
        };
        if Color::BOTH.into_iter().any(can_castle) || position.moved_pieces().any() {
            return None;
        }
        let (mut colors, mut kinds) = ([0; 2], [0; 6]);
        for (square, piece) in position.all_pieces() {
            colors[piece.color().index()] |= 1 << index(square);
            kinds[LETTERS.find(position.rules().piece(piece.kind()).letter)?] |= 1 << index(square);
        }
        let target = position.en_passant().and_then(|(_, squares)| squares.into_iter().next());
        (kinds[PAWN] & END_RANKS == 0).then_some(Self {
            colors,
            kinds,
            en_passant: target.map_or(0, index).into(),
            white_to_move: position.side_to_move() == Color::White,
        })
    }

    pub(super) fn material(&self) -> Material {
        Material::new(self.colors.map(|own| self.kinds.map(|kind| (own & kind).count_ones() as u8)))
    }
}

/// Each side's number of each piece, in the order of [`LETTERS`].
pub(super) type Sides = [[u8; 6]; 2];

/// From a table's name, such as `KRPvKR`.
pub(super) fn sides_named(name: &str) -> Option<Sides> {
    let (first, second) = name.split_once('v').filter(|_| name.len() <= "KQRBvKRN".len())?;
    let side = |letters: &str| {
        let mut counts = [0; 6];
        for letter in letters.chars() {
            counts[LETTERS.find(letter)?] += 1;
        }
        (counts[0] == 1).then_some(counts)
    };
    Some([side(first)?, side(second)?])
}

/// From the pieces as a table lists them: 1 to 6 from the pawn to the king, and 8 more for Black.
pub(super) fn sides_listed(codes: &[u8]) -> Option<Sides> {
    let mut sides = [[0; 6]; 2];
    for &code in codes {
        let kind = 6usize.checked_sub((code % 8).into())?;
        *sides[usize::from(code / 8)].get_mut(kind)? += 1;
    }
    Some(sides)
}

/// An ending: each side's number of each piece, whichever side is White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Material(Sides);

impl Material {
    pub(super) const BARE_KINGS: Self = Self([[1, 0, 0, 0, 0, 0]; 2]);

    pub(super) fn new(mut sides: Sides) -> Self {
        sides.sort_unstable();
        Self(sides)
    }

    /// Whether the loser has a bare king, and no capture that would leave it lost.
    pub(super) fn is_zeroed_only_by_the_winner(self) -> bool {
        let [bare, [_, queens, rooks, _, _, pawns]] = self.0;
        bare == Self::BARE_KINGS.0[0]
            && (self.pieces() == 3 || self.pieces() == 4 && queens + rooks + pawns == 0)
    }

    pub(super) fn pieces(self) -> u32 {
        self.0.as_flattened().iter().map(|&count| u32::from(count)).sum()
    }

    /// The endings that one capture or one promotion leads to.
    pub(super) fn successors(self) -> Vec<Self> {
        let mut found = Vec::new();
        for side in 0..2 {
            for kind in (1..=PAWN).filter(|&kind| self.0[side][kind] > 0) {
                let mut fewer = self.0;
                fewer[side][kind] -= 1;
                found.push(Self::new(fewer));
                found.extend((1..PAWN).filter(|_| kind == PAWN).map(|officer| {
                    let mut promoted = fewer;
                    promoted[side][officer] += 1;
                    Self::new(promoted)
                }));
            }
        }
        found
    }
}
