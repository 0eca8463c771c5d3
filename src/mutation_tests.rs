//! Mutated files, moves and positions must be refused or played, and never panic.

use std::path::Path;

use once_cell::sync::Lazy;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::rule_words::rules_summary;
use gorgon_core::catalog::Catalog;
use gorgon_core::position::{Game, Position};
use gorgon_core::variant::Variant;

const INI_FILES: [&str; 5] = [
    include_str!("../engine-config/variants.ini"),
    include_str!("../tests/data/peers-x.ini"),
    include_str!("../tests/data/variants/classic.ini"),
    include_str!("../tests/data/variants/custom.ini"),
    include_str!("../tests/data/variants/rules.ini"),
];

const SPLINTERS: &str = "= : [ ] \" ' * / . - # ; ( ) 0 1 9 16 17 255 99999999999 \n \0 \u{e9} k K p P \
    n i f m c e h W D NN true false *1 a1 p16 \ncastling.distance=14\n \ndoubleStepRank=16\n \
    \npromotionRank=1\n \nmaxRank=1\n \ncastlingRank=16\n \npieces.K.push=true\n \npawnTypes=kq\n \
    + ~ @ ? , g t K~ +P [Kk] 3+3 +0+0";

/// Values of every sort, for keys that take them and keys that do not.
const VALUES: &str = "true false true true 0 1 2 99 255 -1 * - *1 *8 a* e1 a1,h1 2,3 g K P KQ Kk Z \
    win loss draw last stalemate capturing race safe unchanged more-pieces-win mRcpR [F?R] gQnN";

/// Some of the keys that the manual lists, with any values.
fn settings() -> impl Strategy<Value = String> {
    let rows = include_str!("../docs/families.md").lines().filter_map(|l| l.strip_prefix("| `"));
    let keys = rows.filter_map(|row| row.split('`').next()).filter(|key| key.contains('.'));
    let setting = (
        select(Vec::from_iter(keys.chain(["pieces.X.moves", "pieces.X.push"]))),
        select(&["K", "P", "R", "S"][..]),
        select(Vec::from_iter(VALUES.split_whitespace())),
    );
    let write =
        |(key, letter, value): (&str, &str, &str)| format!("{}={value}", key.replace('X', letter));
    prop::collection::vec(setting.prop_map(write), 8..16).prop_map(|settings| settings.join(";"))
}

/// One of `originals`, with a few stretches of it replaced.
fn mutated(originals: Vec<String>) -> impl Strategy<Value = String> {
    let splinters: Vec<&str> = SPLINTERS.split(' ').chain(["", " "]).collect();
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, select(splinters)), 1..4);
    (select(originals), edits).prop_map(|(original, edits)| {
        let mut text: Vec<char> = original.chars().collect();
        for (place, length, splinter) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), splinter.chars());
        }
        text.into_iter().collect()
    })
}

fn ini_sections() -> Vec<String> {
    INI_FILES.iter().flat_map(|file| file.split("\n[").skip(1)).map(|s| format!("[{s}")).collect()
}

fn betza() -> impl Strategy<Value = String> {
    let terms = prop::collection::vec(
        (
            select(&["", "", "m", "c", "f", "fs", "i", "n", "b", "hr", "ce", "p", "g"][..]),
            select(&["W", "F", "D", "N", "A", "C", "G", "K", "R", "Q", "(15,1)", "[N?B]"][..]),
            select(&["", "", "0", "2"][..]),
        ),
        0..4,
    );
    let valid = terms.prop_map(|terms| terms.iter().flat_map(|t| [t.0, t.1, t.2]).collect());
    let originals = ["fmWfceFifmnD", "mQ2NNhlZ", "mRcpRgQnN", "(4,1)0n(3,1)", "t[FR]f[W-B3]"];
    prop_oneof![valid, mutated(originals.map(str::to_owned).into())]
}

/// Plays some moves, and reads back every position on the way.
fn exercise(start: Position) {
    let (variant, mut game) = (start.variant().clone(), Game::new(start));
    let mut chance = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let position = game.position();
        let fen = position.fen();
        assert_eq!(Position::from_fen(&variant, &fen).map(|read| read.fen()), Ok(fen));
        let Some(mv) = chance.choice(position.legal_moves()) else { break };
        assert_eq!(position.parse_move(&position.coordinates(mv)), Ok(mv));
        game.play(mv).unwrap();
        game.outcome();
    }
}

fn load(file: &str, text: &str) {
    let loaded = Catalog::default().load_trusted_text(Path::new(file), text);
    for error in loaded.errors() {
        assert!(error.to_string().lines().count() == 1, "{error}");
        assert!(error.problems.iter().all(|p| p.origin.as_ref().is_some_and(|o| o.line.is_some())));
    }
    for warning in loaded.games.iter().flat_map(|game| game.warnings()) {
        assert!(warning.origin.is_some() && warning.hint.is_some(), "{warning}");
    }
    for variant in loaded.games.iter().flat_map(|game| &game.variant) {
        assert!(rules_summary(variant).contains("FEN: "));
        exercise(Position::start(variant));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn toml(text in mutated(gorgon_config::VARIANTS.iter().map(|file| file.1.to_owned()).collect())) {
        load("game.toml", &text);
    }

    #[test]
    fn ini(text in mutated(ini_sections())) {
        load("games.ini", &text);
    }

    #[test]
    fn moves(moves in betza(), letter in select(&['P', 'N', 'K', 'S'][..])) {
        let stheno = Variant::built_in("stheno").unwrap();
        if let Ok(variant) = stheno.with_rules(&format!("pieces.{letter}.moves = {moves}")) {
            exercise(Position::start(&variant));
        }
        load("game.ini", &format!("[game:chess]\ncustomPiece1 = p:{moves}\npawnTypes = p"));
    }

    #[test]
    fn keys(settings in settings()) {
        // Each is kept if the game takes it, so that they add up.
        let mut variant = Variant::built_in("stheno").unwrap();
        for setting in settings.split(';') {
            variant = variant.with_rules(setting).unwrap_or(variant);
        }
        assert!(rules_summary(&variant).contains("FEN: "));
        exercise(Position::start(&variant));
    }

    #[test]
    fn hands_and_signs(
        fen in mutated(vec![
            "r3k2r/1+P6/8/8/8/8/Q~7/RN2K2R[NPp] w KQBkq - 2+3 0 9".to_owned(),
            "r3k2r/8/8/8/8/8/+n7/RN2K2R/Nn w KQ - 0 9 +1+0".to_owned(),
        ]),
        moves in prop::collection::vec(mutated(
            ["N@f3", "+P@e4+", "b1c3n", "Nc3/N", "O-O/Nh1", "h1e1n", "b7b8-", "+Pb8=P", "e1e1", "--"]
                .map(str::to_owned).into()
        ), 20),
    ) {
        static GAME: Lazy<Variant> = Lazy::new(|| {
            let rules = "drops.gating=true; drops.promoted=true; endings.checks=3; moves.pass=true; \
                pieces.P.promotes-to=R; pieces.N.promotes-to=B; promotion.demotion=true";
            Variant::built_in("crazyhouse").unwrap().with_rules(rules).unwrap()
        });
        let position = Position::from_fen(&GAME, &fen).unwrap_or_else(|_| Position::start(&GAME));
        for mv in moves.iter().filter_map(|text| position.parse_move(text).ok()) {
            assert!(position.legal_moves().contains(&mv));
        }
        exercise(position);
    }

    #[test]
    fn fen(fen in mutated(vec![
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9".to_owned(),
        "4k3/8/8/8/8/8/4P3/R3K2R b HA - 99 1 e2".to_owned(),
    ])) {
        if let Ok(position) = Position::from_fen(&Variant::built_in("chess").unwrap(), &fen) {
            exercise(position);
        }
        load("game.toml", &format!("inherits = 'chess'\nstart = '{fen}'"));
        load("game.ini", &format!("[game:chess]\nstartFen = {fen}"));
    }
}
