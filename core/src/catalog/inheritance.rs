//! Finds each game's parent, in whatever order the games were written, and compiles the game.

use std::sync::Arc;

use super::files::Draft;
use super::{Catalog, UserGame, build, same_name};
use crate::variant::definition::Setting;
use crate::variant::ini::{self, IniGame};
use crate::variant::problem::{Origin, Problem, unless_any};
use crate::variant::{Definition, VariantError};

/// The longest line of ancestors within one file or folder.
const MAX_ANCESTORS: usize = 32;

pub(super) struct Family<'a> {
    catalog: &'a Catalog,
    drafts: &'a [Draft],
    built: Vec<Option<UserGame>>,
}

impl<'a> Family<'a> {
    /// One game for each draft. Parents come from `drafts` first, then from `catalog`.
    pub(super) fn build(catalog: &'a Catalog, drafts: &'a [Draft]) -> Vec<UserGame> {
        let mut family = Self { catalog, drafts, built: vec![None; drafts.len()] };
        (0..drafts.len()).map(|index| family.game(index)).collect()
    }

    fn game(&mut self, index: usize) -> UserGame {
        if let Some(game) = &self.built[index] {
            return game.clone();
        }
        let (draft, mut ini) = (&self.drafts[index], None);
        let definition = self.definition(index, &mut ini).map_err(|mut error| {
            let unreported = draft.mistakes().iter().filter(|m| !error.problems.contains(m));
            error.problems.extend(unreported.cloned().collect::<Vec<_>>());
            error
        });
        let variant = definition.and_then(|definition| {
            // The settings that were understood may hold more mistakes, best reported together.
            let compiled = build(definition);
            let mut problems = draft.mistakes().to_vec();
            problems.extend(compiled.as_ref().err().into_iter().flat_map(|e| e.problems.clone()));
            unless_any(problems, ()).and(compiled)
        });
        let variant = variant.map_err(|error| error.blamed_on(draft.likeliest_cause()));
        let game = UserGame { name: draft.name().to_owned(), variant, ini };
        self.built[index].insert(game).clone()
    }

    fn definition(
        &mut self,
        index: usize,
        ini: &mut Option<Arc<IniGame>>,
    ) -> Result<Definition, VariantError> {
        self.check_ancestry(index)?;
        let draft = &self.drafts[index];
        let parent = draft.header().2.map(|name| (name, self.user_parent(index, name)));
        match (draft, parent) {
            (Draft::Toml(game, mistakes), None) if game.get("start").is_none() => {
                Ok(unless_any(mistakes.clone(), game.clone())?)
            }
            (Draft::Toml(game, _), None) => Ok(game.clone()),
            (Draft::Toml(game, _), Some((name, user))) => {
                Ok(game.inherit(&self.toml_parent(name, user)?))
            }
            (Draft::Ini(section), parent) => {
                let parent = parent.map(|(name, user)| self.ini_parent(name, user)).transpose()?;
                ini.insert(Arc::new(IniGame::new(section, parent.as_deref()))).definition()
            }
        }
    }

    /// The draft that a draft inherits from. A game may inherit from the one that it replaces.
    fn parent_index(&self, index: usize) -> Option<usize> {
        let parent = &self.drafts[index].header().2?.value;
        self.drafts.iter().position(|draft| same_name(draft.name(), parent)).filter(|&i| i != index)
    }

    fn check_ancestry(&self, index: usize) -> Result<(), Problem> {
        let (name, origin, parent) = self.drafts[index].header();
        if let Some(twin) = self.drafts[..index].iter().find(|other| same_name(other.name(), name))
        {
            return Err(origin
                .problem(format!("{name} is already defined at {}", twin.header().1))
                .hint("give each game a name of its own"));
        }
        let origin = parent.map_or(origin, |parent| &parent.origin);
        let mut line = vec![index];
        while let Some(next) = self.parent_index(line[line.len() - 1]) {
            let is_loop = line.contains(&next);
            line.push(next);
            if is_loop {
                let names: Vec<_> = line.iter().map(|&i| self.drafts[i].name()).collect();
                return Err(inheritance_loop(origin, &names));
            } else if line.len() > MAX_ANCESTORS + 1 {
                let message = format!("{name} has more than {MAX_ANCESTORS} ancestors");
                return Err(origin.problem(message).hint("inherit from an earlier one"));
            }
        }
        Ok(())
    }

    fn user_parent(&mut self, index: usize, name: &Setting) -> Option<UserGame> {
        match self.parent_index(index) {
            Some(parent) => Some(self.game(parent)),
            None => self.catalog.user_game(&name.value).cloned(),
        }
    }

    fn toml_parent(
        &self,
        name: &Setting,
        user: Option<UserGame>,
    ) -> Result<Definition, VariantError> {
        if let Some(user) = user {
            return Ok(user.variant.map_err(|_| refused_parent(name))?.definition().clone());
        }
        match (self.catalog.get(&name.value), ini::parent(name)) {
            (Ok(variant), _) => Ok(variant.definition().clone()),
            (Err(error), Some(_)) => Err(name.origin.problem(format!("the parent {error}")).into()),
            _ => Err(self.unknown_parent(name, self.catalog.names()).into()),
        }
    }

    /// A rule out of scope in a file's game is inherited, and refused unless the child turns it off.
    fn ini_parent(
        &self,
        name: &Setting,
        user: Option<UserGame>,
    ) -> Result<Arc<IniGame>, VariantError> {
        let is_toml = || {
            (name.origin.problem(format!("the parent {} is not an INI game", name.value)))
                .hint(format!("write this game in TOML, with inherits = \"{}\"", name.value))
        };
        match user {
            Some(UserGame { ini: Some(game), .. }) if !game.is_faulty() => Ok(game),
            Some(UserGame { variant: Err(error), .. }) => {
                let problems = error.problems.into_iter().take(1).chain([refused_parent(name)]);
                Err(VariantError { problems: problems.collect() })
            }
            user => match ini::parent(name) {
                Some(game) if user.is_none() => Ok(Arc::new(game?)),
                _ if user.is_some() || self.catalog.get(&name.value).is_ok() => {
                    Err(is_toml().into())
                }
                _ => Err(self.unknown_parent(name, Vec::new()).into()),
            },
        }
    }

    fn unknown_parent(&self, name: &Setting, mut known: Vec<&'a str>) -> Problem {
        if self.drafts.iter().any(|draft| same_name(draft.name(), &name.value)) {
            return inheritance_loop(&name.origin, &[&name.value, &name.value]);
        }
        known.extend(self.drafts.iter().map(Draft::name));
        known.extend(ini::parent_names().filter(|name| !known.contains(name)).collect::<Vec<_>>());
        name.origin
            .problem(format!("unknown parent \"{}\"", name.value))
            .suggest(&name.value, known)
    }
}

fn inheritance_loop(origin: &Origin, names: &[&str]) -> Problem {
    (origin.problem(format!("inheritance loop: {}", names.join(" -> "))))
        .hint("let one of them inherit from another game, such as chess")
}

fn refused_parent(name: &Setting) -> Problem {
    name.origin.problem(format!("the parent {} was refused", name.value)).hint("mend that first")
}
