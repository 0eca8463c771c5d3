//! What self-play shows about a game: its balance, its length and its pieces' values.

mod mates;
mod odds;
mod play;
mod regression;
mod report;
mod statistics;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use rayon::prelude::*;

use gorgon_core::eval::EvalChoice;
use gorgon_core::position::Position;
use gorgon_core::self_play::Player;
use gorgon_core::variant::{Variant, VariantError};
pub(crate) use mates::Mates;
use odds::Odds;
use play::EvenGame;
pub(crate) use report::Report;

/// The share of the odds games, in percent, that has been played at the end of each round.
const ROUNDS: [u64; 3] = [15, 40, 100];

pub(crate) struct Study<'a> {
    /// Games from the start position.
    pub(crate) games: u32,
    /// Games with unequal material.
    pub(crate) odds_games: u32,
    /// The search for each move.
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
    pub(crate) evaluation: &'a EvalChoice,
    /// Once set, no more games start, and the report covers those that were played.
    pub(crate) stop: &'a AtomicBool,
    pub(crate) on_game_end: &'a (dyn Fn() + Sync),
}

impl Study<'_> {
    /// Plays on the current rayon pool. The report does not depend on the number of threads.
    pub(crate) fn run(&self, variant: &Variant) -> Result<Report, VariantError> {
        let start = Position::start(variant);
        let even = self.play_all(0..self.games.into(), |player, chance| {
            EvenGame::play(player, &start, chance)
        });

        let odds = Odds::new(&start);
        let (mut samples, mut played_as) = (Vec::new(), variant.clone());
        for percent in ROUNDS {
            // Numbered apart from the even games, so that neither count changes the other's games.
            let first = 1 << 32;
            let end = first + u64::from(self.odds_games) * percent / 100;
            let start = Position::start(&played_as);
            let numbers = first + samples.len() as u64..end;
            samples
                .extend(self.play_all(numbers, |player, chance| odds.play(player, &start, chance)));
            played_as = variant.with_rules(&odds.values_as_rules(&samples))?;
        }
        Ok(Report::new(self, variant, &even, odds.report(&samples)))
    }

    fn play_all<T: Send>(
        &self,
        numbers: Range<u64>,
        play: impl Fn(&mut Player, &mut Rng) -> T + Sync,
    ) -> Vec<T> {
        let mixed_seed = Rng::with_seed(self.seed).u64(..);
        let game = |player: &mut Player, number: u64| {
            player.start_afresh();
            let result = play(player, &mut Rng::with_seed(mixed_seed.wrapping_add(number)).fork());
            (self.on_game_end)();
            result
        };
        (numbers.into_par_iter().take_any_while(|_| !self.stop.load(Ordering::Relaxed)))
            .map_init(|| Player::new(self.nodes, self.evaluation), game)
            .collect()
    }
}
