//! What an engine says of its search.

use gorgon_core::engine::Score;

/// The counts that a search may report: UCI's word for each, and its key in a PGN comment.
pub(crate) const COUNTS: [(&str, &str); 5] = [
    ("nodes", "n"),
    ("seldepth", "sd"),
    ("nps", "nps"),
    ("hashfull", "hashfull"),
    ("tbhits", "tbhits"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Thought {
    /// An exact score for the mover, and its depth. A bound says too little to judge a game by.
    pub(crate) verdict: Option<(Score, u32)>,
    /// In the order of [`COUNTS`].
    pub(crate) counts: [Option<u64>; COUNTS.len()],
}

impl Thought {
    pub(crate) fn score(&self) -> Option<Score> {
        self.verdict.map(|(score, _)| score)
    }

    pub(crate) fn nodes(&self) -> Option<u64> {
        self.counts[0]
    }

    /// Keeps what a later line leaves unsaid.
    pub(super) fn update(&mut self, later: Self) {
        self.verdict = later.verdict.or(self.verdict);
        self.counts = std::array::from_fn(|index| later.counts[index].or(self.counts[index]));
    }

    pub(super) fn turn_round(&mut self) {
        if let Some((Score::Centipawns(number) | Score::Mate(number), _)) = &mut self.verdict {
            *number = number.saturating_neg();
        }
    }
}
