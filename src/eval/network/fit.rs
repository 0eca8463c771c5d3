//! Whether a network fits a game: the same board, kinds of piece and way of winning.

use std::collections::BTreeSet;

use super::inputs::{Input, way_of_winning};
use super::{KnownGame, KnownKind, Scope, general};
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
        if self.general { general::admit(variant) } else { self.fit(variant.rules()).map(drop) }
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

    /// Widens the scope to the game that begins at `start`, unless that fits already.
    pub(crate) fn include(&mut self, start: &Position, evaluator: &Evaluator) -> Fit {
        let rules = start.rules();
        if let Ok(fit) = self.fit(rules) {
            return fit;
        }
        let mut kinds = Vec::new();
        for Input { name, signature: moves, kind, .. } in Input::all(rules) {
            kinds.push(self.kind_moving(&moves).unwrap_or_else(|| {
                let phase = kind.map_or(0, |kind| evaluator.phase(kind)) as u16;
                self.kinds.push(KnownKind { name, moves, phase });
                self.kinds.len() - 1
            }));
        }
        let phases = start.all_pieces().map(|(_, p)| self.kinds[kinds[p.kind().index()]].phase);
        self.games.push(KnownGame {
            name: start.variant().name().to_owned(),
            files: rules.files,
            ranks: rules.ranks,
            holes: holes(rules),
            rules: way_of_winning(rules),
            full_phase: phases.fold(0, u16::saturating_add),
            kinds: BTreeSet::from_iter(kinds).into_iter().collect(),
        });
        self.fit(rules).expect("the game was just added")
    }
}
