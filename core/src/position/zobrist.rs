//! Position hashes, updated move by move.

use crate::board::{Bitboard, Color, Piece, Square};

/// SplitMix64's output for a counter, so the keys are the same in every build.
const fn random(index: usize) -> u64 {
    let mut x = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

const MOVED: usize = Piece::COUNT;
const EN_PASSANT: usize = MOVED + 1;
const EN_PASSANT_PAWN: usize = MOVED + 2;
const CASTLING: usize = MOVED + 3;
const ROWS: usize = MOVED + 4;
const BLACK_TO_MOVE: u64 = random(ROWS * Square::COUNT);

// The rarer keys are worked out when needed, each sort from a counter of its own.
const HAND: usize = 1 << 20;
const CHECKS: usize = 2 << 20;
const GATES: usize = 3 << 20;
const WALLS: usize = 4 << 20;

static TABLE: [[u64; Square::COUNT]; ROWS] = {
    let mut table = [[0; Square::COUNT]; ROWS];
    let mut index = 0;
    while index < ROWS * Square::COUNT {
        table[index / Square::COUNT][index % Square::COUNT] = random(index);
        index += 1;
    }
    table[CASTLING][0] = 0;
    table
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Keys {
    pub(super) all: u64,
    pub(super) pawns: u64,
    pub(super) officers: [u64; 2],
}

impl Keys {
    #[inline(always)]
    pub(super) fn toggle_piece(&mut self, piece: Piece, square: Square, is_pawn: bool) {
        let key = TABLE[piece.index()][square.index()];
        let pawn_key = if is_pawn { key } else { 0 };
        self.all ^= key;
        self.pawns ^= pawn_key;
        self.officers[piece.color().index()] ^= key ^ pawn_key;
    }

    #[inline(always)]
    pub(super) fn toggle_side(&mut self) {
        self.all ^= BLACK_TO_MOVE;
    }

    #[inline(always)]
    pub(super) fn toggle_moved(&mut self, square: Square) {
        self.all ^= TABLE[MOVED][square.index()];
    }

    #[inline(always)]
    pub(super) fn toggle_castling(&mut self, rights: u8) {
        self.all ^= TABLE[CASTLING][usize::from(rights)];
    }

    /// For the `nth` such piece in hand.
    #[inline(always)]
    pub(super) fn toggle_in_hand(&mut self, piece: Piece, nth: u8) {
        self.all ^= random(HAND + 256 * piece.index() + usize::from(nth));
    }

    pub(super) fn toggle_checks_left(&mut self, color: Color, checks: u8) {
        self.all ^= random(CHECKS + 256 * color.index() + usize::from(checks));
    }

    pub(super) fn toggle_gate(&mut self, color: Color, file: u8) {
        self.all ^= random(GATES + 256 * color.index() + usize::from(file));
    }

    pub(super) fn toggle_wall(&mut self, square: Square) {
        self.all ^= random(WALLS + square.index());
    }

    pub(super) fn toggle_en_passant(&mut self, en_passant_pawn: Square, squares: Bitboard) {
        self.all ^= TABLE[EN_PASSANT_PAWN][en_passant_pawn.index()];
        squares.into_iter().for_each(|square| self.all ^= TABLE[EN_PASSANT][square.index()]);
    }
}
