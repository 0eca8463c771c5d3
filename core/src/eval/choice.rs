//! Which evaluation a game gets: the user's file, the one that the game's file names, the built-in
//! network, or the hand-written one.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::network::{self, Network, Tables};
use super::{Evaluator, Weights};
use crate::files::text;
use crate::variant::Variant;

/// More than a network for 26 kinds of piece on dozens of boards takes.
const MAX_BYTES: u64 = 1 << 26;

/// What the option `EvalFile` can name.
#[derive(Clone)]
pub enum EvalFile {
    Weights(Weights),
    Network(Arc<Network>),
}

impl EvalFile {
    pub fn load(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
        (read.map_err(|error| error.to_string()))
            .and_then(|_| Self::parse(&bytes))
            .map_err(|cause| format!("cannot use {}: {cause}", path.display()))
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        if network::FORMAT.is_named_by(bytes) {
            return Ok(Self::Network(Arc::new(Network::parse(bytes)?)));
        }
        let text = text::read(&mut &bytes[..]).unwrap_or_default();
        match super::classical::weights::FORMAT.is_named_by(text.as_bytes()) {
            true => Weights::parse(&text).map(Self::Weights),
            false => Err("it is neither a network from `gorgon train` nor weights from \
                `gorgon tune`"
                .to_owned()),
        }
    }
}

/// An [`EvalFile`] and where it came from.
#[derive(Clone)]
struct Loaded {
    path: PathBuf,
    file: EvalFile,
}

impl Loaded {
    fn misfit(&self, variant: &Variant) -> Option<String> {
        let EvalFile::Network(network) = &self.file else { return None };
        let (name, cause) = (self.path.display(), network.scope.serves(variant).err()?);
        Some(format!("the network {name} does not fit {}: {cause}", variant.name()))
    }
}

/// The user's settings.
#[derive(Clone, Default)]
pub struct EvalChoice {
    file: Option<Loaded>,
    pub shuns_networks: bool,
    /// The last file that a game named. It is read once, so that what is said of the evaluation
    /// stays true of the one that the search has.
    games_own: Arc<Mutex<Option<Attempt>>>,
    /// Files that came as bytes, and stand in for any on disk.
    supplied: Vec<Loaded>,
}

type Attempt = (PathBuf, Result<Loaded, String>);

impl EvalChoice {
    /// The choice of a file that has been read already.
    pub(crate) fn of_file(path: PathBuf, file: EvalFile) -> Self {
        Self { file: Some(Loaded { path, file }), ..Self::default() }
    }

    /// A file that is refused changes nothing.
    pub fn set_file(&mut self, path: Option<&Path>) -> Result<(), String> {
        self.file = path.map(|path| self.load(path)).transpose()?;
        Ok(())
    }

    /// Takes `bytes` to be the file at `path`, where there is no disk.
    #[cfg(all(feature = "wasm", not(feature = "cli")))]
    pub fn supply(&mut self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        let file = EvalFile::parse(bytes)
            .map_err(|cause| format!("cannot use {}: {cause}", path.display()))?;
        self.supplied.push(Loaded { path: path.to_owned(), file });
        Ok(())
    }

    fn load(&self, path: &Path) -> Result<Loaded, String> {
        match self.supplied.iter().find(|supplied| supplied.path == path) {
            Some(supplied) => Ok(supplied.clone()),
            None => EvalFile::load(path).map(|file| Loaded { path: path.to_owned(), file }),
        }
    }

    /// The file that `variant` names, unless the user has chosen otherwise.
    fn named_by(&self, variant: &Variant) -> Option<Result<Loaded, String>> {
        let is_chosen = self.file.as_ref().is_some_and(|file| file.misfit(variant).is_none());
        let path = variant.network().filter(|_| !is_chosen && !self.shuns_networks)?;
        let mut kept = self.games_own.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(kept_path, _)| kept_path != path);
        Some(kept.get_or_insert_with(|| (path.to_owned(), self.load(path))).1.clone())
    }

    /// Has a game's own file read again. Says whether one had been read.
    pub fn forget_games_own(&mut self) -> bool {
        self.games_own.lock().unwrap_or_else(PoisonError::into_inner).take().is_some()
    }

    /// The file that evaluates `variant`, if any does.
    fn file_for(&self, variant: &Variant) -> Option<Loaded> {
        let is_wanted =
            |file: &EvalFile| !self.shuns_networks || matches!(file, EvalFile::Weights(_));
        let mut files =
            self.file.clone().into_iter().chain(self.named_by(variant).and_then(Result::ok));
        files.find(|loaded| is_wanted(&loaded.file) && loaded.misfit(variant).is_none())
    }

    /// The path of the file that evaluates `variant`; `None` for the built-in evaluation.
    pub fn path_for(&self, variant: &Variant) -> Option<PathBuf> {
        self.file_for(variant).map(|loaded| loaded.path)
    }

    /// Calls `with` on the network for `variant`, if it gets one.
    fn with_network<T>(&self, variant: &Variant, with: impl FnOnce(&Network) -> T) -> Option<T> {
        let file = self.file_for(variant).map(|loaded| loaded.file);
        let network = match &file {
            Some(EvalFile::Network(network)) => network,
            None if !self.shuns_networks => Network::built_in_for(variant)?,
            _ => return None,
        };
        network.scope.serves(variant).ok().map(|()| with(network))
    }

    /// Why `variant` does not get what was asked for: the user's network does not fit it, or the
    /// file that it names cannot be read.
    pub fn refusal(&self, variant: &Variant) -> Option<String> {
        let chosen = self.file.as_ref().filter(|_| !self.shuns_networks);
        chosen.and_then(|file| file.misfit(variant)).or_else(|| self.named_by(variant)?.err())
    }

    /// Why the network that `variant` names does not fit it. That is no refusal, since settings
    /// may have changed the game on purpose.
    pub fn own_misfit(&self, variant: &Variant) -> Option<String> {
        self.named_by(variant)?.ok()?.misfit(variant)
    }

    /// The evaluation that `variant` gets, in words.
    pub fn describe(&self, variant: &Variant) -> String {
        let used = match (
            self.with_network(variant, |network| network.scope.general),
            self.path_for(variant),
        ) {
            (Some(_), Some(path)) => format!("the network {}", path.display()),
            (Some(false), None) => "the built-in network".to_owned(),
            (Some(true), None) => "the built-in general network".to_owned(),
            (None, Some(path)) => format!("hand-written, with the weights {}", path.display()),
            (None, None) => "hand-written".to_owned(),
        };
        let why = self.own_misfit(variant).map(|cause| format!(", since {cause}"));
        text::printable(&(used + &why.unwrap_or_default()))
    }

    /// The hand-written evaluation, which values exchanges and simple endings in any case.
    pub fn evaluator(&self, variant: &Variant) -> Evaluator {
        match self.file_for(variant).map(|loaded| loaded.file) {
            Some(EvalFile::Weights(weights)) => Evaluator::new(variant, weights),
            _ => Evaluator::new(variant, Weights::default()),
        }
    }

    pub(crate) fn tables(&self, variant: &Variant) -> Option<Tables> {
        self.with_network(variant, |network| Tables::of(network, variant)).flatten()
    }
}
