//! Lists of `key=value` words, as the flags and our PGN tags have them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use gorgon_core::notation::excerpt;

/// Each field is taken out as it is read, so that those left over can be refused.
pub(crate) struct Fields<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Fields<'a> {
    pub(crate) fn new(words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        Self::with_switches(words, &[])
    }

    /// Each of the `switches` may stand alone, for `=true`.
    pub(crate) fn with_switches(
        words: impl IntoIterator<Item = &'a str>,
        switches: &[&str],
    ) -> Result<Self> {
        let field = |word: &'a str| {
            (word.split_once('=').or(switches.contains(&word).then_some((word, "true"))))
                .with_context(|| format!("{:?} is not supported", excerpt(word)))
        };
        words.into_iter().map(field).collect::<Result<_>>().map(Self)
    }

    /// Every field whose key is `wanted`, in order.
    pub(crate) fn all(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<(&'a str, &'a str)> {
        self.0.extract_if(.., |(key, _)| wanted(key)).collect()
    }

    /// The last value given for `key`.
    pub(crate) fn text(&mut self, key: &str) -> Option<&'a str> {
        self.all(|other| other == key).pop().map(|(_, value)| value)
    }

    pub(crate) fn number<T>(&mut self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.text(key).map(|text| number(text, range).context(key.to_owned())).transpose()
    }

    pub(crate) fn choice<T: Copy>(&mut self, key: &str, from: &[(&str, T)]) -> Result<Option<T>> {
        self.text(key).map(|text| choice(text, from).context(key.to_owned())).transpose()
    }

    pub(crate) fn switch(&mut self, key: &str) -> Result<Option<bool>> {
        self.choice(key, &[("true", true), ("false", false)])
    }

    /// Refuses a field that other referees know, unless it has the `harmless` value.
    pub(crate) fn lacks(&mut self, key: &str, harmless: Option<&str>, why: &str) -> Result<()> {
        match self.text(key) {
            Some(value) if Some(value) != harmless => {
                bail!("{:?} is not supported: {why}", excerpt(&format!("{key}={value}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self.0.first() {
            Some((key, _)) => bail!("{:?} is not supported", excerpt(key) + "="),
            None => Ok(()),
        }
    }
}

pub(crate) fn number<T>(text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|number| range.contains(number)).with_context(|| {
        format!("{:?} is not a number from {} to {}", excerpt(text), range.start(), range.end())
    })
}

pub(crate) fn choice<T: Copy>(text: &str, from: &[(&str, T)]) -> Result<T> {
    from.iter().find(|(name, _)| *name == text).map(|&(_, value)| value).with_context(|| {
        let names: Vec<&str> = from.iter().map(|&(name, _)| name).collect();
        format!("{:?} is not supported; choose from {}", excerpt(text), names.join(", "))
    })
}
