//! Giving the engine another evaluation.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::engine::{Engine, EngineError};
use crate::eval::{EvalChoice, EvalFile};
use crate::variant::Variant;

/// A network from `gorgon train`, or weights from `gorgon tune`. Engines can share one.
#[derive(Clone)]
pub struct Network {
    path: PathBuf,
    file: EvalFile,
}

impl Network {
    /// Reads and checks a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, EngineError> {
        let path = path.as_ref().to_owned();
        Ok(Self { file: EvalFile::load(&path).map_err(EngineError)?, path })
    }

    /// Checks a file's content, such as one from `include_bytes!`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EngineError> {
        Ok(Self { file: EvalFile::parse(bytes).map_err(EngineError)?, path: "in memory".into() })
    }

    /// Fails, with the cause, if this cannot evaluate a game. An engine would then use the
    /// evaluation that the game has without it.
    pub fn check_fit(&self, variant: &Variant) -> Result<(), EngineError> {
        self.choice().refusal(variant).map_or(Ok(()), |cause| Err(EngineError(cause)))
    }

    fn choice(&self) -> EvalChoice {
        EvalChoice::of_file(self.path.clone(), self.file.clone())
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.path).finish()
    }
}

impl Engine {
    /// Evaluates with `network` in every game that it [fits](Network::check_fit). Any other game,
    /// and with `None` every game, gets the network that its file names, or else the built-in
    /// evaluation.
    ///
    /// ```no_run
    /// use gorgon_chess::{Engine, Network, Variant};
    ///
    /// let network = Network::from_file("my-game.nnue")?;
    /// network.check_fit(&Variant::from_file("my-game.toml")?)?;
    /// Engine::new().set_network(Some(&network));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_network(&mut self, network: Option<&Network>) {
        self.set_evaluation(network.map(Network::choice).unwrap_or_default());
    }
}
