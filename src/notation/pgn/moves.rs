//! Reads a record's moves, comments and variations.

use super::lexer::Token;
use super::{PgnError, PgnGame, Ply, Record, Variation};
use crate::position::{Move, Position};
use crate::variant::{Variant, VariantError};

/// Deeper variations are kept as text, so that no file can overflow the stack.
const MAX_DEPTH: usize = 64;

/// The annotations that people type, and their numbers.
const GLYPHS: [(&str, u8); 26] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+−", 18),
    ("-+", 19),
    ("−+", 19),
    ("N", 146),
    ("TN", 146),
];

impl Record {
    /// Reads the moves. `by_name` looks up the Variant tag; without one the game is `default`.
    ///
    /// A variation that cannot be played, such as one with a null move, becomes a comment from
    /// there on. Only a fault in the main line is an error.
    pub(crate) fn parse(
        &self,
        default: &Variant,
        by_name: impl Fn(&str) -> Result<Variant, VariantError>,
    ) -> Result<PgnGame, PgnError> {
        if self.is_cut_short() {
            return Err(self.error("the game is too long"));
        }
        let variant = (self.tags.variant(default, by_name))
            .map_err(|error| self.error_at(self.variant_line.max(self.line), error))?;
        let start =
            Position::from_fen(&variant, self.tags.known("FEN").unwrap_or(variant.start_fen()))
                .map_err(|error| self.error_at(self.fen_line, error))?;
        let mainline = Parser { record: self, rest: &self.tokens }.variation(start.clone(), 0)?;
        Ok(PgnGame { tags: self.tags.clone(), start, mainline, result: self.result() })
    }
}

struct Parser<'a> {
    record: &'a Record,
    rest: &'a [(usize, Token)],
}

impl Parser<'_> {
    /// Reads up to the end of a variation, or of the game at depth 0.
    fn variation(&mut self, mut position: Position, depth: usize) -> Result<Variation, PgnError> {
        let mut line = Variation::default();
        let mut before = position.clone();
        let first_line = self.rest.first().map_or(self.record.line, |token| token.0);
        while let Some(((at, token), rest)) = self.rest.split_first() {
            self.rest = rest;
            match token {
                Token::Word(word) if is_annotation(word) => annotate(&mut line, word),
                Token::Word(word) => match self.read_move(&position, word) {
                    Ok(mv) => {
                        let after = position.after(mv);
                        before = std::mem::replace(&mut position, after);
                        line.plies.push(Ply::new(mv));
                        annotate(&mut line, split_glyph(word).1);
                    }
                    Err(cause) if depth == 0 => return Err(self.record.error_at(*at, cause)),
                    Err(_) => line.add_comment(format!("{word} {}", self.text_until_close())),
                },
                Token::Comment(comment) if !comment.is_empty() => line.add_comment(comment),
                Token::Open => match line.plies.last_mut().filter(|_| depth < MAX_DEPTH) {
                    Some(ply) => ply.variations.push(self.variation(before.clone(), depth + 1)?),
                    None => {
                        line.add_comment(format!("({})", self.text_until_close()));
                        self.rest = self.rest.get(1..).ok_or_else(|| self.unclosed(*at))?;
                    }
                },
                Token::Close if depth > 0 => return Ok(line),
                Token::Close => return Err(self.record.error_at(*at, "\")\" closes no variation")),
                Token::UnclosedComment => {
                    return Err(self.record.error_at(*at, "a comment has no closing \"}\""));
                }
                _ => {}
            }
        }
        if depth == 0 { Ok(line) } else { Err(self.unclosed(first_line)) }
    }

    fn unclosed(&self, line: usize) -> PgnError {
        self.record.error_at(line, "a variation has no closing \")\"")
    }

    fn read_move(&mut self, position: &Position, word: &str) -> Result<Move, String> {
        let text = plain_letters(split_glyph(word).0);
        (position.parse_move(&text))
            .map_err(|error| format!("{error} at move {}", position.move_label()))
    }

    /// The rest of the current variation as text, leaving its closing bracket unread.
    fn text_until_close(&mut self) -> String {
        let (mut words, mut depth) = (Vec::new(), 0);
        while let Some(((_, token), rest)) = self.rest.split_first() {
            match token {
                Token::Close if depth == 0 => break,
                Token::Open | Token::Close => {
                    let opens = *token == Token::Open;
                    depth += if opens { 1 } else { -1 };
                    words.push(if opens { "(" } else { ")" });
                }
                Token::Word(text) | Token::Comment(text) => words.push(text),
                _ => {}
            }
            self.rest = rest;
        }
        words.join(" ")
    }
}

fn nag(word: &str) -> Option<u8> {
    let typed = || GLYPHS.iter().find(|glyph| glyph.0 == word).map(|glyph| glyph.1);
    word.strip_prefix('$').map_or_else(typed, |number| number.parse().ok())
}

fn is_annotation(word: &str) -> bool {
    let is_mark = |c: char| "!?+#".contains(c);
    word.starts_with('$')
        || nag(word).is_some()
        || matches!(word.trim_end_matches(is_mark), "" | "e.p." | "e.p" | "ep")
}

fn annotate(line: &mut Variation, glyph: &str) {
    if let Some(ply) = line.plies.last_mut() {
        ply.nags.extend(nag(glyph));
    }
}

/// A move without its check sign, and the annotation typed after it.
fn split_glyph(word: &str) -> (&str, &str) {
    let bare = word.trim_end_matches(|c| "+#!?=/-±∓⩲⩱∞".contains(c));
    let suffix = &word[bare.len()..];
    let glyph = if nag(suffix).is_some() { suffix } else { suffix.trim_matches(['+', '#']) };
    if bare.is_empty() { (word, "") } else { (bare, glyph) }
}

/// Undoes a typesetter's figurines and dashes.
fn plain_letters(text: &str) -> String {
    let plain = |c: char| match c {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '–' | '—' | '−' | '‑' => '-',
        '×' => 'x',
        _ => c,
    };
    text.chars().map(plain).collect()
}
