//! Writes a variant as a TOML file that stands alone, with all that it inherits spelt out.

use std::collections::BTreeMap;

use gorgon_core::board::Square;
use gorgon_core::position::Position;
use gorgon_core::variant::Variant;
use gorgon_core::variant::definition::MAX_NAME;

pub(super) fn variant_file(variant: &Variant) -> String {
    write(variant.name(), variant.definition().settings())
}

/// A copy to start a design from: renamed, and with its board as a diagram, which is easy to edit.
pub(super) fn template(variant: &Variant) -> String {
    let (title, diagram) = (format!("My {}", variant.title()), diagram(variant));
    let settings = variant.definition().settings().filter_map(|(key, value)| match key {
        "title" | "description" => None,
        // A FEN's hands and further fields have no place in a diagram.
        "start" if !value.trim().contains([' ', '[']) => Some((key, diagram.as_str())),
        _ => Some((key, value)),
    });
    let name: String = "my-".chars().chain(variant.name().chars()).take(MAX_NAME).collect();
    write(&name, [("title", title.as_str())].into_iter().chain(settings))
}

fn diagram(variant: &Variant) -> String {
    let (rules, start) = (variant.rules(), Position::start(variant));
    let cell = |square| match start.piece_at(square) {
        Some(piece) => rules.symbol_of(piece),
        None if rules.holes.contains(square) => "*".to_owned(),
        None => ".".to_owned(),
    };
    let row = |rank| (0..rules.files).map(|file| cell(Square::new(file, rank))).collect::<Vec<_>>();
    (0..rules.ranks).rev().map(|rank| row(rank).join(" ") + "\n").collect()
}

fn write<'a>(name: &str, settings: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut tables: BTreeMap<&str, String> = BTreeMap::new();
    for (key, value) in settings {
        let (table, key) = key.rsplit_once('.').unwrap_or(("", key));
        *tables.entry(table).or_default() += &format!("{key} = {}\n", literal(value));
    }
    let mut text = format!("format = 1\nname = {}\n", literal(name));
    for (table, lines) in tables {
        if !table.is_empty() {
            text += &format!("\n[{table}]\n");
        }
        text += &lines;
    }
    text
}

fn literal(value: &str) -> String {
    let is_number = value.parse::<u32>().is_ok_and(|number| number.to_string() == value);
    match is_number || ["true", "false"].contains(&value) {
        true => value.to_owned(),
        false => toml_writer::ToTomlValue::to_toml_value(value),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::web::variants::Variants;
    use gorgon_core::catalog::Catalog;

    #[test]
    fn every_game_reads_back_as_itself_on_a_server_that_lacks_it() {
        let mut catalog = Catalog::default();
        catalog.load(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/variants")));
        assert!(catalog.names().len() > Catalog::default().names().len());
        let bare = Variants::new(Catalog::default());
        for name in catalog.names() {
            let variant = catalog.get(name).unwrap();
            let copy = bare.compile(&variant_file(&variant)).unwrap();
            assert_eq!(copy.name(), name);
            assert!(copy.definition().settings().eq(variant.definition().settings()), "{name}");
            let design = bare.compile(&template(&variant)).unwrap();
            assert_eq!(Position::start(&design).fen(), Position::start(&variant).fen());
        }
    }
}
