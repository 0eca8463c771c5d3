//! Trains a network with Adam, on batches of stretches that the threads share out.

use fastrand::Rng;

use super::model::Model;
use super::optimiser::{self, Optimiser};
use super::pass::Pass;
use super::source::Source;
use super::stretch::{self, Stretch};
use crate::board::cpu::{self, Cpu, Specialised};
use crate::board::{Color, Kind, Piece};
use crate::eval::network::features::Family;
use crate::eval::network::inputs::Input;
use crate::eval::network::likeness::MODEL;
use crate::eval::network::{Network, Scope};
use crate::eval::{Evaluator, Weights};
use crate::parallel;
use crate::position::Position;

const BATCH: usize = 512;

/// The share of the steps over which the rate rises from nothing. It then falls back to that.
const WARM_UP: f32 = 0.03;

pub struct Trainer {
    model: Model,
    sources: Vec<Source>,
    optimiser: Optimiser,
    /// One for each thread.
    passes: Vec<Pass>,
}

impl Trainer {
    /// For the games that begin at `starts`, which a stretch's source numbers. Each weight begins as
    /// the mean of the `teachers`' that know it, and the first stands in for those that do not.
    pub fn new(starts: &[Position], teachers: &[&Network], is_general: bool) -> Self {
        let mut model = if is_general { general_model(starts) } else { own_model(starts) };
        teachers.iter().rev().for_each(|teacher| learn(&mut model, starts, teacher));
        if teachers.len() > 1 {
            let taught = teachers.iter().map(|teacher| {
                let mut pupil = model.clone();
                learn(&mut pupil, starts, teacher);
                pupil
            });
            model.become_mean_of(&Vec::from_iter(taught));
        }
        let sources =
            starts.iter().map(|start| Source::new(&model.layout, start, &evaluator(start)));
        Self {
            sources: sources.collect(),
            optimiser: Optimiser::new(&model),
            passes: (0..rayon::current_num_threads()).map(|_| Pass::new(&model)).collect(),
            model,
        }
    }

    pub fn network(&self) -> Network {
        self.model.to_network()
    }

    /// The mean squared error of the expected score; `None` without positions.
    pub fn error(&mut self, stretches: &[Stretch]) -> Option<f64> {
        let positions = stretch::positions(stretches);
        let all = Vec::from_iter(stretches);
        (positions > 0).then(|| self.share_out::<false>(&all) / positions as f64)
    }

    /// The weights as they are now, for [`Self::go_halfway_back`].
    pub fn snapshot(&self) -> Model {
        self.model.clone()
    }

    /// Takes the mean with `start` if its error on `held_out` is below `at_end`, and gives that error.
    /// A network that has seen far more games than a run's forgets some of them in it.
    pub fn go_halfway_back(
        &mut self,
        start: Model,
        held_out: &[Stretch],
        at_end: f64,
    ) -> Option<f64> {
        let ends = [start, self.snapshot()];
        self.model.become_mean_of(&ends);
        let halfway = self.error(held_out).filter(|&error| error < at_end);
        if halfway.is_none() {
            [_, self.model] = ends;
        }
        halfway
    }

    /// Pass number `epoch` of `epochs` over the stretches. Gives the mean error met on the way.
    pub fn run_epoch(
        &mut self,
        stretches: &[Stretch],
        (epoch, epochs): (u32, u32),
        rate: f32,
        on_batch: &dyn Fn(usize),
    ) -> f64 {
        let mut order = Vec::from_iter(stretches);
        Rng::with_seed(epoch.into()).shuffle(&mut order);
        let (batches, mut error) = (order.chunks(BATCH), 0.0);
        let (count, positions) = (batches.len() as f32, stretch::positions(stretches));
        let decay_share = optimiser::decay_share(positions);
        for (number, batch) in batches.enumerate() {
            error += self.share_out::<true>(batch);
            let progress = (epoch as f32 + (number as f32 + 0.5) / count) / epochs as f32;
            self.step(rate * (progress / WARM_UP).min(1.0 - progress), decay_share);
            on_batch(batch.len());
        }
        error / positions as f64
    }

    fn share_out<const LEARNS: bool>(&mut self, stretches: &[&Stretch]) -> f64 {
        let shares = stretches.chunks(stretches.len().div_ceil(self.passes.len()).max(1));
        let errors = parallel::map(self.passes.iter_mut().zip(shares), |(pass, stretches)| {
            let (model, sources) = (&self.model, &self.sources[..]);
            cpu::dispatch_unsized(Share::<LEARNS> { pass, model, sources, stretches })
        });
        errors.iter().sum()
    }

    fn step(&mut self, rate: f32, decay_share: f32) {
        let gradients = self.passes.iter_mut().map(|pass| &mut pass.gradient[..]).collect();
        self.optimiser.step(&mut self.model.weights, gradients, rate, decay_share);
    }
}

fn learn(model: &mut Model, starts: &[Position], teacher: &Network) {
    // What is good in other games is bad in a losing one.
    let is_misled = |start: &Position| {
        start.rules().endings.is_misere() && teacher.scope.serves(start.variant()).is_err()
    };
    if starts.iter().all(is_misled) {
        return;
    }
    if !teacher.scope.general || model.layout.scope.general {
        return model.learn_from(teacher);
    }
    let derived = Vec::from_iter(starts.iter().map(|start| teacher.derived_for(start.variant())));
    derived.iter().for_each(|network| model.learn_kinds(network));
    for (start, network) in starts.iter().zip(&derived) {
        let fit = model.layout.scope.fit(start.rules()).expect("the model is for these games");
        model.learn_game(fit.game, network);
    }
}

fn evaluator(start: &Position) -> Evaluator {
    Evaluator::new(start.variant(), Weights::default())
}

/// What a kind is worth before any training.
fn first_value(evaluator: &Evaluator, kind: Option<Kind>, is_misere: bool) -> f32 {
    let piece = kind.filter(|_| !is_misere).map(|kind| Piece::new(Color::White, kind));
    piece.map_or(0.0, |piece| evaluator.value(piece) as f32)
}

fn own_model(starts: &[Position]) -> Model {
    let mut scope = Scope::default();
    let fits = Vec::from_iter(starts.iter().map(|start| scope.include(start, &evaluator(start))));
    let mut model = Model::random(scope, &mut Rng::with_seed(1));
    for (start, fit) in starts.iter().zip(&fits) {
        let (evaluator, rules) = (evaluator(start), start.rules());
        for (input, &(_, nth)) in Input::all(rules).iter().zip(&fit.kinds) {
            let value = first_value(&evaluator, input.kind, rules.endings.is_misere());
            model.set_material(fit.game, nth, [value; 2]);
        }
    }
    model
}

fn general_model(starts: &[Position]) -> Model {
    let mut model = Model::random(Scope::general(Family::of(starts)), &mut Rng::with_seed(1));
    let is_misere = starts.iter().all(|start| start.rules().endings.is_misere());
    let (evaluator, pieces) = (evaluator(&MODEL), &MODEL.rules().pieces);
    // The pieces come first, then the same in hand if there are hands, and then any check.
    let rounds = model.layout.scope.kinds.len() / pieces.len();
    for (nth, piece) in pieces.iter().cycle().take(rounds * pieces.len()).enumerate() {
        let value = first_value(&evaluator, Some(piece.kind), is_misere);
        model.set_material(0, nth, [value; 2]);
        if !piece.pawn {
            model.set_value_by_strength(nth, value);
        }
    }
    model
}

/// One thread's part of a batch.
struct Share<'a, const LEARNS: bool> {
    pass: &'a mut Pass,
    model: &'a Model,
    sources: &'a [Source],
    stretches: &'a [&'a Stretch],
}

impl<const LEARNS: bool> Specialised for Share<'_, LEARNS> {
    type Output = f64;

    fn run<const N: usize, C: Cpu>(self, cpu: C) -> f64 {
        cpu.run(
            #[inline(always)]
            || {
                let mut error = 0.0;
                for stretch in self.stretches {
                    let source = &self.sources[stretch.source];
                    error += f64::from(self.pass.run::<LEARNS>(self.model, source, stretch));
                }
                error
            },
        )
    }
}
