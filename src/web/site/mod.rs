//! The static site: the same page, with the same routes compiled to WebAssembly.
//!
//! `files.rs` makes the site. In the browser its `backend.js` stands in for the page's own, and
//! hands each request to a `worker.js`, which calls `wasm.rs`.

#[cfg(feature = "cli")]
pub(crate) mod files;
#[cfg(all(feature = "wasm", not(feature = "cli")))]
mod wasm;

use serde::{Deserialize, Serialize};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What sets one site apart from another, as `site.json` holds it.
#[derive(Deserialize, Serialize)]
struct Manifest {
    /// Only this release's engine may read the rest.
    release: String,
    /// The game that a newcomer sees.
    first: Option<String>,
    /// The user's games in TOML.
    games: Vec<String>,
    /// The evaluation files in the site.
    networks: Vec<String>,
    /// The one of those that evaluates every game that it fits.
    evaluation: Option<String>,
}
