//! A game's tags, and the variant that they name.

use crate::variant::{Variant, VariantError};

/// The tag for settings that override the variant's own, as `--rules` takes them.
pub(crate) const RULES_TAG: &str = "VariantRules";

/// The game that PGN means when it names none.
pub(super) const STANDARD: &str = "chess";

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

    /// The game that the Variant tag names, or else `default`, with the rules tag applied.
    pub(super) fn variant(
        &self,
        default: &Variant,
        by_name: impl Fn(&str) -> Result<Variant, VariantError>,
    ) -> Result<Variant, VariantError> {
        let variant = match self.known("Variant") {
            None => default.clone(),
            Some(name) => {
                let named =
                    by_name(name).or_else(|error| by_name(&our_name(name)).or(Err(error)))?;
                // The default may carry the user's own settings.
                if named.name() == default.name() { default.clone() } else { named }
            }
        };
        variant.with_rules(self.known(RULES_TAG).unwrap_or_default())
    }
}

/// Our name for what other programs and people call a game: "Standard", "Golden Chess".
fn our_name(name: &str) -> String {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    match name.to_ascii_lowercase().as_str() {
        "standard" | "normal" | "classical" | "fromposition" | "standardchess" => STANDARD.into(),
        "chess960" | "fischerandom" | "fischerrandom" | "frc" | "960" => "chess960".into(),
        other => other.strip_suffix("chess").unwrap_or(other).into(),
    }
}
