//! Reads a record's moves, comments and variations.

use super::lexer::Token;
use super::words::{
    ascii_letters, is_annotation, is_closing_word, is_unknown_sign, nag, split_glyph,
};
use super::{PgnError, PgnGame, Ply, Record, Variation, xboard};
use crate::notation::{ByName, shuffled, xboard_fen};
use crate::position::{Move, Position};
use crate::variant::Variant;

/// Deeper variations are kept as text, so that no file can overflow the stack.
const MAX_DEPTH: usize = 64;

impl Record {
    /// Reads the moves. `by_name` looks up the Variant tag; without one the game is `default`.
    ///
    /// What follows a null move, or a bad move in a variation, becomes a comment. Only a bad move
    /// in the main line is an error.
    pub fn parse(&self, default: &Variant, by_name: ByName) -> Result<PgnGame, PgnError> {
        self.parse_with_notes(default, by_name).map(|(game, _)| game)
    }

    /// As [`Self::parse`], with a note on each line whose moves became a comment.
    pub fn parse_with_notes(
        &self,
        default: &Variant,
        by_name: ByName,
    ) -> Result<(PgnGame, Vec<String>), PgnError> {
        if self.is_too_long {
            return Err(self.error("the game is too long"));
        }
        let variant = (self.tags.variant(default, by_name))
            .map_err(|error| self.error_at(self.variant_line.max(self.line), error))?;
        let starts = self.starts(&variant, by_name)?;
        let (start, (mainline, notes)) = self.first_that_reads(starts)?;
        Ok((PgnGame { tags: self.tags.clone(), start, mainline, result: self.result() }, notes))
    }

    /// What the FEN tag may mean, the likeliest first.
    fn starts(&self, variant: &Variant, by_name: ByName) -> Result<Vec<Position>, PgnError> {
        let fen = self.tags.known("FEN").unwrap_or(variant.start_fen());
        let starts = match self.is_from_xboard() {
            true => shuffled::position(variant, by_name, &|variant| xboard_fen::read(variant, fen))
                .map(|start| vec![start]),
            false => shuffled::readings(variant, by_name, fen),
        };
        starts.map_err(|error| self.error_at(self.fen_line, error))
    }

    /// Nothing in a file says for sure which start and dialect it means, so each is tried, the
    /// likeliest first. The error is that of the one that read furthest.
    fn first_that_reads(
        &self,
        starts: Vec<Position>,
    ) -> Result<(Position, (Variation, Vec<String>)), PgnError> {
        let mut furthest = (usize::MAX, self.error("it has no start position"));
        for start in starts {
            for dialect in self.dialects(&start) {
                let mut parser =
                    Parser { record: self, rest: &self.tokens, dialect, notes: Vec::new() };
                match parser.variation(start.clone(), 0) {
                    Ok(line) => return Ok((start, (line, parser.notes))),
                    Err(error) if parser.rest.len() < furthest.0 => {
                        furthest = (parser.rest.len(), error);
                    }
                    Err(_) => {}
                }
            }
        }
        Err(furthest.1)
    }

    fn dialects(&self, start: &Position) -> Vec<Dialect> {
        let (rules, likely) = (start.rules(), self.is_from_xboard());
        let usual = Dialect { ranks_from_zero: likely, plus_promotes: likely };
        let others = [
            (rules.ranks == 10).then_some(Dialect { ranks_from_zero: !likely, ..usual }),
            rules.has_turning().then_some(Dialect { plus_promotes: !likely, ..usual }),
        ];
        [usual].into_iter().chain(others.into_iter().flatten()).collect()
    }
}

/// How other programs differ in writing moves.
#[derive(Clone, Copy)]
struct Dialect {
    /// XBoard numbers a board of ten ranks from 0.
    ranks_from_zero: bool,
    /// In shogi, XBoard and Cute Chess mark a promotion with `+`, and a check not at all.
    plus_promotes: bool,
}

struct Parser<'a> {
    record: &'a Record,
    rest: &'a [(usize, Token)],
    dialect: Dialect,
    notes: Vec<String>,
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
                Token::Word(word) if is_unknown_sign(word) => line.add_comment(word),
                Token::Word(word) if is_closing_word(word) => {
                    let more = self.next_words().take_while(|word| is_closing_word(word));
                    let words = Vec::from_iter([word.as_str()].into_iter().chain(more));
                    let (text, further_words) = (words.join(" "), words.len() - 1);
                    line.add_comment(text);
                    self.skip_words(further_words, &mut line);
                }
                Token::Word(word) => {
                    let word = &self.with_wall(&position, word);
                    match self.read_move(&position, word) {
                        Ok((mv, further_words)) => {
                            let after = position.after(mv);
                            before = std::mem::replace(&mut position, after);
                            line.plies.push(Ply::new(mv));
                            // In shogi, "=" declines a promotion.
                            let glyph = split_glyph(word).1;
                            if glyph != "=" || !position.rules().has_turning() {
                                annotate(&mut line, glyph);
                            }
                            self.skip_words(further_words, &mut line);
                        }
                        Err(cause) if depth == 0 && !self.is_null_move(word) => {
                            return Err(self.record.error_at(*at, cause));
                        }
                        Err(mut cause) => {
                            if self.is_null_move(word) {
                                cause = format!("a null move at move {}", position.move_label());
                            }
                            let what = if depth == 0 { "the game" } else { "a variation" };
                            self.notes.push(format!("{cause} ends {what}; the rest is a comment"));
                            line.add_comment(format!("{word} {}", self.text_until_close()));
                        }
                    }
                }
                Token::Comment(comment) if comment.is_empty() || xboard::is_diagram(comment) => {}
                Token::Comment(comment) => line.add_comment(comment),
                Token::Open => match line.plies.last_mut().filter(|_| depth < MAX_DEPTH) {
                    Some(ply) => {
                        let variation = self.variation(before.clone(), depth + 1)?;
                        // Brackets may hold no more than "e.p.".
                        ply.variations
                            .extend((variation != Variation::default()).then_some(variation));
                    }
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

    /// Joins a move to its duck or wall, which the lexer has cut off at the comma.
    fn with_wall(&mut self, position: &Position, word: &str) -> String {
        match self.rest {
            [(_, Token::Word(wall)), rest @ ..]
                if position.rules().walls.is_some() && !word.contains('@') =>
            {
                self.rest = rest;
                format!("{word},{wall}")
            }
            _ => word.to_owned(),
        }
    }

    /// In XBoard's games a pass is part of a push, and one left over means that the push is wrong.
    fn is_null_move(&self, word: &str) -> bool {
        ["--", "Z0"].contains(&word) && !self.record.is_from_xboard()
    }

    fn unclosed(&self, line: usize) -> PgnError {
        self.record.error_at(line, "a variation has no closing \")\"")
    }

    /// The move that begins with `word`, and how many further words belong to it.
    fn read_move(&self, position: &Position, word: &str) -> Result<(Move, usize), String> {
        let bare = |word| {
            let text = ascii_letters(split_glyph(word).0);
            if self.dialect.ranks_from_zero {
                position.rules().with_usual_ranks(&text)
            } else {
                text
            }
        };
        let text = bare(word);
        let read = position.parse_move(&text);
        if let Some(mv) = self.turning_move(position, word, &text, read.as_ref().ok().copied()) {
            return Ok((mv, 0));
        }
        let next: Vec<String> = self.next_words().take(2).map(bare).collect();
        let next: Vec<&str> = next.iter().map(String::as_str).collect();
        // XBoard's swap has one leg, and then the same drop and pass as a push.
        let further = |mv| match self.record.is_from_xboard()
            && xboard::are_later_legs(position, mv, &next)
        {
            true => next.len(),
            false => 0,
        };
        read.map(|mv| (mv, further(mv))).or_else(|error| {
            xboard::two_legs(position, &text, &next)
                .or_else(|| xboard::castling(position, &text).map(|mv| (mv, 0)))
                .ok_or_else(|| {
                    format!("{} at move {}", error.fault.of(word), position.move_label())
                })
        })
    }

    /// The shogi promotion or demotion that `word` means by a last sign, which `text` lacks.
    /// Without the sign it is the move `bare`.
    fn turning_move(
        &self,
        position: &Position,
        word: &str,
        text: &str,
        bare: Option<Move>,
    ) -> Option<Move> {
        let suffix =
            word.strip_prefix(split_glyph(word).0).filter(|suffix| nag(suffix).is_none())?;
        let sign = suffix.chars().next().filter(|sign| "+-".contains(*sign))?;
        let Some(bare) = bare else { return position.parse_move(&format!("{text}{sign}")).ok() };
        let is_check =
            || sign == '+' && !self.dialect.plus_promotes && position.after(bare).in_check();
        if !position.rules().has_turning() || is_check() {
            return None;
        }
        let is_twin = |mv: &Move| mv.turns() && (mv.from(), mv.to()) == (bare.from(), bare.to());
        position.legal_moves().into_iter().find(is_twin)
    }

    /// The words that follow, up to the next bracket.
    fn next_words(&self) -> impl Iterator<Item = &str> {
        let tokens = self.rest.iter().map(|(_, token)| token);
        (tokens.take_while(|token| !matches!(token, Token::Open | Token::Close))).filter_map(
            |token| match token {
                Token::Word(word) if !is_annotation(word) => Some(word.as_str()),
                _ => None,
            },
        )
    }

    /// Passes over some of [`Self::next_words`], keeping what is said between them.
    fn skip_words(&mut self, mut count: usize, line: &mut Variation) {
        while let Some(((_, token), rest)) = self.rest.split_first().filter(|_| count > 0) {
            match token {
                Token::Word(word) if is_annotation(word) => annotate(line, word),
                Token::Word(_) => count -= 1,
                Token::Comment(comment) => line.add_comment(comment),
                _ => {}
            }
            self.rest = rest;
        }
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

fn annotate(line: &mut Variation, glyph: &str) {
    if let Some(ply) = line.plies.last_mut() {
        ply.nags.extend(nag(glyph));
    }
}
