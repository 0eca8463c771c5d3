//! Tests of the move picker, on a worker of its own.

use super::clock::Budget;
use super::history::History;
use super::picker::{Picker, Quiets};
use super::table::Table;
use super::walls::WallMemory;
use super::worker::{Shared, ThreadState, Worker};
use super::{Control, Limits, see};
use crate::board::cpu::Portable;
use crate::eval::{Evaluator, PawnCache, Weights};
use crate::position::{Game, Move, Position};
use crate::variant::Variant;

type TestWorker<'a> = Worker<'a, 4, Portable>;

fn with_worker(position: &Position, test: impl FnOnce(&mut TestWorker<'_>)) {
    let shared = Shared {
        game: &Game::new(position.clone()),
        limits: &Limits::default(),
        control: &Control::new(false),
        table: &Table::tiny(),
        evaluator: &Evaluator::new(position.variant(), Weights::default()),
        probes: Default::default(),
        budget: Budget::default(),
        root_moves: position.legal_moves(),
        lines: 1,
        max_depth: 1,
        proves_mates: false,
        lists_keys: false,
        nodes: 0.into(),
        finished: false.into(),
    };
    let history = History::new(position.rules());
    let mut state = ThreadState {
        wall_memory: WallMemory::new(position.rules()),
        history,
        pawn_cache: PawnCache::default(),
        network: None,
    };
    test(&mut Worker::new(Portable, &shared, &mut state));
}

/// All that a picker hands out, if the quiet moves are limited after so many moves.
fn picked(
    worker: &mut TestWorker<'_>,
    mut picker: Picker,
    (after, quiets): (usize, Quiets),
) -> Vec<Move> {
    let mut moves = Vec::new();
    loop {
        if moves.len() == after {
            picker.limit_quiets(quiets);
        }
        let Some(mv) = worker.next_move(&mut picker, 0) else { break };
        moves.push(mv);
    }
    worker.release(&picker);
    assert!(worker.moves.is_empty());
    moves
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|mv| mv.to_bits());
    moves
}

#[test]
fn each_wanted_move_comes_once_whatever_the_hash_move_and_killer() {
    let mut chance = fastrand::Rng::with_seed(8);
    for name in ["chess", "stheno", "diamond", "threekings", "nocheckatomic"] {
        let (mut position, mut earlier) =
            (Position::start(&Variant::built_in(name).unwrap()), vec![Move::NONE]);
        for _ in 0..80 {
            let legal = position.legal_moves();
            let Some(&next) = chance.choice(&legal) else { break };
            earlier.extend(&legal);
            let [hash_move, killer] =
                [(); 2].map(|()| *chance.choice(earlier.iter().rev().take(150)).unwrap());
            with_worker(&position, |worker| {
                let all = picked(worker, Picker::all(0, hash_move, killer), (0, Quiets::All));
                assert_eq!(sorted(all.clone()), sorted(legal.clone()), "{position:?}");
                assert_eq!(all[0] == hash_move, legal.contains(&hash_move));

                let noisy = legal.iter().copied().filter(|&mv| position.is_noisy(mv)).collect();
                assert_eq!(
                    sorted(picked(worker, Picker::noisy(0, hash_move), (0, Quiets::None))),
                    sorted(noisy)
                );

                let after = chance.usize(1..=all.len());
                let is_forcing = |mv: Move| {
                    position.after(mv).in_check()
                        || see::is_tactical::<4>(&position, worker.evaluator, mv)
                };
                let mut expected = all[..after].to_vec();
                expected.extend(
                    all[after..].iter().filter(|&&mv| position.is_noisy(mv) || is_forcing(mv)),
                );
                let limited =
                    picked(worker, Picker::all(0, hash_move, killer), (after, Quiets::Forcing));
                assert_eq!(sorted(limited), sorted(expected), "{position:?}");
            });
            position.play(next).unwrap();
        }
    }
}

#[test]
fn moves_come_in_the_order_of_their_promise() {
    let chess = Variant::built_in("chess").unwrap();
    let position = Position::from_fen(&chess, "6k1/8/2p5/1p1p3n/8/2N5/8/3K3R w").unwrap();
    let [hash_move, killer] = ["Kc1", "Kc2"].map(|mv| position.parse_move(mv).unwrap());
    with_worker(&position, |worker| {
        let moves = picked(worker, Picker::all(0, hash_move, killer), (0, Quiets::All));
        let names = Vec::from_iter(moves.iter().map(|&mv| position.san(mv)));
        assert_eq!(names[..4], ["Kc1", "Rxh5", "Kc2", "Rg1+"]);
        let (losing_quiets, losing_captures) = names[names.len() - 4..].split_at(2);
        assert!(
            losing_quiets.iter().all(|name| ["Na4", "Ne4"].contains(&name.as_str())),
            "{names:?}"
        );
        assert!(losing_captures.iter().all(|name| name.starts_with("Nx")), "{names:?}");
    });
}
