use std::sync::Arc;

use fastrand::Rng;

use super::offsets::{CLASSES, OffsetKey, Offsets, SAME_SQUARE, UNSIDED, fine_offset};
use super::*;
use crate::board::cpu::{self, Cpu, Portable, Specialised};
use crate::board::{Piece, Square};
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
        differences: Vec::new(),
        scope,
    }
}

fn tables_for(network: &Network, variant: &Variant) -> Arc<Tables> {
    Tables::of(network, variant).unwrap().into()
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
                    stack.push(&position.change_of(mv));
                    line.push(position.after(mv));
                }
                None => {
                    stack.pop();
                    line.pop();
                }
            }
            if chance.u8(..4) == 0 {
                let position = line.last().unwrap();
                // The first may choose a higher level than `cpu`.
                let score = match chance.bool() {
                    true => stack.evaluate(cpu, position),
                    false => stack.evaluate_on(cpu, position),
                };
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
fn wings_are_judged_alike_and_in_a_race_both_sides_look_one_way() {
    let mut chance = Rng::with_seed(8);
    for (name, fens) in [
        ("chess", ["r3k3/1p6/8/3b4/5N2/8/6PP/6K1 w", "3k3r/6p1/8/4b3/2N5/8/PP6/1K6 w"]),
        ("racingkings", ["8/8/1k6/3r4/8/6K1/1b3N2/8 w", "8/8/1K6/3R4/8/6k1/1B3n2/8 b"]),
    ] {
        let variant = Variant::built_in(name).unwrap();
        let tables = tables_for(&wild_network(&variant, &mut chance), &variant);
        let score = |fen| from_scratch(&tables, &Position::from_fen(&variant, fen).unwrap());
        assert_eq!(score(fens[0]), score(fens[1]), "{name}");
        assert_ne!(score(fens[0]), 0);
    }
}

#[test]
fn a_piece_tells_its_two_sides_apart() {
    let chess = Variant::built_in("chess").unwrap();
    let key =
        |file| OffsetKey::new(chess.rules(), Color::White, false, Square::new(file, file % 2));
    let [outward, inward] = [1, 3].map(|file| Offsets::of(chess.rules()).class(key(2), key(file)));
    assert_eq!([outward, inward].map(fine_offset), [Some((-1, 1)), Some((1, 1))]);
    assert_eq!([UNSIDED[outward], UNSIDED[inward]], [inward; 2]);
}

#[test]
fn the_general_network_serves_the_games_of_its_sort_and_says_why_not_others() {
    let general = Network::built_in_for(&Variant::built_in("omega").unwrap()).unwrap();
    assert!(Network::parse(&general.to_bytes()).unwrap() == *general);
    for name in ["janus", "gross", "losalamos", "metamachy", "gustav3", "modern"] {
        let variant = Variant::built_in(name).unwrap();
        assert!(std::ptr::eq(Network::built_in_for(&variant).unwrap(), general), "{name}");
        let (tables, start) = (tables_for(general, &variant), Position::start(&variant));
        assert!(from_scratch(&tables, &start).abs() < 120, "{name}");
        for kind in variant.rules().pieces.iter().filter(|kind| !kind.royal && !kind.pawn) {
            let mut setup = start.to_setup();
            setup.castling.clear();
            setup.pieces.retain(|&(_, piece)| piece != Piece::new(Color::Black, kind.kind));
            let odds = Position::from_setup(&variant, &setup).unwrap();
            assert!(from_scratch(&tables, &odds) > 150, "{name}: {}", kind.name);
        }
    }
    for (rules, cause) in [
        ("captures.forced=true", "compulsory captures"),
        ("drops.enabled=true", "captures to hand"),
        ("moves.pass=true", "passes"),
        ("pieces.N.zone=*1 *2 *3; pieces.N.black-zone=*6 *7 *8", "zones"),
        ("start=rnbqkbnr/8/8/8/8/8/8/RNBQKBNR", "no pawns"),
        ("promotion.zone=a5 a6 a7 *8", "uneven promotion"),
        ("promotion.zone=*4 *5 *6 *7 *8", "uneven promotion"),
        ("pieces.P.moves=mflFcfWclW; pieces.P.en-passant=false", "lopsided pawns"),
        ("start=rnbqk/ppppp/5/PPPPP/RNBQK; castling.enabled=false", "a small board"),
    ] {
        let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
        assert!(general.scope.serves(&variant).unwrap_err().contains(cause), "{rules}");
        assert!(Tables::of(general, &variant).is_none());
    }
}

#[test]
fn a_game_gets_the_general_network_of_its_family_or_none() {
    for (name, rules, needs) in [
        ("stheno", "drops.enabled=true", Some("captures to hand")),
        ("golden", "captures.explode=true", Some("explosions")),
        ("golden", "pieces.K.royal=false; extinction.pieces=KRP", Some("extinction")),
        ("antichess", "pieces.N.moves=NW", Some("losing as the aim")),
        ("golden", "goal.zone=f4 g4 f5 g5", None),
        ("chess", "moves.pass=true", None),
    ] {
        let variant = Variant::built_in(name).unwrap().with_rules(rules).unwrap();
        let scope = &Network::built_in_for(&variant).unwrap().scope;
        assert!(scope.is_wide(), "{rules}");
        assert!(needs.is_none_or(|feature| scope.family.needs.contains(feature)), "{rules}");
        let for_chess = scope.serves(&Variant::built_in("chess").unwrap());
        assert_eq!(for_chess.is_err(), needs.is_some(), "{rules}");
    }
    for rules in ["goal.zone=a5", "goal.zone=*8; goal.black-zone=-", "endings.checkmate=draw"] {
        let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
        assert!(Network::built_in_for(&variant).is_none(), "{rules}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn a_fine_step_makes_a_network_smaller_and_hardly_moves_a_score() {
    let (variant, mut chance) = (Variant::built_in("star").unwrap(), Rng::with_seed(9));
    let (fine, mut coarse) = (Network::built_in(), Network::built_in().clone());
    coarse.shrink(8);
    // The built-in one has already lost the offsets that cannot occur.
    let whole = wild_network(&variant, &mut Rng::with_seed(9));
    let mut shrunk = whole.clone();
    shrunk.shrink(8);
    assert!(5 * shrunk.to_bytes().len() < 4 * whole.to_bytes().len());
    let tables = [fine, &coarse].map(|network| tables_for(network, &variant));
    let mut position = Position::start(&variant);
    for _ in 0..40 {
        position.play(chance.choice(position.legal_moves()).unwrap()).unwrap();
        let [fine, coarse] = tables.each_ref().map(|tables| from_scratch(tables, &position));
        assert!((fine - coarse).abs() < 25, "{fine} and {coarse}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn a_shrunk_network_is_smaller_and_judges_alike_but_for_rounding() {
    let mut chance = Rng::with_seed(9);
    for name in ["star", "chess", "gardner", "minishogi", "xiangqi", "racingkings", "spartan"] {
        let variant = Variant::built_in(name).unwrap();
        let wild = wild_network(&variant, &mut chance);
        let trained = Network::built_in_for(&variant).unwrap();
        for (whole, step, error) in [(&wild, 1, 0), (trained, 64, 150)] {
            let mut shrunk = whole.clone();
            shrunk.shrink(step);
            assert!(10 * shrunk.to_bytes().len() < 9 * whole.to_bytes().len(), "{name} {step}");
            let tables = [whole, &shrunk].map(|network| tables_for(network, &variant));
            let mut position = Position::start(&variant);
            for _ in 0..60 {
                let Some(mv) = chance.choice(position.legal_moves()) else { break };
                position.play(mv).unwrap();
                let [a, b] = tables.each_ref().map(|tables| from_scratch(tables, &position));
                assert!((a - b).abs() <= error, "{a} and {b} in {position:?}");
            }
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
    let later = [b"gorgon-network 5", &bytes[16..]].concat();
    assert!(Network::parse(&later).unwrap_err().contains("version 5"));
}

#[test]
fn version_3_has_the_same_numbers_uncompressed() {
    let network = wild_network(&Variant::built_in("losalamos").unwrap(), &mut Rng::with_seed(6));
    let scope = serde_json::to_string(&network.scope).unwrap();
    let mut bytes = format!("gorgon-network 3 {scope}\n").into_bytes();
    let rows = network.pairs.iter().chain(&network.outputs).chain(&network.games[0].squares);
    let numbers = rows.flat_map(|row| (0..WIDTH).map(|neuron| row.get(neuron)));
    bytes.extend(numbers.chain(network.games[0].material.concat()).flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert!(Network::parse(&bytes).unwrap() == network);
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

#[test]
fn a_checkpoint_is_for_its_games_however_their_phases_were_counted() {
    let scope_of =
        |name| wild_network(&Variant::built_in(name).unwrap(), &mut Rng::with_seed(1)).scope;
    let (now, mut earlier) = (scope_of("seirawan"), scope_of("seirawan"));
    earlier.games[0].full_phase -= 1;
    assert!(earlier.is_for_same_games(&now));
    assert!(!earlier.is_for_same_games(&scope_of("chess")));
}
