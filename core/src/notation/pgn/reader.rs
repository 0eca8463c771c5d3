//! Cuts a stream of PGN into games, one at a time.

use std::io::{self, BufRead};

use super::Record;
use super::lexer::{Lexer, Token};
use super::words::looks_like_move;

/// Far beyond any real game, and a bound on the memory that one can take.
const MAX_TOKENS: usize = 1 << 20;
const MAX_TAGS: usize = 1000;

/// The games of a PGN stream. Only a failure to read the stream is an error here, and it ends the
/// iteration: what is wrong with one game shows when it is [parsed](Record::parse).
pub(crate) struct Reader<R> {
    lexer: Lexer<R>,
    /// What was read beyond the end of the last game.
    ahead: Option<io::Result<(usize, Token)>>,
    /// The comments that came before the next game's tags.
    preamble: Vec<(usize, Token)>,
    /// After a forum's `[/pgn]`, where moves are only talk.
    is_in_prose: bool,
    games: usize,
    max_tokens: usize,
}

/// A [`Reader`] that is not generic, and so is compiled here and optimised, whoever calls it.
pub struct Records<'a>(Reader<Box<dyn BufRead + 'a>>);

impl<'a> Records<'a> {
    pub fn new(input: impl BufRead + 'a) -> Self {
        Self(Reader::new(Box::new(input)))
    }

    /// Calls a game too long, and keeps no more of it, beyond so many words, brackets and comments.
    pub fn with_token_limit(self, max_tokens: usize) -> Self {
        Self(Reader { max_tokens, ..self.0 })
    }
}

impl Iterator for Records<'_> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// How far the record being read has come.
#[derive(Default)]
struct Progress {
    depth: usize,
    /// The line that the last token ended on.
    line: usize,
    has_move_text: bool,
    /// Those of the main line.
    moves: usize,
    /// The first of the tokens after the last blank line.
    paragraph: usize,
}

impl Progress {
    /// Whether `token`, which starts on `line`, belongs to the game after `record`.
    fn is_ended_by(&self, record: &Record, line: usize, token: &Token) -> bool {
        let follows_a_gap = line > self.line + 1;
        match token {
            Token::Tag(name, _) => {
                let repeats = record.tags.get(name).is_some() && (follows_a_gap || name == "Event");
                self.has_move_text || repeats || !record.has_tags() && record.line > 0
            }
            // Some number Black's first move as they do White's.
            Token::MoveNumber { is_first: true } if self.depth == 0 => match self.moves {
                0 => false,
                1 => follows_a_gap,
                2 => line > self.line,
                _ => true,
            },
            _ => false,
        }
    }

    fn pass(&mut self, token: &Token) {
        self.has_move_text |= !matches!(token, Token::Tag(..) | Token::Comment(_));
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Word(word) if self.depth == 0 && looks_like_move(word) => self.moves += 1,
            _ => {}
        }
    }
}

impl<R: BufRead> Reader<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            lexer: Lexer::new(input),
            ahead: None,
            preamble: Vec::new(),
            is_in_prose: false,
            games: 0,
            max_tokens: MAX_TOKENS,
        }
    }

    fn next_token(&mut self) -> io::Result<Option<(usize, Token)>> {
        self.ahead.take().map_or_else(|| self.lexer.token(), |ahead| ahead.map(Some))
    }

    /// Reads up to a result or the start of the next game.
    fn next_record(&mut self) -> io::Result<Option<Record>> {
        let (mut record, mut progress) = (Record::default(), Progress::default());
        loop {
            let Some((line, token)) = self.next_token()? else {
                record.ends_the_input = true;
                break;
            };
            if let Token::Fence { opens } = token {
                self.is_in_prose = !opens;
                if opens && !record.has_tags() {
                    (record, progress) = Default::default();
                } else if record.line > 0 && (!opens || progress.has_move_text) {
                    break;
                }
                continue;
            }
            self.is_in_prose &= !matches!(token, Token::Tag(..));
            if self.is_in_prose {
                continue;
            }
            if progress.is_ended_by(&record, line, &token) {
                self.ahead = Some(Ok((line, token)));
                break;
            }
            if record.line == 0 {
                record.line = line;
            }
            if line > progress.line + 1 && progress.depth == 0 && progress.moves > 0 {
                progress.paragraph = record.tokens.len();
            }
            progress.line = self.lexer.line();
            progress.pass(&token);
            match token {
                Token::Result(result) if progress.depth == 0 => {
                    record.termination = Some(result);
                    self.read_last_comments(&mut record);
                    break;
                }
                _ if record.tokens.len() >= self.max_tokens || record.tags.len() >= MAX_TAGS => {
                    record.is_too_long = true;
                }
                Token::Tag(name, value) => record.add_tag(line, &name, value),
                _ => record.tokens.push((line, token)),
            }
        }
        record.read_forfeit();
        if record.termination.is_none() {
            record.drop_next_title(progress.paragraph);
        }
        Ok((record.line > 0).then_some(record))
    }

    /// Reads the comments after a result. Those beyond a blank line are the next game's, if one
    /// follows. It never waits for input, since whoever writes to a pipe may await our answer.
    fn read_last_comments(&mut self, record: &mut Record) {
        let (mut last_line, mut later) = (self.lexer.line(), Vec::new());
        while self.lexer.has_text_at_hand() && record.tokens.len() + later.len() < self.max_tokens {
            match self.lexer.token().transpose() {
                Some(Ok(comment @ (line, Token::Comment(_)))) => {
                    let is_next = line <= last_line + 1 && later.is_empty();
                    if is_next { &mut record.tokens } else { &mut later }.push(comment);
                    last_line = self.lexer.line();
                }
                next => {
                    self.ahead = next;
                    break;
                }
            }
        }
        match self.ahead {
            Some(Ok((_, Token::Tag(..) | Token::MoveNumber { .. }))) => self.preamble = later,
            _ => record.tokens.append(&mut later),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut preamble = Vec::new();
        loop {
            preamble.append(&mut self.preamble);
            preamble.truncate(self.max_tokens);
            let mut record = match self.next_record().transpose()? {
                Ok(record) => record,
                Err(error) => return Some(Err(error)),
            };
            if record.drop_text_between_games() {
                self.games += 1;
                record.tokens.splice(..0, preamble);
                return Some(Ok(Record { number: self.games, ..record }));
            }
            preamble.extend(record.into_comments());
        }
    }
}
