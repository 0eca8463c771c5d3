//! An INI game's start position and castling.

use super::game::{IniGame, Role};
use super::keys::Slot;
use super::unsupported;
use crate::board::{Bitboard, Color, MAX_SIDE, Square, file_from_letter, file_letter};
use crate::variant::Wing;
use crate::variant::layout::Layout;
use crate::variant::problem::Problem;
use crate::variant::unsupported::DROPS;

const KEY: &str = "startFen";

pub(super) struct Start<'a> {
    game: &'a IniGame,
    pub(super) layout: Layout,
    board: &'a str,
    side: &'a str,
    rights: &'a str,
    /// The en passant square and the clocks.
    rest: Vec<&'a str>,
}

/// A castling right that the start position really has.
struct Right {
    color: Color,
    wing: Wing,
    rook: Square,
}

impl<'a> Start<'a> {
    pub(super) fn read(game: &'a IniGame) -> Result<Self, Problem> {
        let origin = game.origin_of(KEY);
        let mut fields = game.get(KEY).map_or("", |fen| &fen.value).split_whitespace().peekable();
        let first = fields.next().unwrap_or_default();
        let (board, hands) = first.split_once('[').unwrap_or((first, ""));
        if hands.contains(char::is_alphabetic) {
            return Err(unsupported(origin, KEY, DROPS));
        }
        let layout = Layout::parse(&board.split('/').collect::<Vec<_>>()).map_err(|error| {
            (origin.problem(format!("{KEY}: {}", error.message)))
                .hint("write a letter for a piece, a number for empty squares, * for a missing one")
        })?;
        let side = fields.next().unwrap_or("w");
        // The castling and en passant fields may be left out, but only both together.
        let is_word = |field: &&str| !field.starts_with(|c: char| c.is_ascii_digit());
        let rights = fields.next_if(is_word);
        let en_passant = rights.and_then(|_| fields.next()).filter(is_word).unwrap_or("-");
        let rights = rights.unwrap_or("-");
        let rest = std::iter::once(en_passant).chain(fields).collect();
        let start = Self { game, layout, board, side, rights, rest };
        start.check().map(|()| start)
    }

    fn check(&self) -> Result<(), Problem> {
        let (game, shape) = (self.game, &self.layout.shape);
        let mistake = |message: String| game.origin_of(KEY).problem(format!("{KEY}: {message}"));
        let files = game.file("maxFile")?.unwrap_or(7) + 1;
        let ranks = game.rank("maxRank")?.unwrap_or(7) + 1;
        if (files, ranks) != (shape.files, shape.ranks) {
            let size = format!("{}x{}", shape.files, shape.ranks);
            return Err(mistake(format!("it is {size}, but the board is {files}x{ranks}"))
                .hint(format!("set maxFile = {} and maxRank = {}", shape.files, shape.ranks)));
        }
        match self.layout.letters.iter().find(|entry| game.slot_of(entry.1).is_none()) {
            Some((square, letter)) => {
                let letter = letter.to_ascii_lowercase();
                Err(mistake(format!("the piece {letter} on {square} is never defined"))
                    .hint(format!("define it, as in customPiece1 = {letter}:BN")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn squares_of(&self, color: Color, slot: Slot) -> Bitboard {
        self.game.pieces.get(&slot).map_or(Bitboard::EMPTY, |piece| {
            self.layout.squares_of(color_letter(color, piece.letter))
        })
    }

    /// The `start` setting, and those of castling.
    pub(super) fn settings(&self) -> Result<Vec<(&'static str, String, &'static str)>, Problem> {
        let game = self.game;
        let rights = self.rights()?;
        let letter = |right: &Right| color_letter(right.color, ['K', 'Q'][right.wing.index()]);
        let mut field: String = "KQkq".matches(|c| rights.iter().any(|r| letter(r) == c)).collect();
        if field.is_empty() {
            field.push('-');
        }
        let fen = format!("{} {} {field} {}", self.board, self.side, self.rest.join(" "));
        let mut settings = vec![("start", fen, KEY)];
        if rights.is_empty() {
            return Ok(settings);
        }
        let is_partner =
            |slot| Color::BOTH.iter().any(|&c| game.has_role(Role::CastlingRook, c, slot));
        let partners = game.pieces.iter().filter(|entry| is_partner(*entry.0));
        settings.extend([
            ("castling.enabled", "true".to_owned(), "castling"),
            ("castling.chess960", game.switch("chess960", false)?.to_string(), "chess960"),
            (
                "castling.pieces",
                partners.map(|entry| entry.1.letter).collect(),
                "castlingRookPieces",
            ),
        ]);
        for (ours, theirs, default) in [
            ("castling.kingside", "castlingKingsideFile", 6),
            ("castling.queenside", "castlingQueensideFile", 2),
        ] {
            let file = file_letter(game.file(theirs)?.unwrap_or(default));
            settings.push((ours, file.to_string(), theirs));
        }
        if !rights.iter().all(|right| self.is_outermost(right)) {
            let squares = rights.iter().map(|right| format!("{} ", right.rook));
            settings.push(("castling.rooks", squares.collect(), KEY));
        }
        Ok(settings)
    }

    fn is_outermost(&self, right: &Right) -> bool {
        let king = self.squares_of(right.color, Slot::KING).lowest();
        let partners =
            self.partners(right.color, Color::White) | self.partners(right.color, Color::Black);
        right.wing.outermost(king, partners) == Some(right.rook)
    }

    /// `color`'s pieces of the kinds that `listed_for` castles with.
    fn partners(&self, color: Color, listed_for: Color) -> Bitboard {
        (self.game.pieces.keys())
            .filter(|&&slot| self.game.has_role(Role::CastlingRook, listed_for, slot))
            .fold(Bitboard::EMPTY, |all, &slot| all | self.squares_of(color, slot))
    }

    /// A right whose king or rook is not in place is dropped, as Fairy-Stockfish drops it.
    fn rights(&self) -> Result<Vec<Right>, Problem> {
        let mut rights = Vec::new();
        if self.game.switch("castling", true)? {
            for letter in self.rights.chars().filter(|&letter| letter != '-').take(8) {
                rights.extend(self.right(letter)?);
            }
        }
        Ok(rights)
    }

    fn right(&self, letter: char) -> Result<Option<Right>, Problem> {
        let game = self.game;
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        if !game.has_role(Role::CastlingKing, color, Slot::KING) {
            let (key, cause) =
                ("castlingKingPiece", "castling moves of a piece other than the king");
            return Err(unsupported(game.origin_of(key), key, cause));
        }
        let mut rank = Bitboard::rank(game.rank("castlingRank")?.unwrap_or(0));
        if color == Color::Black {
            rank = self.layout.shape.mirror(rank);
        }
        let mut rooks = (self.partners(color, color) & rank).into_iter();
        let rook = match letter.to_ascii_lowercase() {
            'k' => {
                let limit = game.file("castlingRookKingsideFile")?.unwrap_or(MAX_SIDE);
                rooks.filter(|rook| rook.file() <= limit).last()
            }
            'q' => {
                let limit = game.file("castlingRookQueensideFile")?.unwrap_or(0);
                rooks.find(|rook| rook.file() >= limit)
            }
            file => {
                let file = file_from_letter(file).ok_or_else(|| {
                    (game
                        .origin_of(KEY)
                        .problem(format!("{KEY}: {letter:?} is not a castling right")))
                    .hint("write KQkq, the rooks' files, or - for none")
                })?;
                rooks.find(|rook| rook.file() == file)
            }
        };
        let king = (self.squares_of(color, Slot::KING) & rank).into_iter().next();
        Ok(king.zip(rook).map(|(king, rook)| Right { color, wing: Wing::of(king, rook), rook }))
    }
}

fn color_letter(color: Color, letter: char) -> char {
    if color == Color::White { letter } else { letter.to_ascii_lowercase() }
}
