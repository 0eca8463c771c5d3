//! A game compiled to the tables that the move generator reads.

use std::ops::Deref;

use super::layout::Shape;
use super::{Castling, PieceRules};
use crate::board::{Bitboard, Color, Kind, Piece, Square};

pub(crate) struct Promotion {
    pub(crate) zone: [Bitboard; 2],
    /// By colour. A pawn that the enemy pushes into the zone becomes the first.
    pub(crate) choices: [Vec<Kind>; 2],
    /// A pawn may also stay a pawn.
    pub(crate) optional: bool,
}

pub(crate) struct Rules {
    pub(crate) shape: Shape,
    pub(crate) start_fen: String,
    /// Indexed by [`Kind`].
    pub(crate) pieces: Vec<PieceRules>,
    pub(crate) king: Kind,
    pub(crate) promotion: Promotion,
    pub(crate) castling: Option<Castling>,
    /// The squares on which each colour may capture en passant.
    pub(crate) en_passant_zone: [Bitboard; 2],
    /// The half-moves without a capture or pawn move that draw the game.
    pub(crate) clock_limit: u32,
    /// The occurrences of one position that draw the game.
    pub(crate) repetition_limit: u32,
    /// Where each colour's pawns can ever stand.
    pub(crate) pawn_squares: [Bitboard; 2],
    pub(crate) traits: Traits,
}

/// Facts that follow from the pieces, and let the generator skip what a game does not have.
pub(crate) struct Traits {
    /// Kinds that capture by a leap.
    pub(crate) leapers: Vec<Kind>,
    /// By colour and square, for each of `leapers`: the squares from which it captures there.
    leaps_to: Vec<Bitboard>,
    /// Kinds that capture by a limited slide, a blockable leap or a long-stepped ride.
    pub(crate) irregular: Vec<Kind>,
    /// Kinds that can capture with a first move.
    pub(crate) first_move_capturers: Vec<Kind>,
    /// Kinds that can give check on arrival otherwise than by a leap or a full slide.
    pub(crate) unusual_checkers: Vec<Kind>,
    /// A check along a line can always be blocked on it, and no other check can be blocked.
    pub(crate) checks_follow_lines: bool,
    /// No position can recur after a pawn move.
    pub(crate) pawn_moves_are_final: bool,
}

impl Traits {
    pub(super) fn of(pieces: &[PieceRules]) -> Self {
        let kinds = |test: fn(&PieceRules) -> bool| {
            pieces.iter().filter(|piece| test(piece)).map(|piece| piece.kind).collect()
        };
        let captures = || pieces.iter().flat_map(|p| &p.steps).filter(|step| step.capture);
        let has_rides = captures().any(|step| step.length() > 1 && step.range > 1);
        let leaps_on_a_line =
            captures().any(|s| s.length() > 1 && s.is_on_a_line() && !s.blockable);
        let leapers: Vec<Kind> =
            kinds(|p| p.usual_steps().any(|s| s.capture && s.range == 1 && !s.blockable));
        let mut leaps_to = Vec::new();
        for inverse in Color::BOTH.map(|by| (!by).index()) {
            for square in Bitboard::ALL {
                let reach = |kind: &Kind| &pieces[kind.index()].movement.capture[inverse];
                leaps_to.extend(leapers.iter().map(|kind| reach(kind).leaps(square)));
            }
        }
        Self {
            leapers,
            leaps_to,
            irregular: kinds(PieceRules::has_irregular_captures),
            first_move_capturers: kinds(|p| {
                p.privilege.as_ref().is_some_and(|first| first.captures)
            }),
            unusual_checkers: kinds(|p| {
                p.has_irregular_captures()
                    || p.privilege
                        .as_ref()
                        .is_some_and(|first| first.captures && !first.needs_unmoved)
            }),
            checks_follow_lines: !has_rides && !leaps_on_a_line,
            pawn_moves_are_final: pieces.iter().all(|piece| {
                let advances = piece.steps.iter().all(|step| step.vector.1 > 0);
                piece.repulsion.is_none() && (advances || !piece.pawn)
            }),
        }
    }

    #[inline(always)]
    pub(crate) fn leaps_to(&self, square: Square, by: Color) -> &[Bitboard] {
        let count = self.leapers.len();
        &self.leaps_to[(by.index() * Square::COUNT + square.index()) * count..][..count]
    }
}

impl Rules {
    #[inline(always)]
    pub(crate) fn piece(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind.index()]
    }

    /// The kind with this letter, in either case.
    pub(crate) fn kind_of(&self, letter: char) -> Option<Kind> {
        let letter = letter.to_ascii_uppercase();
        self.pieces.iter().find(|piece| piece.letter == letter).map(|piece| piece.kind)
    }

    /// The piece's letter in FEN: upper case for White.
    pub(crate) fn letter_of(&self, piece: Piece) -> char {
        let letter = self.piece(piece.kind()).letter;
        match piece.color() {
            Color::White => letter,
            Color::Black => letter.to_ascii_lowercase(),
        }
    }

    /// A rank counted from `color`'s side of the board.
    #[inline(always)]
    pub(crate) fn relative_rank(&self, color: Color, rank: u8) -> u8 {
        match color {
            Color::White => rank,
            Color::Black => self.ranks - 1 - rank,
        }
    }

    pub(crate) fn is_chess960(&self) -> bool {
        self.castling.as_ref().is_some_and(|castling| castling.chess960)
    }
}

impl Deref for Rules {
    type Target = Shape;

    #[inline(always)]
    fn deref(&self) -> &Shape {
        &self.shape
    }
}
