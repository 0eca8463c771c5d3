//! Mistakes in a variant's definition, and where they stand.

use std::{fmt, sync::Arc};

use crate::files::text::printable;

/// A file is read no further than this many mistakes.
pub(crate) const MAX_MISTAKES: usize = 100;

/// The most names that a hint lists.
const MAX_CHOICES: usize = 60;

/// Where a setting was written: a file or an option, and the line if it has lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: Arc<str>,
    pub line: Option<usize>,
    /// It is a file within Gorgon, which a user cannot mend.
    pub(crate) is_built_in: bool,
}

impl Origin {
    pub(crate) fn new(source: &str) -> Self {
        Self { source: printable(source).into(), line: None, is_built_in: false }
    }

    pub(crate) fn built_in(source: &str) -> Self {
        Self { is_built_in: true, ..Self::new(source) }
    }

    pub(crate) fn at_line(&self, line: usize) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { origin: Some(self.clone()), ..Problem::new(message) }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub origin: Option<Origin>,
    pub message: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { origin: None, message: one_short_line(&message.into()), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(printable(&hint.into())), ..self }
    }

    pub fn without_hint(&self) -> Self {
        Self { hint: None, ..self.clone() }
    }

    /// Hints at the one of `known` that `word` is likely a misspelling of, else at all of them.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(word, known.iter().copied()) {
            Some(name) => self.hint(format!("did you mean \"{name}\"?")),
            _ if known.len() > MAX_CHOICES => self.hint("nothing has a name like it"),
            _ => self.hint(format!("choose from {}", known.join(", "))),
        }
    }
}

/// The one of `known` that `word` is likely a misspelling of.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&word, &name.to_lowercase());
    known.min_by_key(|name| distance(name)).filter(|name| distance(name) <= 1 + name.len() / 5)
}

/// A message may quote input of any length and content, and must still be one line of a protocol.
fn one_short_line(message: &str) -> String {
    const HALF: usize = 120;
    let mut letters: Vec<char> = printable(message).chars().collect();
    if letters.len() > 2 * HALF {
        letters.splice(HALF..letters.len() - HALF, "...".chars());
    }
    letters.into_iter().collect()
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint.as_ref().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

/// Why a variant could not be had: an unknown name, or mistakes in its definition.
///
/// ```
/// # use gorgon_core::*;
/// let error = Variant::built_in("goldne").unwrap_err();
/// assert!(error.to_string().contains("did you mean \"golden\"?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
pub struct VariantError {
    #[doc(hidden)]
    pub problems: Vec<Problem>,
}

impl VariantError {
    /// Puts the mistakes of settings that come from a built-in game at `own`, which made them so.
    pub(crate) fn blamed_on(mut self, own: &Origin) -> Self {
        for problem in &mut self.problems {
            if let Some(origin) = problem.origin.as_mut().filter(|origin| origin.is_built_in) {
                *origin = own.clone();
                problem.message.insert_str(0, "the inherited ");
            }
        }
        self
    }
}

impl From<Problem> for VariantError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

/// `value`, if nothing went wrong on the way to it.
pub(crate) fn unless_any<T>(problems: Vec<Problem>, value: T) -> Result<T, VariantError> {
    if problems.is_empty() { Ok(value) } else { Err(VariantError { problems }) }
}
