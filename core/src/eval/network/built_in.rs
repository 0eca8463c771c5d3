//! The built-in networks. Each is unpacked when a game first needs it.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use super::features::{self, Features};
use super::shelf::{self, NAMES};
use super::{Network, Scope, file};
use crate::board::Bitboard;
use crate::variant::{Rules, Variant};

/// The place of the network that knows chess and all the nine games.
const MAIN: usize = 3;

const TESTED: &str = "the built-in networks are tested";

fn unpacked(place: usize) -> &'static Network {
    static NETWORKS: [OnceLock<Network>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
    NETWORKS[place].get_or_init(|| Network::parse(shelf::file(place)).expect(TESTED))
}

fn scope(place: usize) -> &'static Scope {
    static SCOPES: [OnceLock<Scope>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
    SCOPES[place].get_or_init(|| file::read_scope(shelf::header(place)).expect(TESTED))
}

fn serving(variant: &Variant) -> impl Iterator<Item = usize> {
    (0..NAMES.len()).filter(|&place| has_learnt(scope(place), variant))
}

/// A file does not say all its games' rules, but these networks' games are built in.
fn has_learnt(scope: &Scope, variant: &Variant) -> bool {
    type Essence = ([Bitboard; 2], Features);
    static LEARNT: LazyLock<Mutex<HashMap<String, Essence>>> = LazyLock::new(Mutex::default);
    if scope.general {
        return scope.serves(variant).is_ok();
    }
    scope.fit(variant.rules()).is_ok_and(|fit| {
        let name = &scope.games[fit.game].name;
        let essence = |rules: &Rules| (rules.promotion.zone, features::of_rules(rules));
        let mut learnt = LEARNT.lock().unwrap_or_else(PoisonError::into_inner);
        let look_up = || essence(Variant::built_in(name).expect(TESTED).rules());
        *learnt.entry(name.clone()).or_insert_with(look_up) == essence(variant.rules())
    })
}

impl Network {
    /// The network that knows chess and all the nine games.
    #[cfg(test)]
    pub(crate) fn built_in() -> &'static Self {
        unpacked(MAIN)
    }

    /// The first built-in network that serves a game.
    pub(crate) fn built_in_for(variant: &Variant) -> Option<&'static Self> {
        serving(variant).next().map(unpacked)
    }

    /// The network from which to begin training for some games: of those that serve the first, the
    /// one that fits the most.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn built_in_teacher(variants: &[&Variant]) -> &'static Self {
        let misfits = |&place: &usize| {
            variants.iter().filter(|variant| scope(place).fit(variant.rules()).is_err()).count()
        };
        unpacked(serving(variants[0]).min_by_key(misfits).unwrap_or(MAIN))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_network_serves_its_own_games_and_all_fit_in_ten_megabytes() {
        for network in (0..NAMES.len()).map(unpacked).filter(|network| !network.scope.general) {
            for game in &network.scope.games {
                let variant = Variant::built_in(&game.name).unwrap();
                let used = match variant.name() {
                    "chess" => unpacked(0),
                    "golden" => unpacked(1),
                    "stheno" => unpacked(2),
                    _ => network,
                };
                assert!(
                    std::ptr::eq(Network::built_in_for(&variant).unwrap(), used),
                    "{variant:?}"
                );
                assert!(network.scope.fit(variant.rules()).is_ok(), "{variant:?}");
            }
        }
        // `engine-config` is packed with gzip, and the rest of it takes under 0.1 MB.
        let files = (0..NAMES.len()).map(shelf::file);
        let packed = files.map(|bytes| miniz_oxide::deflate::compress_to_vec(bytes, 6).len());
        assert!(packed.sum::<usize>() < 9_800_000);
    }

    #[test]
    #[cfg(feature = "cli")]
    fn training_begins_from_the_network_that_knows_most_of_its_games() {
        for (names, like) in [
            (&["chess"][..], "chess"),
            (&["stheno"], "stheno"),
            (&["chess", "stheno"], "star"),
            (&["chess", "stheno", "star"], "star"),
            (&["3check", "golden", "star"], "3check"),
            (&["janus", "golden"], "janus"),
        ] {
            let variants =
                Vec::from_iter(names.iter().map(|name| Variant::built_in(name).unwrap()));
            let teacher = Network::built_in_teacher(&Vec::from_iter(&variants));
            let wanted = Network::built_in_for(&Variant::built_in(like).unwrap()).unwrap();
            assert!(std::ptr::eq(teacher, wanted), "{names:?}");
        }
    }
}
