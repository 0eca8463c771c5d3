//! What a move does to the board. Making it, taking it back, and keeping the evaluation up to date
//! all read this one description.

use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::position::{Move, Position};

/// A piece and its square.
pub(crate) type Occupant = (Piece, Square);

/// One piece's journey. It arrives as another if it promotes.
#[derive(Clone, Copy, Debug)]
pub struct Journey {
    pub from: Occupant,
    pub to: Occupant,
}

/// What becomes of the piece that makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Motion {
    Travels,
    /// It leaves its square and arrives nowhere.
    Explodes,
    /// A drop or a pass moves nothing.
    None,
}

/// The squares around an explosion.
const AROUND: [(i8, i8); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub mover: Journey,
    pub captured: Option<Occupant>,
    /// The rook in castling, or the piece displaced.
    pub other: Option<Journey>,
    /// The piece that comes from the mover's hand.
    pub entering: Option<Occupant>,
    /// Where the duck goes, or a wall is put.
    pub wall: Option<Square>,
    /// The pieces blown up [`AROUND`] the mover's target.
    blast: [Option<Piece>; 8],
    motion: Motion,
    /// Nothing happens to the pieces but that the mover goes to another square, and captures what stands there.
    pub(crate) is_plain: bool,
}

impl Change {
    /// Nothing happens.
    pub(crate) const NONE: Self = {
        let nobody = (Piece::new(Color::White, Kind::from_index(0)), Square::from_index(0));
        let plain = Self::plain(Journey { from: nobody, to: nobody }, None);
        Self { motion: Motion::None, is_plain: false, ..plain }
    };

    #[inline(always)]
    const fn plain(mover: Journey, captured: Option<Occupant>) -> Self {
        let (other, entering, blast, motion) = (None, None, [None; 8], Motion::Travels);
        Self { mover, captured, other, entering, wall: None, blast, motion, is_plain: true }
    }

    /// Visits the pieces that leave their squares. All have left before any arrives.
    #[inline(always)]
    pub fn for_each_removed(&self, mut visit: impl FnMut(Piece, Square)) {
        if self.is_plain || self.motion != Motion::None {
            visit(self.mover.from.0, self.mover.from.1);
        }
        if let Some((piece, square)) = self.captured {
            visit(piece, square);
        }
        if !self.is_plain {
            if let Some(Journey { from: (piece, square), .. }) = self.other {
                visit(piece, square);
            }
            for (piece, square) in self.bystanders() {
                visit(piece, square);
            }
        }
    }

    /// Visits the pieces that arrive on a square.
    #[inline(always)]
    pub fn for_each_added(&self, mut visit: impl FnMut(Piece, Square)) {
        if !self.is_plain {
            if let Some(Journey { to: (piece, square), .. }) = self.other {
                visit(piece, square);
            }
            if let Some((piece, square)) = self.entering {
                visit(piece, square);
            }
        }
        if self.is_plain || self.motion == Motion::Travels {
            visit(self.mover.to.0, self.mover.to.1);
        }
    }

    /// Visits the pieces that leave the board.
    #[inline(always)]
    pub(crate) fn for_each_lost(&self, mut visit: impl FnMut(Piece, Square)) {
        let Some(victim) = self.captured else { return };
        let capturer = (self.motion == Motion::Explodes).then_some(self.mover.from);
        for (piece, square) in [victim].into_iter().chain(capturer).chain(self.bystanders()) {
            visit(piece, square);
        }
    }

    #[inline(always)]
    fn bystanders(&self) -> impl Iterator<Item = Occupant> {
        let count = if self.blast == [None; 8] { 0 } else { AROUND.len() };
        (0..count)
            .filter_map(|place| Some((self.blast[place]?, self.mover.to.1.offset(AROUND[place])?)))
    }

    /// Whether a piece on the board makes the move.
    #[inline(always)]
    pub fn has_mover(&self) -> bool {
        self.motion != Motion::None
    }

    #[inline(always)]
    pub(crate) fn is_pass(&self) -> bool {
        !self.has_mover() && self.entering.is_none()
    }

    /// The same change if it is plain, spelt so that the compiler drops the code for the others.
    #[inline(always)]
    pub(crate) fn as_plain(&self) -> Option<Self> {
        let ((piece, from), (_, to)) = (self.mover.from, self.mover.to);
        let mover = Journey { from: (piece, from), to: (piece, to) };
        let captured = self.captured.map(|(victim, _)| (victim, to));
        self.is_plain.then_some(Self::plain(mover, captured))
    }

    /// Whether a piece is captured or promoted.
    #[inline(always)]
    pub(in crate::position) fn alters_material(&self) -> bool {
        let promotes = |journey: Journey| journey.from.0 != journey.to.0;
        self.captured.is_some() || promotes(self.mover) || self.other.is_some_and(promotes)
    }
}

impl Position {
    /// What the legal move `mv` changes.
    #[inline(always)]
    #[doc(hidden)]
    pub fn change_of(&self, mv: Move) -> Change {
        let (from, to, piece) = (mv.from(), mv.to(), self.mover(mv));
        let (mover, victim) = (Journey { from: (piece, from), to: (piece, to) }, self.piece_at(to));
        if !mv.is_plain() || self.rules().captures.explode && victim.is_some() {
            return self.special_change(mv, mover);
        }
        Change::plain(mover, victim.map(|victim| (victim, to)))
    }

    /// All but plain moves and captures.
    #[cold]
    #[inline(never)]
    fn special_change(&self, mv: Move, mover: Journey) -> Change {
        if let Some(wall) = mv.wall() {
            return Change { wall: Some(wall), ..self.change_of(mv.without_wall()) };
        }
        let captured = self.captured_by(mv).zip(self.capture_square(mv));
        let mut change = Change { is_plain: false, ..Change::plain(mover, captured) };
        let own = |kind| Piece::new(self.side, kind);
        if mv.is_castling() {
            let (rook, (king_to, rook_to)) = (self.piece_on(mv.to()), self.castling_landing(mv));
            change.other = Some(Journey { from: (rook, mv.to()), to: (rook, rook_to) });
            change.mover.to.1 = king_to;
        } else if let Some(push) = self.push_of(mv) {
            change.other =
                Some(Journey { from: (push.piece, push.from), to: (push.becomes, push.to) });
        } else if let Some(kind) = mv.promotion() {
            change.mover.to.0 = own(kind);
        }
        if !self.rules().traits.general {
            return change;
        }
        if mv.stays() {
            change.motion = Motion::None;
            change.entering = mv.dropped().map(|kind| (own(kind), mv.to()));
        } else if mv.turns() {
            let turned = self.rules().piece(mover.from.0.kind()).turns_into;
            change.mover.to.0 = turned.map_or(mover.from.0, own);
        } else {
            change.entering = self.gated_by(mv).map(|(kind, square)| (own(kind), square));
        }
        if captured.is_some() && self.rules().captures.explode {
            self.add_explosion(&mut change);
        }
        change
    }

    fn add_explosion(&self, change: &mut Change) {
        let (captures, (arriving, centre)) = (&self.rules().captures, change.mover.to);
        let victim = change.captured.map_or(centre, |victim| victim.1);
        let gone = Bitboard::of(change.mover.from.1) | Bitboard::of(victim);
        for (blown, offset) in change.blast.iter_mut().zip(AROUND) {
            let square = centre.offset(offset).filter(|&square| !gone.contains(square));
            let piece = square.and_then(|square| self.piece_at(square));
            *blown = piece.filter(|piece| captures.bystanders.contains(piece.kind()));
        }
        if captures.exploding_capturers.contains(arriving.kind()) {
            change.motion = Motion::Explodes;
        }
    }
}
