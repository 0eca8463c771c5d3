//! The games that are built into Fairy-Stockfish, which INI files inherit from.

use once_cell::sync::Lazy;

use super::{IniGame, Section, read, unsupported};
use crate::variant::definition::Setting;
use crate::variant::problem::{Origin, Problem};
use crate::variant::unsupported::{FLIPPING, PETRIFYING, SHATAR, TWO_BOARDS};

static DEFINED: Lazy<Vec<Section>> = Lazy::new(|| {
    let text = gorgon_config::INI_PARENTS;
    read(text, &Origin::built_in("built-in parents.ini")).0
});

/// The games that cannot be played, each under one of the rules that Gorgon lacks.
const OUT_OF_SCOPE: &[(&str, &str)] = &[
    (PETRIFYING, "petrified"),
    (FLIPPING, "ataxx flipersi flipello flipello10"),
    (TWO_BOARDS, "bughouse koedem supply"),
    (SHATAR, "shatar"),
];

pub(crate) fn parent_names() -> impl Iterator<Item = &'static str> {
    DEFINED.iter().map(|section| section.name.as_str())
}

/// A rule that Gorgon lacks of the built-in game of this name.
pub(crate) fn lacking_rule(name: &str) -> Option<&'static str> {
    let has_it = |names: &str| names.split_whitespace().any(|own| own.eq_ignore_ascii_case(name));
    OUT_OF_SCOPE.iter().find(|entry| has_it(entry.1)).map(|entry| entry.0)
}

/// The built-in game that `name` names, or why it is out of scope. `None` if there is no such game.
pub(crate) fn parent(name: &Setting) -> Option<Result<IniGame, Problem>> {
    if let Some(section) = DEFINED.iter().find(|own| own.name.eq_ignore_ascii_case(&name.value)) {
        let inherited = section.parent.as_ref().and_then(parent).transpose();
        return Some(inherited.map(|inherited| IniGame::new(section, inherited.as_ref())));
    }
    let cause = lacking_rule(&name.value)?;
    Some(Err(unsupported(&name.origin, &format!("the parent {}", name.value), cause)))
}
