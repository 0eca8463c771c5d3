//! `ENDGAME_SEEDS=100..900 cargo test --lib endgame` proves other random games than the usual ones.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use super::ending::{Key, Metric};
use super::probe::Probe;
use super::table::Table;
use super::*;
use crate::board::{Color, Piece};
use crate::variant::Variant;

const AT_ONCE: Pace<'_> = Pace { allows: &|_| true, helpers: None };

fn tables_of(name: &str, rules: &str) -> Tables {
    let variant = Variant::built_in(name).unwrap().with_rules(rules).unwrap();
    Tables::new(&variant, &Folders::default(), 1 << 30)
}

fn key_of(tables: &Tables, ending: &str) -> Key {
    let scene = Material::parse(tables.model.rules(), ending).unwrap().scene().unwrap();
    Key { ending: scene.spot(&tables.model).ending, metric: Metric::Mate }
}

/// Checks that each value is the best of its successors' under the real move generator. Distances
/// cannot go round in a circle, so that proves the table, given those that it leads to.
fn prove(probe: Probe<'_>, key: &Key, table: &Table) -> Result<(), Halt> {
    let (geometry, layout) = (&probe.model.geometry, &table.layout);
    let squares =
        |men: usize| &geometry.squares[..if layout.free >= men { layout.size } else { 1 }];
    for (side, plane) in
        Color::BOTH.into_iter().flat_map(|side| (0..layout.planes()).map(move |p| (side, p)))
    {
        let mut at = layout.squares(geometry, plane);
        for (&row, &column) in
            squares(2).iter().flat_map(|row| squares(1).iter().map(move |c| (row, c)))
        {
            layout.place(&mut at, row, column);
            let scene = key.ending.scene(&at, side);
            let is_apart =
                BTreeSet::from_iter(scene.men.iter().map(|man| man.at)).len() == scene.count();
            let position = is_apart.then(|| scene.position(probe.model)).flatten();
            let Some(position) = position.filter(|p| !Probe::is_left_out(p)) else { continue };
            let mut values = Vec::new();
            for mv in position.legal_moves() {
                values.push(probe.value_of_move(&position, mv, key.metric)?);
            }
            if let Some(best) = values.into_iter().max_by_key(|value| value.merit()) {
                assert_eq!(
                    table.value(geometry, &at, side),
                    best,
                    "{:?} of {}",
                    key.metric,
                    position.fen()
                );
            } else if !position.rules().traits.general {
                assert_eq!(
                    table.value(geometry, &at, side),
                    Probe::final_value(&position),
                    "{}",
                    position.fen()
                );
            }
        }
    }
    Ok(())
}

/// Each with the men that it is quick to prove for.
const BOARDS: [(&str, usize); 9] = [
    ("2k1/pp2/PP2/2K1", 3),
    ("1k2/p3/4/P3/1K2", 3),
    ("1k1/ppp/3/3/PPP/1K1", 3),
    ("2k2/1p3/5/1P3/2K2", 3),
    ("3k/p*2/4/P3/K3", 3),
    ("2k2/*p1p*/*P1P*/2K2", 3),
    ("*k1*/1pp1/1PP1/*K1*", 4),
    ("k1/pp/2/2/PP/1K", 4),
    ("k2/p2/P2/2K", 4),
];
const OFFICERS: &str =
    "N B R Q WF WD FA R2 NN DD mQ2 mRcB fhNbW sRvW fR nN nD mRcpR gQ [F?R] [W-B] NifD WimA";
const PAWNS: &str = "fmWfcFifmnD fmWfcFifmnD fmWfFifmnD fmWfcFifmW3 fmFfcW fW fmWfcFsmWifmnD";
const FAMILIES: [&str; 30] = [
    "pieces.R.push=true",
    "pieces.R.push=true; pieces.P.first-move=*2",
    "pieces.N.push=true; pieces.N.push-king=false",
    "pieces.R.push=true; pieces.R.push-range=1; pieces.R.moves=mQ2",
    "pieces.K.push=true",
    "pieces.K.moves=WN",
    "pieces.K.moves=KimD",
    "pieces.K.zone=*1 *2",
    "pieces.P.resets-clock=false",
    "pieces.P.resets-clock=one-way",
    "pieces.N.en-passant=true",
    "pieces.N.promotes-to=R",
    "pieces.N.promotes-to=R; pieces.N.must-promote=true",
    "pieces.N.first-move=*1; pieces.N.safe-first-move=true; pieces.N.moves=WiD",
    "pieces.R.limit=1",
    "promotion.optional=true",
    "moves.dead-ends=false",
    "captures.forced=true",
    "captures.explode=true",
    "pieces.R.captures-own-kind=false",
    "check.allowed=false; goal.zone=*4; goal.black-zone=*4; goal.when=race",
    "check.facing-kings=false",
    "goal.zone=b3; goal.when=survive",
    "goal.zone=b2 b3; goal.pieces=*",
    "endings.stalemate=loss",
    "endings.stalemate=white-wins",
    "endings.checkmate=win",
    "endings.bare-king=loss; endings.bare-king-reply=true",
    "pieces.K.royal=false; extinction.pieces=*; extinction.result=win; captures.forced=true",
    "pieces.K.royal=last; promotion.pieces=RK",
];

fn random_rules(chance: &mut Rng, board: &str) -> String {
    let mut word = |words: &'static str| chance.choice(Vec::from_iter(words.split(' '))).unwrap();
    let (rook, knight, pawn) = (word(OFFICERS), word(OFFICERS), word(PAWNS));
    let limit = chance.u8(1..6);
    let families = Vec::from_iter((0..chance.u8(..3)).map(|_| chance.choice(FAMILIES).unwrap()));
    format!(
        "start={board}; castling.enabled=false; promotion.pieces=RN; draws.move-limit={limit}; \
         pieces.R.moves={rook}; pieces.N.moves={knight}; pieces.P.moves={pawn}; {}",
        families.join("; ")
    )
}

#[test]
fn tables_of_random_rules_follow_from_the_legal_moves() {
    let seeds = std::env::var("ENDGAME_SEEDS").unwrap_or("0..32".to_owned());
    let (first, end) = seeds.split_once("..").expect("ENDGAME_SEEDS is a range, such as 0..100");
    let (mut games, mut decisive) = (0, 0);
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let chance = &mut Rng::with_seed(seed);
        let (board, men) = chance.choice(BOARDS).unwrap();
        let rules = random_rules(chance, board);
        let Ok(variant) = Variant::built_in("chess").unwrap().with_rules(&rules) else { continue };
        println!("seed {seed}: {rules}");
        let mut tables = Tables::new(&variant, &Folders::default(), 1 << 30);
        let piece = |color, letter| Piece::new(color, variant.rules().kind_of(letter).unwrap());
        let mut pieces = Color::each(|color| piece(color, 'K')).to_vec();
        for _ in 2..men {
            pieces.push(piece(
                Color::BOTH[chance.usize(..2)],
                chance.choice(['R', 'R', 'N', 'P', 'P']).unwrap(),
            ));
        }
        let placings = Material(pieces.clone()).scene().unwrap().placings(&tables.model, true);
        let ending = chance.choice(placings).unwrap().spot(&tables.model).ending;
        tables
            .answer(&pieces, AT_ONCE, &|probe| probe.table(&ending, Metric::Zeroing).map(drop))
            .unwrap();
        // Each game proves one of the tables that this one leads to, as well.
        let mut keys = Vec::from_iter(tables.shelf.keys().cloned());
        keys.sort_by_key(|key| key.file_name(&tables.model));
        let other = chance.choice(&keys).unwrap().ending.clone();
        for key in keys.iter().filter(|key| key.ending == ending || key.ending == other) {
            tables.answer(&pieces, AT_ONCE, &|probe| prove(probe, key, &probe.shelf[key])).unwrap();
            decisive += usize::from(tables.shelf[key].summary.longest > Some(2));
        }
        games += 1;
    }
    assert!(games >= 24 && decisive >= 12, "{games} games, {decisive} tables");
}

#[test]
fn tables_of_the_built_in_games_follow_from_the_legal_moves() {
    for (name, ending) in
        [("stheno", "KNvK"), ("atomic", "KQvK"), ("antichess", "RvK"), ("racingkings", "KvK")]
    {
        let mut tables = tables_of(name, "");
        let key = key_of(&tables, ending);
        tables.obtain(key.clone(), AT_ONCE).unwrap();
        assert!(tables.shelf[&key].summary.longest.is_some(), "{name}");
        prove(tables.probe(), &key, &tables.shelf[&key]).unwrap();
    }
}

#[test]
fn a_right_to_castle_or_to_leap_has_a_table_of_its_own() {
    for (name, rules, fen) in [
        ("chess", "", "8/8/8/8/8/8/7k/R3K3 w Q"),
        ("seirawan", "", "8/8/8/8/8/8/7k/R3K3[] w Q"),
        ("chess", "pieces.R.moves=RifN", "8/8/8/8/8/8/7k/R3K3 w -"),
    ] {
        let mut tables = tables_of(name, rules);
        let position = crate::Position::from_fen(&tables.model.variant, fen).unwrap();
        let scene = Scene::of(&position).unwrap();
        assert_eq!(scene.position(&tables.model).unwrap().legal_moves(), position.legal_moves());
        let key = Key { ending: scene.spot(&tables.model).ending, metric: Metric::Mate };
        tables.obtain(key.clone(), AT_ONCE).unwrap();
        assert!(key.ending.free() < 3 && tables.shelf[&key].summary.longest.is_some(), "{fen}");
        prove(tables.probe(), &key, &tables.shelf[&key]).unwrap();
    }
}

#[test]
fn steps_are_short_and_give_one_table_on_any_threads() {
    let rules = "start=2k2/5/5/5/2K2; castling.enabled=false";
    let (mut whole, mut sliced) = (tables_of("chess", rules), tables_of("chess", rules));
    let key = key_of(&whole, "KQvKR");
    whole.obtain(key.clone(), AT_ONCE).unwrap();
    let (pool, mut pauses) = (rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap(), 0);
    loop {
        let steps = AtomicU64::new(0);
        let allows = &|_| steps.fetch_add(1, Relaxed) < 50;
        match sliced.obtain(key.clone(), Pace { allows, helpers: Some(&pool) }) {
            Err(Halt::Paused) => pauses += 1,
            result => break result.unwrap(),
        }
    }
    assert!(pauses > 100 && whole.shelf[&key].planes == sliced.shelf[&key].planes, "{pauses}");

    // On the largest board of ours, too, no step of a small table is as long as a millisecond.
    let (mut tables, longest) = (tables_of("star14", ""), AtomicU64::new(0));
    let allows = &|cost| longest.fetch_max(cost, Relaxed).max(cost) < 1_000_000;
    tables.obtain(key_of(&tables, "KRvK"), Pace { allows, helpers: None }).unwrap();
}

#[test]
fn work_that_is_not_allowed_is_not_done() {
    let mut tables = tables_of("chess", "");
    let halt = tables.obtain(key_of(&tables, "KRvK"), Pace { allows: &|_| false, helpers: None });
    assert!(matches!(halt, Err(Halt::Paused)) && tables.shelf.is_empty());
}

#[test]
fn a_file_name_gives_its_table_back() {
    let tables = tables_of("star", "");
    let scene = Material::parse(tables.model.rules(), "KNvKS").unwrap().scene().unwrap();
    for placing in scene.placings(&tables.model, true) {
        let key = Key { ending: placing.spot(&tables.model).ending, metric: Metric::Zeroing };
        assert_eq!(Key::from_file_name(&tables.model, &key.file_name(&tables.model)), Some(key));
    }
    for name in ["", ".dtm", "KvK", "KvKR.dtm", "KPvK.dtm", "KPvK-_-z9-_.dtm", "KQQQQvK.dtm"] {
        assert_eq!(Key::from_file_name(&tables.model, name), None, "{name}");
    }
}

#[test]
fn rules_that_no_table_knows_are_refused_by_name() {
    for (rules, name) in [
        ("endings.chase=loss", "chase"),
        ("endings.move-repetition=loss", "repeated moves"),
        ("draws.winner=black-wins", "draws that one side wins"),
        ("draws.counting=makruk", "counting"),
        ("walls.rule=duck; pieces.K.royal=false; extinction.pieces=K", "duck"),
        ("check.facing-kings=bikjang", "bikjang"),
        ("check.king-flees=false", "flee"),
        ("palace.diagonals=d1 e2; pieces.R.palace-moves=B", "palace"),
        ("pieces.R.moves=pR; pieces.R.hops-own-kind=false", "screen"),
        ("promotion.in-place=true", "promotion in place"),
        ("pieces.P.first-move-in-check=false", "check forbids"),
        ("pieces.P.first-move-lost-to=R", "takes away"),
        ("pieces.Q.paralyses=Q", "paralysis"),
        ("pieces.Q.sling=far", "slinging"),
        ("pieces.Q.pull=true", "pulling"),
        ("pieces.Q.swap=any", "swapping"),
        ("castling.displaced=true", "displacement"),
    ] {
        let variant = Variant::built_in("chess").unwrap().with_rules(rules).unwrap();
        let refusal = super::model::Model::new(&variant).check_rules();
        assert!(
            matches!(refusal, Err(super::Unsolved::Rule(rule)) if rule.contains(name)),
            "{rules}"
        );
    }
}
