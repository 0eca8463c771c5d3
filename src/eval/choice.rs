//! Which evaluation a game gets: a user's file, the built-in network, or the hand-written one.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::network::{self, Fit, Network, Tables};
use super::{Evaluator, Weights};
use crate::variant::Variant;

/// More than a network for 26 kinds of piece on dozens of boards takes.
const MAX_BYTES: u64 = 1 << 26;

/// What the option `EvalFile` can name.
#[derive(Clone)]
pub(crate) enum EvalFile {
    Weights(Weights),
    Network(Arc<Network>),
}

impl EvalFile {
    pub(crate) fn load(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
        (read.map_err(|error| error.to_string()))
            .and_then(|_| Self::parse(&bytes))
            .map_err(|cause| format!("cannot use {}: {cause}", path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.starts_with(network::MAGIC.as_bytes()) {
            return Ok(Self::Network(Arc::new(Network::parse(bytes)?)));
        }
        let text = String::from_utf8_lossy(bytes);
        match text.trim_start_matches('\u{feff}').trim_start().starts_with(super::weights::MAGIC) {
            true => Weights::parse(&text).map(Self::Weights),
            false => Err("it is neither a network from `gorgon train` nor weights from \
                `gorgon tune`"
                .to_owned()),
        }
    }
}

/// The user's settings.
#[derive(Clone, Default)]
pub(crate) struct EvalChoice {
    /// With its name.
    file: Option<(String, EvalFile)>,
    pub(crate) shuns_networks: bool,
}

impl EvalChoice {
    /// A file that is refused changes nothing.
    pub(crate) fn set_file(&mut self, path: Option<&Path>) -> Result<(), String> {
        let load = |path: &Path| EvalFile::load(path).map(|f| (path.display().to_string(), f));
        self.file = path.map(load).transpose()?;
        Ok(())
    }

    /// The network for `variant`, with its name if it is the user's.
    fn network(&self, variant: &Variant) -> Option<(&Network, Fit, Option<&str>)> {
        let own = match &self.file {
            _ if self.shuns_networks => return None,
            Some((_, EvalFile::Weights(_))) => return None,
            Some((name, EvalFile::Network(network))) => Some((&**network, Some(name.as_str()))),
            None => None,
        };
        (own.into_iter().chain([(Network::built_in(), None)])).find_map(|(network, name)| {
            Some((network, network.scope.fit(variant.rules()).ok()?, name))
        })
    }

    /// Why the user's network is not used for `variant`, if it does not fit.
    pub(crate) fn refusal(&self, variant: &Variant) -> Option<String> {
        let Some((name, EvalFile::Network(network))) = &self.file else { return None };
        let cause = network.scope.fit(variant.rules()).err().filter(|_| !self.shuns_networks)?;
        Some(format!("the network {name} does not fit {}: {cause}", variant.name()))
    }

    pub(crate) fn describe(&self, variant: &Variant) -> String {
        match (self.network(variant), &self.file) {
            (Some((_, _, Some(name))), _) => format!("the network {name}"),
            (Some(_), _) => "the built-in network".to_owned(),
            (None, Some((name, EvalFile::Weights(_)))) => {
                format!("hand-written, with the weights {name}")
            }
            (None, _) => "hand-written".to_owned(),
        }
    }

    /// The hand-written evaluation, which values exchanges and simple endings in any case.
    pub(crate) fn evaluator(&self, variant: &Variant) -> Evaluator {
        match &self.file {
            Some((_, EvalFile::Weights(weights))) => Evaluator::new(variant, weights.clone()),
            _ => Evaluator::new(variant, Weights::default()),
        }
    }

    pub(crate) fn tables(&self, variant: &Variant) -> Option<Tables> {
        self.network(variant).map(|(network, fit, _)| Tables::new(network, &fit, variant.rules()))
    }
}
