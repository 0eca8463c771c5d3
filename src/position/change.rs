//! What a move does to the board. Making it, taking it back, and keeping the evaluation up to date
//! all read this one description.

use super::{Move, Position};
use crate::board::{Piece, Square};

/// A piece and its square.
pub(crate) type Occupant = (Piece, Square);

/// One piece's journey. It arrives as another if it promotes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Journey {
    pub(crate) from: Occupant,
    pub(crate) to: Occupant,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) mover: Journey,
    pub(crate) captured: Option<Occupant>,
    /// The rook in castling, or the piece pushed.
    pub(crate) other: Option<Journey>,
    /// Nothing happens but that the mover goes to another square, and captures what stands there.
    pub(crate) is_plain: bool,
}

impl Change {
    /// Visits the pieces that leave their squares. All have left before any arrives.
    #[inline(always)]
    pub(crate) fn for_each_removed(&self, mut visit: impl FnMut(Piece, Square)) {
        visit(self.mover.from.0, self.mover.from.1);
        if let Some((piece, square)) = self.captured {
            visit(piece, square);
        }
        if let Some(Journey { from: (piece, square), .. }) = self.other {
            visit(piece, square);
        }
    }

    /// Visits the pieces that arrive on a square.
    #[inline(always)]
    pub(crate) fn for_each_added(&self, mut visit: impl FnMut(Piece, Square)) {
        if let Some(Journey { to: (piece, square), .. }) = self.other {
            visit(piece, square);
        }
        visit(self.mover.to.0, self.mover.to.1);
    }

    /// The same change if it is plain, spelt so that the compiler drops the code for the others.
    #[inline(always)]
    pub(super) fn as_plain(&self) -> Option<Self> {
        let ((piece, from), (_, to)) = (self.mover.from, self.mover.to);
        let mover = Journey { from: (piece, from), to: (piece, to) };
        let captured = self.captured.map(|(victim, _)| (victim, to));
        self.is_plain.then_some(Self { mover, captured, other: None, is_plain: true })
    }

    /// Whether a piece is captured or promoted.
    #[inline(always)]
    pub(super) fn alters_material(&self) -> bool {
        let promotes = |journey: Journey| journey.from.0 != journey.to.0;
        self.captured.is_some() || promotes(self.mover) || self.other.is_some_and(promotes)
    }
}

impl Position {
    /// What the legal move `mv` changes.
    #[inline(always)]
    pub(crate) fn change_of(&self, mv: Move) -> Change {
        let (from, to, piece) = (mv.from(), mv.to(), self.piece_on(mv.from()));
        let mover = Journey { from: (piece, from), to: (piece, to) };
        if !mv.is_plain() {
            return self.special_change(mv, mover);
        }
        let captured = self.piece_at(to).map(|victim| (victim, to));
        Change { mover, captured, other: None, is_plain: true }
    }

    /// Castling, en passant, promotion and pushes.
    #[inline(never)]
    fn special_change(&self, mv: Move, mut mover: Journey) -> Change {
        let mut other = None;
        if mv.is_castling() {
            let (rook, (king_to, rook_to)) = (self.piece_on(mv.to()), self.castling_landing(mv));
            other = Some(Journey { from: (rook, mv.to()), to: (rook, rook_to) });
            mover.to.1 = king_to;
        } else if let Some(push) = self.push_of(mv) {
            other = Some(Journey { from: (push.piece, push.from), to: (push.becomes, push.to) });
        } else if let Some(kind) = mv.promotion() {
            mover.to.0 = Piece::new(self.side, kind);
        }
        let captured = self.captured_by(mv).zip(self.capture_square(mv));
        Change { mover, captured, other, is_plain: false }
    }
}
