//! Cuts PGN into tags, comments, brackets and words.

use std::io::{self, BufRead};

use super::GameResult;
use crate::files::text::Lines;

/// A comment that runs on for this long has lost its closing brace.
const MAX_COMMENT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(String, String),
    Comment(String),
    UnclosedComment,
    Open,
    Close,
    MoveNumber,
    Result(GameResult),
    /// A move or an annotation glyph.
    Word(String),
}

pub(super) struct Lexer<R> {
    lines: Lines<R>,
    text: String,
    /// How much of `text` has been read.
    offset: usize,
    line: usize,
}

impl<R: BufRead> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        Self { lines: Lines::new(input), text: String::new(), offset: 0, line: 0 }
    }

    /// The next token and the line that it starts on.
    pub(super) fn token(&mut self) -> io::Result<Option<(usize, Token)>> {
        loop {
            let starts_line = self.offset == 0;
            let rest = self.text[self.offset..].trim_start();
            self.offset = self.text.len() - rest.len();
            let (token, rest) = match rest.chars().next() {
                Some('{') => return Ok(Some((self.line, self.brace_comment()?))),
                Some('(') => (Token::Open, &rest[1..]),
                Some(')') => (Token::Close, &rest[1..]),
                Some(';') => (Token::Comment(rest[1..].trim().to_owned()), ""),
                Some(first) if !(starts_line && first == '%') => {
                    tag(rest, starts_line).unwrap_or_else(|| word(rest))
                }
                _ if self.next_line()? => continue,
                _ => return Ok(None),
            };
            self.offset = self.text.len() - rest.len();
            return Ok(Some((self.line, token)));
        }
    }

    fn next_line(&mut self) -> io::Result<bool> {
        let next = self.lines.next().transpose()?;
        let found = next.is_some();
        (self.line, self.text) = next.unwrap_or((self.line, String::new()));
        self.offset = 0;
        Ok(found)
    }

    fn brace_comment(&mut self) -> io::Result<Token> {
        let mut comment = String::new();
        self.offset += 1;
        loop {
            let rest = &self.text[self.offset..];
            if let Some((inside, _)) = rest.split_once('}') {
                self.offset += inside.len() + 1;
                comment += inside;
                return Ok(Token::Comment(
                    comment.split_whitespace().collect::<Vec<_>>().join(" "),
                ));
            }
            comment.extend([rest, "\n"]);
            // One lost brace must not swallow the games that follow.
            if !self.next_line()?
                || self.text.starts_with("[Event \"")
                || comment.len() > MAX_COMMENT_BYTES
            {
                return Ok(Token::UnclosedComment);
            }
        }
    }
}

/// Reads a tag from the front of `text`. One that starts a line may lack its quotes or bracket.
fn tag(text: &str, starts_line: bool) -> Option<(Token, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let length = text.find(|c: char| !c.is_ascii_alphanumeric() && !"_+#=:-".contains(c))?;
    let (name, rest) = (&text[..length], text[length..].trim_start());
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let (value, rest) = match rest.strip_prefix('"') {
        Some(quoted) => quoted_value(quoted),
        None if starts_line => {
            let (value, rest) = rest.split_once(']').unwrap_or((rest, ""));
            (value.trim().trim_matches(['“', '”', '\'']).to_owned(), rest)
        }
        None => return None,
    };
    Some((Token::Tag(name.to_owned(), value), rest))
}

/// Many programs do not escape quotes, so only one before the closing bracket ends the value.
fn quoted_value(text: &str) -> (String, &str) {
    let (mut value, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        match (c, rest.trim_start().strip_prefix(']')) {
            ('"', Some(after)) => return (value, after),
            ('"', None) if rest.trim().is_empty() => break,
            ('\\', _) if rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]" => {
                value.extend(chars.next());
            }
            _ => value.push(c),
        }
    }
    (value, "")
}

fn word(text: &str) -> (Token, &str) {
    let ends_word = |c: char| c.is_whitespace() || "{();$[*".contains(c);
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    if let Some(result) = GameResult::parse(word) {
        return (Token::Result(result), rest);
    }
    let is_dot = |c: char| c == '.' || c == '…';
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.is_empty() || after_digits.starts_with(is_dot) {
        let number_length = word.len() - after_digits.trim_start_matches(is_dot).len();
        return (Token::MoveNumber, &text[number_length..]);
    }
    (Token::Word(word.to_owned()), rest)
}
