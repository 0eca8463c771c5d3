//! The variant files that are embedded in the binary.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../engine-config/variants/", $name, ".toml")))),*]
    };
}

/// The built-in games' names and files. A game comes after the one that it inherits from.
pub(super) const BUILT_IN: &[(&str, &str)] = embed![
    "chess",
    "stheno",
    "golden",
    "golden10",
    "golden14",
    "diamond",
    "diamond12",
    "diamond14",
    "star",
    "star14",
    "chess960",
    // The games of Cute Chess, under its names.
    "fischerandom",
    "capablanca",
    "gothic",
    "embassy",
    "janus",
    "caparandom",
    "gustav3",
    "chancellor",
    "modern",
    "almost",
    "amazon",
    "losalamos",
    "3check",
    "kingofthehill",
    "racingkings",
    "horde",
    "antichess",
    "atomic",
    "crazyhouse",
    "grand",
    "shako",
    "seirawan",
];
