//! The results so far, added up by engine and by pair of games.

use std::collections::{BTreeMap, HashMap};

use super::elo::Tally;
use super::spending::Spending;
use gorgon_core::board::Color;
use gorgon_core::order::OrderBy;

/// What the standings need to know of a finished game.
pub(crate) struct Finished {
    /// White's and Black's names.
    pub(crate) names: [String; 2],
    /// Their places in the list of engines, if known.
    pub(crate) seats: Option<[usize; 2]>,
    pub(crate) winner: Option<Color>,
    /// The same for both games of a pair.
    pub(crate) pair_key: String,
    /// The same for two games that make a pair if neither has another partner.
    pub(crate) spare_key: Option<String>,
    /// The side that failed to play on, and the termination.
    pub(crate) forfeit: Option<(Color, String)>,
    pub(crate) spending: [Spending; 2],
}

#[derive(Default)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    seat: usize,
    pub(crate) total: Tally,
    /// By the opponent's place among the entrants.
    pub(crate) against: BTreeMap<usize, Tally>,
    pub(crate) forfeits: BTreeMap<String, u64>,
    pub(crate) spending: Spending,
}

/// A game that waits for its partner.
struct Single {
    /// How many games came before it.
    number: u64,
    winner: Option<Color>,
    spare_key: Option<String>,
}

/// Waiting games, by their pair's key and by White's and Black's place.
type Singles = HashMap<(String, [usize; 2]), Vec<Single>>;

#[derive(Default)]
pub(crate) struct Standings {
    /// In the order that they became known.
    pub(crate) entrants: Vec<Entrant>,
    places: HashMap<String, usize>,
    singles: Singles,
    never_pairs: bool,
    pub(crate) games: u64,
}

impl Standings {
    pub(crate) fn new(counts_pairs: bool) -> Self {
        Self { never_pairs: !counts_pairs, ..Self::default() }
    }

    pub(crate) fn add(&mut self, game: &Finished) {
        let players =
            [0, 1].map(|i| self.entrant(&game.names[i], game.seats.map(|seats| seats[i])));
        self.for_tallies(players, |side, tally| tally.add(half_points(game.winner, side)));
        for (player, spending) in players.into_iter().zip(&game.spending) {
            self.entrants[player].spending.add(spending);
        }
        if let Some((side, cause)) = &game.forfeit {
            *self.entrants[players[side.index()]].forfeits.entry(cause.clone()).or_default() += 1;
        }
        if !self.never_pairs {
            let (number, spare_key) = (self.games, game.spare_key.clone());
            self.pair(
                game.pair_key.clone(),
                players,
                Single { number, winner: game.winner, spare_key },
            );
        }
        self.games += 1;
    }

    /// Once all games are in, lets those with no partner find one by their spare keys.
    pub(crate) fn pair_the_rest(&mut self) {
        let singles = std::mem::take(&mut self.singles).into_iter();
        let mut rest: Vec<([usize; 2], Single)> = singles
            .flat_map(|((_, players), games)| games.into_iter().map(move |game| (players, game)))
            .collect();
        rest.order_by(|(_, game)| game.number);
        for (players, mut game) in rest {
            if let Some(key) = game.spare_key.take() {
                self.pair(key, players, game);
            }
        }
    }

    /// The two engines, if there are just two.
    pub(crate) fn duel(&self) -> Option<(&Entrant, &Entrant)> {
        let [one, other] = self.entrants.as_slice() else { return None };
        Some(if one.seat <= other.seat { (one, other) } else { (other, one) })
    }

    /// The entrants' places, in the order of the command line however the games came in.
    pub(crate) fn by_seat(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.entrants.len()).collect();
        places.order_by(|&place| self.entrants[place].seat);
        places
    }

    /// The place among the entrants of the engine of this name, which is added if it is new.
    pub(crate) fn entrant(&mut self, name: &str, seat: Option<usize>) -> usize {
        *self.places.entry(name.to_owned()).or_insert_with(|| {
            let seat = seat.unwrap_or(usize::MAX);
            self.entrants.push(Entrant { name: name.into(), seat, ..Entrant::default() });
            self.entrants.len() - 1
        })
    }

    /// Joins a game to the last with its key and reversed colours, or else leaves it to wait.
    fn pair(&mut self, key: String, [white, black]: [usize; 2], game: Single) {
        let reversed = (key, [black, white]);
        let Some(partner) = self.singles.get_mut(&reversed).and_then(Vec::pop) else {
            return self.singles.entry((reversed.0, [white, black])).or_default().push(game);
        };
        if self.singles[&reversed].is_empty() {
            self.singles.remove(&reversed);
        }
        self.for_tallies([white, black], |side, tally| {
            tally.join([half_points(game.winner, side), half_points(partner.winner, !side)]);
        });
    }

    /// Visits each side's total, and its tally against the other.
    fn for_tallies(&mut self, players: [usize; 2], visit: impl Fn(Color, &mut Tally)) {
        for side in Color::BOTH {
            let entrant = &mut self.entrants[players[side.index()]];
            visit(side, &mut entrant.total);
            visit(side, entrant.against.entry(players[(!side).index()]).or_default());
        }
    }
}

fn half_points(winner: Option<Color>, side: Color) -> usize {
    winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
}
