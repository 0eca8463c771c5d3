//! An unchecked description of a position, and the checks that make it a [`Position`].

mod rights;

use super::attacks::Lookahead;
use super::placement::Placement;
use super::{Count, Position, State};
use crate::board::{Bitboard, Color, Piece, Square, lines};
use crate::variant::{Cause, Variant, Wing};

/// With any in hand. A hand counts its pieces in bytes.
const MOST_PIECES: usize = 255;

#[derive(Clone, Debug)]
pub struct Setup {
    /// At most one piece to a square, and only on squares that exist.
    pub pieces: Vec<(Square, Piece)>,
    pub in_hand: Vec<Piece>,
    pub side: Color,
    /// By colour. `None` is the number that the game begins with.
    pub checks_left: Option<[u8; 2]>,
    /// In a game with gating, the gates too. In one that lists unmoved pieces, their files.
    pub castling: Vec<(Color, CastlingRight)>,
    /// The squares just passed over, and perhaps the square of the pawn that passed them.
    pub en_passant: Bitboard,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
    /// Pieces that have moved though they stand on a start square.
    pub moved: Bitboard,
    /// The walls or the duck, without the missing squares.
    pub walls: Bitboard,
    /// Once counting has begun.
    pub count: Option<Count>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastlingRight {
    Wing(Wing),
    /// In a game with gating, a gate. Those of a king and a rook make a right to castle.
    RookOnFile(u8),
    /// The gate of a rook that has not moved, and yet may not castle.
    GateOnly(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("{0} has {1} kings, not one")]
    Kings(Color, u32),
    #[error("there are more than {MOST_PIECES} pieces")]
    Crowded,
    #[error("the kings face each other")]
    FacingKings,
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
    #[error("there can be no wall or duck on {0}")]
    Wall(Square),
    #[error("there is a count, but this game has no counting")]
    Count,
}

impl Position {
    /// A board with no piece on it.
    pub(super) fn empty(variant: &Variant, side: Color) -> Self {
        Self {
            variant: variant.clone(),
            placement: Placement::empty(),
            obstacles: variant.rules().holes,
            side,
            ply: side.index() as u64,
            castling_rooks: Default::default(),
            castling_kings: Default::default(),
            hands: [0; Piece::COUNT],
            rights_lost_at: [0; Square::COUNT],
            state: State::default(),
            record: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn from_setup(variant: &Variant, setup: &Setup) -> Result<Self, SetupError> {
        let (rules, mut position) = (variant.rules(), Self::empty(variant, setup.side));
        position.ply += 2 * u64::from(setup.fullmove_number.max(1) - 1);
        position.state.clock = setup.halfmove_clock;
        for &(square, piece) in &setup.pieces {
            let is_pawn = rules.piece(piece.kind()).pawn;
            if is_pawn && !rules.pawn_squares[piece.color().index()].contains(square) {
                return Err(SetupError::Pawn(square));
            }
            position.placement.put(rules, square, piece);
            position.state.keys.toggle_piece(piece, square, is_pawn);
        }
        if !setup.in_hand.is_empty() && setup.in_hand.len() + setup.pieces.len() > MOST_PIECES {
            return Err(SetupError::Crowded);
        }
        setup.in_hand.iter().for_each(|&piece| position.add_to_hand(piece));
        if !position.can_have_walls(setup.walls) {
            return Err(SetupError::Wall(setup.walls.highest()));
        }
        setup.walls.into_iter().for_each(|wall| position.put_wall(wall));
        if let Some(count) = setup.count.filter(|count| count.limit > 0) {
            position.resume_count(count).ok_or(SetupError::Count)?;
        }
        position.check_kings()?;
        position.find_kings();
        if rules.endings.checks > 0 {
            let left = setup.checks_left.unwrap_or([rules.endings.checks; 2]);
            position.state.general.checks_left = left;
            for color in Color::BOTH {
                position.state.keys.toggle_checks_left(color, left[color.index()]);
            }
        }
        for square in setup.moved {
            match position.piece_at(square) {
                Some(piece)
                    if position.looks_unmoved(square, piece)
                        || position.may_be_a_castler(piece) =>
                {
                    position.toggle_moved(square)
                }
                _ => return Err(SetupError::Moved(square)),
            }
        }
        for color in Color::BOTH {
            let rights =
                setup.castling.iter().filter(|entry| entry.0 == color).map(|entry| entry.1);
            let granted = match rules.lists_unmoved() {
                true => position.keep_unmoved(color, rights),
                false => position.grant_all(color, rights),
            };
            granted.map_err(|cause| SetupError::Castling(color, cause))?;
        }
        position.state.keys.toggle_castling(position.state.castling_rights);
        position.set_castlers(position.castlers());
        if setup.side == Color::Black {
            position.state.keys.toggle_side();
        }
        position.find_checks();
        // Only a pass in bikjang leaves a check standing, and that has ended the game.
        let has_passed =
            position.is_bikjang() && Lookahead::<4>::now(&position).checkers(!setup.side).any();
        if !has_passed {
            position.check_waiting_side()?;
        }
        if setup.en_passant.any() {
            let en_passant_pawn = position.find_en_passant_pawn(setup.en_passant);
            let en_passant_pawn =
                en_passant_pawn.ok_or(SetupError::EnPassant(setup.en_passant.lowest()))?;
            position.set_en_passant(en_passant_pawn, setup.en_passant);
        }
        position.decide::<4>(has_passed.then_some(Cause::FacingKings));
        Ok(position)
    }

    /// Works out the checks and pins afresh.
    pub(super) fn find_checks(&mut self) {
        match self.rules().traits.general {
            true => self.update_general_checks::<4>(),
            false => self.update_checks::<4>(),
        }
    }

    fn check_kings(&self) -> Result<(), SetupError> {
        let rules = self.rules();
        for color in Color::BOTH.into_iter().filter(|_| rules.royalty.is_one_king) {
            // The enemy's king is in this side's hand if it has just been blown up.
            let is_trophy = rules.captures.explode
                && self.pieces::<4>(!color, rules.king).is_empty()
                && self.in_hand(Piece::new(color, rules.king)) > 0;
            let kings = self.count_with_hand::<4>(color, rules.piece(rules.king).family)
                - u32::from(is_trophy);
            let is_placed = self.pieces::<4>(color, rules.king).any();
            // The attacker in a shogi problem has none.
            let may_lack = rules.captures.explode
                || rules.is_like_shogi()
                    && rules.captures_go_to_hand()
                    && self.pieces::<4>(!color, rules.king).any();
            if kings > 1 || !is_placed && (kings > 0 || !may_lack) {
                return Err(SetupError::Kings(color, if kings > 1 { kings } else { 0 }));
            }
        }
        Ok(())
    }

    /// The side that has just moved cannot be in check, unless it blew up a king in doing so.
    fn check_waiting_side(&self) -> Result<(), SetupError> {
        let (lookahead, waiting) = (Lookahead::<4>::now(self), !self.side);
        if self.rules().captures.explode && self.decision::<4>().is_some() {
            Ok(())
        } else if lookahead.checkers(waiting).any() {
            Err(SetupError::CapturableKing(waiting))
        } else if !lookahead.is_safe_for(waiting) {
            Err(SetupError::FacingKings)
        } else {
            Ok(())
        }
    }

    /// A description from which [`Self::from_setup`] makes this position again.
    #[doc(hidden)]
    pub fn to_setup(&self) -> Setup {
        let by_file = |square: Square| CastlingRight::RookOnFile(square.file());
        let rights = Color::BOTH.into_iter().flat_map(|color| {
            let rooks = Wing::BOTH.into_iter().filter_map(move |wing| {
                let rook = self.castling_rook(color, wing)?;
                Some(if self.needs_wing(rook, color) {
                    CastlingRight::Wing(wing)
                } else {
                    by_file(rook)
                })
            });
            let only_gates = self.gates_without_castling(color);
            let gates =
                self.gates(color).into_iter().map(move |gate| match only_gates.contains(gate) {
                    true => CastlingRight::GateOnly(gate.file()),
                    false => by_file(gate),
                });
            let unmoved = self.unmoved(color) & Bitboard::all_if(self.rules().lists_unmoved());
            rooks
                .chain(gates)
                .chain(unmoved.into_iter().map(by_file))
                .map(move |right| (color, right))
        });
        let en_passant_pawn = self.state.en_passant_pawn.map_or(Bitboard::EMPTY, Bitboard::of);
        Setup {
            pieces: self.all_pieces().collect(),
            in_hand: (Color::BOTH.into_iter().flat_map(|color| self.hand(color)))
                .flat_map(|(piece, count)| std::iter::repeat_n(piece, count.into()))
                .collect(),
            checks_left: Some(self.state.general.checks_left),
            side: self.side,
            castling: rights.collect(),
            en_passant: self.state.en_passant | en_passant_pawn,
            halfmove_clock: self.state.clock,
            fullmove_number: self.fullmove_number().try_into().unwrap_or(u32::MAX),
            moved: self.moved_pieces(),
            walls: self.walls(),
            count: self.count(),
        }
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
            origins.filter(|&from| (empty | self.walls()).contains(from)).any(|from| {
                let in_zone = |zone: &[Bitboard; 2]| zone[owner.index()].contains(from);
                let could_start =
                    pawn.first_moves.as_ref().is_some_and(|first| in_zone(&first.zone))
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
