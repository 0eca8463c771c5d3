//! Whether a network fits a game: the same board, kinds of piece and way of winning.

use super::inputs::{Input, way_of_winning};
use super::{KnownGame, KnownKind, Scope};
use crate::board::Color;
use crate::eval::Evaluator;
use crate::notation::excerpt;
use crate::position::Position;
use crate::variant::{Rules, Variant};

/// Where a game is found in a network.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    /// Its place in [`Scope::games`].
    pub(crate) game: usize,
    /// For each of its [`Input`]s: the place in [`Scope::kinds`], and in [`KnownGame::kinds`].
    pub(crate) kinds: Vec<(usize, usize)>,
}

fn holes(rules: &Rules) -> Vec<String> {
    rules.holes.into_iter().map(|square| square.to_string()).collect()
}

impl Scope {
    pub(crate) fn kind_moving(&self, moves: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.moves == moves)
    }

    /// Whether the network fits a game, or is general and can serve it. The error is the cause.
    pub(crate) fn serves(&self, variant: &Variant) -> Result<(), String> {
        match self.general {
            true => self.family.admit(&Position::start(variant)),
            false => self.fit(variant.rules()).map(drop),
        }
    }

    /// The error is the cause of the misfit.
    pub(crate) fn fit(&self, rules: &Rules) -> Result<Fit, String> {
        let mut cause = None;
        for (place, game) in self.games.iter().enumerate() {
            if (game.files, game.ranks) == (rules.files, rules.ranks) && game.holes == holes(rules)
            {
                match self.fit_kinds(game, rules) {
                    Ok(kinds) => return Ok(Fit { game: place, kinds }),
                    Err(misfit) => cause = Some(misfit),
                }
            }
        }
        Err(cause.unwrap_or_else(|| {
            let board = |files, ranks, holes| match holes {
                0 => format!("{files}x{ranks}"),
                _ => format!("{files}x{ranks} with {holes} missing"),
            };
            let known = self.games.iter().map(|game| {
                format!(
                    "{} ({})",
                    excerpt(&game.name),
                    board(game.files, game.ranks, game.holes.len())
                )
            });
            let wanted = board(rules.files, rules.ranks, holes(rules).len());
            format!("the board is {wanted}, and it is for {}", Vec::from_iter(known).join(", "))
        }))
    }

    fn fit_kinds(&self, game: &KnownGame, rules: &Rules) -> Result<Vec<(usize, usize)>, String> {
        let name = excerpt(&game.name);
        if game.rules != way_of_winning(rules) {
            return Err(format!("it is for {name}, which has other rules of winning or capturing"));
        }
        let find = |piece: &Input| {
            let kind = self.kind_moving(&piece.signature);
            let nth = game.kinds.iter().position(|&known| Some(known) == kind);
            kind.zip(nth).ok_or_else(|| {
                format!("it is for {name}, where no piece moves as this game's {}", piece.name)
            })
        };
        let kinds: Vec<_> = Input::all(rules).iter().map(find).collect::<Result<_, _>>()?;
        match game.kinds.iter().find(|&&known| kinds.iter().all(|found| found.0 != known)) {
            Some(&absent) => {
                let piece = excerpt(&self.kinds[absent].name);
                Err(format!("it is for {name}, whose {piece} this game lacks"))
            }
            None => Ok(kinds),
        }
    }

    /// Equality, but for the phases, which are a matter of evaluation and may differ between releases.
    pub fn is_for_same_games(&self, other: &Self) -> bool {
        let without_phases = |mut scope: Self| {
            scope.kinds.iter_mut().for_each(|kind| kind.phase = 0);
            scope.games.iter_mut().for_each(|game| game.full_phase = 0);
            scope
        };
        without_phases(self.clone()) == without_phases(other.clone())
    }

    /// Widens the scope to the game that begins at `start`, unless that fits already.
    pub(crate) fn include(&mut self, start: &Position, evaluator: &Evaluator) -> Fit {
        let rules = start.rules();
        if let Ok(fit) = self.fit(rules) {
            return fit;
        }
        let mut kinds = Vec::new();
        for input in Input::all(rules) {
            kinds.push(self.kind_moving(&input.signature).unwrap_or_else(|| {
                self.kinds.push(KnownKind::of(input, evaluator));
                self.kinds.len() - 1
            }));
        }
        self.add_game(start, kinds);
        self.fit(rules).expect("the game was just added")
    }

    /// The scope of one game, in which even inputs that move alike are kinds of their own.
    pub(crate) fn of_inputs(inputs: Vec<Input>, start: &Position, evaluator: &Evaluator) -> Self {
        let kinds = inputs.into_iter().map(|input| KnownKind::of(input, evaluator)).collect();
        let mut scope = Self { kinds, ..Self::default() };
        scope.add_game(start, (0..scope.kinds.len()).collect());
        scope
    }

    /// `kinds` has the place of each of the game's inputs.
    fn add_game(&mut self, start: &Position, kinds: Vec<usize>) {
        let rules = start.rules();
        let held = Color::BOTH.into_iter().flat_map(|color| start.hand(color));
        let men = held.chain(start.all_pieces().map(|(_, piece)| (piece, 1)));
        let phases = men.map(|(piece, count)| {
            self.kinds[kinds[piece.kind().index()]].phase.saturating_mul(count.into())
        });
        self.games.push(KnownGame {
            name: start.variant().name().to_owned(),
            files: rules.files,
            ranks: rules.ranks,
            holes: holes(rules),
            rules: way_of_winning(rules),
            full_phase: phases.fold(0, u16::saturating_add),
            kinds: (0..self.kinds.len()).filter(|kind| kinds.contains(kind)).collect(),
        });
    }
}

impl KnownKind {
    fn of(input: Input, evaluator: &Evaluator) -> Self {
        let phase = input.kind.map_or(0, |kind| evaluator.phase(kind)) as u16;
        Self { name: input.name, moves: input.signature, phase }
    }
}
