//! What there is to choose from.

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::search::LEVELS;
use super::{MAX_REQUEST_BYTES, Shared};
use crate::catalog::Catalog;
use crate::variant::Variant;

/// The families of the nine games that Gorgon was made for, which lead the menu.
const FEATURED: [&str; 4] = ["stheno", "golden", "diamond", "star"];

const GROUPS: [&str; 3] = ["Gorgon's nine games", "Your files", "Chess and its relatives"];

pub(super) async fn menu(State(app): Shared) -> Json<Value> {
    let catalog = &app.variants.catalog;
    let variants: Vec<Variant> =
        catalog.names().into_iter().filter_map(|name| catalog.get(name).ok()).collect();
    let entries =
        variants.iter().map(|variant| json!({ "name": variant.name(), "title": variant.title() }));
    let groups = GROUPS.map(|title| {
        let members = variants.iter().filter(|variant| group_of(catalog, variant) == title);
        json!({ "title": title, "games": members.map(entry).collect::<Value>() })
    });
    Json(json!({
        "variants": entries.collect::<Value>(),
        "groups": groups,
        "levels": LEVELS.map(|level| level.name),
        "first": app.first,
        "maxBytes": MAX_REQUEST_BYTES,
    }))
}

fn group_of(catalog: &Catalog, variant: &Variant) -> &'static str {
    let [featured, users, others] = GROUPS;
    match variant.name() {
        name if catalog.user_game(name).is_some() => users,
        name if FEATURED.iter().any(|family| name.starts_with(family)) => featured,
        _ => others,
    }
}

fn entry(variant: &Variant) -> Value {
    json!({
        "name": variant.name(),
        "title": variant.title(),
        "description": variant.description(),
        "files": variant.files(),
        "ranks": variant.ranks(),
    })
}
