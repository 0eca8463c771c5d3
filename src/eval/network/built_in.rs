//! The embedded networks. Each is unpacked when a game first needs it.

use std::sync::OnceLock;

use super::{Network, file};
use crate::variant::Rules;

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(include_bytes!(concat!("../../../engine-config/", $name, ".nnue"))),*]
    };
}

/// The first is for chess and the nine games.
#[cfg(not(target_arch = "wasm32"))]
const FILES: &[&[u8]] = embed![
    "gorgon",
    "networks/3check",
    "networks/antichess",
    "networks/atomic",
    "networks/crazyhouse",
    "networks/horde",
    "networks/kingofthehill",
    "networks/grand",
    "networks/shako",
    "networks/seirawan"
];
/// The others would more than double what a web page has to fetch.
#[cfg(target_arch = "wasm32")]
const FILES: &[&[u8]] = embed!["gorgon"];

fn unpacked(place: usize) -> &'static Network {
    static NETWORKS: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    NETWORKS[place]
        .get_or_init(|| Network::parse(FILES[place]).expect("the embedded networks are tested"))
}

impl Network {
    /// The network for chess and the nine games.
    #[cfg(test)]
    pub(crate) fn built_in() -> &'static Self {
        unpacked(0)
    }

    /// The embedded network that fits a game, or else the one for chess.
    pub(crate) fn built_in_for(rules: &Rules) -> &'static Self {
        let fits = |bytes: &&[u8]| {
            file::read_header(bytes).is_ok_and(|(scope, _)| scope.fit(rules).is_ok())
        };
        unpacked(FILES.iter().position(fits).unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn each_network_serves_its_own_games_and_all_fit_in_ten_megabytes() {
        for network in (0..FILES.len()).map(unpacked) {
            for game in &network.scope.games {
                let variant = Variant::built_in(&game.name).unwrap();
                assert!(
                    std::ptr::eq(Network::built_in_for(variant.rules()), network),
                    "{variant:?}"
                );
                assert!(network.scope.fit(variant.rules()).is_ok(), "{variant:?}");
            }
        }
        assert!(FILES.iter().map(|bytes| bytes.len()).sum::<usize>() < 10_000_000);
    }
}
