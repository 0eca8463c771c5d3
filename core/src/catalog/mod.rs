//! The games that can be chosen by name, and the changes that a user makes to them.

mod built_in;
mod files;
mod inheritance;
mod portable;
mod warnings;

use std::path::Path;
use std::sync::Arc;

use crate::notation::excerpt;
use crate::position::Position;
use crate::variant::ini::{self, IniGame};
use crate::variant::problem::{Origin, Problem, nearest};
use crate::variant::{Definition, Variant, VariantError};
use files::{Draft, Drafts};
use inheritance::Family;

/// The game that is played until another is chosen.
pub const DEFAULT_VARIANT: &str = "chess";

/// What other programs call a built-in game, and its name here.
const OTHER_NAMES: [(&str, &str); 2] =
    [("capablanca960", "caparandom"), ("capablancarandom", "caparandom")];

/// The heading of the games that a user adds.
pub const USER_GROUP: &str = "Your files";

/// The games on offer: the built-in ones, and a user's, which replace any of the same name.
///
/// ```
/// # use gorgon_core::*;
/// let mut catalog = Catalog::new();
/// catalog.add_text("[quick:chess]\ncheckCounting = true")?;
/// let position = Position::start(&catalog.get("quick")?);
/// assert_eq!(position.checks_left(Color::White), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Catalog {
    user_games: Vec<UserGame>,
}

/// A game from a file. A refused one is kept, so that choosing it gives the cause.
#[derive(Clone)]
pub struct UserGame {
    pub name: String,
    pub variant: Result<Variant, VariantError>,
    /// What another INI game inherits from it.
    ini: Option<Arc<IniGame>>,
}

impl UserGame {
    /// What its author is unlikely to have meant, in a game that loads.
    pub fn warnings(&self) -> Vec<Problem> {
        let Ok(variant) = &self.variant else { return Vec::new() };
        let mut all = self.ini.as_ref().map_or_else(Vec::new, |ini| ini.warnings());
        all.extend(warnings::of(variant));
        all
    }
}

/// What a file or folder held.
pub struct Loaded {
    pub games: Vec<UserGame>,
    /// What is wrong outside any game, such as a file that cannot be read.
    pub file_errors: Vec<VariantError>,
}

impl Loaded {
    pub fn errors(&self) -> Vec<VariantError> {
        let refusals = self.games.iter().filter_map(|game| game.variant.as_ref().err());
        self.file_errors.iter().chain(refusals).cloned().collect()
    }
}

impl Catalog {
    /// Adds the games of a file or folder. Each refused game or unreadable file gives one error.
    #[doc(hidden)]
    pub fn load(&mut self, path: &Path) -> Vec<VariantError> {
        self.load_games(path).errors()
    }

    #[doc(hidden)]
    pub fn load_games(&mut self, path: &Path) -> Loaded {
        self.add(Drafts::read(path))
    }

    /// Adds the games of a text, as if `file` held it. Such a text may not have a file opened.
    #[doc(hidden)]
    pub fn load_text(&mut self, file: &Path, text: &str) -> Loaded {
        let mut drafts = Drafts::default();
        drafts.add(file, &text.replace('\u{a0}', " "));
        for draft in &mut drafts.games {
            if let Draft::Toml(game, mistakes) = draft
                && game.network.take().is_some()
            {
                let problem = Problem::new("network can be set only in a file on disk");
                mistakes.push(problem.hint("add it once the file is saved"));
            }
        }
        self.add(drafts)
    }

    /// As [`Self::load_text`], for a text that may name a network.
    #[doc(hidden)]
    pub fn load_trusted_text(&mut self, file: &Path, text: &str) -> Loaded {
        let mut drafts = Drafts::default();
        drafts.add(file, text);
        self.add(drafts)
    }

    fn add(&mut self, drafts: Drafts) -> Loaded {
        let games = Family::build(self, &drafts.games);
        self.user_games.retain(|old| !games.iter().any(|new| same_name(&old.name, &new.name)));
        for game in &games {
            if self.user_game(&game.name).is_none() {
                self.user_games.push(game.clone());
            }
        }
        Loaded { games, file_errors: drafts.problems.into_iter().map(Into::into).collect() }
    }

    /// The games that can be played, under their headings. A user's come last, but for those that
    /// replace a built-in game. A group may be empty.
    #[doc(hidden)]
    pub fn groups(&self) -> Vec<(&'static str, Vec<&str>)> {
        let added = self.user_games.iter().map(|game| game.name.as_str());
        let added = added.filter(|name| !built_in::listed().any(|own| same_name(own, name)));
        let mut groups: Vec<(_, Vec<_>)> = (built_in::GROUPS.iter())
            .map(|&(title, names)| (title, names.split_whitespace().collect()))
            .chain([(USER_GROUP, added.collect())])
            .collect();
        for (_, names) in &mut groups {
            names.retain(|name| self.user_game(name).is_none_or(|game| game.variant.is_ok()));
        }
        groups
    }

    /// The games of [`Self::groups`], in that order.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Catalog::new().names()[0], "stheno");
    /// ```
    pub fn names(&self) -> Vec<&str> {
        self.groups().into_iter().flat_map(|(_, names)| names).collect()
    }

    /// The game of this name or title, in any letter case.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Catalog::new().get("Star Chess")?.name(), "star");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn get(&self, name: &str) -> Result<Variant, VariantError> {
        let name = name.trim();
        if let Some(game) = self.user_game(name) {
            return game.variant.clone();
        }
        if let Some(variant) = built_in::get(name) {
            return variant;
        }
        if let Some((_, ours)) = OTHER_NAMES.iter().find(|other| same_name(other.0, name)) {
            return self.get(ours);
        }
        if let Some(rule) = ini::lacking_rule(name) {
            return Err(Problem::new(format!("{name}: {rule} are not supported")).into());
        }
        let (wanted, spellings) = (folded(name), self.spellings());
        if let Some((_, game)) = spellings.iter().find(|spelling| spelling.0 == wanted) {
            return self.get(game);
        }
        let guess = nearest(&wanted, spellings.iter().map(|spelling| spelling.0.as_str()));
        let hint = match spellings.iter().find(|spelling| Some(&*spelling.0) == guess) {
            Some((_, game)) => format!("did you mean \"{game}\"?"),
            None => "`gorgon variants` lists the games".to_owned(),
        };
        Err(Problem::new(format!("unknown variant \"{}\"", excerpt(name))).hint(hint).into())
    }

    /// The games' names and then their titles, written [`folded`], each with the game's name.
    fn spellings(&self) -> Vec<(String, &str)> {
        let own = self.user_games.iter();
        let own = own.filter_map(|game| Some((&*game.name, game.variant.as_ref().ok()?.title())));
        let titles = built_in::TITLES.iter().map(|(name, title)| (*name, title.as_str()));
        let names = self.names().into_iter().map(|name| (name, name));
        let spellings = names.chain(titles).chain(own).map(|(name, text)| (folded(text), name));
        spellings.filter(|spelling| !spelling.0.is_empty()).collect()
    }

    #[doc(hidden)]
    pub fn user_game(&self, name: &str) -> Option<&UserGame> {
        self.user_games.iter().find(|game| same_name(&game.name, name))
    }
}

fn same_name(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
}

/// Without case, spaces, punctuation or a last "Chess": people write `Star Chess` for `star`.
fn folded(name: &str) -> String {
    let letters = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters.strip_suffix("chess").filter(|rest| !rest.is_empty()).unwrap_or(&letters).to_owned()
}

/// Compiles a definition whose parent is merged in, and checks its start position.
pub(crate) fn build(definition: Definition) -> Result<Variant, VariantError> {
    let variant = Variant::compile(definition)?;
    if let Err(error) = Position::from_fen(&variant, variant.start_fen()) {
        let definition = variant.definition();
        let origin = definition.get("start").map_or(&definition.origin, |start| &start.origin);
        let problem = origin.problem(format!("start: {}", error.cause));
        return Err(problem.hint("a game must start from a legal position").into());
    }
    Ok(variant)
}

impl Variant {
    /// One of the games that `gorgon variants` lists.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert_eq!(Variant::built_in("capablanca")?.files(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn built_in(name: &str) -> Result<Self, VariantError> {
        Catalog::default().get(name)
    }

    /// This game with some settings changed, written as `castling.distance=3; pieces.S.moves=mQ3`.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// let endless = Variant::built_in("chess")?.with_rules("draws.move-limit=0")?;
    /// assert_eq!(endless.name(), "chess");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(&self, settings: &str) -> Result<Self, VariantError> {
        if settings.trim().is_empty() {
            return Ok(self.clone());
        }
        let (mut definition, origin) = (self.definition().clone(), Origin::new("rules"));
        definition.set_all(settings, &origin)?;
        definition.changes.push(settings.trim().to_owned());
        build(definition).map_err(|error| error.blamed_on(&origin))
    }

    /// This game with Chess960's castling and notation.
    #[doc(hidden)]
    pub fn with_chess960(&self) -> Result<Self, VariantError> {
        self.with_rules("castling.chess960=true")
    }
}
