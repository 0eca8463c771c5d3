//! The files that are built into Gorgon. They are a crate, since a package can embed only what is in
//! its own folder. Each is a `static`, since a `const` is copied into every codegen unit that uses it.

/// The positions of `gorgon bench`: a variant and a FEN on each line.
pub static BENCH: &str = include_str!("bench.tsv");

/// The weights of the hand-written evaluation.
pub static WEIGHTS: &str = include_str!("weights.txt");

/// Fairy-Stockfish's games, from which an INI file may inherit.
pub static INI_PARENTS: &str = include_str!("ini-parents/parents.ini");

/// Under each INI parent's name in brackets, its title, description and names of pieces.
pub static ABOUT_INI_PARENTS: &str = include_str!("ini-parents/about.toml");

macro_rules! variants {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("variants/", $name, ".toml")))),*]
    };
}

/// The variant files by name.
pub static VARIANTS: &[(&str, &str)] = variants![
    "stheno" "golden" "golden10" "golden14" "diamond" "diamond12" "diamond14" "star" "star14"
    "chess960" "omega" "metamachy" "gross" "wildebeest" "gorgona" "gorgon" "mangonel"
];

macro_rules! network {
    ("gorgon") => {
        include_bytes!("gorgon.nnue")
    };
    ($name:tt) => {
        include_bytes!(concat!("networks/", $name, ".nnue"))
    };
}

macro_rules! networks {
    ([$($first:tt)*] $($other:tt)*) => {
        /// The networks' names. A game gets the first that serves it.
        pub const NETWORK_NAMES: &[&str] = &[$($first,)* $($other),*];
        /// The first networks, which even the static site's engine holds.
        pub static FIRST_NETWORKS: &[&[u8]] = &[$(network!($first)),*];
        /// The rest, which it fetches.
        pub static OTHER_NETWORKS: &[&[u8]] = &[$(network!($other)),*];
    };
}

networks! {
    ["chess" "golden" "stheno" "gorgon"]
    "3check" "antichess" "atomic" "crazyhouse" "horde" "kingofthehill" "racingkings"
    "capablanca" "grand" "shako" "seirawan" "winther" "chess-kin"
    "xiangqi" "janggi" "makruk" "makpong" "asean"
    "shogi" "minishogi" "euroshogi" "torishogi" "yarishogi" "shoshogi" "checkshogi"
    "duck" "breakthrough" "jesonmor" "fox-and-hounds"
    "threekings" "extinction" "kinglet" "knightmate" "wolf" "spartan"
    "losers" "codrus" "nocheckatomic"
    // The general ones come last.
    "general" "extinctions" "wide" "drops" "explosions" "losing"
}
