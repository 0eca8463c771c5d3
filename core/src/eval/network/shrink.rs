//! Makes a network's file smaller. Nearly all of it is the pairs' rows.

use super::inputs::is_king;
use super::offsets::{CLASSES, ELSEWHERE, on_board};
use super::{Network, Row};

impl Network {
    /// Rounds what each offset adds to a multiple of `step`, and forgets the offsets that cannot
    /// occur in the network's games.
    #[doc(hidden)]
    pub fn shrink(&mut self, step: u8) {
        let (scope, step) = (&self.scope, f32::from(step));
        let possible =
            Vec::from_iter(scope.games.iter().map(|game| {
                [false, true].map(|has_king| on_board(game.files, game.ranks, has_king))
            }));
        for (pair, rows) in self.pairs.chunks_mut(CLASSES).enumerate() {
            let kinds = scope.kinds_of(pair);
            let has_king = kinds.iter().any(|&kind| is_king(&scope.kinds[kind].moves));
            let games = scope.games.iter().zip(&possible);
            let games =
                games.filter(|(game, _)| kinds.iter().all(|kind| game.kinds.contains(kind)));
            let any = rows[ELSEWHERE];
            for class in scope.classes(pair).filter(|&class| class > ELSEWHERE) {
                let occurs =
                    games.clone().any(|(_, classes)| classes[usize::from(has_king)][class]);
                if !occurs && !scope.general {
                    rows[class] = any;
                }
                rows[class] = Row::from_fn(|neuron| {
                    let added = f32::from(rows[class].get(neuron).wrapping_sub(any.get(neuron)));
                    // A bias of half a unit would add up over all the pieces.
                    any.get(neuron).wrapping_add(((added / step).round_ties_even() * step) as i16)
                });
            }
        }
    }
}
