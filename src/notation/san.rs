//! Standard algebraic notation: `Nf3`, `exd5`, `Sd3=Q`, `O-O`.

use super::{MoveError, MoveFault};
use crate::board::{Kind, Square, file_from_letter, file_letter};
use crate::position::{Move, Position};
use crate::variant::Wing;

impl Position {
    /// Writes a move in SAN. A move that is not legal here is written as `--`.
    pub fn san(&self, mv: Move) -> String {
        if !self.is_legal::<4>(mv) {
            return "--".to_owned();
        }
        let mut text = match (mv.is_castling(), Wing::of(mv.from(), mv.to())) {
            (true, Wing::Kingside) => "O-O".to_owned(),
            (true, Wing::Queenside) => "O-O-O".to_owned(),
            (false, _) => self.san_without_check(mv),
        };
        let after = self.after(mv);
        if after.in_check() {
            text.push(if after.has_legal_move() { '+' } else { '#' });
        }
        text
    }

    fn san_without_check(&self, mv: Move) -> String {
        let (from, to) = (mv.from(), mv.to());
        let kind = self.piece_on(from).kind();
        let (is_pawn, captures) = (self.is_unlettered(kind), self.captured_by(mv).is_some());
        let rivals: Vec<Square> = (self.moves_of_kind_to(kind, to).map(Move::from))
            .filter(|&other| other != from)
            .collect();
        let shares_file = rivals.iter().any(|other| other.file() == from.file());
        let shares_rank = rivals.iter().any(|other| other.rank() == from.rank());

        let mut text = String::new();
        if !is_pawn {
            text.push(self.rules().piece(kind).letter);
        }
        if is_pawn && captures || !rivals.is_empty() && (!shares_file || shares_rank || is_pawn) {
            text.push(file_letter(from.file()));
        }
        if shares_file {
            text += &(from.rank() + 1).to_string();
        }
        if captures {
            text.push('x');
        }
        text += &to.to_string();
        if let Some(promotion) = mv.promotion() {
            text.extend(['=', self.rules().piece(promotion).letter]);
        }
        text
    }

    /// The pawn goes without its letter. Other kinds of pawn are written as pieces.
    fn is_unlettered(&self, kind: Kind) -> bool {
        let piece = self.rules().piece(kind);
        piece.pawn && piece.letter == 'P'
    }

    fn moves_of_kind_to(&self, kind: Kind, to: Square) -> impl Iterator<Item = Move> {
        self.legal_moves().into_iter().filter(move |mv| {
            mv.to() == to && !mv.is_castling() && self.piece_on(mv.from()).kind() == kind
        })
    }

    /// Reads a legal move in SAN as people write it: `0-0`, `e8Q`, `Ng1-f3` and `Nf3!?` too.
    pub(crate) fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let bare = text.trim_end_matches(['+', '#', '!', '?']);
        let wing = match bare.replace(['0', 'o'], "O").as_str() {
            "O-O" => Some(Wing::Kingside),
            "O-O-O" => Some(Wing::Queenside),
            _ => None,
        };
        let found = if let Some(wing) = wing {
            let castles = |mv: &Move| mv.is_castling() && Wing::of(mv.from(), mv.to()) == wing;
            self.choose(self.legal_moves().into_iter().filter(castles), None)
        } else {
            let san = San::parse(bare).ok_or_else(|| MoveFault::Unreadable.of(text))?;
            let kind =
                self.rules().kind_of(san.letter).ok_or_else(|| MoveFault::Illegal.of(text))?;
            let fits = |mv: &Move| {
                // "e4" is never a pawn's capture.
                let unnamed_capture = self.is_unlettered(kind)
                    && san.file.is_none()
                    && self.captured_by(*mv).is_some();
                !unnamed_capture
                    && san.file.is_none_or(|file| file == mv.from().file())
                    && san.rank.is_none_or(|rank| rank == mv.from().rank())
            };
            self.choose(self.moves_of_kind_to(kind, san.to).filter(fits), san.promotion)
        };
        found.map_err(|fault| fault.of(text))
    }
}

/// The parts of a move other than castling.
struct San {
    letter: char,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: Option<char>,
}

impl San {
    fn parse(text: &str) -> Option<Self> {
        let text = text.strip_suffix("e.p.").unwrap_or(text);
        if !text.is_ascii() {
            return None;
        }
        let (letter, rest) = match text.chars().next()? {
            letter @ 'A'..='Z' => (letter, &text[1..]),
            _ => ('P', text),
        };
        let promotion = rest.chars().last().filter(char::is_ascii_alphabetic);
        let rest = match promotion {
            Some(_) => rest[..rest.len() - 1].trim_end_matches('='),
            None => rest,
        };
        let (origin, target) = rest.split_at(rest.rfind(|c: char| !c.is_ascii_digit())?);
        let origin = origin.strip_suffix(['x', '-', ':']).unwrap_or(origin);
        let file = origin.chars().next().and_then(file_from_letter);
        let rank = match &origin[usize::from(file.is_some())..] {
            "" => None,
            digits => Some(digits.parse::<u8>().ok()?.checked_sub(1)?),
        };
        Some(Self { letter, file, rank, to: Square::parse(target)?, promotion })
    }
}
