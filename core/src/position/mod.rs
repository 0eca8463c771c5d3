//! A position: its state, its legal moves, making them, and how a game ends.

mod attacks;
mod displacement;
mod ending;
mod game;
mod hands;
mod make;
pub(crate) mod movegen;
mod moves;
pub mod perft;
mod placement;
pub mod setup;
mod walls;
mod zobrist;

pub(crate) use attacks::Checks;
pub use displacement::Push;
pub(crate) use displacement::smallest_step;
pub use ending::Outcome;
pub(crate) use ending::{Count, Past};
pub use game::Game;
pub(crate) use make::{Change, Saved, Undo};
pub use moves::{IllegalMove, Move};

use crate::board::cpu::Portable;
use crate::board::{Bitboard, Bits, Color, Kind, KindSet, Piece, Square};
use crate::variant::{PieceRules, Rules, Variant, Wing};
use placement::Placement;

/// A legal position of some variant. For a position with a history, see [`Game`].
///
/// ```
/// # use gorgon_core::*;
/// let mut position = Position::start(&Variant::built_in("chess")?);
/// position.play(position.parse_move("e4")?)?;
/// println!("{position}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    variant: Variant,
    placement: Placement,
    /// The missing squares, the walls and the duck.
    obstacles: Bitboard,
    side: Color,
    /// Half-moves since the start of the game.
    ply: u64,
    /// The rook that each castling right belongs to, by colour and wing.
    castling_rooks: [[Square; 2]; 2],
    /// Where each colour's king stands while it has a right to castle.
    castling_kings: [Square; 2],
    /// By piece: how many are in hand.
    hands: [u8; Piece::COUNT],
    /// The castling rights that are lost when a square is left or entered.
    rights_lost_at: [u8; Square::COUNT],
    state: State,
    /// The moves played, in a game with an ending that depends on them.
    record: Vec<ending::Ply>,
}

/// What taking a move back cannot work out, and so restores from a copy.
#[derive(Clone, Copy, Default)]
struct State {
    keys: zobrist::Keys,
    castling_rights: u8,
    /// The pawn that can be captured en passant, if any.
    en_passant_pawn: Option<Square>,
    /// Half-moves towards the fifty-move rule.
    clock: u32,
    /// Half-moves since the last one that can never be undone.
    reversible_plies: u32,
    /// The squares on which `en_passant_pawn` can legally be captured.
    en_passant: Bitboard,
    /// Pieces that stand where they would have a first move, but have moved. Where castling
    /// outlasts displacement, also the kings and rooks that have no right now, but may get it back.
    moved: Bitboard,
    checkers: Bitboard,
    /// The mover's pieces that may be shielding its king. On the general path, any square whose
    /// being left or entered may expose a royal piece.
    pinned: Bitboard,
    general: GeneralState,
}

/// The part of the state that only the general path changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct GeneralState {
    /// A rule has ended the game, and there are no moves.
    decided: Option<Outcome>,
    /// The side to move has a capture, and must make one.
    must_capture: bool,
    last_move: LastMove,
    /// By colour: the checks that it has yet to give, where they are counted.
    checks_left: [u8; 2],
    /// By colour: how many of its last moves in a row gave check.
    checks_in_a_row: [u8; 2],
    /// By colour: the files of its first rank on which a piece can still be gated.
    gates: [u16; 2],
    /// The kings face each other, in a game with bikjang.
    is_bikjang: bool,
    duck: Option<Square>,
    /// Its limit is 0 until counting begins.
    count: Count,
}

/// The moves that decide how a game ends in the position after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LastMove {
    #[default]
    Ordinary,
    Pass,
    /// A drop that loses if it mates.
    RiskyDrop,
}

const fn castling_bit(color: Color, wing: Wing) -> u8 {
    1 << (2 * color.index() + wing.index())
}

impl Position {
    /// The game that this position belongs to.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.variant().name(), "chess");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whose turn it is.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.side_to_move(), Color::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert!(!position.in_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.state.checkers.any()
    }

    /// Whether the side to move is in check or must capture, and so cannot leave things as they are.
    #[inline(always)]
    pub(crate) fn is_forced(&self) -> bool {
        self.in_check() || self.state.general.must_capture
    }

    /// Whether the kings face each other, in a game where a pass then ends it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_bikjang(&self) -> bool {
        self.state.general.is_bikjang
    }

    /// The checks that `color` has yet to give to win, in a game that counts them.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Position::start(&Variant::built_in("3check")?).checks_left(Color::Black), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        (self.rules().endings.checks > 0).then_some(self.state.general.checks_left[color.index()])
    }

    /// Every legal move.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.legal_moves().len(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        self.list_moves::<4, _>(Portable, &mut moves);
        self.add_walls(&mut moves, 0);
        moves
    }

    /// Plays a move, or refuses one that is not legal here and leaves the position as it was.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let mut position = Position::start(&Variant::built_in("chess")?);
    /// position.play(position.parse_move("e4")?)?;
    /// assert_eq!(position.side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.try_make(mv).map(drop)
    }

    fn try_make(&mut self, mv: Move) -> Result<Undo, IllegalMove> {
        if self.allows(mv) { Ok(self.make_out_of_line(mv)) } else { Err(IllegalMove) }
    }

    /// [`Self::is_legal`] for callers outside the search, which share this one copy of it.
    #[inline(never)]
    pub(crate) fn allows(&self, mv: Move) -> bool {
        self.is_legal::<4>(mv)
    }

    /// Likewise for [`Self::make`].
    pub(crate) fn make_out_of_line(&mut self, mv: Move) -> Undo {
        self.make::<4, _>(Portable, mv)
    }

    /// The position after a move that is known to be legal.
    #[doc(hidden)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make_out_of_line(mv);
        next
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.placement.piece_at(square)
    }

    /// The piece on a square that is known to be occupied.
    #[inline(always)]
    #[doc(hidden)]
    pub fn piece_on(&self, square: Square) -> Piece {
        self.placement.piece_on(square)
    }

    /// The piece that makes or is dropped by the legal move `mv`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or_else(|| self.dropped_by(mv))
    }

    #[cold]
    #[inline(never)]
    fn dropped_by(&self, mv: Move) -> Piece {
        Piece::new(self.side, mv.kind().unwrap_or_default())
    }

    /// Every piece and its square, lowest square first.
    #[doc(hidden)]
    pub fn all_pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let pieces = self.colored::<4>(Color::White) | self.colored(Color::Black);
        pieces.into_iter().map(|square| (square, self.piece_on(square)))
    }

    #[inline(always)]
    pub(crate) fn colored<const N: usize>(&self, color: Color) -> Bits<N> {
        self.placement.by_color[color.index()].narrow()
    }

    #[inline(always)]
    pub(crate) fn of_kind<const N: usize>(&self, kind: Kind) -> Bits<N> {
        self.placement.by_kind[kind.index()].narrow()
    }

    #[inline(always)]
    pub(crate) fn pieces<const N: usize>(&self, color: Color, kind: Kind) -> Bits<N> {
        self.colored(color) & self.of_kind(kind)
    }

    /// One side's pieces of some kinds.
    #[inline(always)]
    pub(crate) fn pieces_of<const N: usize>(&self, color: Color, kinds: KindSet) -> Bits<N> {
        if kinds == KindSet::ALL {
            return self.colored(color);
        }
        let mut pieces = Bits::EMPTY;
        for kind in kinds {
            pieces |= self.of_kind(kind);
        }
        pieces & self.colored(color)
    }

    /// Both sides' pawns of every kind.
    #[inline(always)]
    pub(crate) fn pawns<const N: usize>(&self) -> Bits<N> {
        let mut pawns = Bits::EMPTY;
        for piece in &self.rules().pieces {
            if piece.pawn {
                pawns |= self.of_kind(piece.kind);
            }
        }
        pawns
    }

    /// Whatever stops a slide: pieces, walls and missing squares.
    #[inline(always)]
    pub(crate) fn blockers<const N: usize>(&self) -> Bits<N> {
        self.colored(Color::White) | self.colored(Color::Black) | self.obstacles.narrow()
    }

    /// The square of [`Self::king_if_any`], or else a corner that few boards have.
    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        self.placement.kings[color.index()]
    }

    /// A side's king, or else a piece of another royal kind. Of several it is the lowest.
    #[inline(always)]
    pub(crate) fn king_if_any(&self, color: Color) -> Option<Square> {
        let royals = self.pieces_of::<4>(color, self.rules().royalty.kinds[color.index()]);
        let kings = royals & self.of_kind(self.rules().king);
        royals.any().then(|| if kings.any() { kings } else { royals }.lowest())
    }

    /// The pieces of one kind and colour that have their first move.
    #[inline(always)]
    pub(crate) fn with_first_moves<const N: usize>(
        &self,
        color: Color,
        piece: &PieceRules,
    ) -> Bits<N> {
        let Some(first_moves) = &piece.first_moves else { return Bits::EMPTY };
        self.pieces(color, piece.kind)
            & first_moves.zone[color.index()].narrow()
            & !self.state.moved.narrow()
    }

    /// The piece that `mv` captures.
    #[inline(always)]
    pub(crate) fn captured_by(&self, mv: Move) -> Option<Piece> {
        self.capture_square(mv).and_then(|square| self.piece_at(square))
    }

    /// Where a piece captured by `mv` would stand.
    #[inline(always)]
    pub(crate) fn capture_square(&self, mv: Move) -> Option<Square> {
        if mv.is_plain() {
            Some(mv.to())
        } else if mv.is_en_passant() {
            self.state.en_passant_pawn
        } else if mv.is_push() && self.rules().traits.displaces_otherwise {
            self.capture_square_of_push(mv)
        } else {
            Some(mv.to()).filter(|_| !mv.is_castling() && mv.from() != mv.to())
        }
    }

    /// The rook that `color` still has the right to castle with.
    #[inline(always)]
    #[doc(hidden)]
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        (self.state.castling_rights & castling_bit(color, wing) != 0)
            .then(|| self.castling_rooks[color.index()][wing.index()])
    }

    /// Where the king and the rook land in the castling move `mv`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn castling_landing(&self, mv: Move) -> (Square, Square) {
        let wing = Wing::of(mv.from(), mv.to());
        let choice = if self.rules().has_gating() { 0 } else { mv.choice() };
        let landings = self.rules().castling.as_ref().map(|c| c.landings(self.side, wing));
        *landings.and_then(|all| all.get(choice)).expect("castling needs room to land")
    }

    /// The pawn that can be captured en passant, and the squares to capture it on.
    #[inline(always)]
    #[doc(hidden)]
    pub fn en_passant(&self) -> Option<(Square, Bitboard)> {
        self.state.en_passant_pawn.map(|en_passant_pawn| (en_passant_pawn, self.state.en_passant))
    }

    /// The pieces that the seventh field of a FEN lists.
    pub(crate) fn moved_pieces(&self) -> Bitboard {
        self.state.moved & Bitboard::all_if(!self.rules().lists_unmoved())
    }

    /// The pieces of `color`'s that have a first move because they have never moved.
    #[doc(hidden)]
    pub fn unmoved(&self, color: Color) -> Bitboard {
        let pieces = (self.colored::<4>(color) & !self.state.moved).into_iter();
        pieces.filter(|&at| self.looks_unmoved(at, self.piece_on(at))).collect()
    }

    #[inline(always)]
    pub(crate) fn pinned<const N: usize>(&self) -> Bits<N> {
        self.state.pinned.narrow()
    }

    /// The half-moves played towards the fifty-move rule.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let mut position = Position::start(&Variant::built_in("chess")?);
    /// position.play(position.parse_move("Nf3")?)?;
    /// assert_eq!(position.halfmove_clock(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.clock
    }

    /// The number of the move to be played, counted from 1.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.fullmove_number(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fullmove_number(&self) -> u64 {
        self.ply / 2 + 1
    }

    /// How many half-moves back an equal position could lie.
    #[inline(always)]
    pub(crate) fn reversible_plies(&self) -> usize {
        self.state.reversible_plies as usize
    }

    /// A hash of all that counts for repetition.
    #[inline(always)]
    #[doc(hidden)]
    pub fn key(&self) -> u64 {
        self.state.keys.all
    }

    /// The key after `mv` if it does nothing special, which is early enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let (mut keys, mover) = (self.state.keys, self.mover(mv));
        keys.toggle_side();
        keys.toggle_piece(mover, mv.from(), false);
        keys.toggle_piece(mover, mv.to(), false);
        if let Some(captured) = self.piece_at(mv.to()) {
            keys.toggle_piece(captured, mv.to(), false);
        }
        keys.all
    }

    /// A hash of the pawns of every kind.
    #[inline(always)]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.state.keys.pawns
    }

    /// A hash of one side's pieces other than pawns.
    #[inline(always)]
    pub(crate) fn officer_key(&self, color: Color) -> u64 {
        self.state.keys.officers[color.index()]
    }
}

#[cfg(test)]
pub(crate) mod tests;
