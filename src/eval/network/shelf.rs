//! The files of the built-in networks. They are embedded, but the static site fetches most of them
//! when a game first needs one, since together they are twice the size of all the rest.

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(super) use fetched::{file, header};

use super::file::first_line;

macro_rules! embed {
    ("gorgon") => {
        include_bytes!("../../../engine-config/gorgon.nnue")
    };
    ($name:tt) => {
        include_bytes!(concat!("../../../engine-config/networks/", $name, ".nnue"))
    };
}

macro_rules! shelve {
    ([$($first:tt)*] $($other:tt)*) => {
        /// A game gets the first that serves it.
        pub(super) const NAMES: &[&str] = &[$($first,)* $($other),*];
        /// The files that even the static site's engine holds.
        const FIRST: &[&[u8]] = &[$(embed!($first)),*];
        #[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
        const OTHERS: &[&[u8]] = &[$(embed!($other)),*];
    };
}

shelve! {
    ["chess" "golden" "stheno" "gorgon"]
    "3check" "antichess" "atomic" "crazyhouse" "horde" "kingofthehill" "racingkings"
    "grand" "shako" "seirawan" "winther" "chess-kin"
    "xiangqi" "janggi" "makruk" "makpong" "asean" "torishogi" "yarishogi" "shoshogi" "checkshogi"
    "duck" "breakthrough" "jesonmor" "fox-and-hounds"
    "threekings" "extinction" "kinglet" "knightmate" "wolf" "spartan"
    "losers" "codrus" "nocheckatomic"
    // The general ones come last.
    "general" "wide" "drops" "explosions" "losing"
}

/// In a site: the first line of each of the other files, which says what games it serves.
#[cfg(any(feature = "cli", target_arch = "wasm32"))]
const HEADERS: &str = "networks/built-in/headers.txt";

#[cfg(any(feature = "cli", target_arch = "wasm32"))]
fn path_in_site(place: usize) -> String {
    format!("networks/built-in/{}.nnue", NAMES[place])
}

#[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
pub(super) fn file(place: usize) -> &'static [u8] {
    FIRST.get(place).unwrap_or_else(|| &OTHERS[place - FIRST.len()])
}

#[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
pub(super) fn header(place: usize) -> &'static [u8] {
    first_line(file(place))
}

/// What the static site's engine may fetch: each file's place in the site, and its content.
#[cfg(feature = "cli")]
pub(crate) fn site_files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let others = FIRST.len()..NAMES.len();
    let headers = Vec::from_iter(others.clone().map(header)).join(&b'\n');
    let files = others.map(|place| (path_in_site(place), file(place).to_vec()));
    files.chain([(HEADERS.to_owned(), headers)])
}

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod fetched {
    use std::sync::LazyLock;

    use super::{FIRST, HEADERS, first_line, path_in_site};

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
    pub(in super::super) fn file(place: usize) -> &'static [u8] {
        FIRST.get(place).copied().unwrap_or_else(|| fetch(&path_in_site(place)))
    }

    pub(in super::super) fn header(place: usize) -> &'static [u8] {
        static ALL: LazyLock<&[u8]> = LazyLock::new(|| fetch(HEADERS));
        let other = || ALL.split(|&byte| byte == b'\n').nth(place - FIRST.len());
        FIRST.get(place).copied().map(first_line).or_else(other).unwrap_or_default()
    }
}
