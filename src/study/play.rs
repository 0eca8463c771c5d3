//! A study's games.

use fastrand::Rng;

use gorgon_core::position::{Outcome, Position};
use gorgon_core::self_play::Player;
use gorgon_core::self_play::adjudication::Adjudication;
use gorgon_core::self_play::openings::sound_opening;
use gorgon_core::self_play::shuffle::shuffled;

/// A game with no fifty-move rule is called a draw in the end.
pub(super) const TO_THE_END: Adjudication =
    Adjudication { draw: None, resign: None, max_moves: Some(1000) };

/// The half-moves that are chosen by chance in a game from the start position.
const OPENING_PLIES: usize = 8;

/// All that is kept of a game from the start position.
pub(super) struct EvenGame {
    pub(super) white_score: f64,
    pub(super) outcome: Option<Outcome>,
    pub(super) plies: usize,
    /// The legal moves of all its positions together.
    pub(super) choices: usize,
}

impl EvenGame {
    /// Played to its end by the rules, since its length and its ending are what is measured.
    /// An opening that was chosen for being level would hide the advantage that a study looks for.
    pub(super) fn play(player: &mut Player, start: &Position, chance: &mut Rng) -> Self {
        let opening = sound_opening(shuffled(start, chance), OPENING_PLIES, player, chance);
        let finished = player.finish(opening, TO_THE_END);
        let moves = finished.game.moves();
        let mut position = finished.game.start().clone();
        let count_and_play = |&mv| {
            let count = position.legal_moves().len();
            position = position.after(mv);
            count
        };
        let choices = moves.iter().map(count_and_play).sum();
        let (white_score, outcome) = (finished.white_score(), finished.outcome);
        Self { white_score, outcome, plies: moves.len(), choices }
    }
}
