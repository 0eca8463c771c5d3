//! The files as the static site's engine comes by them.

use std::sync::LazyLock;

use super::{FIRST, HEADERS, path_in_site};
use crate::eval::network::file::first_line;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Waits for a file of the site, and gives its length. A failure ends the worker, and the
    /// page shows the cause.
    safe fn download(path: *const u8, length: usize) -> usize;
    /// Writes that file to memory.
    fn deliver(address: *mut u8);
}

fn fetch(path: &str) -> &'static [u8] {
    let mut bytes = vec![0; download(path.as_ptr(), path.len())];
    // SAFETY: it writes as many bytes as `download` has just said.
    unsafe { deliver(bytes.as_mut_ptr()) };
    bytes.leak()
}

/// The caller keeps what it gets, so each is fetched once.
pub(in crate::eval::network) fn file(place: usize) -> &'static [u8] {
    FIRST.get(place).copied().unwrap_or_else(|| fetch(&path_in_site(place)))
}

pub(in crate::eval::network) fn header(place: usize) -> &'static [u8] {
    static ALL: LazyLock<&[u8]> = LazyLock::new(|| fetch(HEADERS));
    let other = || ALL.split(|&byte| byte == b'\n').nth(place - FIRST.len());
    FIRST.get(place).copied().map(first_line).or_else(other).unwrap_or_default()
}
