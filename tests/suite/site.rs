//! The files that `gorgon site` writes. `scripts/check/site` runs them in a browser.

use std::fs;
use std::path::Path;

use crate::common::{error_of, stdout_of};
use serde_json::Value;

fn command<'a>(folder: &'a Path, flags: &[&'a str]) -> Vec<&'a str> {
    [&["site", folder.to_str().unwrap(), "--wasm", "tests/data/empty.wasm"], flags].concat()
}

fn manifest(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("site.json")).unwrap()).unwrap()
}

#[test]
fn a_site_is_brought_up_to_date_and_opens_with_the_users_game() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path();
    stdout_of(&command(site, &[]));
    assert_eq!(manifest(site)["first"], Value::Null);
    stdout_of(&command(site, &["--variants", "tests/data/pawns.toml"]));
    assert_eq!(manifest(site)["first"], "pawns");
    assert!(fs::read_to_string(site.join("index.html")).unwrap().contains("Content-Security"));
    assert!(fs::read_to_string(site.join("backend.js")).unwrap().contains("new Worker"));
    let horde = fs::read("engine-config/networks/horde.nnue").unwrap();
    assert_eq!(fs::read(site.join("networks/built-in/horde.nnue")).unwrap(), horde);
}

#[test]
fn nothing_is_written_over_another_page_or_with_a_part_missing() {
    let folder = tempfile::tempdir().unwrap();
    let (site, game) = (folder.path(), folder.path().join("game.toml"));
    fs::write(&game, "inherits = 'chess'\nnetwork = 'absent.nnue'").unwrap();
    assert!(error_of(&command(site, &["--variants", game.to_str().unwrap()])).contains("absent"));
    assert!(error_of(&command(site, &["--variant", "nonesuch"])).contains("unknown variant"));
    fs::write(site.join("index.html"), "mine").unwrap();
    assert!(error_of(&command(site, &[])).contains("index.html exists"));
    assert_eq!(fs::read_dir(site).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(site.join("index.html")).unwrap(), "mine");
}
