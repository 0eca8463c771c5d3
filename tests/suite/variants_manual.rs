//! Runs the examples of the manual's pages on variants, as a reader would type them.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const BASICS: &str = include_str!("../../docs/variants.md");
const FAMILIES: &str = include_str!("../../docs/families.md");

/// A TOML block opens with a comment that names its file.
fn save(folder: &Path, block: &str) {
    let heading = block.lines().next().unwrap().strip_prefix("# ").unwrap();
    let (file, earlier) = match heading.strip_suffix(", continued") {
        Some(name) => (folder.join(name), fs::read_to_string(folder.join(name)).unwrap()),
        None => (folder.join(heading), String::new()),
    };
    fs::write(file, earlier + block).unwrap();
}

/// A console block is a command, and lines that its output must have.
fn type_in(folder: &Path, block: &str) {
    let (command, expected) = block.strip_prefix("$ gorgon ").unwrap().split_once('\n').unwrap();
    let binaries = Path::new(crate::common::GORGON).parent().unwrap();
    let output = (Command::new(crate::common::GORGON).args(shlex::split(command).unwrap()))
        .current_dir(folder)
        .env("PATH", env::join_paths([binaries]).unwrap())
        .output()
        .unwrap();
    let (printed, errors) = (str::from_utf8(&output.stdout).unwrap(), output.stderr.escape_ascii());
    assert_eq!(output.status.success(), !expected.contains("refused"), "{command}: {errors}");
    for line in expected.lines() {
        assert!(printed.lines().any(|own| own == line), "{command}: no \"{line}\" in\n{printed}");
    }
}

fn follow(page: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) => save(folder.path(), text),
            ("console", text) => type_in(folder.path(), text),
            (language, _) => panic!("a block of {language:?} is not tested"),
        }
    }
    folder
}

#[test]
fn each_family_has_an_example_that_works() {
    follow(FAMILIES);
    let sections = FAMILIES.split("\n## ").skip(1);
    for section in sections.filter(|section| section.contains("| key |")) {
        assert!(section.contains("```toml") && section.contains("```console"), "{section}");
    }
}

#[test]
fn every_key_is_in_a_table() {
    let source = include_str!("../../core/src/variant/definition.rs");
    let rows = BASICS.lines().chain(FAMILIES.lines()).filter_map(|line| line.strip_prefix("| `"));
    let cells = rows.flat_map(|row| row.split(" | ").next().unwrap().split(", "));
    let listed = Vec::from_iter(cells.map(|cell| cell.replace("pieces.X.", "").replace('`', "")));
    let lists = source.split("_KEYS: &[&str] = &[").skip(1).map(|rest| rest.split("];").next());
    let keys = Vec::from_iter(lists.flat_map(|list| list.unwrap().split('"').skip(1).step_by(2)));
    assert!(keys.contains(&"drops.enabled") && keys.contains(&"push"), "{keys:?}");
    for key in &keys {
        let twin = format!("{} †", key.replace("black-", ""));
        assert!(listed.iter().any(|cell| cell == key || *cell == twin), "{key} is not listed");
    }
    for key in listed.iter().filter_map(|cell| cell.strip_suffix(" †")) {
        let is_twin = |other: &&str| *other != key && other.replace("black-", "") == key;
        assert!(keys.iter().any(is_twin), "{key} has no twin for Black");
    }
}

#[test]
fn the_examples_lead_to_a_played_game_on_16x16() {
    let folder = follow(BASICS);
    let game = fs::read_to_string(folder.path().join("colossus.pgn")).unwrap();
    assert!(game.contains("[Variant \"colossus\"]") && game.contains(" W"), "{game}");
    assert!(["1-0", "0-1", "1/2-1/2"].iter().any(|end| game.trim_end().ends_with(end)), "{game}");
    assert!(!game.contains("[Termination") || game.contains("[Termination \"normal\"]"), "{game}");
}
