//! Loading a user's games.

use std::fmt;
use std::path::Path;

use crate::catalog::{Catalog, Loaded};
use crate::variant::problem::Problem;
use crate::variant::{Variant, VariantError};

/// The file that a text is taken to be. It names a game that has no `name`.
const TEXT_FILE: &str = "custom";

/// What a file, a folder or a text held.
///
/// ```
/// # use gorgon_core::*;
/// let added = Catalog::new().add_text("[mine:chess]\n[four:chess]\nconnectN = 4")?;
/// assert_eq!((added.variants.len(), added.refusals.len()), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Added {
    /// The games that can be played. There is at least one.
    pub variants: Vec<Variant>,
    /// Why each other game or file was refused.
    pub refusals: Vec<VariantError>,
}

impl Added {
    fn of(loaded: Loaded) -> Result<Self, VariantError> {
        let refusals = loaded.errors();
        let games = loaded.games.into_iter();
        let variants: Vec<Variant> = games.filter_map(|game| game.variant.ok()).collect();
        if variants.is_empty() {
            let first = refusals.into_iter().next();
            return Err(first.unwrap_or_else(|| Problem::new("it holds no game").into()));
        }
        Ok(Self { variants, refusals })
    }

    fn into_only(mut self) -> Result<Variant, VariantError> {
        match (self.variants.len(), self.refusals.into_iter().next()) {
            (1, None) => Ok(self.variants.remove(0)),
            (1, Some(refusal)) => Err(refusal),
            _ => Err(Problem::new("it holds several games").hint("add it to a Catalog").into()),
        }
    }
}

impl Catalog {
    /// The built-in games.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert!(Catalog::new().get("crazyhouse").is_ok());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the games of a TOML file, an INI file in Fairy-Stockfish's format, or a folder of
    /// these. They may inherit from any game here. If none can be played, it fails with the first
    /// cause and changes nothing.
    ///
    /// ```no_run
    /// # use gorgon_core::*;
    /// for refusal in Catalog::new().add_path("variants.ini")?.refusals {
    ///     eprintln!("{refusal}");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<Added, VariantError> {
        self.add_or_keep(|catalog| catalog.load_games(path.as_ref()))
    }

    /// As [`Self::add_path`], for a file's text. No file is opened, so a text cannot name a
    /// `network`. A game with no `name` is called `custom`.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let mut catalog = Catalog::new();
    /// catalog.add_text("[knights:chess]\nstartFen = 1n2k1n1/8/8/8/8/8/8/1N2K1N1 w - - 0 1")?;
    /// assert_eq!(catalog.get("knights")?.files(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_text(&mut self, text: &str) -> Result<Added, VariantError> {
        let text = text.trim_start_matches('\u{feff}');
        self.add_or_keep(|catalog| catalog.load_text(Path::new(TEXT_FILE), text))
    }

    fn add_or_keep(
        &mut self,
        load: impl FnOnce(&mut Self) -> Loaded,
    ) -> Result<Added, VariantError> {
        let mut changed = self.clone();
        let added = Added::of(load(&mut changed))?;
        *self = changed;
        Ok(added)
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Catalog").field(&self.names()).finish()
    }
}

impl Variant {
    /// The one game of a TOML or INI file. A [`Catalog`] takes files with several.
    ///
    /// ```no_run
    /// # use gorgon_core::*;
    /// let position = Position::start(&Variant::from_file("my-game.toml")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, VariantError> {
        Catalog::new().add_path(path)?.into_only()
    }

    /// The one game of a file's text, as [`Catalog::add_text`] reads it.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let small = Variant::from_text(
    ///     r#"
    ///     inherits = "chess"
    ///     start = "rnbqk/ppppp/5/PPPPP/RNBQK"
    ///     castling.enabled = false
    ///     "#,
    /// )?;
    /// assert_eq!(small.squares().count(), 25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_text(text: &str) -> Result<Self, VariantError> {
        Catalog::new().add_text(text)?.into_only()
    }
}
