//! Tells the notes of Gorgon's first release, which has no command to list them, by their form.
//!
//! Its verdict is "Blunder. d3 was best.", as lichess's is, but follows the `[%eval]`. Its glyph
//! cannot be told from the same one of the author's, and is taken for its own.

use super::comments::take_words;
use super::{BetterLine, Verdict, has_other_annotator, take_summary};
use crate::analysis::judgement::{Fault, Mark};
use crate::analysis::review::VARIATION_PLIES;
use crate::analysis::verdict::was_best;
use gorgon_core::notation::pgn::{PgnGame, Ply, Variation};
use gorgon_core::order::OrderBy;
use gorgon_core::position::Position;

pub(super) struct Former {
    /// `gorgon analyse` sums a game up and scores its lines. The page's Review did neither.
    is_summed_up: bool,
    has_other_annotator: bool,
}

impl Former {
    pub(super) fn of(pgn: &PgnGame) -> Self {
        let sums_up = |ply: &Ply| {
            let mut bare = Ply::new(ply.mv);
            bare.comments.clone_from(&ply.comments);
            take_summary(&mut bare).is_some()
        };
        let is_summed_up = pgn.mainline.plies.iter().rev().any(sums_up);
        Self { is_summed_up, has_other_annotator: has_other_annotator(pgn) }
    }

    /// A game that was annotated several times has several verdicts. This returns the last.
    pub(super) fn take(&self, ply: &mut Ply, position: &Position) -> Option<Verdict> {
        let is_scored = ply.comments.first().is_some_and(|first| first.starts_with("[%eval "));
        let is_ours = self.is_summed_up || !self.has_other_annotator && is_scored;
        let said = Vec::from_iter(ply.comments.iter().flat_map(|comment| verdicts_in(comment)));
        if !is_ours || said.is_empty() {
            return None;
        }
        let first_move = |line: &Variation| line.plies.first().map(|ply| position.san(ply.mv));
        let is_named =
            |line: &Variation| said.iter().any(|v| first_move(line).as_ref() == Some(&v.1));
        let start = (ply.variations.iter())
            .position(|line| is_named(line) && self.line_of(line, position).is_some());
        let mut lines = Vec::new();
        for variation in ply.variations.split_off(start.unwrap_or(ply.variations.len())) {
            match self.line_of(&variation, position) {
                Some(line) if self.is_summed_up || is_named(&variation) => lines.push(line),
                _ => ply.variations.push(variation),
            }
        }

        // Another annotator's verdict has a line of that annotator's, and ours has one of ours.
        let is_theirs = |best: &String| {
            let is_ours = lines.iter().any(|line| position.san(line.moves[0]) == *best);
            let has_line =
                ply.variations.iter().any(|line| first_move(line).as_ref() == Some(best));
            self.is_summed_up && !is_ours || self.has_other_annotator && has_line
        };
        let (theirs, ours): (Vec<_>, Vec<_>) =
            said.iter().partition(|verdict| is_theirs(&verdict.1));
        // Ours may name the same move as theirs, in other words.
        let repeats = theirs.iter().skip(1).filter(|verdict| theirs[0].1 == verdict.1);
        let ours = Vec::from_iter(repeats.copied().chain(ours));
        if theirs.is_empty() && ply.nags.first() == Some(&ours.first()?.0.nag()) {
            ply.nags.remove(0);
        }
        let mut last = None;
        for (fault, best) in ours {
            let text = was_best(*fault, best);
            take_words(&mut ply.comments, 4, |words| words.join(" ") == text);
            last = Some((*fault, best, text));
        }
        let (fault, best, text) = last?;
        lines.order_by(|line| position.san(line.moves[0]) != *best);
        Some(Verdict { mark: Mark::Bad(fault), text, lines })
    }

    /// The engine's line, if the variation has the form of one.
    fn line_of(&self, variation: &Variation, position: &Position) -> Option<BetterLine> {
        let line = BetterLine::of(variation, position)?;
        let (before, last) = position.along(&line.moves).last()?;
        let (plies, ends) = (line.moves.len(), !before.after(last).has_legal_move());
        let is_ours = match self.is_summed_up {
            true => line.eval.is_some() || plies == 1 && ends,
            false => line.eval.is_none() && (plies == VARIATION_PLIES || ends),
        };
        (is_ours && plies <= VARIATION_PLIES).then_some(line)
    }
}

/// Each fault that a comment names, with the move that was best.
fn verdicts_in(comment: &str) -> Vec<(Fault, String)> {
    let words = Vec::from_iter(comment.split_whitespace());
    let verdict = |words: &[&str]| {
        let fault = Fault::named_in(words[0])?;
        (words.join(" ") == was_best(fault, words[1])).then(|| (fault, words[1].to_owned()))
    };
    words.windows(4).filter_map(verdict).collect()
}
