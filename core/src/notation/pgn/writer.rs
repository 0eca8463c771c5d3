//! Writes a game in PGN's export format, with a blank line after it.

use std::fmt;

use super::tags::{DEFINITION_TAG, RULES_TAG, STANDARD};
use super::{PgnGame, Tags, Variation, xboard};
use crate::board::Color;
use crate::files::text::printable;
use crate::position::Position;

const LINE_WIDTH: usize = 79;

/// A comment up to this long stays on one line, for scripts that look for `{+0.31/12 0.5s}`.
const UNBROKEN_COMMENT: usize = 60;

const SEVEN_TAG_ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

impl fmt::Display for PgnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.exported_tags().iter() {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{name} \"{}\"]", printable(&value))?;
        }
        let mut words = Words::default();
        words.add_variation(self.start.clone(), &self.mainline);
        words.0.push(self.result.to_string());
        write!(f, "\n{}\n\n", words.wrapped())
    }
}

impl PgnGame {
    fn exported_tags(&self) -> Tags {
        let mut tags = Tags::default();
        // XBoard's tag would claim that the moves are in its dialect.
        let left_out = ["Variant", RULES_TAG, DEFINITION_TAG, "SetUp", "FEN", xboard::MEN_TAG];
        let given = self
            .tags
            .iter()
            .filter(|tag| !left_out.iter().any(|name| name.eq_ignore_ascii_case(tag.0)));
        for (name, value) in SEVEN_TAG_ROSTER.into_iter().chain(given) {
            tags.set(name, value);
        }
        tags.set("Result", self.result.to_string());
        let (variant, fen) = (self.start.variant(), self.start.fen());
        if variant.name() != STANDARD {
            tags.set("Variant", self.tags.name_for(variant));
        }
        if !variant.is_built_in() {
            tags.set(DEFINITION_TAG, variant.to_line());
        } else if !variant.changes().is_empty() {
            tags.set(RULES_TAG, variant.changes());
        }
        if self.tags.get("FEN").is_some()
            || variant.rules().is_chess960()
            || fen != Position::start(variant).fen()
        {
            tags.set("SetUp", "1");
            tags.set("FEN", fen);
        }
        tags
    }
}

/// Move text, cut where a line may break.
#[derive(Default)]
struct Words(Vec<String>);

impl Words {
    fn add_variation(&mut self, mut position: Position, variation: &Variation) {
        self.add_comments(&variation.comments);
        let mut interrupted = true;
        for ply in &variation.plies {
            let san = position.san(ply.mv);
            let numbered = interrupted || position.side_to_move() == Color::White;
            self.0.push(if numbered { format!("{} {san}", position.move_label()) } else { san });
            self.0.extend(ply.nags.iter().map(|nag| format!("${nag}")));
            self.add_comments(&ply.comments);
            for alternative in &ply.variations {
                self.add_between(['(', ')'], |w| w.add_variation(position.clone(), alternative));
            }
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            if position.play(ply.mv).is_err() {
                break;
            }
        }
    }

    fn add_comments(&mut self, comments: &[String]) {
        for comment in comments {
            let text = printable(comment).replace('{', "(").replace('}', ")");
            self.add_between(['{', '}'], |words| words.add_comment_text(&text));
        }
    }

    /// A word that would read as a tag or an escape at the start of a line stays with the one
    /// before it, and a command such as `[%eval 0.3]` stays whole.
    fn add_comment_text(&mut self, text: &str) {
        let (first, mut in_command) = (self.0.len(), false);
        for word in text.split_whitespace() {
            let binds =
                text.len() <= UNBROKEN_COMMENT || in_command || word.starts_with(['%', '[']);
            match self.0[first..].last_mut().filter(|_| binds) {
                Some(last) => last.extend([" ", word]),
                None => self.0.push(word.to_owned()),
            }
            in_command = (in_command || word.starts_with("[%")) && !word.contains(']');
        }
    }

    fn add_between(&mut self, [open, close]: [char; 2], add: impl FnOnce(&mut Self)) {
        let first = self.0.len();
        add(self);
        if let Some(last) = self.0[first..].last_mut() {
            last.push(close);
            self.0[first].insert(0, open);
        }
    }

    fn wrapped(&self) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for word in &self.0 {
            let width = word.chars().count();
            if column > 0 {
                let fits = column + 1 + width <= LINE_WIDTH;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            text += word;
            column += width;
        }
        text
    }
}
