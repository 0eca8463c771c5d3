//! Finds the variant of a game that the page sends.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::game::GameText;
use super::variant_file::variant_file;
use gorgon_core::catalog::Catalog;
use gorgon_core::variant::problem::Problem;
use gorgon_core::variant::{Variant, VariantError};

/// The file that a text from the page is taken to be. It names a game that has no `name`.
pub(super) const OWN_FILE: &str = "my-game.toml";

const KEPT: usize = 16;

/// A variant's name, definition and further settings.
type Key = (String, Option<String>, String);

pub(super) struct Variants {
    pub(super) catalog: Catalog,
    /// Those compiled last. An engine keeps what it has learnt only while its variant is the same.
    recent: Mutex<VecDeque<(Key, Variant)>>,
}

impl Variants {
    pub(super) fn new(catalog: Catalog) -> Self {
        Self { catalog, recent: Mutex::default() }
    }

    pub(super) fn of(&self, game: &GameText) -> Result<Variant, VariantError> {
        let key = (game.variant.clone(), game.definition.clone(), game.rules.clone());
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, variant)) = recent.iter().find(|(known, _)| *known == key) {
            return Ok(variant.clone());
        }
        let variant = self.find(&game.variant, game.definition.as_deref())?;
        let variant = variant.with_rules(&game.rules)?;
        recent.push_front((key, variant.clone()));
        recent.truncate(KEPT);
        Ok(variant)
    }

    /// A game's own definition prevails, since the file of that name may have changed since.
    pub(super) fn find(
        &self,
        name: &str,
        definition: Option<&str>,
    ) -> Result<Variant, VariantError> {
        match definition {
            Some(text) if self.definition_of(name).as_deref() != Some(text) => self.compile(text),
            _ => self.catalog.get(name),
        }
    }

    /// The definition of a game from the user's files. A built-in game needs none.
    pub(super) fn definition_of(&self, name: &str) -> Option<String> {
        self.catalog.user_game(name.trim())?.variant.as_ref().ok().map(variant_file)
    }

    /// Reads a variant file's text as `gorgon check` would. It may inherit from any game here.
    pub(super) fn compile(&self, text: &str) -> Result<Variant, VariantError> {
        let loaded = self.catalog.clone().load_text(Path::new(OWN_FILE), text);
        let game = loaded.games.into_iter().next().map(|game| game.variant);
        let error = loaded.file_errors.into_iter().next().map(Err);
        error.or(game).unwrap_or_else(|| Err(Problem::new("it holds no game").into()))
    }
}
