use std::sync::Arc;

use fastrand::Rng;

use super::offsets::{CLASSES, SAME_SQUARE};
use super::*;
use crate::board::cpu::{self, Cpu, Portable, Specialised};
use crate::eval::classical::tests::with_colours_swapped;
use crate::eval::{Evaluator, Weights};
use crate::position::tests::GENERAL;
use crate::variant::Variant;

/// A network for one game, with weights large enough for its sums to wrap.
fn wild_network(variant: &Variant, chance: &mut Rng) -> Network {
    let mut scope = Scope::default();
    scope.include(&Position::start(variant), &Evaluator::new(variant, Weights::default()));
    let mut rows = |count, limit: i16| {
        Vec::from_iter((0..count).map(|_| Row::from_fn(|_| chance.i16(-limit..=limit))))
    };
    let mut pairs = rows(scope.pairs() * CLASSES, 4000);
    pairs.chunks_mut(CLASSES).for_each(|pair| pair[SAME_SQUARE] = Row::default());
    let material = (0..scope.kinds.len() as i16).map(|kind| [90 * kind, 70 * kind]).collect();
    Network {
        outputs: rows(4 * scope.kinds.len(), i16::MAX),
        games: vec![GameWeights { material, squares: rows(scope.games[0].square_rows(), 900) }],
        pairs,
        scope,
    }
}

fn tables_for(network: &Network, variant: &Variant) -> Arc<Tables> {
    Tables::new(network, &network.scope.fit(variant.rules()).unwrap(), variant.rules()).into()
}

/// Wanders up and down a game's tree on this CPU's code, and checks it against the portable code.
struct Wander<'a>(&'a Variant, &'a Arc<Tables>, &'a mut Rng);

impl Specialised for Wander<'_> {
    /// The positions compared.
    type Output = usize;

    fn run<const N: usize, C: Cpu>(self, cpu: C) -> usize {
        let Self(variant, tables, chance) = self;
        let (mut line, mut stack, mut compared) =
            (vec![Position::start(variant)], Stack::new(tables.clone()), 0);
        stack.reset(cpu, &line[0]);
        for _ in 0..500 {
            let position = line.last().unwrap();
            let mut moves = position.legal_moves();
            if chance.bool() && moves.iter().any(|mv| !mv.is_plain()) {
                moves.retain(|mv| !mv.is_plain());
            }
            match chance.choice(moves).filter(|_| line.len() == 1 || chance.u8(..5) > 0) {
                Some(mv) => {
                    stack.push(position.change_of(mv));
                    line.push(position.after(mv));
                }
                None => {
                    stack.pop();
                    line.pop();
                }
            }
            if chance.u8(..4) == 0 {
                let position = line.last().unwrap();
                let score = stack.evaluate(cpu, position);
                assert_eq!(score, from_scratch(tables, position), "{position:?}");
                compared += 1;
            }
        }
        compared
    }
}

#[test]
fn updates_on_any_cpu_equal_the_portable_code_from_scratch() {
    let mut chance = Rng::with_seed(3);
    let general =
        GENERAL.map(|rules| Variant::built_in("chess").unwrap().with_rules(rules).unwrap());
    let built_in = ["chess960", "stheno", "golden", "diamond14", "star14", "gustav3"];
    for variant in built_in.map(|name| Variant::built_in(name).unwrap()).into_iter().chain(general)
    {
        let tables = tables_for(&wild_network(&variant, &mut chance), &variant);
        assert!(cpu::dispatch(16, Wander(&variant, &tables, &mut chance)) > 50);
    }
}

pub(crate) fn from_scratch(tables: &Arc<Tables>, position: &Position) -> i32 {
    let mut stack = Stack::new(tables.clone());
    stack.reset(Portable, position);
    stack.evaluate(Portable, position)
}

#[test]
fn colours_are_judged_alike() {
    let mut chance = Rng::with_seed(4);
    for name in ["stheno", "diamond", "chancellor"] {
        let variant = Variant::built_in(name).unwrap();
        let tables = tables_for(&wild_network(&variant, &mut chance), &variant);
        let mut position = Position::start(&variant);
        for _ in 0..60 {
            let Some(mv) = chance.choice(position.legal_moves()) else { break };
            position.play(mv).unwrap();
            let swapped = with_colours_swapped(&position);
            assert_eq!(from_scratch(&tables, &position), from_scratch(&tables, &swapped));
        }
    }
}

#[test]
fn a_network_fits_by_board_and_kinds_of_piece() {
    let golden = Variant::built_in("golden").unwrap();
    let scope = wild_network(&golden, &mut Rng::with_seed(5)).scope;
    let fit = |rules: &str| scope.fit(golden.with_rules(rules).unwrap().rules());
    for same in [
        "castling.distance=4",
        "pieces.P.moves=fmWfcF",
        "pieces.Q.moves=RB; pieces.N.moves=mNcN",
        "pieces.N.moves=B; pieces.B.moves=N",
        "start=rbbnnqknnbbr/pppppppppppp/12/12/12/12/PPPPPPPPPPPP/RBBNNQKNNBBR",
    ] {
        assert!(fit(same).is_ok(), "{same}");
    }
    for (other, cause) in [
        ("pieces.N.moves=NW", "no piece moves as this game's Knight"),
        ("pieces.N.push=true", "no piece moves as this game's Knight"),
        ("captures.forced=true", "other rules of winning or capturing"),
        ("endings.stalemate=loss", "other rules of winning or capturing"),
        ("goal.zone=*8", "other rules of winning or capturing"),
        ("drops.enabled=true", "other rules of winning or capturing"),
        ("pieces.N.moves=nN", "no piece moves as this game's Knight"),
        ("pieces.N.moves=B", "whose Knight this game lacks"),
        (
            "start=rnnbbqkbbnnr/pppppppppppp/12/12/*11/12/PPPPPPPPPPPP/RNNBBQKBBNNR",
            "the board is 12x8 with 1 missing, and it is for golden (12x8)",
        ),
    ] {
        assert!(fit(other).unwrap_err().contains(cause), "{other}: {:?}", fit(other));
    }
}

#[test]
fn a_file_reads_back_whole_and_any_damage_is_refused() {
    let mut chance = Rng::with_seed(6);
    let variant = Variant::built_in("losalamos").unwrap();
    let network = wild_network(&variant, &mut chance);
    let bytes = network.to_bytes();
    assert!(Network::parse(&bytes).unwrap() == network);
    let header = bytes.iter().position(|&byte| byte == b'\n').unwrap();
    for _ in 0..200 {
        let end = *chance.choice(&[header, bytes.len()]).unwrap();
        let (at, mut damaged) = (chance.usize(..end), bytes.clone());
        assert!(Network::parse(&bytes[..at]).is_err());
        damaged[at] ^= 1 << chance.u8(..8);
        assert!(Network::parse(&damaged).is_err());
    }
    let later = [b"gorgon-network 3", &bytes[16..]].concat();
    assert!(Network::parse(&later).unwrap_err().contains("version 3"));
}

#[test]
fn a_header_with_a_right_checksum_and_wrong_numbers_is_no_panic() {
    let mut chance = Rng::with_seed(7);
    let variant = Variant::built_in("losalamos").unwrap();
    let bytes = wild_network(&variant, &mut chance).to_bytes();
    let header = bytes.iter().position(|&byte| byte == b'\n').unwrap();
    let after = |key: &[u8]| bytes.windows(key.len()).rposition(|w| w == key).unwrap();
    let mut outcomes = [0, 0];
    for at in (after(b"\"phase\"")..header).filter(|&at| bytes[at].is_ascii_digit()) {
        for digit in *b"019" {
            let mut changed = bytes[..bytes.len() - 4].to_vec();
            changed[at] = digit;
            changed.extend(crc32fast::hash(&changed).to_le_bytes());
            let parsed = Network::parse(&changed);
            outcomes[usize::from(parsed.is_ok())] += 1;
            if let Some(network) = parsed.ok().filter(|n| n.scope.fit(variant.rules()).is_ok()) {
                from_scratch(&tables_for(&network, &variant), &Position::start(&variant));
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}
