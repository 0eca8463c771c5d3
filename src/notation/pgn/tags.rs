//! A game's tags, and the variant that they name.

use crate::variant::{Variant, VariantError};

/// The tag for settings that override the variant's own, as `--rules` takes them.
pub(crate) const RULES_TAG: &str = "VariantRules";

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
pub(crate) struct Tags(Vec<(String, String)>);

impl Tags {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    /// A tag's value, unless that is empty or PGN's `?` for unknown.
    pub(crate) fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Adds a tag, or replaces its value.
    pub(crate) fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// What to write in the Variant tag. A game from lichess keeps the name that lichess reads.
    pub(super) fn name_for<'a>(&self, variant: &'a Variant) -> &'a str {
        let given = self.known("Variant").unwrap_or_default();
        let fits =
            |names: &(&str, &str)| names.0.eq_ignore_ascii_case(given) && names.1 == variant.name();
        LICHESS_NAMES.into_iter().find(fits).map_or_else(|| pgn_name(variant), |names| names.0)
    }

    /// The game that the Variant tag names, or else `default`, with the rules tag applied.
    pub(super) fn variant(
        &self,
        default: &Variant,
        by_name: impl Fn(&str) -> Result<Variant, VariantError>,
    ) -> Result<Variant, VariantError> {
        let variant = match self.known("Variant") {
            None => default.clone(),
            Some(name) => {
                let respelt = || our_names(name).iter().find_map(|ours| by_name(ours).ok());
                let named = by_name(name).or_else(|error| respelt().ok_or(error))?;
                // XBoard's word for chess is also a game of Fairy-Stockfish's.
                let is_normal = named.name() == "normal"
                    && Variant::built_in("normal").is_ok_and(|own| own.is(&named));
                let named = if is_normal { by_name(STANDARD)? } else { named };
                // The default may carry the user's own settings.
                let is_default = [default.name(), pgn_name(default)].contains(&named.name());
                if is_default { default.clone() } else { named }
            }
        };
        variant.with_rules(self.known(RULES_TAG).unwrap_or_default())
    }
}

/// A game's name in the Variant tag. Cute Chess and XBoard know Chess960 by only one of its two.
pub(crate) fn pgn_name(variant: &Variant) -> &str {
    let is_ours = || {
        !variant.changes().is_empty()
            || Variant::built_in("chess960").is_ok_and(|own| own.is(variant))
    };
    if variant.name() == "chess960" && is_ours() { "fischerandom" } else { variant.name() }
}

/// What we may call a game that other programs and people call "Standard" or "Golden Chess".
fn our_names(name: &str) -> [String; 2] {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let name = name.to_ascii_lowercase();
    [&name, name.strip_suffix("chess").unwrap_or(&name)].map(|name| {
        String::from(match name {
            "standard" | "normal" | "classical" | "fromposition" => STANDARD,
            "fischerandom" | "fischerrandom" | "frc" | "960" => "chess960",
            "threecheck" => "3check",
            "fivecheck" => "5check",
            "koth" => "kingofthehill",
            "schess" => "seirawan",
            other => other,
        })
    })
}
