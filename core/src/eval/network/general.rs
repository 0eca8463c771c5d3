//! A general network serves games that it has never seen, if they are of its [`Family`].
//!
//! It is an ordinary network for the [`MODEL`] game, with further rows that say what each difference
//! from a model piece changes. From those an ordinary network is derived for the game in hand.

use super::features::{CHECKS, Family, HANDS};
use super::inputs::{Input, Token};
use super::likeness::{
    FURTHER_PLACE_TRAITS, FURTHER_TRAITS, Likeness, MODEL, PLACE_TRAITS, TRAITS,
};
use super::offsets::CLASSES;
use super::{GameWeights, KnownKind, Network, Row, Scope};
use crate::eval::Evaluator;
use crate::position::Position;
use crate::variant::Variant;

impl Scope {
    /// Its kinds are the model game's pieces, and the tokens that the family needs.
    pub(crate) fn general(family: Family) -> Self {
        let (mut scope, rules) = (Self::default(), MODEL.rules());
        scope.include(&MODEL, &Evaluator::new(MODEL.variant(), Default::default()));
        let held = rules.pieces.iter().map(|piece| Token::InHand(piece.kind));
        let checks = family.knows.contains(CHECKS).then_some(Token::Check);
        for token in held.filter(|_| family.knows.contains(HANDS)).chain(checks) {
            let Input { name, signature, .. } = Input::of_token(token, rules);
            scope.games[0].kinds.push(scope.kinds.len());
            scope.kinds.push(KnownKind { name, moves: signature, phase: 0 });
        }
        scope.games[0].name = "model".to_owned();
        Self { general: true, family, ..scope }
    }

    /// Whether its family is more than the games like chess, which need fewer traits.
    pub(crate) fn is_wide(&self) -> bool {
        !self.family.knows.is_empty()
    }

    /// The traits of a kind: those of [`Likeness`], and then each feature that the family knows.
    pub(crate) fn traits(&self) -> usize {
        TRAITS + usize::from(self.is_wide()) * FURTHER_TRAITS + self.family.knows.len()
    }

    pub(crate) fn place_traits(&self) -> usize {
        PLACE_TRAITS + usize::from(self.is_wide()) * FURTHER_PLACE_TRAITS
    }

    /// The number that a trait of `other` has here, if any.
    #[cfg(feature = "cli")]
    pub(crate) fn same_trait(&self, other: &Self, number: usize) -> Option<usize> {
        let Some(nth) = number.checked_sub(TRAITS + FURTHER_TRAITS) else {
            return (number < self.traits()).then_some(number);
        };
        let feature = other.family.knows.iter().nth(nth)?;
        Some(TRAITS + FURTHER_TRAITS + self.family.knows.iter().position(|own| own == feature)?)
    }

    /// The length of [`Network::differences`].
    pub(crate) fn differences(&self) -> usize {
        if self.general { self.place_rows(self.kinds.len()) } else { 0 }
    }

    /// The place there of what a trait adds to a kind's neurons. In the next row, the first two
    /// numbers are what it adds to its material.
    pub(crate) fn trait_rows(&self, kind: usize, number: usize) -> usize {
        2 * (kind * self.traits() + number)
    }

    /// The place there of what it adds to attack the other of a pair. Being attacked comes next.
    pub(crate) fn attack_rows(&self, pair: usize) -> usize {
        2 * (self.kinds.len() * self.traits() + pair)
    }

    /// The place there of what each trait of a square adds to a kind's neurons.
    pub(crate) fn place_rows(&self, kind: usize) -> usize {
        self.attack_rows(self.pairs()) + kind * self.place_traits()
    }
}

impl Row {
    fn with(self, terms: impl Iterator<Item = (Self, f32)> + Clone) -> Self {
        Self::from_fn(|neuron| {
            let added = terms.clone().map(|(row, times)| times * f32::from(row.get(neuron)));
            (f32::from(self.get(neuron)) + added.sum::<f32>()).round() as i16
        })
    }
}

impl Network {
    /// The ordinary network that this general one gives for a game. It has a kind for each of the
    /// game's inputs, in their order, but for tokens that this one lacks.
    pub(crate) fn derived_for(&self, variant: &Variant) -> Self {
        let (evaluator, start) =
            (Evaluator::new(variant, Default::default()), Position::start(variant));
        let (inputs, likenesses): (Vec<_>, Vec<_>) =
            Likeness::of_all(&self.scope, &start, &evaluator).into_iter().unzip();
        let scope = Scope::of_inputs(inputs, &start, &evaluator);

        let model = &self.scope.games[0];
        let mut weights = GameWeights { material: Vec::new(), squares: Vec::new() };
        let (mut pairs, mut outputs) = (Vec::new(), Vec::new());
        for own in &likenesses {
            for (seen, is_enemy) in likenesses.iter().flat_map(|seen| [(seen, false), (seen, true)])
            {
                pairs.extend(self.derived_pair(own, seen, is_enemy));
            }
            outputs.extend(&self.outputs[4 * own.model..][..4]);
            let terms = |next: usize| {
                let rows = &self.differences[self.scope.trait_rows(own.model, 0) + next..];
                let terms = rows.iter().step_by(2).copied().zip(own.traits.iter().copied());
                terms.filter(|term| term.1 != 0.0)
            };
            let material = Row::from_fn(|stage| self.games[0].material[own.model][stage % 2]);
            weights.material.push([0, 1].map(|stage| material.with(terms(1)).get(stage)));
            let of_kind = Vec::from_iter(terms(0));
            weights.squares.extend(own.places.iter().flatten().map(|place| {
                let of_place = self.differences[self.scope.place_rows(own.model)..].iter();
                let of_place = of_place.copied().zip(place.traits.iter().copied());
                let row = self.games[0].squares[model.square_row(own.model, place.model)];
                row.with(of_kind.iter().copied().chain(of_place))
            }));
        }
        Self { scope, pairs, outputs, games: vec![weights], differences: Vec::new() }
    }

    fn derived_pair(&self, viewer: &Likeness, seen: &Likeness, is_enemy: bool) -> [Row; CLASSES] {
        let pair = self.scope.pair(viewer.model, seen.model, is_enemy);
        let rows = &self.differences[self.scope.attack_rows(pair)..][..2];
        std::array::from_fn(|class| {
            let odds = [viewer.attacks[class], seen.attacks_back[usize::from(is_enemy)][class]];
            match self.pairs[pair * CLASSES + class] {
                row if odds == [0.0; 2] => row,
                row => row.with(rows.iter().copied().zip(odds)),
            }
        })
    }
}
