//! Standard algebraic notation: `Nf3`, `exd5`, `Sd3=Q`, `O-O`, `N@f3`, `Nc3/H`, `e4,d5`.
//!
//! A piece that is turned over is named by its sign and letter (`+Pe5`), and so is what it turns
//! into (`Pe7=+P`). Turning back is `+Pe7=P`, or `=-P` where that could be a promotion.

use super::{MoveError, MoveFault};
use crate::board::{Color, Kind, Piece, Square, file_from_letter, file_letter};
use crate::position::{Move, Position};
use crate::variant::{Form, Passing, Wing};

impl Position {
    /// Writes a move in SAN. A move that is not legal here is written as `--`.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// # let position = Position::start(&Variant::built_in("chess")?);
    /// assert_eq!(position.san(position.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        if !self.allows(mv) {
            return "--".to_owned();
        }
        let mut text = match self.written_drop(mv) {
            Some(drop) => drop,
            None if mv.is_pass() => "--".to_owned(),
            None if mv.is_castling() => self.castling_san(mv),
            None => self.san_without_check(mv),
        };
        if let Some((kind, gate)) = self.gated_by(mv) {
            text.extend(['/', self.rules().piece(kind).letter]);
            if mv.is_castling() {
                text += &gate.to_string();
            }
        }
        text.extend(mv.wall().map(|wall| format!(",{wall}")));
        // As on lichess, any move that decides the game is marked as mate is.
        let after = self.after(mv);
        let is_won = || after.outcome_without_moves().winner().is_some();
        if !after.has_legal_move() && (after.in_check() || is_won()) {
            text.push('#');
        } else if after.in_check() {
            text.push('+');
        }
        text
    }

    /// The king's file is added where it goes to another than the first of its squares.
    fn castling_san(&self, mv: Move) -> String {
        let (wing, landing) = (Wing::of(mv.from(), mv.to()), self.castling_landing(mv));
        let first =
            self.rules().castling.as_ref().and_then(|c| c.landing(self.side_to_move(), wing));
        let mut text = ["O-O", "O-O-O"][wing.index()].to_owned();
        text.extend((first != Some(landing)).then(|| file_letter(landing.0.file())));
        text
    }

    /// A kind as SAN names it, which takes no notice of a piece's having been a pawn.
    fn san_symbol(&self, kind: Kind) -> String {
        self.rules().symbol_of(Piece::new(Color::White, kind)).replace('~', "")
    }

    fn san_without_check(&self, mv: Move) -> String {
        let (from, to) = (mv.from(), mv.to());
        let kind = self.piece_on(from).kind();
        let (is_pawn, captures) = (self.is_unlettered(kind), self.mover_captures(mv));
        // A promotion in place has no rival, and one a step away is written with both its squares.
        let is_apart =
            |mv: &Move| self.rules().promotion.in_place.is_some() && mv.promotion().is_some();
        if let Some(promoted) = mv.promotion().filter(|_| is_apart(&mv)) {
            let symbol =
                if self.is_unlettered(kind) { String::new() } else { self.san_symbol(kind) };
            let origin = if from == to { String::new() } else { from.to_string() };
            return format!("{symbol}{origin}{to}={}", self.san_symbol(promoted));
        }
        let rivals = self.moves_of_kind_to(kind, to).filter(|other| !is_apart(other));
        let rivals: Vec<Square> = rivals.map(Move::from).filter(|&other| other != from).collect();
        let shares_file = rivals.iter().any(|other| other.file() == from.file());
        let shares_rank = rivals.iter().any(|other| other.rank() == from.rank());

        let mut text = String::new();
        // Without its letter, `e5e6+` would be the coordinates of a move that turns the pawn.
        if !is_pawn || shares_file && !captures && self.rules().piece(kind).turns_into.is_some() {
            text += &self.san_symbol(kind);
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
        let piece = self.rules().piece(kind);
        if let Some(kind) = mv.promotion() {
            text += &format!("={}", self.san_symbol(kind));
        } else if let Some(turned) = piece.turns_into.filter(|_| mv.turns()) {
            let is_like_promotion = piece.form == Form::Turned
                && (piece.pawn || piece.displacement.is_some())
                && self.is_choice(piece.letter);
            text += if is_like_promotion { "=-" } else { "=" };
            text += &self.san_symbol(turned);
        }
        text
    }

    /// The pawn goes without its letter. Other kinds of pawn are written as pieces.
    fn is_unlettered(&self, kind: Kind) -> bool {
        let piece = self.rules().piece(kind);
        piece.pawn && piece.letter == 'P' && piece.form == Form::Unpromoted
    }

    fn moves_of_kind_to(&self, kind: Kind, to: Square) -> impl Iterator<Item = Move> {
        let named = |kind| {
            let piece = self.rules().piece(kind);
            (piece.base, piece.form == Form::Turned)
        };
        self.bare_moves().into_iter().filter(move |&mv| {
            mv.to() == to
                && !mv.is_castling()
                && !mv.stays()
                && named(self.mover(mv).kind()) == named(kind)
        })
    }

    /// Reads a legal move in SAN as people write it: `0-0`, `e8Q`, `Ng1-f3` and `Nf3!?` too.
    pub(crate) fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let unmarked = text.trim_end_matches(['+', '#', '!', '?']);
        let (bare, wall) = self.split_wall(unmarked).map_err(|fault| fault.of(text))?;
        let found = if bare == "--" && !self.rules().passing.iter().all(|&p| p == Passing::Never) {
            self.legal_pass().ok_or(MoveFault::Illegal)
        } else if ["O-O", "0-0", "o-o"].iter().any(|start| bare.starts_with(start)) {
            self.parse_castling(bare)
        } else {
            let san = San::parse(bare).ok_or_else(|| MoveFault::Unreadable.of(text))?;
            let piece = self.rules().piece_meant(san.letter, san.form);
            let kind = piece.ok_or_else(|| MoveFault::Illegal.of(text))?.kind();
            let fits = |mv: &Move| {
                // "e4" is never a pawn's capture.
                let unnamed_capture =
                    self.is_unlettered(kind) && san.file.is_none() && self.mover_captures(*mv);
                !unnamed_capture
                    && san.file.is_none_or(|file| file == mv.from().file())
                    && san.rank.is_none_or(|rank| rank == mv.from().rank())
            };
            let fitting = || self.moves_of_kind_to(kind, san.to).filter(fits);
            let turning = || self.choose(fitting(), Some(self.turning_sign(kind)), false);
            let as_written = match san.turns {
                true => turning(),
                false => self.choose(fitting(), san.promotion, san.gates),
            };
            // Other programs name a turned piece by what it moves as, or write only the sign.
            let turned = self.rules().piece(kind).turns_into.map(|kind| self.rules().piece(kind));
            let model = turned.map(|turned| self.rules().piece(turned.model).letter);
            let may_mean_turning = match san.promotion {
                Some(letter) => !san.gates && model == Some(letter.to_ascii_uppercase()),
                None => san.form == Form::Unpromoted && text[unmarked.len()..].starts_with('+'),
            };
            as_written.or_else(|fault| match fault {
                MoveFault::Illegal | MoveFault::NoPromotion if may_mean_turning => {
                    turning().or(Err(fault))
                }
                _ => Err(fault),
            })
        };
        found.and_then(|mv| self.walled(mv, wall)).map_err(|fault| fault.of(text))
    }

    /// Whether a pawn of the side to move can promote to a piece with this letter.
    fn is_choice(&self, letter: char) -> bool {
        let mut choices = self.rules().promotion.choices[self.side_to_move().index()].iter();
        choices.any(|&kind| self.rules().piece(kind).letter.eq_ignore_ascii_case(&letter))
    }

    /// `O-O`, `O-Oh`, or with a gated piece `O-O/He1`, whose square may be left out for the king's.
    fn parse_castling(&self, text: &str) -> Result<Move, MoveFault> {
        let (name, gated) = text.split_once('/').unwrap_or((text, ""));
        let length = if name.get(3..5).is_some_and(|more| ["-O", "-0", "-o"].contains(&more)) {
            5
        } else {
            3
        };
        let name = "O-O-O"[..length].to_owned() + &name[length..];
        let (letter, square) =
            gated.split_at_checked(gated.len().min(1)).ok_or(MoveFault::Unreadable)?;
        let fits = |mv: &Move| {
            let gate = self.gated_by(*mv).map_or(mv.from(), |gated| gated.1);
            mv.is_castling()
                && self.castling_san(*mv) == name
                && if square.is_empty() {
                    gate == mv.from()
                } else {
                    Square::parse(square) == Some(gate)
                }
        };
        let fitting = Vec::from_iter(self.bare_moves().into_iter().filter(fits));
        let file = fitting.first().and_then(|&mv| self.castling_file(mv));
        self.choose(fitting.into_iter(), letter.chars().next().or(file), false)
    }
}

/// The parts of a move other than castling.
struct San {
    letter: char,
    form: Form,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    /// The letter of the piece that it promotes to or gates.
    promotion: Option<char>,
    /// That letter has a sign before it.
    turns: bool,
    /// It has a `/` before it.
    gates: bool,
}

impl San {
    fn parse(text: &str) -> Option<Self> {
        let without_note = ["e.p.", "e.p", "ep"].iter().find_map(|note| text.strip_suffix(note));
        let text = without_note.map_or(text, |rest| rest.trim_end_matches([' ', '+', '#']));
        if !text.is_ascii() {
            return None;
        }
        let (text, form) =
            text.strip_prefix('+').map_or((text, Form::Unpromoted), |rest| (rest, Form::Turned));
        let (turns, gates) = (text.contains("=+") || text.contains("=-"), text.contains('/'));
        let (letter, rest) = match text.chars().next()? {
            letter @ 'A'..='Z' => (letter, &text[1..]),
            _ => ('P', text),
        };
        let promotion = rest.chars().last().filter(char::is_ascii_alphabetic);
        let rest = match promotion {
            Some(_) => rest[..rest.len() - 1].trim_end_matches(['=', '+', '-', '/']),
            None => rest,
        };
        let (origin, target) = rest.split_at(rest.rfind(|c: char| !c.is_ascii_digit())?);
        let origin = origin.strip_suffix(['x', '-', ':']).unwrap_or(origin);
        let file = origin.chars().next().and_then(file_from_letter);
        let rank = match &origin[usize::from(file.is_some())..] {
            "" => None,
            digits => Some(digits.parse::<u8>().ok()?.checked_sub(1)?),
        };
        Some(Self { letter, form, file, rank, to: Square::parse(target)?, promotion, turns, gates })
    }
}
