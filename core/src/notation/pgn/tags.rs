//! A game's tags, and the variant that they name.

use crate::notation::{ByName, shuffled};
use crate::variant::{Variant, VariantError};

/// The tag for settings that override the variant's own, as `--rules` takes them.
pub const RULES_TAG: &str = "VariantRules";

/// The tag for all the rules of a game that is not built in.
pub const DEFINITION_TAG: &str = "VariantDefinition";

/// The game that PGN means when it names none.
pub(super) const STANDARD: &str = "chess";

/// The games that lichess and Cute Chess name differently: lichess's name, and Cute Chess's and ours.
const LICHESS_NAMES: [(&str, &str); 3] = [
    ("Three-check", "3check"),
    ("King of the Hill", "kingofthehill"),
    ("Racing Kings", "racingkings"),
];

/// Tag pairs in the order they came. Names are compared in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    /// A tag's value, unless that is empty or PGN's `?` for unknown.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Adds a tag, or replaces its value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|tag| !tag.0.eq_ignore_ascii_case(name));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// What to write in the Variant tag. A game from a site keeps the name that the site reads.
    pub(super) fn name_for<'a>(&'a self, variant: &'a Variant) -> &'a str {
        let given = self.known("Variant").unwrap_or_default();
        let names_it = |base: String| our_names(&base).iter().any(|name| name == variant.name());
        if variant.rules().is_chess960() && unshuffled_names(given).into_iter().any(names_it) {
            return given;
        }
        let fits =
            |names: &(&str, &str)| names.0.eq_ignore_ascii_case(given) && names.1 == variant.name();
        LICHESS_NAMES.into_iter().find(fits).map_or_else(|| pgn_name(variant), |names| names.0)
    }

    /// The game that the tags define, or else name, or else `default`, with the rules tag applied.
    pub(super) fn variant(
        &self,
        default: &Variant,
        by_name: ByName,
    ) -> Result<Variant, VariantError> {
        // The default may carry the user's own settings.
        let by_name = &|name: &str| {
            let named = by_name(name)?;
            let is_default = [default.name(), pgn_name(default)].contains(&named.name());
            Ok(if is_default { default.clone() } else { named })
        };
        let variant = match (self.get(DEFINITION_TAG), self.known("Variant")) {
            (Some(line), _) => Variant::from_line(line, DEFINITION_TAG, by_name)?,
            (None, Some(name)) => named(name, by_name)?,
            (None, None) => default.clone(),
        };
        variant.with_new_rules(self.known(RULES_TAG).unwrap_or_default())
    }
}

/// The game that a Variant tag means, however it is spelt.
fn named(name: &str, by_name: ByName) -> Result<Variant, VariantError> {
    let respelt = |name: &str| our_names(name).iter().find_map(|ours| by_name(ours).ok());
    let shuffled =
        || shuffled::form(&unshuffled_names(name).iter().find_map(|base| respelt(base))?, by_name);
    let named = by_name(name).or_else(|error| respelt(name).or_else(shuffled).ok_or(error))?;
    // XBoard's word for chess is also a game of Fairy-Stockfish's.
    let is_normal =
        named.name() == "normal" && Variant::built_in("normal").is_ok_and(|own| own.is(&named));
    if is_normal { by_name(STANDARD) } else { Ok(named) }
}

/// A game's name in the Variant tag. Cute Chess and XBoard know Chess960 by only one of its two.
pub fn pgn_name(variant: &Variant) -> &str {
    let is_ours = || {
        !variant.changes().is_empty()
            || Variant::built_in("chess960").is_ok_and(|own| own.is(variant))
    };
    if variant.name() == "chess960" && is_ours() { "fischerandom" } else { variant.name() }
}

fn folded(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// What the game may be called whose shuffled form is "Atomic960" or "Fischer Random Crazyhouse".
fn unshuffled_names(name: &str) -> Vec<String> {
    let name = folded(name);
    let marks = ["960", "chess960", "fischerandom", "fischerrandom", "frc"];
    let bases = marks.iter().filter_map(|mark| name.strip_suffix(mark).or(name.strip_prefix(mark)));
    bases.map(str::to_owned).collect()
}

/// What we may call a game that other programs and people call "Standard" or "Golden Chess".
fn our_names(name: &str) -> [String; 2] {
    let name = folded(name);
    [&name, name.strip_suffix("chess").unwrap_or(&name)].map(|name| {
        String::from(match name {
            "standard" | "normal" | "classical" | "fromposition" => STANDARD,
            "fischerandom" | "fischerrandom" | "frc" | "dfrc" | "960" | "freestyle" => "chess960",
            "threecheck" => "3check",
            "fivecheck" => "5check",
            "koth" => "kingofthehill",
            "schess" => "seirawan",
            other => other,
        })
    })
}
