//! Moves as the XBoard protocol writes them. They are UCI's, except that a board of exactly ten
//! ranks numbers them from 0, that castling in a shuffled game is `O-O` or `O-O-O`, that a
//! pass is `@@@@`, and that a promotion's letter comes after a wall's square.

use super::MoveError;
use crate::board::{Bitboard, Color, Square};
use crate::position::{Move, Position};
use crate::variant::{Rules, Wing};

/// The protocol scores a mate in N moves as this plus N.
pub const MATE_SCORE: i32 = 100_000;

/// The protocol's null move, and the other spellings that it allows.
pub const NULL_MOVES: [&str; 4] = ["@@@@", "--", "pass", "null"];

impl Rules {
    pub fn cecp_square(&self, square: Square) -> String {
        self.renumber(&square.to_string(), -1)
    }

    /// Turns the protocol's text into text with ranks from 1.
    pub fn with_usual_ranks(&self, cecp: &str) -> String {
        self.renumber(cecp, 1)
    }

    /// On a board of ten ranks, adds `shift` to every number in `text`.
    fn renumber(&self, text: &str, shift: i16) -> String {
        if self.ranks != 10 || text.starts_with("0-0") {
            return text.to_owned();
        }
        let characters: Vec<char> = text.chars().collect();
        let runs = characters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let shifted = |run: String| match run.parse::<u8>() {
            Ok(rank) => (i16::from(rank) + shift).to_string(),
            Err(_) => run,
        };
        runs.map(String::from_iter).map(shifted).collect()
    }
}

impl Position {
    /// Writes a legal move.
    #[doc(hidden)]
    pub fn cecp(&self, mv: Move) -> String {
        if mv.is_pass() {
            return NULL_MOVES[0].to_owned();
        }
        let is_alone = self.gated_by(mv).is_none() && mv.wall().is_none();
        if mv.is_castling() && self.rules().is_chess960() && is_alone {
            return ["O-O", "O-O-O"][Wing::of(mv.from(), mv.to()).index()].to_owned();
        }
        let mut text = self.coordinates(mv);
        if let Some(comma) = text.find(',').filter(|_| self.suffix(mv).is_some()) {
            let letter = text.remove(comma - 1);
            text.push(letter);
        }
        self.rules().renumber(&text, -1)
    }

    /// The position with the other side to move; `None` in check, where that would be illegal.
    #[doc(hidden)]
    pub fn after_null_move(&self) -> Option<Self> {
        let mut setup = self.to_setup();
        let ends_a_move = u32::from(setup.side == Color::Black);
        setup.fullmove_number = setup.fullmove_number.saturating_add(ends_a_move);
        (setup.side, setup.en_passant) = (!setup.side, Bitboard::EMPTY);
        Self::from_setup(self.variant(), &setup).ok()
    }

    /// Reads a legal move in coordinates or SAN. A last `=` declines a promotion.
    #[doc(hidden)]
    pub fn parse_cecp(&self, text: &str) -> Result<Move, MoveError> {
        let bare = text.strip_suffix('=').unwrap_or(text);
        let bare = if NULL_MOVES.contains(&bare) { NULL_MOVES[0] } else { bare };
        let mut usual = self.rules().with_usual_ranks(bare);
        if let Some(comma) =
            usual.find(',').filter(|_| usual.ends_with(|c: char| c.is_ascii_alphabetic()))
        {
            let letter = usual.split_off(usual.len() - 1);
            usual.insert_str(comma, &letter);
        }
        self.parse_move(&usual).map_err(|error| error.fault.of(text))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Position, Variant};

    fn position(variant: &str, fen: Option<&str>) -> Position {
        let variant = Variant::built_in(variant).unwrap();
        Position::from_fen(&variant, fen.unwrap_or(variant.start_fen())).unwrap()
    }

    #[test]
    fn moves_are_written_and_read_in_the_protocols_way() {
        let promoting = Some("5k4/1P8/10/10/10/10/10/10/10/5K4 w");
        let shuffled = Some("4k3/8/8/8/8/8/8/RK5R w HA");
        for (variant, fen, usual, cecp) in [
            ("chess", None, "e2e4", "e2e4"),
            ("diamond", None, "b1a3", "b0a2"),
            ("diamond", promoting, "b9b10q", "b8b9q"),
            ("star", None, "b1a4", "b1a4"),
            ("xiangqi", None, "h3h10", "h2h9"),
            ("janggi", None, "e2e2", "@@@@"),
            ("amazons", None, "d1d2,d2d9", "d0d1,d1d8"),
            ("duck", Some("7k/P7/8/8/8/8/8/K7 w"), "a7a8q,a8d5", "a7a8,a8d5q"),
            ("chess960", shuffled, "b1h1", "O-O"),
            ("chess960", shuffled, "b1a1", "O-O-O"),
        ] {
            let position = position(variant, fen);
            let mv = position.parse_move(usual).unwrap();
            assert_eq!(position.cecp(mv), cecp);
            assert_eq!(position.parse_cecp(cecp), Ok(mv));
        }
    }

    #[test]
    fn an_error_quotes_the_text_as_it_came() {
        let error = position("diamond", None).parse_cecp("b0b5").unwrap_err();
        assert_eq!(error.to_string(), "illegal move \"b0b5\"");
    }
}
