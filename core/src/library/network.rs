//! Giving the engine another evaluation.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::engine::{Engine, EngineError};
use crate::eval::{EvalChoice, EvalFile};
use crate::variant::Variant;

/// A network from `gorgon train`, or weights from `gorgon tune`. Engines can share one.
///
/// ```no_run
/// # use gorgon_core::*;
/// let network = Network::from_file("my-game.nnue")?;
/// for engine in &mut [Engine::new(), Engine::new()] {
///     engine.set_network(Some(&network));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network {
    path: PathBuf,
    file: EvalFile,
}

impl Network {
    /// Reads and checks a file.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// assert!(Network::from_file("no such file").is_err());
    /// ```
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, EngineError> {
        let path = path.as_ref().to_owned();
        Ok(Self { file: EvalFile::load(&path).map_err(EngineError)?, path })
    }

    /// Checks a file's content, such as one from `include_bytes!`.
    ///
    /// ```no_run
    /// # use gorgon_core::*;
    /// let network = Network::from_bytes(&std::fs::read("my-game.nnue")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EngineError> {
        Ok(Self { file: EvalFile::parse(bytes).map_err(EngineError)?, path: "in memory".into() })
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.path).finish()
    }
}

impl Engine {
    /// Evaluates with `network` in every game that it fits. Any other game,
    /// and with `None` every game, gets the network that its file names, or else the built-in
    /// evaluation.
    ///
    /// ```no_run
    /// # use gorgon_core::*;
    ///
    /// let network = Network::from_file("my-game.nnue")?;
    /// let mut engine = Engine::new();
    /// engine.set_network(Some(&network));
    /// println!("{}", engine.evaluation(&Variant::from_file("my-game.toml")?)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_network(&mut self, network: Option<&Network>) {
        let choice = network.cloned().map(|Network { path, file }| EvalChoice::of_file(path, file));
        self.set_evaluation(choice.unwrap_or_default());
    }

    /// Says in words which evaluation a game gets. It fails if that is not the one asked for: the
    /// engine's network does not fit, or the one that the game's file names cannot be read. Any
    /// search is stopped first.
    ///
    /// ```
    /// # use gorgon_core::*;
    /// println!("{}", Engine::new().evaluation(&Variant::built_in("stheno")?)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluation(&mut self, variant: &Variant) -> Result<String, EngineError> {
        let choice = self.evaluation_choice();
        match choice.refusal(variant) {
            Some(cause) => Err(EngineError(cause)),
            None => Ok(choice.describe(variant)),
        }
    }
}
