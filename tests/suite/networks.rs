//! Networks: which one the engine uses, and `gorgon train`.

use std::fs;
use std::path::Path;

use crate::common::{EngineProcess, TEN_GAMES, error_of, stdout_of};

/// A network for a 5x5 game of kings and pawns, in the first format.
const V1: &str = "tests/data/v1.nnue";
const V1_GAME: &str = "tests/data/pawns.toml";

/// What the engine says of its evaluation during these commands and a search, and the score.
fn search_after(commands: &str) -> (String, i32) {
    let mut engine = EngineProcess::start();
    engine.send(format!("{commands}\ngo depth 1"));
    let lines = engine.read_until("bestmove");
    let score = lines.iter().rev().find_map(|line| line.split(" cp ").nth(1)).unwrap();
    let said = lines.iter().filter_map(|line| line.strip_prefix("info string "));
    let said = said.filter(|line| !line.starts_with("variant "));
    (said.collect::<Vec<_>>().join("\n"), score.split(' ').next().unwrap().parse().unwrap())
}

fn set(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn the_built_in_network_serves_the_ten_games_and_those_like_them() {
    let peers = set("VariantPath", "engine-config/variants.ini");
    for name in TEN_GAMES.into_iter().chain(["near-diamond", "near-diamond12", "fischerandom"]) {
        let (said, score) = search_after(&(peers.clone() + &set("UCI_Variant", name)));
        assert_eq!(said, format!("evaluation for {name}: the built-in network"));
        assert!(score.abs() < 100, "{name}: {score}");
    }
    for (commands, name) in [
        (set("UCI_Variant", "janus"), "janus"),
        (set("VariantRules", "pieces.N.moves=NW"), "chess"),
        (set("VariantRules", "promotion.zone=*6 *7 *8; promotion.black-zone=*1 *2 *3"), "chess"),
        (set("VariantRules", "promotion.zone=d8 e8"), "chess"),
        (set("VariantRules", "moves.pass=true"), "chess"),
        (set("UCI_Variant", "troitzky"), "troitzky"),
        (set("UCI_Variant", "judkins"), "judkins"),
    ] {
        let general = format!("evaluation for {name}: the built-in general network");
        assert_eq!(search_after(&commands).0, general);
    }
    for (commands, name) in [
        (set("UCI_Variant", "legan"), "legan"),
        (set("UCI_Variant", "amazons"), "amazons"),
        (set("VariantRules", "goal.zone=a5"), "chess"),
        (set("Use NNUE", "false"), "chess"),
    ] {
        assert_eq!(search_after(&commands).0, format!("evaluation for {name}: hand-written"));
    }
    let (said, _) = search_after(&set("EvalFile", "tests/data/v1.weights"));
    assert!(said.ends_with("hand-written, with the weights tests/data/v1.weights"), "{said}");
}

#[test]
fn a_network_that_does_not_fit_is_refused_until_its_game_is_chosen() {
    let (said, score) = search_after(&set("EvalFile", V1));
    let cause = "does not fit chess: the board is 8x8, and it is for pawns (5x5)";
    assert_eq!(
        said,
        format!("error: the network {V1} {cause}\nevaluation for chess: the built-in network")
    );
    assert_eq!(score, search_after("isready").1);

    let game = set("VariantPath", V1_GAME) + &set("UCI_Variant", "pawns");
    let (said, score) =
        search_after(&(set("EvalFile", V1) + &game + "position fen 2k1r/pp1p1/5/PP1PP/R1K2 w"));
    assert!(said.ends_with(&format!("evaluation for pawns: the network {V1}")), "{said}");
    // The same file must mean the same in every release.
    assert_eq!(score, 172);

    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("data");
    assert!(error_of(&["datagen", "--eval-file", V1, "--out", text(&out)]).contains(cause));
    assert!(!out.exists());
}

#[test]
fn a_variant_file_names_its_network_for_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let [game, network, games] =
        ["pawns.toml", "own.nnue", "a.pgn"].map(|name| folder.path().join(name));
    fs::write(&game, "network = 'own.nnue'\n".to_owned() + &fs::read_to_string(V1_GAME).unwrap())
        .unwrap();
    let (game, fen) = (text(&game), "2k1r/pp1p1/5/PP1PP/R1K2 w");
    let analyse = ["analyse", "--variants", game, "--fen", fen, "--depth=1", "--json"];
    let choose =
        set("VariantPath", game) + &set("UCI_Variant", "pawns") + &format!("position fen {fen}\n");

    let missing = format!("cannot use {}", network.display());
    assert!(error_of(&analyse).contains(&missing));
    assert!(error_of(&["check", game]).contains("refused"));
    let mut early = EngineProcess::start();
    early.send(format!("{choose}go depth 1"));
    assert!(early.read_until("bestmove").concat().contains(&format!("error: {missing}")));

    fs::copy(V1, &network).unwrap();
    let used = format!("the network {}", network.display());
    let (said, score) = search_after(&choose);
    assert_eq!(said, format!("evaluation for pawns: {used}"));
    assert_eq!(score, search_after(&(choose.clone() + &set("EvalFile", V1))).1);
    early.send("go depth 1");
    assert!(!early.read_until("bestmove").concat().contains(&used));
    early.send(format!("{choose}go depth 1"));
    let reloaded = early.read_until("bestmove").concat();
    assert!(reloaded.contains(&used) && reloaded.contains(&format!(" cp {score} ")), "{reloaded}");
    assert!(stdout_of(&["check", game]).contains(&format!("Evaluation: {used}")));
    let result = |more: &[&str]| -> serde_json::Value {
        serde_json::from_str(stdout_of(&[&analyse, more].concat()).lines().last().unwrap()).unwrap()
    };
    assert_eq!(
        (&result(&[])["evaluation"], &result(&[])["score"]["cp"]),
        (&used.into(), &score.into())
    );

    // The user's choice comes first, and settings that change the pieces only set the network aside.
    let weights = result(&["--eval-file", "tests/data/v1.weights"]);
    assert_eq!(weights["evaluation"], "hand-written, with the weights tests/data/v1.weights");
    let changed = result(&["--rules", "pieces.R.moves=RF"]);
    assert!(changed["evaluation"].as_str().unwrap().contains("does not fit pawns"), "{changed}");
    assert!(search_after(&(choose + &set("Use NNUE", "false"))).0.ends_with(": hand-written"));

    fs::write(&games, format!("[VariantRules \"network={V1}\"] 1. e4 *")).unwrap();
    assert!(error_of(&["analyse", text(&games)]).contains("only in a variant file"));
    fs::write(&games, "1. e4 *").unwrap();
    assert!(error_of(&["analyse", text(&games), "--eval-file", V1]).contains("does not fit chess"));
}

#[test]
fn xboard_hears_of_the_evaluation_and_of_a_misfit() {
    let mut engine = EngineProcess::start();
    engine.send(format!("xboard\nprotover 2\naccepted debug\noption EvalFile={V1}\nnew\nsd 1\ngo"));
    let said = engine.read_until("move ").join("\n");
    assert!(
        said.contains(&format!("\ntellusererror the network {V1} does not fit chess")),
        "{said}"
    );
    assert!(said.contains("\n# evaluation for chess: the built-in network\n"), "{said}");
}

#[test]
fn a_damaged_network_is_refused_and_the_old_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (path, good) = (folder.path().join("bad.nnue"), fs::read(V1).unwrap());
    let game = set("VariantPath", V1_GAME) + &set("UCI_Variant", "pawns") + &set("EvalFile", V1);
    for (bytes, cause) in [(&good[..good.len() / 2], "cut short"), (b"", "neither a network")] {
        fs::write(&path, bytes).unwrap();
        let (said, score) = search_after(&(game.clone() + &set("EvalFile", text(&path))));
        assert!(said.lines().last().unwrap().contains(cause), "{said}");
        assert_eq!(score, search_after(&game).1);
    }
}

#[test]
fn training_on_a_new_game_lowers_the_error_and_resumes_from_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let [data, first, second, checkpoint] =
        ["data", "a", "b", "b.2-of-3"].map(|name| folder.path().join(name));
    let [data, first, second] = [&data, &first, &second].map(|path| text(path));
    stdout_of(&["datagen", "--variant", "amazon", "--nodes", "50", "--games", "40", "--out", data]);
    let report = stdout_of(&["train", data, "--fresh", "--epochs", "30", "--out", first]);
    let errors = report.lines().filter_map(|line| line.split(": error ").nth(1));
    let errors: Vec<f64> = errors.map(|rest| rest[..8].parse().unwrap()).collect();
    assert!(errors.len() == 30 && errors[29] < errors[0] / 2.0, "{report}");
    assert!(
        report.contains("\nVerdict: too little data") && report.contains("\nNext: add games"),
        "{report}"
    );

    let game = set("UCI_Variant", "amazon") + &set("EvalFile", first);
    let (said, score) =
        search_after(&(game + "position fen rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w"));
    assert_eq!(said, format!("evaluation for amazon: the network {first}"));
    assert!(score > 300, "{score}");

    // The report gives the error of the file that is written.
    let shrunk = folder.path().join("shrunk");
    let flags = ["--epochs", "1", "--shrink", "128", "--out", text(&shrunk)];
    let report = stdout_of(&[&["train", data], &flags[..]].concat());
    let held_out = |opening: &str| -> f64 {
        let line = report.lines().find(|line| line.starts_with(opening)).expect(&report);
        line.rsplit(' ').next().unwrap().parse().unwrap()
    };
    assert_ne!(held_out("rounded to multiples of 128"), held_out("epoch 1 of 1"), "{report}");
    let rounded = format!("held-out error {:.6}", held_out("rounded to multiples of 128"));
    assert_eq!(report.matches(&rounded).count(), 1, "it is an earlier error: {report}");
    fs::remove_file(shrunk).unwrap();

    fs::copy(V1, &checkpoint).unwrap();
    let resume = ["train", data, "--epochs", "3", "--out", second];
    assert!(error_of(&resume).contains("other games"));
    fs::copy(first, &checkpoint).unwrap();
    let report = stdout_of(&resume);
    assert!(report.starts_with("resuming") && report.matches("epoch ").count() == 1, "{report}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "no checkpoint is left");
    assert!(error_of(&resume).contains("exists"));
}
