//! The engine's notes in a game: put in, and taken out again, with the author's own left alone.
//!
//! A verdict ends in a command that lists what was added: `[%gorgon 9:1a2b3c,$4,4d5e6f]` is nine
//! words with that fingerprint, a glyph, and a line with that fingerprint. So the notes are found
//! after another program has joined the comments, and any that the author has edited are theirs.

mod comments;
mod former;

use super::judgement::{Fault, Mark};
use super::tally::Tally;
pub(super) use comments::without_commands;
use comments::{fingerprint, has_command, take_command, take_words};
use former::Former;
use gorgon_core::notation::pgn::{PgnGame, Ply, Variation};
use gorgon_core::position::{Move, Outcome, Position};

/// The tag of a game with notes, and the version of their form.
const VERSION_TAG: (&str, &str) = ("GorgonNotes", "1");
const COMMAND: &str = "gorgon";

/// All that the engine says of a move.
#[derive(Clone)]
pub(crate) struct Note {
    /// The value for `[%eval]`, which replaces any other.
    pub(crate) eval: Option<String>,
    /// The centipawns given away, if the move was judged.
    pub(crate) loss: Option<u32>,
    pub(crate) verdict: Option<Verdict>,
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub(crate) mark: Mark,
    pub(crate) text: String,
    pub(crate) lines: Vec<BetterLine>,
}

#[derive(Clone)]
pub(crate) struct BetterLine {
    pub(crate) eval: Option<String>,
    pub(crate) moves: Vec<Move>,
}

impl Note {
    pub(super) fn fault(&self) -> Option<Fault> {
        match self.verdict.as_ref()?.mark {
            Mark::Bad(fault) => Some(fault),
            Mark::Good => None,
        }
    }

    /// Adds this to what the author says of the move, which is played in `position`.
    pub(crate) fn put(&self, ply: &mut Ply, position: &Position) {
        if let Some(eval) = &self.eval {
            while take_command(&mut ply.comments, "eval").is_some() {}
            ply.comments.insert(0, format!("[%eval {eval}]"));
        }
        say_once(&mut ply.comments, position.push_in_words(ply.mv));
        let Some(Verdict { mark, text, lines }) = &self.verdict else { return };
        let text = comments::as_written(text);
        let words = Vec::from_iter(text.split_whitespace());
        let mut added = vec![format!("{}:{}", words.len(), fingerprint(&words))];
        if !ply.nags.iter().any(|nag| (1..=6).contains(nag)) {
            ply.nags.insert(0, mark.nag());
            added.push(format!("${}", mark.nag()));
        }
        for line in lines {
            if !ply.variations.iter().any(|given| moves_of(given).starts_with(&line.moves)) {
                ply.variations.push(line.variation(position));
                added.push(fingerprint(&position.coordinate_line(&line.moves)));
            }
        }
        ply.comments.push(format!("{text} [%{COMMAND} {}]", added.join(",")));
    }
}

impl BetterLine {
    fn variation(&self, position: &Position) -> Variation {
        let mut variation = Variation::of(&self.moves);
        for (ply, (position, mv)) in variation.plies.iter_mut().zip(position.along(&self.moves)) {
            ply.comments.extend(position.push_in_words(mv));
        }
        if let Some((ply, eval)) = variation.plies.first_mut().zip(self.eval.as_ref()) {
            ply.comments.insert(0, format!("[%eval {eval}]"));
        }
        variation
    }

    /// The line that gives this variation, unless that has anything more in it.
    fn of(variation: &Variation, position: &Position) -> Option<Self> {
        let mut rest = variation.clone();
        let eval = take_command(&mut rest.plies.first_mut()?.comments, "eval");
        let moves = moves_of(variation);
        let is_bare = |(ply, (position, mv)): (&Ply, (Position, Move))| {
            let is_push = |comment: &String| position.push_in_words(mv).as_ref() == Some(comment);
            ply.nags.is_empty() && ply.variations.is_empty() && ply.comments.iter().all(is_push)
        };
        let is_bare = rest.plies.iter().zip(position.along(&moves)).all(is_bare);
        (is_bare && rest.comments.is_empty()).then_some(Self { eval, moves })
    }
}

fn moves_of(variation: &Variation) -> Vec<Move> {
    variation.plies.iter().map(|ply| ply.mv).collect()
}

/// Puts a fact last among the comments, unless the author has worked it into one.
fn say_once(comments: &mut Vec<String>, fact: Option<String>) {
    let Some(fact) = fact else { return };
    comments.retain(|comment| *comment != fact);
    if !comments.iter().any(|comment| comment.contains(&fact)) {
        comments.push(fact);
    }
}

/// Takes the engine's verdicts out of one game.
pub(crate) struct Sieve(Option<Former>);

impl Sieve {
    pub(crate) fn for_game(pgn: &PgnGame) -> Self {
        let is_marked = |ply: &Ply| has_command(&ply.comments, COMMAND);
        let is_current =
            pgn.tags.get(VERSION_TAG.0).is_some() || pgn.mainline.plies.iter().any(is_marked);
        Self((!is_current).then(|| Former::of(pgn)))
    }

    /// Leaves what the author says of a move that is played in `position`, and any `[%eval]`.
    pub(crate) fn take(&self, ply: &mut Ply, position: &Position) -> Option<Verdict> {
        let Some(added) = take_command(&mut ply.comments, COMMAND) else {
            return self.0.as_ref()?.take(ply, position);
        };
        let (mut text, mut mark, mut lines) = (None, None, Vec::new());
        for item in added.split(',').map(str::trim) {
            if let Some((count, print)) = item.split_once(':') {
                let count = count.parse().unwrap_or(0);
                text = take_words(&mut ply.comments, count, |words| fingerprint(words) == print);
            } else if let Some(nag) = item.strip_prefix('$').and_then(|nag| nag.parse::<u8>().ok())
            {
                let place = ply.nags.iter().position(|&own| own == nag);
                mark = place.and_then(|place| Mark::of_nag(ply.nags.remove(place)));
            } else {
                let is_it = |(place, variation)| {
                    let line = BetterLine::of(variation, position)?;
                    (fingerprint(&position.coordinate_line(&line.moves)) == item)
                        .then_some((place, line))
                };
                if let Some((place, line)) = ply.variations.iter().enumerate().find_map(is_it) {
                    ply.variations.remove(place);
                    lines.push(line);
                }
            }
        }
        let named = |text: &String| Fault::named_in(text).map_or(Mark::Good, Mark::Bad);
        let mark = mark.or(text.as_ref().map(named))?;
        Some(Verdict { mark, text: text.unwrap_or_default(), lines })
    }

    /// Takes the verdicts out of a line and all its variations, and the summing up.
    pub(super) fn clear(&self, line: &mut Variation, mut position: Position) {
        for ply in &mut line.plies {
            self.take(ply, &position);
            take_summary(ply);
            ply.variations.iter_mut().for_each(|other| self.clear(other, position.clone()));
            position = position.after(ply.mv);
        }
    }
}

/// What is said after the last move of White's play and Black's.
pub(crate) fn summary([white, black]: [Tally; 2]) -> String {
    format!("White: {white}. Black: {black}.")
}

/// Takes out what [`summary`] says.
pub(crate) fn take_summary(ply: &mut Ply) -> Option<String> {
    let model = summary(Default::default());
    let form = |word: &str| word.replace(|c: char| c.is_ascii_digit(), "");
    let model = Vec::from_iter(model.split(' ').map(form));
    let fits = |words: &[&str]| words.iter().map(|word| form(word)).eq(model.iter().cloned());
    take_words(&mut ply.comments, model.len(), fits)
}

/// Says who annotated the game, and after its last move how it ended and how each side played.
pub(crate) fn conclude(pgn: &mut PgnGame, summary: Option<String>) {
    let game = pgn.game();
    let ending = game.outcome().filter(|outcome| matches!(outcome, Outcome::ByRule { .. }));
    if let Some((last, summary)) = pgn.mainline.plies.last_mut().zip(summary) {
        let words = ending.map(|outcome| game.position().outcome_in_words(outcome) + ".");
        say_once(&mut last.comments, words);
        last.comments.push(summary);
    }
    if !has_other_annotator(pgn) {
        pgn.tags.set("Annotator", concat!("Gorgon ", env!("CARGO_PKG_VERSION")));
    }
    pgn.tags.set(VERSION_TAG.0, VERSION_TAG.1);
}

fn has_other_annotator(pgn: &PgnGame) -> bool {
    let is_version = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '.');
    pgn.tags
        .known("Annotator")
        .is_some_and(|name| !name.strip_prefix("Gorgon ").is_some_and(is_version))
}
