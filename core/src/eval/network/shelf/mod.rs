//! The files of the built-in networks. They are embedded, but the static site fetches most of them
//! when a game first needs one, since together they are twice the size of all the rest.

#[cfg_attr(all(feature = "wasm", target_arch = "wasm32"), path = "fetched.rs")]
#[cfg_attr(not(all(feature = "wasm", target_arch = "wasm32")), path = "embedded.rs")]
mod source;

use gorgon_config::FIRST_NETWORKS as FIRST;
pub(super) use gorgon_config::NETWORK_NAMES as NAMES;
pub(super) use source::{file, header};

/// In a site: the first line of each of the other files, which says what games it serves.
#[cfg(any(feature = "cli", target_arch = "wasm32"))]
const HEADERS: &str = "networks/built-in/headers.txt";

#[cfg(any(feature = "cli", target_arch = "wasm32"))]
fn path_in_site(place: usize) -> String {
    format!("networks/built-in/{}.nnue", NAMES[place])
}

/// What the static site's engine may fetch: each file's place in the site, and its content.
#[cfg(feature = "cli")]
pub fn site_files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let others = FIRST.len()..NAMES.len();
    let headers = Vec::from_iter(others.clone().map(header)).join(&b'\n');
    let files = others.map(|place| (path_in_site(place), file(place).to_vec()));
    files.chain([(HEADERS.to_owned(), headers)])
}
