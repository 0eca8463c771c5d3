//! The files of the built-in networks. They are embedded, but the static site fetches most of them
//! when a game first needs one, since together they are twice the size of all the rest.

#[cfg_attr(all(feature = "wasm", target_arch = "wasm32"), path = "fetched.rs")]
#[cfg_attr(not(all(feature = "wasm", target_arch = "wasm32")), path = "embedded.rs")]
mod source;

pub(super) use source::{file, header};

macro_rules! embed {
    ("gorgon") => {
        include_bytes!("../../../../engine-config/gorgon.nnue")
    };
    ($name:tt) => {
        include_bytes!(concat!("../../../../engine-config/networks/", $name, ".nnue"))
    };
}

macro_rules! shelve {
    ([$($first:tt)*] $($other:tt)*) => {
        /// A game gets the first that serves it.
        pub(super) const NAMES: &[&str] = &[$($first,)* $($other),*];
        /// The files that even the static site's engine holds. A `const` would be copied into
        /// each codegen unit that uses it.
        static FIRST: &[&[u8]] = &[$(embed!($first)),*];
        #[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
        static OTHERS: &[&[u8]] = &[$(embed!($other)),*];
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
    "general" "extinctions" "wide" "drops" "explosions" "losing"
}

/// In a site: the first line of each of the other files, which says what games it serves.
#[cfg(any(feature = "cli", target_arch = "wasm32"))]
const HEADERS: &str = "networks/built-in/headers.txt";

#[cfg(any(feature = "cli", target_arch = "wasm32"))]
fn path_in_site(place: usize) -> String {
    format!("networks/built-in/{}.nnue", NAMES[place])
}

/// What the static site's engine may fetch: each file's place in the site, and its content.
#[cfg(feature = "cli")]
pub(crate) fn site_files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let others = FIRST.len()..NAMES.len();
    let headers = Vec::from_iter(others.clone().map(header)).join(&b'\n');
    let files = others.map(|place| (path_in_site(place), file(place).to_vec()));
    files.chain([(HEADERS.to_owned(), headers)])
}
