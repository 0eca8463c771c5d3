//! `DEAD_SEEDS=1000..9000 cargo test --lib dead` tries other rules than the usual ones.

use std::collections::HashSet;

use fastrand::Rng;

use crate::board::{Bitboard, Color};
use crate::position::Position;
use crate::variant::Variant;

#[test]
fn a_side_can_win_unless_its_material_or_the_position_rules_that_out() {
    for (name, fen, white, black) in [
        ("chess", "4k3/8/8/8/8/8/8/Q3K3 w", true, false),
        ("chess", "4k3/7p/8/8/8/8/8/N3K3 w", true, true),
        ("chess", "3qk3/8/8/8/8/8/8/N3K3 w", false, true),
        ("chess", "3rk3/8/8/8/8/8/8/N3K3 w", true, true),
        ("chess", "3rk3/8/8/8/8/8/8/B3K3 w", false, true),
        ("chess", "2rrk3/8/8/8/8/8/8/B1B1K3 w", false, true),
        ("chess", "2b1k3/8/8/8/8/8/8/B3K3 w", true, true),
        ("chess", "4k3/8/8/8/8/8/8/N3K3 w", false, false),
        // The only move takes the queen; and the pawns are locked.
        ("chess", "k7/8/8/8/8/8/6q1/7K w", false, false),
        ("chess", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", false, false),
        ("stheno", "3r1k4/*8*/*8*/*8*/*8*/*8*/*8*/S4K4 w", false, true),
        ("antichess", "8/8/1n6/8/8/8/8/6N1 w", true, false),
        ("antichess", "8/8/1n6/8/8/8/8/6N1 b", false, true),
        ("antichess", "8/8/1r6/8/8/8/8/6N1 w", true, true),
        ("horde", "r3k3/8/8/8/8/8/8/2N5 b", false, true),
        ("horde", "4k3/8/8/8/8/8/8/Q7 b", false, true),
        ("horde", "r3k3/8/8/8/8/8/8/Q7 b", true, true),
        ("horde", "q3k3/8/8/8/8/8/8/1NN5 b", false, true),
        ("horde", "b3k3/8/8/8/8/8/8/1NN5 b", true, true),
        ("horde", "rnq1k1nr/3p4/8/8/8/8/8/2B5 b", false, true),
        ("horde", "rnq1k1nr/3pp3/8/8/8/8/8/2B5 b", true, true),
        ("horde", "4k3/8/8/8/8/8/8/BB6 b", false, true),
        ("horde", "4k3/8/8/8/8/8/P7/8 b", false, true),
        ("horde", "4k3/8/8/8/8/8/PP6/8 b", true, true),
        ("atomic", "kbK5/b7/B7/8/8/8/8/8 w", true, false),
        ("atomic", "k1K5/b7/B7/8/8/8/8/8 w", false, false),
        ("3check", "4k3/8/8/8/8/8/8/N3K3 w", true, false),
    ] {
        let position = Position::from_fen(&Variant::built_in(name).unwrap(), fen).unwrap();
        assert_eq!(Color::each(|side| position.can_ever_mate(side)), [white, black], "{fen}");
        assert!(!position.is_dead() || !white && !black, "{fen}");
    }
}

#[test]
fn rules_that_revive_a_dead_ending_are_heeded() {
    for (rules, fen) in [
        // Castling takes a bishop to the other shade.
        ("castling.pieces=B; start=4k3/8/8/8/8/8/8/B3K2B", "1b2k3/8/8/8/8/8/8/B3K3 w Q"),
        (
            "extinction.pieces=Q; extinction.black-pieces=-; extinction.reply=true",
            "4k3/8/8/8/8/8/8/4K3 w",
        ),
    ] {
        let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
        assert!(!Position::from_fen(&variant, fen).unwrap().is_dead(), "{rules}");
    }
}

/// The games about which most is claimed. One is the basis of each random game.
const BASES: [&str; 8] = [
    "",
    "",
    "captures.explode=true",
    "captures.explode=true",
    "drops.enabled=true",
    "endings.checks=2",
    "extinction.pieces=*",
    "pieces.K.royal=false; captures.forced=true; endings.stalemate=win; extinction.pieces=*; \
     extinction.result=win",
];

const CHANGES: &str = "pieces.N.moves=NN, pieces.N.moves=nN, pieces.N.moves=NicA, \
    pieces.N.moves=NiW, pieces.N.moves=mWcF, pieces.N.moves=mQ2, pieces.N.moves=gQ, \
    pieces.N.moves=mRcpR, pieces.N.moves=fW, pieces.B.moves=F, pieces.B.moves=nA, \
    pieces.B.moves=[W?B], pieces.B.moves=mBcR, pieces.R.moves=W, pieces.R.moves=R2, \
    pieces.R.moves=fRD, pieces.R.moves=mpRcW, pieces.K.moves=W, pieces.K.moves=F, \
    pieces.K.moves=KN, pieces.K.moves=Q2, pieces.K.moves=KicD, pieces.K.moves=mWcF, \
    pieces.K.moves=fhK, pieces.K.zone=*1 *2, pieces.B.zone=*1 *2 *3, pieces.N.push=true, \
    pieces.B.push=true, pieces.K.push=true, pieces.N.promotes-to=R, pieces.R.limit=1, \
    pieces.R.royal=last, pieces.B.royal=true, pieces.K.royal=last, pieces.K.black-royal=false, \
    pieces.K.explodes=false, pieces.K.explodes=capturing, pieces.B.explodes=false, \
    pieces.K.captures-own-kind=false, pieces.B.captures-own-kind=false, \
    pieces.R.drop-mate=loss; drops.enabled=true; drops.captured=lost, \
    drops.enabled=true; drops.captured=lost, drops.enabled=true, promotion.pieces=N, \
    promotion.pieces=KB, promotion.optional=true, captures.forced=true, captures.explode=true, \
    check.allowed=false, check.facing-kings=false, check.all-royals=true, moves.pass=true, \
    moves.dead-ends=false, endings.stalemate=loss, endings.stalemate=win, endings.checkmate=win, \
    endings.checks=1, endings.bare-king=loss, endings.bare-king=loss; endings.bare-king-reply=true, \
    extinction.pieces=N; extinction.reply=true, extinction.pieces=-; extinction.black-pieces=B, \
    extinction.pieces=R; extinction.black-pieces=-; extinction.reply=true, goal.zone=a2";

/// A position of up to five pieces on a board of up to 16 squares, under random rules.
fn invent(chance: &mut Rng) -> Option<Position> {
    let (files, ranks) = chance.choice([(4, 4), (4, 4), (4, 4), (3, 4), (3, 3), (2, 5)])?;
    let basis = chance.choice(BASES)?;
    let changes = Vec::from_iter(CHANGES.split(", "));
    let changes = chance.choose_multiple(changes, chance.clone().usize(..3)).join("; ");
    let mut men = if basis.starts_with("extinction") { vec!['k'] } else { vec!['k', 'K'] };
    if basis.contains("royal=false") {
        men.clear();
    }
    let letters = if chance.u8(..4) == 0 { "Bb" } else { "NNBBRQPnnbbrqp" };
    for _ in 0..chance.choice([0, 1, 1, 2, 2, 2, 3])? {
        men.push(chance.choice(Vec::from_iter(letters.chars()))?);
    }
    let is_held = men.len() > 2 && format!("{basis}{changes}").contains("drops") && chance.bool();
    let hand = String::from_iter(is_held.then(|| men.pop()).flatten());
    men.extend((chance.u8(..6) == 0).then_some('*'));
    men.resize(files * ranks, '.');
    chance.shuffle(&mut men);
    let board = Vec::from_iter(men.chunks(files).map(String::from_iter)).join("/");
    let side = chance.choice(["w", "b"])?;
    let rules = format!("castling.enabled=false; {basis}; {changes}; start={board}[{hand}] {side}");
    Some(Position::start(&Variant::built_in("chess").ok()?.with_rules(&rules).ok()?))
}

/// Visits every position that can arise, and gives one that is won for each colour.
fn wins_from(start: &Position) -> [Option<Position>; 2] {
    let (mut waiting, mut seen) = (vec![start.clone()], HashSet::new());
    let mut wins = [None, None];
    while let Some(mut position) = waiting.pop() {
        let moves = position.legal_moves();
        if let Some(winner) = position.outcome_without_moves().winner().filter(|_| moves.is_empty())
        {
            wins[winner.index()] = Some(position.clone());
        }
        for mv in moves {
            let undo = position.make_out_of_line(mv);
            if seen.insert((position.key(), mv.stays())) {
                waiting.push(position.clone());
            }
            position.unmake(&undo);
        }
    }
    wins
}

#[test]
fn no_line_of_play_wins_where_it_is_said_that_none_can() {
    let seeds = std::env::var("DEAD_SEEDS").unwrap_or("0..400".to_owned());
    let (first, end) = seeds.split_once("..").expect("DEAD_SEEDS is a range, such as 0..100");
    let (mut dead, mut hopeless) = (0, 0);
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let Some(position) = invent(&mut Rng::with_seed(seed)) else { continue };
        let is_hopeless = Color::each(|color| !position.can_ever_mate(color));
        let size: u64 = (position.all_pieces())
            .map(|(at, _)| position.places_of(at))
            .map(|places| places.iter().map(|place| Bitboard::count(place.1)).sum::<u32>())
            .map(u64::from)
            .product();
        if is_hopeless == [false; 2] || size > 20_000 || !position.has_legal_move() {
            continue;
        }
        for (win, is_hopeless) in wins_from(&position).iter().zip(is_hopeless) {
            let rules = position.variant().changes();
            assert!(!is_hopeless || win.is_none(), "seed {seed}: {win:?} with {rules}");
            hopeless += u32::from(is_hopeless);
        }
        dead += u32::from(position.is_dead());
    }
    println!("{dead} dead positions, and {hopeless} sides that cannot win");
    assert!(dead >= 20 && hopeless >= 100);
}
