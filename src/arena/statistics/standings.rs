//! The results so far, added up by engine and by pair of games.

use std::collections::{BTreeMap, HashMap};

use super::elo::Tally;
use crate::board::Color;

/// What the standings need to know of a finished game.
pub(crate) struct Finished {
    /// White's and Black's names.
    pub(crate) names: [String; 2],
    /// Their places in the list of engines, if known.
    pub(crate) seats: Option<[usize; 2]>,
    pub(crate) winner: Option<Color>,
    /// The same for both games of a pair.
    pub(crate) pair_key: String,
    /// The termination, if the loser did not lose over the board.
    pub(crate) forfeit: Option<String>,
}

#[derive(Default)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    seat: usize,
    pub(crate) total: Tally,
    /// By the opponent's name.
    pub(crate) against: HashMap<String, Tally>,
    pub(crate) forfeits: BTreeMap<String, u64>,
}

#[derive(Default)]
pub(crate) struct Standings {
    /// In the order of the command line, however the games came in.
    pub(crate) entrants: Vec<Entrant>,
    /// The winners of the games that wait for their partner, by pair and players.
    unpaired: HashMap<(String, [String; 2]), Vec<Option<Color>>>,
    pub(crate) games: u64,
}

impl Standings {
    pub(crate) fn add(&mut self, game: &Finished) {
        let partner = self.find_partner(game);
        for side in Color::BOTH {
            let (own, other) = (side.index(), (!side).index());
            let score = half_points(game.winner, side);
            let partner_score = partner.map(|winner| half_points(winner, !side));
            let entrant = self.entrant(&game.names[own], game.seats.map(|seats| seats[own]));
            entrant.total.add(score, partner_score);
            entrant.against.entry(game.names[other].clone()).or_default().add(score, partner_score);
            if let Some(forfeit) = game.forfeit.as_ref().filter(|_| score == 0) {
                *entrant.forfeits.entry(forfeit.clone()).or_default() += 1;
            }
        }
        self.games += 1;
    }

    /// The two engines, if there are just two.
    pub(crate) fn duel(&self) -> Option<(&Entrant, &Entrant)> {
        let [first, second] = self.entrants.as_slice() else { return None };
        Some((first, second))
    }

    fn find_partner(&mut self, game: &Finished) -> Option<Option<Color>> {
        let [white, black] = game.names.clone();
        let reversed = (game.pair_key.clone(), [black, white]);
        let Some(mut waiting) = self.unpaired.remove(&reversed) else {
            self.unpaired.entry((reversed.0, game.names.clone())).or_default().push(game.winner);
            return None;
        };
        let partner = waiting.pop();
        if !waiting.is_empty() {
            self.unpaired.insert(reversed, waiting);
        }
        partner
    }

    pub(crate) fn entrant(&mut self, name: &str, seat: Option<usize>) -> &mut Entrant {
        let index =
            self.entrants.iter().position(|known| known.name == name).unwrap_or_else(|| {
                let seat = seat.unwrap_or(usize::MAX);
                let index = self.entrants.partition_point(|known| known.seat <= seat);
                self.entrants
                    .insert(index, Entrant { name: name.into(), seat, ..Entrant::default() });
                index
            });
        &mut self.entrants[index]
    }
}

fn half_points(winner: Option<Color>, side: Color) -> usize {
    winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
}
