//! A network in floating point: where its weights start, and rounding them for the search.
//!
//! Inputs count in neurons fully on, and outputs and material in units of [`SCALE`] centipawns.

use std::ops::Range;

use fastrand::Rng;

use super::layout::{Floats, Layout, Part};
use super::samples::SCALE;
use crate::eval::network::likeness::STRENGTH;
use crate::eval::network::offsets::{CLASSES, ELSEWHERE, SAME_SQUARE};
use crate::eval::network::{GameWeights, KnownGame, Network, ONE, OUTPUT_GRAIN, Row, Scope};

const INPUT_UNIT: f32 = ONE as f32;
const OUTPUT_UNIT: f32 = SCALE * OUTPUT_GRAIN as f32;

/// Keeps an output weight within an `i16`.
pub(super) const OUTPUT_LIMIT: f32 = 32_000.0 / OUTPUT_UNIT;

#[derive(Clone)]
pub struct Model {
    pub(super) layout: Layout,
    pub(super) weights: Vec<Floats>,
}

fn rounded(floats: &Floats, unit: f32) -> Row {
    Row::from_fn(|neuron| (floats.0[neuron] * unit).round() as i16)
}

fn floats(row: &Row, unit: f32) -> Floats {
    Floats(std::array::from_fn(|neuron| f32::from(row.get(neuron)) / unit))
}

/// Each kind's number in the game, on each folded square, in the order of their rows.
fn places(game: &KnownGame) -> impl Iterator<Item = (usize, (usize, usize))> + use<> {
    let (files, ranks) = (game.half_files(), usize::from(game.ranks));
    (0..game.square_rows())
        .map(move |row| (row / files / ranks, (row % files, row / files % ranks)))
}

impl Model {
    /// Small random weights, and no material.
    pub(super) fn random(scope: Scope, chance: &mut Rng) -> Self {
        let layout = Layout::new(scope);
        let row = |part: &Part| {
            let (middle, spread) = match part {
                Part::Offset => (0.0, 0.03),
                Part::Output => (0.0, 0.02),
                Part::Square => (0.3, 0.0),
                Part::AnyOffset | Part::Material | Part::SharedPlace | Part::Difference => {
                    (0.0, 0.0)
                }
            };
            Floats(std::array::from_fn(|_| middle + spread * (2.0 * chance.f32() - 1.0)))
        };
        let mut model = Self { weights: layout.parts.iter().map(row).collect(), layout };
        // A neuron begins with one meaning, whoever is to move and whatever the phase.
        for kind in 0..model.layout.scope.kinds.len() {
            let outputs = &mut model.weights[model.layout.output(kind, false)..][..4];
            outputs.fill(outputs[0]);
        }
        model
    }

    pub(super) fn set_material(&mut self, game: usize, nth: usize, centipawns: [f32; 2]) {
        let own = &mut self.weights[self.layout.material(game, nth)[0]];
        own.0[..2].copy_from_slice(&centipawns.map(|value| value / SCALE));
    }

    /// In a general network, makes an officer's worth grow with its derived value.
    pub(super) fn set_value_by_strength(&mut self, kind: usize, centipawns: f32) {
        let row = self.layout.differences + self.layout.scope.trait_rows(kind, STRENGTH) + 1;
        self.weights[row].0[..2].fill(centipawns / SCALE);
    }

    /// Takes over all that `teacher` knows of the kinds of piece here.
    pub(super) fn learn_from(&mut self, teacher: &Network) {
        self.learn_kinds(teacher);
        (0..self.layout.scope.games.len()).for_each(|number| self.learn_game(number, teacher));
    }

    /// Networks of one ancestry keep their neurons' meanings, so their mean has less noise than each.
    pub(super) fn become_mean_of(&mut self, models: &[Self]) {
        for (row, (own, &part)) in self.weights.iter_mut().zip(&self.layout.parts).enumerate() {
            // A shrunk network has nothing for an offset that its boards lack.
            let rows = models.iter().map(|model| &model.weights[row]);
            let known = rows.filter(|&&row| part != Part::Offset || row != Floats::ZERO);
            *own = Floats::ZERO;
            known.clone().for_each(|row| own.add(row, 1.0 / known.clone().count() as f32));
        }
    }

    /// The part that all games share.
    pub(super) fn learn_kinds(&mut self, teacher: &Network) {
        let scope = self.layout.scope.clone();
        let theirs =
            Vec::from_iter(scope.kinds.iter().map(|k| teacher.scope.kind_moving(&k.moves)));
        let shared = || theirs.iter().enumerate().filter_map(|(own, &their)| Some((own, their?)));
        for (viewer, their_viewer) in shared() {
            let outputs = &teacher.outputs[4 * their_viewer..][..4];
            for (row, output) in (self.layout.output(viewer, false)..).zip(outputs) {
                self.weights[row] = floats(output, OUTPUT_UNIT);
            }
            for ((seen, their_seen), is_enemy) in shared().flat_map(|s| [(s, false), (s, true)]) {
                let pair = teacher.scope.pair(their_viewer, their_seen, is_enemy);
                let rows = &teacher.pairs[pair * CLASSES..][..CLASSES];
                let any = floats(&rows[ELSEWHERE], INPUT_UNIT);
                let own = &mut self.weights[self.layout.pair(viewer, seen, is_enemy)..][..CLASSES];
                for (own, row) in own.iter_mut().zip(rows) {
                    *own = floats(row, INPUT_UNIT);
                    own.add(&any, -1.0);
                }
                own[ELSEWHERE] = any;
            }
        }
        if scope.general && teacher.scope.general {
            self.learn_differences(teacher, &Vec::from_iter(shared()));
        }
    }

    /// One game's material and squares. They build on the kinds, which must be learnt first.
    pub(super) fn learn_game(&mut self, number: usize, teacher: &Network) {
        for (nth, kind) in self.layout.scope.games[number].kinds.clone().into_iter().enumerate() {
            if let Some(theirs) = teacher.scope.kind_moving(&self.layout.scope.kinds[kind].moves) {
                self.learn_places((number, nth), teacher, theirs);
            }
        }
    }

    /// `shared` has the places, here and in the teacher, of the kinds that both know.
    fn learn_differences(&mut self, teacher: &Network, shared: &[(usize, usize)]) {
        let (own, theirs) = (self.layout.scope.clone(), &teacher.scope);
        let mut copy = |to: usize, from: usize, rows: usize| {
            for (row, taught) in
                (self.layout.differences + to..).zip(&teacher.differences[from..][..rows])
            {
                self.weights[row] = floats(taught, self.unit(row));
            }
        };
        for &(kind, their_kind) in shared {
            for number in 0..theirs.traits() {
                if let Some(same) = own.same_trait(theirs, number) {
                    copy(own.trait_rows(kind, same), theirs.trait_rows(their_kind, number), 2);
                }
            }
            let rows = own.place_traits().min(theirs.place_traits());
            copy(own.place_rows(kind), theirs.place_rows(their_kind), rows);
            for (&(seen, their_seen), is_enemy) in
                shared.iter().flat_map(|s| [(s, false), (s, true)])
            {
                let from = theirs.attack_rows(theirs.pair(their_kind, their_seen, is_enemy));
                copy(own.attack_rows(own.pair(kind, seen, is_enemy)), from, 2);
            }
        }
    }

    /// Takes a kind's value and squares from the teacher's most similar game that has it.
    fn learn_places(
        &mut self,
        (number, nth): (usize, usize),
        teacher: &Network,
        their_kind: usize,
    ) {
        let game = self.layout.scope.games[number].clone();
        let having_it =
            teacher.scope.games.iter().zip(&teacher.games).filter_map(|(known, weights)| {
                Some((known, weights, known.kinds.iter().position(|&kind| kind == their_kind)?))
            });
        let nearest = having_it.min_by_key(|(known, ..)| {
            let size = known.files.abs_diff(game.files) + known.ranks.abs_diff(game.ranks);
            (size, known.holes != game.holes, known.kinds.len().abs_diff(game.kinds.len()))
        });
        let Some((known, weights, their_nth)) = nearest else { return };
        self.set_material(number, nth, weights.material[their_nth].map(f32::from));
        for (_, (file, rank)) in places(&game).filter(|place| place.0 == nth) {
            let row = known.square_row(their_nth, known.nearest((file, rank), game.ranks.into()));
            let mut own = floats(&weights.squares[row], INPUT_UNIT);
            own.add(self.self_sight(game.kinds[nth]), -1.0);
            self.weights[self.layout.square(number, nth, (file, rank))[0]] = own;
        }
    }

    /// In training a piece is counted among those that it sees. In the search it is not.
    fn self_sight(&self, kind: usize) -> &Floats {
        &self.weights[self.layout.pair(kind, kind, false) + ELSEWHERE]
    }

    fn differences(&self) -> Range<usize> {
        self.layout.differences..self.layout.differences + self.layout.scope.differences()
    }

    fn unit(&self, row: usize) -> f32 {
        if self.layout.parts[row] == Part::Material { SCALE } else { INPUT_UNIT }
    }

    fn sum(&self, rows: impl IntoIterator<Item = usize>) -> Floats {
        let mut sum = Floats::ZERO;
        rows.into_iter().for_each(|row| sum.add(&self.weights[row], 1.0));
        sum
    }

    pub(super) fn to_network(&self) -> Network {
        let scope = self.layout.scope.clone();
        let pairs = (0..scope.pairs() * CLASSES).map(|row| match row % CLASSES {
            SAME_SQUARE => Row::default(),
            ELSEWHERE => rounded(&self.weights[row], INPUT_UNIT),
            // These are never read, and zeros compress.
            class if !scope.classes(row / CLASSES).contains(&class) => Row::default(),
            class => rounded(&self.sum([row, row - class + ELSEWHERE]), INPUT_UNIT),
        });
        let outputs = &self.weights[self.layout.output(0, false)..][..4 * scope.kinds.len()];
        let games = scope.games.iter().enumerate().map(|(number, game)| {
            let material = (0..game.kinds.len()).map(|nth| {
                let values = rounded(&self.sum(self.layout.material(number, nth)), SCALE);
                [values.get(0), values.get(1)]
            });
            let squares = places(game).map(|(nth, square)| {
                let mut row = self.sum(self.layout.square(number, nth, square));
                row.add(self.self_sight(game.kinds[nth]), 1.0);
                rounded(&row, INPUT_UNIT)
            });
            GameWeights { material: material.collect(), squares: squares.collect() }
        });
        Network {
            pairs: pairs.collect(),
            outputs: outputs.iter().map(|row| rounded(row, OUTPUT_UNIT)).collect(),
            games: games.collect(),
            differences: self
                .differences()
                .map(|row| rounded(&self.weights[row], self.unit(row)))
                .collect(),
            scope,
        }
    }
}
