use fastrand::Rng;

use super::data::{End, Ply, Record};
use super::layout::Part;
use super::model::Model;
use super::pass::Pass;
use super::samples::{self, expected_score};
use super::self_play::{self, Extent, Starts};
use super::source::Source;
use super::stretch::{self, Event, Stretch};
use super::trainer::Trainer;
use crate::eval::network::features::Family;
use crate::eval::network::tests::from_scratch;
use crate::eval::network::{Network, Scope, Tables, WIDTH};
use crate::eval::{Evaluator, Weights};
use crate::position::Position;
use crate::variant::Variant;

struct Fixture {
    start: Position,
    record: Record,
    stretches: Vec<Stretch>,
    model: Model,
    source: Source,
}

/// One game, and the built-in network with noise in every part.
fn fixture(name: &str, is_general: bool) -> Fixture {
    let variant = Variant::built_in(name).unwrap();
    let (start, mut chance) = (Position::start(&variant), Rng::with_seed(1));
    let (evaluator, mut scope) = (Evaluator::new(&variant, Weights::default()), Scope::default());
    scope.include(&start, &evaluator);
    let mut player = crate::self_play::Player::new(50, &Default::default());
    let mut games = (0..20).map(|number| {
        let record =
            self_play::play(&mut player, &start, Starts::Shuffled, Extent::Whole, 1, number);
        (stretch::of_game(&record, &start, 0, 0.5).unwrap(), record)
    });
    // A game with sudden wins can be over before it has taught anything.
    let (stretches, record) = games.find(|game| stretch::positions(&game.0) > 10).unwrap();
    let general = || {
        Scope::general(Family::of(&[
            start.clone(),
            Position::start(&Variant::built_in("chess").unwrap()),
        ]))
    };
    let mut model = Model::random(if is_general { general() } else { scope }, &mut chance);
    model.learn_from(if is_general {
        Network::built_in_for(&variant).unwrap_or(Network::built_in())
    } else {
        Network::built_in()
    });
    for weight in model.weights.iter_mut().flat_map(|row| &mut row.0) {
        *weight += 0.01 * (chance.f32() - 0.5);
    }
    let source = Source::new(&model.layout, &start, &evaluator);
    Fixture { start, record, stretches, model, source }
}

#[test]
fn the_trainer_and_the_search_compute_the_same_network() {
    let own = ["stheno", "diamond", "crazyhouse", "3check", "seirawan", "atomic", "racingkings"];
    let general = ["capablanca", "gross", "checkshogi", "kingofthehill", "troitzky", "placement"];
    let general = general.map(|name| (name, true));
    for (name, is_general) in own.map(|name| (name, false)).into_iter().chain(general) {
        let Fixture { start, record, stretches, model, source } = fixture(name, is_general);
        let (mut pass, mut in_training) = (Pass::new(&model), Vec::new());
        for stretch in &stretches {
            for (end, &event) in stretch.events.iter().enumerate() {
                let Event::Judge(side, _) = event else { continue };
                let moves = stretch.events[..end].iter().filter(|e| !matches!(e, Event::Judge(..)));
                // With a target of 0, the error is the expected score.
                let events = moves.copied().chain([Event::Judge(side, 0)]).collect();
                let alone = Stretch { source: 0, events };
                in_training.push(pass.run::<false>(&model, &source, &alone).sqrt());
            }
        }
        let tables = Tables::of(&model.to_network(), start.variant()).unwrap().into();
        let (mut position, mut in_search) = (start, Vec::new());
        for ply in record.plies {
            let mv = ply.legal_move(&position).unwrap();
            if stretch::teaches(&position, mv, ply.score()) {
                in_search.push(expected_score(from_scratch(&tables, &position) as f32));
            }
            position.play(mv).unwrap();
        }
        assert!(in_search.len() > 10 && in_search.len() == in_training.len());
        for (searched, trained) in in_search.iter().zip(in_training) {
            assert!((searched - trained).abs() < 0.015, "{name}: {searched} and {trained}");
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_error_in_every_part() {
    let Fixture { stretches, mut model, source, .. } = fixture("capablanca", true);
    let mut pass = Pass::new(&model);
    for stretch in &stretches {
        pass.run::<true>(&model, &source, stretch);
    }
    use Part::*;
    for part in [Offset, AnyOffset, Output, Material, SharedPlace, Square, Difference] {
        let rows = (0..model.weights.len()).filter(|&row| model.layout.parts[row] == part);
        let weights = rows.flat_map(|row| (0..WIDTH).map(move |neuron| (row, neuron)));
        let slope = |(row, neuron): (usize, usize)| pass.gradient[row].0[neuron];
        let steepest = weights.max_by(|&a, &b| slope(a).abs().total_cmp(&slope(b).abs())).unwrap();
        // The gradient leaves out the square's factor of 2.
        let (claimed, step) = (2.0 * slope(steepest), 0.001);
        let [up, down, _] = [step, -2.0 * step, step].map(|change| {
            model.weights[steepest.0].0[steepest.1] += change;
            stretches.iter().map(|one| pass.run::<false>(&model, &source, one)).sum::<f32>()
        });
        let measured = (up - down) / (2.0 * step);
        assert!((measured / claimed - 1.0).abs() < 0.05, "{steepest:?}: {measured} and {claimed}");
    }
}

#[test]
fn starting_from_a_network_changes_none_of_its_weights() {
    for name in ["star", "omega", "shogi"] {
        let network = Network::built_in_for(&Variant::built_in(name).unwrap()).unwrap();
        let mut model = Model::random(network.scope.clone(), &mut Rng::with_seed(2));
        model.learn_from(network);
        assert!(model.to_network() == *network);
    }
}

#[test]
fn each_game_starts_from_what_a_general_network_derives_for_it() {
    let variants = ["losalamos", "capablanca"].map(|name| Variant::built_in(name).unwrap());
    let general = Network::built_in_for(&Variant::built_in("omega").unwrap()).unwrap();
    let together = Trainer::new(&variants.each_ref().map(Position::start), &[general], false);
    for (variant, weights) in variants.iter().zip(together.network().games) {
        let sorted = |mut values: Vec<[i16; 2]>| {
            values.sort_unstable();
            values
        };
        let derived = general.derived_for(variant).games.remove(0);
        assert_eq!(sorted(weights.material), sorted(derived.material), "{variant:?}");
    }
}

#[test]
fn several_teachers_give_their_mean_and_one_alone_gives_what_only_it_knows() {
    let [chess, stheno] = ["chess", "stheno"].map(|name| Variant::built_in(name).unwrap());
    let teachers = [&chess, &stheno].map(|variant| Network::built_in_for(variant).unwrap());
    let taught = |by: &[&Network]| Trainer::new(&[Position::start(&stheno)], by, false).network();
    let (first, second, both) = (taught(&teachers[..1]), taught(&teachers[1..]), taught(&teachers));
    for (kind, known) in both.scope.kinds.iter().enumerate() {
        let other = if known.name == "Stheno" { &second } else { &first };
        for neuron in 0..WIDTH {
            let weight = |network: &Network| i32::from(network.outputs[4 * kind].get(neuron));
            assert!((2 * weight(&both) - weight(other) - weight(&second)).abs() <= 1, "{known:?}");
        }
    }
}

#[test]
fn a_run_goes_halfway_back_only_if_that_lowers_the_error() {
    let Fixture { start, stretches, .. } = fixture("chess", false);
    // A low rate learns this game, and a wild one ruins the network.
    for (rate, goes_back) in [(0.0001, false), (1.0, true)] {
        let mut trainer = Trainer::new(std::slice::from_ref(&start), &[Network::built_in()], false);
        let snapshot = trainer.snapshot();
        trainer.run_epoch(&stretches, (0, 1), rate, &|_| {});
        let (at_end, network) = (trainer.error(&stretches), trainer.network());
        assert_eq!(trainer.go_halfway_back(trainer.snapshot(), &[], 1.0), None);
        let halfway = trainer.go_halfway_back(snapshot, &stretches, at_end.unwrap());
        assert_eq!((halfway.is_some(), trainer.network() != network), (goes_back, goes_back));
        assert_eq!(trainer.error(&stretches), halfway.or(at_end));
        assert!(halfway < at_end);
    }
}

#[test]
fn a_game_that_is_broken_off_ends_at_its_last_score_and_not_in_a_draw() {
    let start = Position::start(&Variant::built_in("chess").unwrap());
    let mut player = crate::self_play::Player::new(50, &Default::default());
    let mut broken_off = 0;
    for number in 0..8 {
        let [whole, part] = [Extent::Whole, Extent::Middlegame]
            .map(|extent| self_play::play(&mut player, &start, Starts::Usual, extent, 1, number));
        assert!(whole.plies.starts_with(&part.plies) && whole.end != End::BrokenOff);
        if part.end == End::BrokenOff {
            let last = part.plies.len() - 1;
            let for_white = part.plies[last].score().unwrap() * if last % 2 == 0 { 1 } else { -1 };
            let target = samples::targets(&part, &start, 0.8)[last];
            assert_eq!(target, expected_score(for_white as f32));
            broken_off += 1;
        } else {
            assert_eq!(whole, part);
        }
    }
    assert!(broken_off > 3);
}

#[test]
fn a_game_with_a_duck_is_stored_with_the_duck() {
    let start = Position::start(&Variant::built_in("duck").unwrap());
    let mut player = crate::self_play::Player::new(20, &Default::default());
    let record = self_play::play(&mut player, &start, Starts::Usual, Extent::Middlegame, 1, 0);
    let bytes = Vec::from_iter(record.plies.iter().flat_map(|ply| ply.to_bytes()));
    let mut position = start;
    assert_eq!(Ply::all_in(&bytes), record.plies);
    for ply in record.plies {
        let mv = ply.legal_move(&position).unwrap();
        position.play(mv).unwrap();
        assert_eq!(Some(position.walls().lowest()), mv.wall());
    }
}
