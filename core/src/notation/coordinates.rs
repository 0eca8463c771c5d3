//! Moves as UCI writes them: `e2e4`, `b9a10q`, `N@f3`, `e7e8+`, `e2e4,e4d5`.

use super::{MoveError, MoveFault};
use crate::board::{Color, Kind, Piece, Square, file_letter};
use crate::position::{Move, Position};
use crate::variant::Form;

impl Position {
    /// Writes a move in coordinates. A move that is not legal here is written as `0000`.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.coordinates(position.parse_move("Nf3")?), "g1f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn coordinates(&self, mv: Move) -> String {
        if !self.allows(mv) {
            return "0000".to_owned();
        }
        if let Some(drop) = self.written_drop(mv) {
            return drop;
        }
        let (from, to) = self.written_squares(mv);
        let mut text = format!("{from}{to}");
        text.extend(self.gates_like_a_promotion(mv).then_some('/'));
        text.extend(self.suffix(mv).map(|suffix| suffix.to_ascii_lowercase()));
        text.extend(mv.wall().map(|wall| format!(",{to}{wall}")));
        text
    }

    /// Whether `mv` gates a piece, and a promotion has the same squares and letter.
    fn gates_like_a_promotion(&self, mv: Move) -> bool {
        let is_alike = |other: Move| {
            other.promotion().is_some()
                && (other.from(), other.to()) == (mv.from(), mv.to())
                && self.suffix(other) == self.suffix(mv)
        };
        self.gated_by(mv).is_some()
            && self.rules().promotion.optional
            && self.legal_moves().into_iter().any(is_alike)
    }

    /// `+` for a kind that would turn over, and `-` for one that would turn back.
    pub(super) fn turning_sign(&self, kind: Kind) -> char {
        if self.rules().piece(kind).form == Form::Turned { '-' } else { '+' }
    }

    /// `N@f3`, if the legal move `mv` is a drop.
    pub(super) fn written_drop(&self, mv: Move) -> Option<String> {
        let symbol = self.rules().symbol_of(Piece::new(Color::White, mv.dropped()?));
        Some(format!("{symbol}@{}", mv.to()))
    }

    /// What follows a legal move's squares: the letter of the piece that it promotes to or gates,
    /// `+` if it turns the piece over, `-` if it turns it back, or its [`Self::castling_file`].
    #[doc(hidden)]
    pub fn suffix(&self, mv: Move) -> Option<char> {
        let rules = self.rules();
        if mv.turns() {
            return Some(self.turning_sign(self.mover(mv).kind()));
        }
        let kind = mv.promotion().or(self.gated_by(mv).map(|gated| gated.0));
        kind.map(|kind| rules.piece(kind).letter).or_else(|| self.castling_file(mv))
    }

    /// The king's file as a capital, where an earlier choice of castling has the same two squares.
    pub(super) fn castling_file(&self, mv: Move) -> Option<char> {
        let castling = self.rules().castling.as_ref().filter(|_| mv.is_castling())?;
        let choices = if castling.has_choices() { mv.choice() } else { 0 };
        let mut earlier =
            (0..choices).map(|choice| Move::castling(mv.from(), mv.to()).with_choice(choice));
        (earlier.any(|other| self.written_target(other) == self.written_target(mv)))
            .then(|| file_letter(self.castling_landing(mv).0.file()).to_ascii_uppercase())
    }

    /// A castling move that gates a piece on the rook's square is written rook takes king.
    #[doc(hidden)]
    pub fn written_squares(&self, mv: Move) -> (Square, Square) {
        match self.gated_by(mv) {
            Some((_, gate)) if gate != mv.from() => (mv.to(), mv.from()),
            _ => (mv.from(), self.written_target(mv)),
        }
    }

    /// The second square of a legal move's name. Castling is the king's move, unless that would
    /// look like an ordinary one or the game is shuffled: then the king takes its rook.
    #[doc(hidden)]
    pub fn written_target(&self, mv: Move) -> Square {
        if !mv.is_castling() || self.rules().is_chess960() {
            return mv.to();
        }
        let (king, (king_to, _)) =
            (self.rules().piece(self.mover(mv).kind()), self.castling_landing(mv));
        let may_leap = self.with_first_moves::<4>(self.side_to_move(), king).contains(mv.from());
        let first_moves =
            king.first_moves.as_ref().filter(|_| may_leap).map(|first| &first.movement);
        let looks_ordinary = first_moves.into_iter().chain([&king.movement]).any(|movement| {
            let quiet = &movement.quiet[self.side_to_move().index()];
            quiet.targets::<4>(mv.from(), self.blockers()).contains(king_to)
        });
        let goes_outward =
            (king_to.file() > mv.from().file()) == (mv.to().file() > mv.from().file());
        if looks_ordinary || king_to == mv.from() || !goes_outward { mv.to() } else { king_to }
    }

    /// Reads a legal move in coordinates. King takes rook is always understood as castling.
    #[doc(hidden)]
    pub fn parse_coordinates(&self, text: &str) -> Result<Move, MoveError> {
        if text.contains('@') && self.rules().walls.is_none() {
            return self.parse_drop(text);
        }
        let read = self
            .split_wall(text)
            .and_then(|(front, wall)| self.walled(self.parse_squares(front)?, wall));
        read.map_err(|fault| fault.of(text))
    }

    /// The one of [`Self::bare_moves`] that has these squares and this suffix.
    fn parse_squares(&self, text: &str) -> Result<Move, MoveFault> {
        let parts = || {
            let (from, rest) = Square::parse_prefix(text)?;
            let (to, rest) = Square::parse_prefix(rest)?;
            match rest.as_bytes() {
                [b'/', letter] if letter.is_ascii_alphabetic() => {
                    Some((from, to, Some(char::from(*letter))))
                }
                [] => Some((from, to, None)),
                [letter]
                    if letter.is_ascii_alphabetic()
                        || b"+-".contains(letter) && self.rules().has_turning() =>
                {
                    Some((from, to, Some(char::from(*letter))))
                }
                _ => None,
            }
        };
        let (from, to, promotion) = parts().ok_or(MoveFault::Unreadable)?;
        // Long move lists are resent before every move, so the usual case generates nothing.
        if promotion.is_none() && self.allows(Move::new(from, to)) {
            return Ok(Move::new(from, to));
        }
        let moves = self.bare_moves();
        let as_written =
            |mv: &&Move| mv.dropped().is_none() && self.written_squares(**mv) == (from, to);
        let takes_rook = |mv: &&Move| mv.is_castling() && (mv.from(), mv.to()) == (from, to);
        match moves.iter().any(|mv| as_written(&mv)) {
            true => {
                self.choose(moves.iter().filter(as_written).copied(), promotion, text.contains('/'))
            }
            false => {
                let on_kings_square = |mv: &&Move| self.written_squares(**mv).0 == from;
                self.choose(
                    moves.iter().filter(takes_rook).filter(on_kings_square).copied(),
                    promotion,
                    false,
                )
            }
        }
    }

    /// `N@f3` or `+P@f3`; a pawn's letter may be left out. `@@@@` is XBoard's pass.
    fn parse_drop(&self, text: &str) -> Result<Move, MoveError> {
        if text == "@@@@" {
            return self.legal_pass().ok_or_else(|| MoveFault::Illegal.of(text));
        }
        let parts = || {
            let (symbol, square) = text.trim_end_matches(['+', '#', '!', '?']).split_once('@')?;
            let (letter, form) =
                symbol.strip_prefix('+').map_or((symbol, Form::Unpromoted), |l| (l, Form::Turned));
            let letter: char = if letter.is_empty() { 'P' } else { letter.parse().ok()? };
            Some((letter, form, Square::parse(square)?))
        };
        let (letter, form, to) = parts().ok_or_else(|| MoveFault::Unreadable.of(text))?;
        let drop =
            self.rules().piece_written(letter, form).map(|piece| Move::drop(piece.kind(), to));
        drop.filter(|&mv| self.allows(mv)).ok_or_else(|| MoveFault::Illegal.of(text))
    }

    /// The pass, where there is one.
    #[doc(hidden)]
    pub fn legal_pass(&self) -> Option<Move> {
        self.legal_moves().into_iter().find(|mv| mv.is_pass())
    }

    /// A line of legal moves in coordinates.
    #[doc(hidden)]
    pub fn coordinate_line(&self, moves: &[Move]) -> Vec<String> {
        let mut position = self.clone();
        let name = |&mv: &Move| {
            let name = position.coordinates(mv);
            position.play(mv).ok().map(|()| name)
        };
        moves.iter().map_while(name).collect()
    }
}
