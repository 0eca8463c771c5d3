//! Pieces in hand, and the gates through which they enter in Seirawan Chess.

use super::{Change, Move, Position};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};
use crate::variant::Captured;

impl Position {
    /// How many of a piece its owner has in hand.
    #[inline(always)]
    pub(crate) fn in_hand(&self, piece: Piece) -> u8 {
        self.hands[piece.index()]
    }

    /// Each piece in one side's hand, with its number.
    #[inline(always)]
    #[doc(hidden)]
    pub fn hand(&self, color: Color) -> impl Iterator<Item = (Piece, u8)> {
        let kinds = if self.rules().drops.is_some() { self.rules().pieces.len() } else { 0 };
        let pieces = (0..kinds).map(move |kind| Piece::new(color, Kind::from_index(kind)));
        pieces.map(|piece| (piece, self.in_hand(piece))).filter(|entry| entry.1 > 0)
    }

    /// A side's pieces of some kinds, on the board and in hand.
    #[inline(always)]
    #[doc(hidden)]
    pub fn count_with_hand<const N: usize>(&self, color: Color, kinds: KindSet) -> u32 {
        if self.rules().drops.is_none() {
            return self.pieces_of::<N>(color, kinds).count();
        }
        let held = self.hand(color).filter(|entry| kinds.contains(entry.0.kind()));
        self.pieces_of::<N>(color, kinds).count()
            + held.map(|entry| u32::from(entry.1)).sum::<u32>()
    }

    /// The pieces of both sides, on the board and in hand.
    pub(crate) fn piece_count(&self) -> u32 {
        Color::BOTH.into_iter().map(|color| self.count_with_hand::<4>(color, KindSet::ALL)).sum()
    }

    /// The kind that the legal move `mv` brings in from the hand behind it, and where.
    #[inline(always)]
    pub(crate) fn gated_by(&self, mv: Move) -> Option<(Kind, Square)> {
        mv.gate().filter(|_| self.rules().has_gating())
    }

    /// The squares on which `color` can still gate a piece.
    #[inline(always)]
    #[doc(hidden)]
    pub fn gates(&self, color: Color) -> Bitboard {
        let files = self.state.general.gates[color.index()];
        Bitboard::rank_bits(self.rules().relative_rank(color, 0), files.into())
    }

    /// Whether `color` has a piece to gate, or can get one.
    pub(super) fn needs_gates(&self, color: Color) -> bool {
        let rules = self.rules();
        rules.has_gating() && (rules.captures_go_to_hand() || self.hand(color).next().is_some())
    }

    pub(super) fn toggle_gates(&mut self, color: Color, gates: Bitboard) {
        for gate in gates {
            self.state.general.gates[color.index()] ^= 1 << gate.file();
            self.state.keys.toggle_gate(color, gate.file());
        }
    }

    #[inline(always)]
    pub(super) fn add_to_hand(&mut self, piece: Piece) {
        self.hands[piece.index()] += 1;
        self.state.keys.toggle_in_hand(piece, self.in_hand(piece));
    }

    #[inline(always)]
    fn take_from_hand(&mut self, piece: Piece) {
        self.state.keys.toggle_in_hand(piece, self.in_hand(piece));
        self.hands[piece.index()] -= 1;
    }

    /// Does to the hands what a move does, or with `is_undone` the reverse.
    #[inline(always)]
    pub(super) fn change_hands(&mut self, change: &Change, is_undone: bool) {
        let Some(drops) = &self.rules().drops else { return };
        let keeps_captures = drops.captured != Captured::Lost;
        let shift =
            |position: &mut Self, piece: Piece, is_gained: bool| match is_gained != is_undone {
                true => position.add_to_hand(piece),
                false => position.take_from_hand(piece),
            };
        if let Some((piece, _)) = change.entering {
            let held = Piece::new(piece.color(), self.rules().piece(piece.kind()).base);
            shift(self, held, false);
        }
        if keeps_captures {
            change.for_each_lost(|piece, _| {
                let terms = self.rules().drops.as_ref().map(|d| &d.terms[piece.kind().index()]);
                let kind = terms.map_or(piece.kind(), |terms| terms.returns_as);
                shift(self, Piece::new(!piece.color(), kind), true);
            });
        }
    }
}
