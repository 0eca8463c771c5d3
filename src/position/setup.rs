//! An unchecked description of a position, and the checks that make it a [`Position`].

use super::placement::Placement;
use super::{Position, State, castling_bit};
use crate::board::{Bitboard, Color, Piece, Square, lines};
use crate::variant::{Variant, Wing};

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    /// At most one piece to a square, and only on squares that exist.
    pub(crate) pieces: Vec<(Square, Piece)>,
    pub(crate) side: Color,
    pub(crate) castling: Vec<(Color, CastlingRight)>,
    /// The squares just passed over, and perhaps the square of the pawn that passed them.
    pub(crate) en_passant: Bitboard,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    /// Pieces that have moved though they stand on a start square.
    pub(crate) moved: Bitboard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastlingRight {
    Wing(Wing),
    RookOnFile(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("{0} has {1} kings, not one")]
    Kings(Color, u32),
    #[error("a pawn cannot stand on {0}")]
    Pawn(Square),
    #[error("{0} is in check, but it is not {0}'s move")]
    CapturableKing(Color),
    #[error("{0} has a castling right, but {1}")]
    Castling(Color, &'static str),
    #[error("no pawn has just passed over the en passant square {0}")]
    EnPassant(Square),
    #[error("{0} is listed as moved, but no piece there has a first move to lose")]
    Moved(Square),
}

impl Position {
    pub(crate) fn from_setup(variant: &Variant, setup: &Setup) -> Result<Self, SetupError> {
        let rules = variant.rules();
        let mut position = Self {
            variant: variant.clone(),
            placement: Placement::empty(),
            side: setup.side,
            ply: 2 * u64::from(setup.fullmove_number.max(1) - 1) + setup.side.index() as u64,
            castling_rooks: Default::default(),
            rights_lost_at: [0; Square::COUNT],
            state: State { clock: setup.halfmove_clock, ..State::default() },
        };
        for &(square, piece) in &setup.pieces {
            let is_pawn = rules.piece(piece.kind()).pawn;
            if is_pawn && !rules.pawn_squares[piece.color().index()].contains(square) {
                return Err(SetupError::Pawn(square));
            }
            position.placement.put(rules, square, piece);
            position.state.keys.toggle_piece(piece, square, is_pawn);
        }
        for color in Color::BOTH {
            let kings = position.pieces::<4>(color, rules.king).count();
            if kings != 1 {
                return Err(SetupError::Kings(color, kings));
            }
        }
        for square in setup.moved {
            match position.piece_at(square) {
                Some(piece) if position.looks_unmoved(square, piece) => {
                    position.toggle_moved(square)
                }
                _ => return Err(SetupError::Moved(square)),
            }
        }
        let waiting = !setup.side;
        if position.attackers::<4>(position.king(waiting), setup.side, position.blockers()).any() {
            return Err(SetupError::CapturableKing(waiting));
        }
        for &(color, right) in &setup.castling {
            position.grant(color, right).map_err(|cause| SetupError::Castling(color, cause))?;
        }
        position.state.keys.toggle_castling(position.state.castling_rights);
        if setup.side == Color::Black {
            position.state.keys.toggle_side();
        }
        position.update_checks::<4>();
        if setup.en_passant.any() {
            let en_passant_pawn = position.find_en_passant_pawn(setup.en_passant);
            let en_passant_pawn =
                en_passant_pawn.ok_or(SetupError::EnPassant(setup.en_passant.lowest()))?;
            position.set_en_passant(en_passant_pawn, setup.en_passant);
        }
        Ok(position)
    }

    /// A description from which [`Self::from_setup`] makes this position again.
    pub(crate) fn to_setup(&self) -> Setup {
        let rights = Color::BOTH.into_iter().flat_map(|color| {
            let rooks =
                Wing::BOTH.into_iter().filter_map(move |wing| self.castling_rook(color, wing));
            rooks.map(move |rook| (color, CastlingRight::RookOnFile(rook.file())))
        });
        let en_passant_pawn = self.state.en_passant_pawn.map_or(Bitboard::EMPTY, Bitboard::of);
        Setup {
            pieces: self.all_pieces().collect(),
            side: self.side,
            castling: rights.collect(),
            en_passant: self.state.en_passant | en_passant_pawn,
            halfmove_clock: self.state.clock,
            fullmove_number: self.fullmove_number().try_into().unwrap_or(u32::MAX),
            moved: self.state.moved,
        }
    }

    /// The rook that a castling right refers to.
    pub(crate) fn rook_for(
        &self,
        color: Color,
        right: CastlingRight,
    ) -> Result<Square, &'static str> {
        let castling = self.rules().castling.as_ref().ok_or("this game has no castling")?;
        let (king, king_home) = (self.king(color), castling.king_home[color.index()]);
        let rooks = (castling.partners.iter())
            .fold(Bitboard::EMPTY, |all, &kind| all | self.pieces(color, kind));
        let rook = match right {
            _ if king.rank() != king_home.rank() => return Err("its king has left its start rank"),
            CastlingRight::RookOnFile(file) => Some(Square::new(file, king.rank())),
            CastlingRight::Wing(wing) if castling.chess960 => wing.outermost(king, rooks),
            CastlingRight::Wing(_) if king != king_home => {
                return Err("its king is not on its start square, and Chess960 is off");
            }
            CastlingRight::Wing(wing) => castling.rook_home[color.index()][wing.index()],
        };
        let rook = rook.filter(|&rook| rooks.contains(rook)).ok_or("no rook to castle with")?;
        castling.landing(color, Wing::of(king, rook)).map(|_| rook).ok_or("no room to castle")
    }

    fn grant(&mut self, color: Color, right: CastlingRight) -> Result<(), &'static str> {
        let (king, rook) = (self.king(color), self.rook_for(color, right)?);
        let wing = Wing::of(king, rook);
        if self.castling_rook(color, wing).is_some_and(|other| other != rook) {
            return Err("another rook on that wing has one too");
        }
        let bit = castling_bit(color, wing);
        self.state.castling_rights |= bit;
        self.castling_rooks[color.index()][wing.index()] = rook;
        self.rights_lost_at[king.index()] |= bit;
        self.rights_lost_at[rook.index()] |= bit;
        Ok(())
    }

    /// The enemy pawn that can just have passed over the empty ones of the `listed` squares.
    fn find_en_passant_pawn(&self, listed: Bitboard) -> Option<Square> {
        let (rules, owner) = (self.rules(), !self.side);
        let empty = rules.squares & !self.blockers();
        let (passed, named) = (listed & empty, listed & !empty);
        let came_over = |to: Square| {
            let pawn = rules.piece(self.piece_on(to).kind());
            let back = -owner.forward();
            let origins =
                pawn.passing_moves.iter().filter_map(|&(f, r)| to.offset((f * back, r * back)));
            origins.filter(|&from| empty.contains(from)).any(|from| {
                let in_zone = |zone: &[Bitboard; 2]| zone[owner.index()].contains(from);
                let could_start = pawn.privilege.as_ref().is_some_and(|first| in_zone(&first.zone))
                    || pawn.movement.quiet[owner.index()].slides::<4>(from).contains(to);
                could_start && (passed & !lines::between(from, to)).is_empty()
            })
        };
        let candidates = if named.any() { named } else { Bitboard::ALL } & self.colored(owner);
        // A pawn further on cannot have come through a nearer one.
        let likeliest =
            |to: &Square| (to.file() != passed.lowest().file(), to.distance(passed.lowest()));
        (candidates.into_iter().filter(|&to| came_over(to)).min_by_key(likeliest))
            .filter(|_| passed.any() && !named.has_several())
    }
}
