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
    /// `is_first` for White's first move, with which a game with no tags begins.
    MoveNumber {
        is_first: bool,
    },
    /// What a forum or Markdown puts before or after PGN, such as `[pgn]` and `[/pgn]`.
    Fence {
        opens: bool,
    },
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
    /// Markdown opens and closes with the same mark.
    is_in_backticks: bool,
}

impl<R: BufRead> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        let lines = Lines::new(input);
        Self { lines, text: String::new(), offset: 0, line: 0, is_in_backticks: false }
    }

    /// The line that the last token ends on.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// Whether there is more to read without waiting for the input.
    pub(super) fn has_text_at_hand(&self) -> bool {
        !self.text[self.offset..].trim_start().is_empty() || self.lines.has_text_at_hand()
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
                Some('`') if rest.starts_with("```") => {
                    self.is_in_backticks ^= true;
                    let rest = rest.trim_start_matches('`');
                    let is_language = rest.trim_end().chars().all(char::is_alphabetic);
                    let fence = Token::Fence { opens: self.is_in_backticks };
                    (fence, if is_language { "" } else { rest })
                }
                Some(first) if !(starts_line && first == '%') => (fence(rest))
                    .or_else(|| tag(rest, starts_line))
                    .or_else(|| spaced_result(rest))
                    .unwrap_or_else(|| word(rest)),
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

/// Reads a forum's mark from the front of `text`: `[pgn]`, `[pgn flip]`, `[/code]`, `<pgn>`.
fn fence(text: &str) -> Option<(Token, &str)> {
    const LONGEST: usize = 200;
    let text = text.strip_prefix(['[', '<'])?;
    let end = text.bytes().take(LONGEST).position(|byte| b"]>".contains(&byte))?;
    let (inside, rest) = (text[..end].to_ascii_lowercase(), &text[end + 1..]);
    let (name, options) = inside.split_once([' ', '=']).unwrap_or((&inside, ""));
    let is_tag = inside[name.len()..].starts_with(' ') && options.trim_start().starts_with('"');
    match name.trim_start_matches('/') {
        _ if is_tag => None,
        "pgn" | "code" => Some((Token::Fence { opens: !name.starts_with('/') }, rest)),
        // A quotation holds prose as well as games.
        "quote" => Some((Token::Comment(String::new()), rest)),
        _ => None,
    }
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_+#=:-".contains(c)
}

/// Whether PGN can have a tag of this name.
pub fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_name_character)
}

/// Reads a tag from the front of `text`. One that starts a line may lack its quotes or bracket.
fn tag(text: &str, starts_line: bool) -> Option<(Token, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let length = text.find(|c| !is_name_character(c))?;
    let (name, rest) = (&text[..length], text[length..].trim_start());
    if !is_tag_name(name) {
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

/// Reads `1 - 0`, or a forfeit's `+ - -`, from the front of `text`.
fn spaced_result(text: &str) -> Option<(Token, &str)> {
    if let Some(signs) = ["+ - -", "- - +", "- - -"].iter().find(|signs| text.starts_with(*signs)) {
        return Some((Token::Word(signs.replace(' ', "")), &text[signs.len()..]));
    }
    let white = ["1/2", "½", "0", "1"].into_iter().find(|points| text.starts_with(points))?;
    let after_dash = text[white.len()..].strip_prefix(' ')?.strip_prefix(['-', '–', '—', ':'])?;
    let (black, rest) = split_word(after_dash.trim_start());
    GameResult::parse(&format!("{white}-{black}")).map(|result| (Token::Result(result), rest))
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |c: char| c.is_whitespace() || "{();$[*<`".contains(c);
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}

fn word(text: &str) -> (Token, &str) {
    let (word, rest) = split_word(text);
    if let Some(result) = GameResult::parse(word) {
        return (Token::Result(result), rest);
    }
    let is_dot = |c: char| c == '.' || c == '…';
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.is_empty() || after_digits.starts_with(is_dot) {
        let (number, rest) =
            text.split_at(word.len() - after_digits.trim_start_matches(is_dot).len());
        let is_first = ["1", "1."].contains(&number) && !rest.trim_start().starts_with(is_dot);
        return (Token::MoveNumber { is_first }, rest);
    }
    // Older books write a promotion as e8(Q).
    if let [b'(', letter @ b'A'..=b'Z', b')', ..] = *rest.as_bytes() {
        let after = &rest[3..];
        let rest = after.trim_start_matches(['+', '#', '!', '?']);
        let (word, signs) = (word.trim_end_matches('='), &after[..after.len() - rest.len()]);
        return (Token::Word(format!("{word}={}{signs}", char::from(letter))), rest);
    }
    // A list of moves may have commas.
    match word.split_once(',').filter(|(first, _)| !first.is_empty()) {
        Some((first, _)) => (Token::Word(first.to_owned()), &text[first.len() + 1..]),
        None => (Token::Word(word.to_owned()), rest),
    }
}
