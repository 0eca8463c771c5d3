//! What there is to choose from.

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::search::LEVELS;
use super::variants::Variants;
use super::{MAX_REQUEST_BYTES, Shared};
use gorgon_core::catalog::USER_GROUP;
use gorgon_core::variant::Variant;

pub(super) async fn menu(State(app): Shared) -> Json<Value> {
    let catalog = &app.variants.catalog;
    let mut groups = catalog.groups();
    // The user's own games follow the nine, and are not lost at the end of a long list.
    if let Some(users) = groups.iter().position(|group| group.0 == USER_GROUP) {
        groups[1..=users].rotate_right(1);
    }
    let groups = groups.into_iter().map(|(title, names)| {
        let members = names.into_iter().filter_map(|name| catalog.get(name).ok());
        let games: Value = members.map(|game| entry(&game, &app.variants)).collect();
        json!({ "title": title, "games": games })
    });
    Json(json!({
        "groups": groups.collect::<Value>(),
        "levels": LEVELS.map(|level| level.name),
        "first": app.first,
        "maxBytes": MAX_REQUEST_BYTES,
    }))
}

pub(super) fn entry(variant: &Variant, variants: &Variants) -> Value {
    json!({
        "name": variant.name(),
        "definition": variants.definition_of(variant.name()),
        "title": variant.title(),
        "description": variant.description(),
        "files": variant.files(),
        "ranks": variant.ranks(),
    })
}
