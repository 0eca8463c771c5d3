//! The embedded networks. Each is unpacked when a game first needs it.

use std::sync::OnceLock;

use super::{Network, Scope, file};
use crate::variant::Variant;

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(include_bytes!(concat!("../../../engine-config/", $name, ".nnue"))),*]
    };
}

/// The first is for chess and the nine games, and the last for games that no other fits.
#[cfg(not(target_arch = "wasm32"))]
const FILES: &[&[u8]] = embed![
    "gorgon",
    "networks/3check",
    "networks/antichess",
    "networks/atomic",
    "networks/crazyhouse",
    "networks/horde",
    "networks/kingofthehill",
    "networks/racingkings",
    "networks/grand",
    "networks/shako",
    "networks/seirawan",
    "networks/general"
];
/// The others would more than double what a web page has to fetch.
#[cfg(target_arch = "wasm32")]
const FILES: &[&[u8]] = embed!["gorgon"];

const TESTED: &str = "the embedded networks are tested";

fn unpacked(place: usize) -> &'static Network {
    static NETWORKS: [OnceLock<Network>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    NETWORKS[place].get_or_init(|| Network::parse(FILES[place]).expect(TESTED))
}

impl Network {
    /// The network for chess and the nine games.
    #[cfg(test)]
    pub(crate) fn built_in() -> &'static Self {
        unpacked(0)
    }

    /// The first embedded network that serves a game, or else the one for chess.
    pub(crate) fn built_in_for(variant: &Variant) -> &'static Self {
        static SCOPES: [OnceLock<Scope>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let serves = |&place: &usize| {
            let read = || file::read_header(FILES[place]).expect(TESTED).1;
            SCOPES[place].get_or_init(read).serves(variant).is_ok()
        };
        unpacked((0..FILES.len()).find(serves).unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_network_serves_its_own_games_and_all_fit_in_ten_megabytes() {
        for network in (0..FILES.len()).map(unpacked).filter(|network| !network.scope.general) {
            for game in &network.scope.games {
                let variant = Variant::built_in(&game.name).unwrap();
                assert!(std::ptr::eq(Network::built_in_for(&variant), network), "{variant:?}");
                assert!(network.scope.fit(variant.rules()).is_ok(), "{variant:?}");
            }
        }
        assert!(FILES.iter().map(|bytes| bytes.len()).sum::<usize>() < 10_000_000);
    }
}
