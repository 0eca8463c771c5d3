//! One game of a file, with its moves not yet read.

use super::lexer::Token;
use super::words::{is_closing_word, looks_like_move};
use super::{DEFINITION_TAG, GameResult, PgnError, PgnGame, RULES_TAG, Tags, xboard};
use crate::position::Game;

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Its place in the file, counted from 1.
    pub number: usize,
    /// The line that it starts on.
    pub(crate) line: usize,
    pub tags: Tags,
    /// The move text's tokens and their lines.
    pub(super) tokens: Vec<(usize, Token)>,
    /// The result that ends the move text.
    pub(super) termination: Option<GameResult>,
    /// The input ended before any result did.
    pub(super) ends_the_input: bool,
    /// It has more tokens or tags than a reader keeps.
    pub(super) is_too_long: bool,
    /// The line of the FEN tag, and of the tag that says which game it is.
    pub(super) fen_line: usize,
    pub(super) variant_line: usize,
}

impl Record {
    /// The result that ends the moves or, if that is unknown, the Result tag's.
    pub fn result(&self) -> GameResult {
        let tagged = || self.tags.get("Result").and_then(GameResult::parse);
        let ending = self.termination.filter(|&result| result != GameResult::Unknown);
        ending.or_else(tagged).unwrap_or(GameResult::Unknown)
    }

    /// Whether it has tags, as a program writes, and yet no result ends its moves.
    pub fn lacks_its_end(&self) -> bool {
        self.has_tags() && self.termination.is_none()
    }

    /// If the text of `game`, which was read from this, breaks off, takes away a result that its
    /// moves do not reach, and says so.
    pub fn mark_if_cut_short(&self, game: &mut PgnGame) -> Option<String> {
        let counted = self.tags.known("PlyCount").and_then(|count| count.parse::<usize>().ok());
        let plies = game.mainline.plies.len();
        let is_short = counted.map_or(self.ends_the_input, |count| count > plies);
        let played = game.game();
        if !self.lacks_its_end() || !is_short || !played.position().has_legal_move() {
            return None;
        }
        let result = std::mem::replace(&mut game.result, GameResult::Unknown);
        if result != GameResult::Unknown {
            game.mainline.add_comment(format!("The text breaks off. Its Result tag was {result}."));
        }
        Some(format!("the PGN is cut short: it breaks off {}, with no result", played.place()))
    }

    /// Without the rules that it carries, so that it is read by those of the game that it names.
    pub fn without_rules(mut self) -> Self {
        self.tags.remove(RULES_TAG);
        self.tags.remove(DEFINITION_TAG);
        self
    }

    /// The words of the first moves that a comment marks as the book's, as referees write them.
    pub fn book_moves(&self) -> impl Iterator<Item = &str> {
        let tokens = self.tokens.iter().map(|(_, token)| token);
        let mut tokens = (tokens.skip_while(|token| matches!(token, Token::Comment(_))))
            .filter(|token| !matches!(token, Token::MoveNumber { .. }));
        std::iter::from_fn(move || match (tokens.next()?, tokens.next()?) {
            (Token::Word(word), Token::Comment(text)) if text.split(',').next() == Some("book") => {
                Some(word.as_str())
            }
            _ => None,
        })
    }

    /// Something wrong with this game as a whole.
    pub fn error(&self, cause: impl ToString) -> PgnError {
        self.error_at(self.line, cause)
    }

    pub(super) fn error_at(&self, line: usize, cause: impl ToString) -> PgnError {
        PgnError { game: self.number, line, cause: cause.to_string() }
    }

    pub fn has_tags(&self) -> bool {
        self.tags.len() > 0
    }

    pub(super) fn is_from_xboard(&self) -> bool {
        let mut comments = self.tokens.iter().map_while(|(_, token)| match token {
            Token::Comment(comment) => Some(comment),
            _ => None,
        });
        comments.any(|comment| xboard::is_diagram(comment))
            || self.tags.get(xboard::MEN_TAG).is_some()
    }

    pub(super) fn add_tag(&mut self, line: usize, name: &str, value: String) {
        if name.eq_ignore_ascii_case("FEN") {
            self.fen_line = line;
        } else if ["Variant", DEFINITION_TAG].iter().any(|tag| name.eq_ignore_ascii_case(tag)) {
            self.variant_line = line;
        }
        self.tags.set(name, value);
    }

    /// Turns a forfeit into one of PGN's own results. Its signs are also glyphs, a pass and
    /// castling, so among the moves they count only as the last word.
    pub(super) fn read_forfeit(&mut self) {
        let tag = self.tags.known("Result").unwrap_or_default();
        let mut forfeit = GameResult::of_forfeit(tag);
        let last = self.tokens.iter().rposition(|(_, token)| !matches!(token, Token::Comment(_)));
        if let Some(last) = last.filter(|_| self.termination.is_none() && !self.is_from_xboard())
            && let Token::Word(word) = &self.tokens[last].1
            && (word == tag || !["0-0", "+/-", "-/+"].contains(&word.as_str()))
            && let Some(result) = GameResult::of_forfeit(word)
        {
            forfeit = Some(result);
            self.tokens.remove(last);
        }
        if let Some(result) = forfeit {
            self.termination.get_or_insert(result);
            self.tags.set("Result", result.to_string());
            if self.tags.known("Termination").is_none() {
                self.tags.set("Termination", "forfeit");
            }
        }
    }

    /// Drops a last paragraph with no move in it: the title of what follows a game with no result.
    pub(super) fn drop_next_title(&mut self, paragraph: usize) {
        let is_play = |(_, token): &(usize, Token)| match token {
            Token::Word(word) => {
                let is_castling = ["O-O", "0-0", "o-o"].iter().any(|start| word.starts_with(start));
                looks_like_move(word) || is_castling || word == "--"
            }
            _ => *token == Token::UnclosedComment,
        };
        let is_title = |(_, token): &(usize, Token)| matches!(token, Token::Word(word) if !is_closing_word(word));
        let words = self.tokens.get(paragraph..).filter(|_| paragraph > 0).unwrap_or_default();
        if words.iter().any(is_title) && !words.iter().any(is_play) {
            let mut last = self.tokens.split_off(paragraph);
            last.retain(|(_, token)| matches!(token, Token::Comment(_)));
            self.tokens.append(&mut last);
        }
    }

    /// Drops what is only text between games, such as a title, and says whether a game is left.
    pub(super) fn drop_text_between_games(&mut self) -> bool {
        let is_move = |token: &Token| matches!(token, Token::Word(word) if looks_like_move(word));
        let first = self.tokens.iter().find(|(_, token)| !matches!(token, Token::Comment(_)));
        if self.has_tags() || first.is_some_and(|(_, t)| is_move(t) || *t == Token::UnclosedComment)
        {
            return true;
        }
        let starts_game = |pair: &[(usize, Token)]| {
            matches!(pair[0].1, Token::MoveNumber { .. }) && is_move(&pair[1].1)
        };
        let Some(start) = self.tokens.windows(2).position(starts_game) else { return false };
        self.line = self.tokens[start].0;
        // Words on the first move's own line may be moves that are misspelt.
        self.tokens
            .retain(|(line, token)| *line >= self.line || matches!(token, Token::Comment(_)));
        true
    }

    /// Of text between games, the comments that begin their lines. A title may have a semicolon.
    pub(super) fn into_comments(self) -> impl Iterator<Item = (usize, Token)> {
        let mut line_of_prose = 0;
        self.tokens.into_iter().filter(move |(line, token)| {
            if !matches!(token, Token::Comment(_)) {
                line_of_prose = *line;
            }
            *line != line_of_prose
        })
    }
}

impl Game {
    /// How far the game has come, for a message: "after 2. Nf3".
    #[doc(hidden)]
    pub fn place(&self) -> String {
        let mut before = self.clone();
        before.undo().map_or("before the first move".to_owned(), |last| {
            format!("after {} {}", before.position().move_label(), before.position().san(last))
        })
    }
}
