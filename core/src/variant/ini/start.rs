//! An INI game's start position.

use super::game::IniGame;
use super::keys::Slot;
use super::translate::Translation;
use crate::board::{Bitboard, Color};
use crate::variant::layout::Layout;
use crate::variant::problem::Problem;

pub(super) const KEY: &str = "startFen";

pub(super) struct Start<'a> {
    game: &'a IniGame,
    /// Promoted pieces stand in it as the pieces that they were.
    pub(super) layout: Layout,
    board: &'a str,
    /// The letters of the pieces in hand.
    pub(super) hands: String,
    side: &'a str,
    pub(super) rights: &'a str,
    en_passant: &'a str,
    /// The checks that each side must still give.
    pub(super) checks: Option<[u32; 2]>,
    clocks: Vec<&'a str>,
}

impl<'a> Start<'a> {
    pub(super) fn read(game: &'a IniGame) -> Result<Self, Problem> {
        let origin = game.origin_of(KEY);
        let mut fields = game.get(KEY).map_or("", |fen| &fen.value).split_whitespace().peekable();
        let first = fields.next().unwrap_or_default();
        let (board, hands) = first.split_once('[').unwrap_or((first, ""));
        let hands = hands.chars().filter(|letter| letter.is_alphabetic()).collect();
        let layout = Layout::parse(&board.split('/').collect::<Vec<_>>()).map_err(|error| {
            (origin.problem(format!("{KEY}: {}", error.message)))
                .hint("write a letter for a piece, a number for empty squares, * for a missing one")
        })?;
        let side = fields.next().unwrap_or("w");
        // The castling and en passant fields may be left out, but only both together.
        let is_word = |field: &&str| !field.starts_with(|c: char| c.is_ascii_digit());
        let rights = fields.next_if(is_word);
        let en_passant = rights.and_then(|_| fields.next()).filter(is_word).unwrap_or("-");
        let (counts, clocks): (Vec<_>, _) = fields.partition(|field| checks_left(field).is_some());
        let (rights, checks) = (rights.unwrap_or("-"), counts.last().and_then(|f| checks_left(f)));
        let start = Self { game, layout, board, hands, side, rights, en_passant, checks, clocks };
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
        let placed = self.layout.letters.iter().map(|entry| (entry.1, format!("on {}", entry.0)));
        let held = self.hands.chars().map(|letter| (letter, "in hand".to_owned()));
        match placed.chain(held).find(|entry| game.slot_of(entry.0).is_none()) {
            Some((letter, place)) => {
                let letter = letter.to_ascii_lowercase();
                Err(mistake(format!("the piece {letter} {place} is never defined"))
                    .hint(format!("define it, as in customPiece1 = {letter}:BN")))
            }
            None => Ok(()),
        }
    }

    fn letter(&self, color: Color, slot: Slot) -> Option<char> {
        self.game.pieces.get(&slot).map(|piece| color_letter(color, piece.letter))
    }

    pub(super) fn squares_of(&self, color: Color, slot: Slot) -> Bitboard {
        self.letter(color, slot).map_or(Bitboard::EMPTY, |letter| self.layout.squares_of(letter))
    }

    /// On the board and in hand.
    pub(super) fn count(&self, color: Color, slot: Slot) -> usize {
        let held = self.letter(color, slot).map_or(0, |letter| self.hands.matches(letter).count());
        held + self.squares_of(color, slot).into_iter().count()
    }
}

impl Translation<'_> {
    pub(super) fn write_start(&mut self) -> Result<(), Problem> {
        let rights = self.write_castling()?;
        let start = &self.start;
        let mut board = start.board.to_owned();
        if self.game.has_hands()? && !start.hands.is_empty() {
            board += &format!("[{}]", start.hands);
        }
        let checks = self.checks_to_give()?.map(|[white, black]| format!("{white}+{black}"));
        let fields = [&board, start.side, &rights, start.en_passant].into_iter();
        let fen: Vec<_> = fields.chain(checks.as_deref()).chain(start.clocks.clone()).collect();
        let fen = fen.join(" ");
        self.set("start", fen, KEY)
    }
}

/// Reads `3+2`, or lichess's `+0+1` for the checks given of three.
fn checks_left(field: &str) -> Option<[u32; 2]> {
    let (white, black) = field.trim_start_matches('+').split_once('+')?;
    let counts: [u32; 2] = [white.parse().ok()?, black.parse().ok()?];
    Some(if field.starts_with('+') {
        counts.map(|given| 3u32.saturating_sub(given))
    } else {
        counts
    })
}

pub(super) fn color_letter(color: Color, letter: char) -> char {
    if color == Color::White { letter } else { letter.to_ascii_lowercase() }
}
