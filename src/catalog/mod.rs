//! The games that can be chosen by name, and the changes that a user makes to them.

mod built_in;

use once_cell::sync::{Lazy, OnceCell};

use crate::notation::excerpt;
use crate::position::Position;
use crate::variant::problem::{Origin, Problem};
use crate::variant::{Definition, Variant, VariantError, toml_file};
use built_in::BUILT_IN;

/// The game that is played until another is chosen.
pub(crate) const DEFAULT_VARIANT: &str = "chess";

/// Each built-in game is compiled when it is first asked for, so start-up pays for none.
static COMPILED: Lazy<Vec<OnceCell<Variant>>> =
    Lazy::new(|| BUILT_IN.iter().map(|_| OnceCell::new()).collect());

/// The games on offer.
#[derive(Clone, Default)]
pub(crate) struct Catalog {}

impl Catalog {
    pub(crate) fn names(&self) -> Vec<&str> {
        BUILT_IN.iter().map(|&(name, _)| name).collect()
    }

    /// The game of this name, in any letter case.
    pub(crate) fn get(&self, name: &str) -> Result<Variant, VariantError> {
        let name = name.trim();
        let Some(index) = BUILT_IN.iter().position(|entry| entry.0.eq_ignore_ascii_case(name))
        else {
            let problem = Problem::new(format!("unknown variant \"{}\"", excerpt(name)));
            return Err(problem.suggest(name, self.names()).into());
        };
        let (name, text) = BUILT_IN[index];
        let compile = || {
            let definition = toml_file::read(text, name, Origin::new(&format!("{name}.toml")))?;
            match &definition.parent {
                Some(parent) => {
                    build(definition.inherit(Variant::built_in(&parent.value)?.definition()))
                }
                None => build(definition),
            }
        };
        COMPILED[index].get_or_try_init(compile).cloned()
    }
}

/// Compiles a definition whose parent is merged in, and checks its start position.
pub(crate) fn build(definition: Definition) -> Result<Variant, VariantError> {
    let variant = Variant::compile(definition)?;
    if let Err(error) = Position::from_fen(&variant, variant.start_fen()) {
        let definition = variant.definition();
        let origin = definition.get("start").map_or(&definition.origin, |start| &start.origin);
        return Err(origin.problem(format!("start: {}", error.cause)).into());
    }
    Ok(variant)
}

impl Variant {
    /// One of the games that `gorgon variants` lists.
    pub fn built_in(name: &str) -> Result<Self, VariantError> {
        Catalog::default().get(name)
    }

    /// This game with some settings changed, written as `castling.distance=3; pieces.S.moves=mQ3`.
    pub fn with_rules(&self, settings: &str) -> Result<Self, VariantError> {
        if settings.trim().is_empty() {
            return Ok(self.clone());
        }
        let mut definition = self.definition().clone();
        definition.set_all(settings, &Origin::new("rules"))?;
        build(definition)
    }

    /// This game with Chess960's castling and notation.
    pub(crate) fn with_chess960(&self) -> Result<Self, VariantError> {
        self.with_rules("castling.chess960=true")
    }
}
