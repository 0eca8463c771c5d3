//! An engine's options: what it declares, and whether it took what it was given. Engines play on
//! after a bad value, which would spoil a test unnoticed.

use std::ops::RangeInclusive;

use super::contestant::{Contestant, OptionValue};
use super::driver::Introduction;
use super::fault::Fault;
use gorgon_core::files::text::printable;
use gorgon_core::variant::problem::Problem;

/// Neither protocol has a way to refuse a value, so these are the words that engines use for it.
const COMPLAINTS: [&str; 14] = [
    "error",
    "fail",
    "invalid",
    "illegal",
    "no such",
    "unknown option",
    "unknown command",
    "not found",
    "not supported",
    "unable to",
    "cannot",
    "can't",
    "could not",
    "couldn't",
];

const MAX_QUOTE: usize = 300;

#[derive(Default)]
pub(super) enum Kind {
    #[default]
    Text,
    Check,
    Button,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
}

/// An option as an engine declares it.
pub(super) struct Declared {
    pub(super) name: String,
    pub(super) kind: Kind,
}

impl Declared {
    /// An engine may declare an option again, when another has changed its choices.
    pub(super) fn find<'a>(all: &'a [Self], name: &str) -> Option<&'a Self> {
        all.iter().rfind(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The engine's spelling of one of a combo's values.
    pub(super) fn choice(&self, value: &str) -> Option<&str> {
        let Kind::Combo(choices) = &self.kind else { return None };
        choices.iter().map(String::as_str).find(|choice| choice.eq_ignore_ascii_case(value))
    }

    /// What to send for the user's `value`: nothing for a button that is not to be pressed.
    fn spell<'a>(&'a self, value: &'a str) -> Result<Option<&'a str>, Fault> {
        let wanted = match (&self.kind, value) {
            (Kind::Text, _) | (Kind::Check, "true" | "false") => return Ok(Some(value)),
            (Kind::Button, "true" | "") => return Ok(Some("")),
            (Kind::Button, "false") => return Ok(None),
            (Kind::Check | Kind::Button, _) => "true or false".to_owned(),
            (Kind::Spin(range), _) => match value.parse() {
                Ok(number) if range.contains(&number) => return Ok(Some(value)),
                _ => format!("a number from {} to {}", range.start(), range.end()),
            },
            (Kind::Combo(choices), _) => match self.choice(value) {
                Some(choice) => return Ok(Some(choice)),
                None => format!("one of {}", choices.join(", ")),
            },
        };
        Err(Fault::Unfit(format!("needs {wanted} for the option {}, not \"{value}\"", self.name)))
    }
}

/// An option's value, and the command that sets it.
pub(super) struct Setting {
    name: String,
    value: String,
    pub(super) command: String,
}

impl Setting {
    /// Judges what the engine said to the command. What is left is a warning.
    pub(super) fn judge(
        &self,
        answer: &[String],
        engine: &Contestant,
        game: &str,
    ) -> Result<Option<String>, Fault> {
        let Self { name, value, .. } = self;
        let is_missing = !engine.can_see(value) && !matches!(value.as_str(), "" | "<empty>");
        let mut complaints = answer.iter().filter(|line| self.is_complaint(line)).peekable();
        let Some(first) = complaints.peek().map(|line| quote(line)) else {
            // Some engines fall back on another evaluation without a word.
            let is_suspect = is_missing && matches!(name.as_str(), "EvalFile" | "VariantPath");
            return Ok(
                is_suspect.then(|| format!("accepts {name}={value}, but there is no such file"))
            );
        };
        // A file of many games may hold some that the engine cannot play.
        let names_game = |line: &&String| {
            line.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).any(|word| word == game)
        };
        let refusal = match name == "VariantPath" && !is_missing {
            true => complaints.find(names_game).map(|line| quote(line)),
            false => Some(first.clone()),
        };
        match refusal {
            Some(cause) => Err(Fault::Unfit(format!("refuses {name}={value}: {cause}"))),
            None => Ok(Some(format!("takes only a part of {name}={value}: {first}"))),
        }
    }

    /// An echo of a name such as "Fail High Margin" is none.
    fn is_complaint(&self, line: &str) -> bool {
        let echoes = [&self.name, &self.value].map(|text| text.to_lowercase());
        let line = line.to_lowercase();
        let times = |text: &str, word: &str| text.matches(word).count();
        COMPLAINTS.iter().any(|word| {
            let echoed: usize =
                echoes.iter().map(|echo| times(echo, word) * times(&line, echo)).sum();
            times(&line, word) > echoed
        })
    }
}

/// Stops at the first of a search's lines that reports an error.
pub(super) fn judge_search(line: &str) -> Result<(), Fault> {
    let text = line.strip_prefix("info string").unwrap_or(line).trim_start().to_lowercase();
    match text.starts_with("error") || text.starts_with("tellusererror") {
        true => Err(Fault::Unfit(format!("cannot search with its options: {}", quote(line)))),
        false => Ok(()),
    }
}

fn quote(line: &str) -> String {
    let text = ["info string", "tellusererror"].iter().find_map(|start| line.strip_prefix(start));
    printable(text.unwrap_or(line).trim()).chars().take(MAX_QUOTE).collect()
}

impl Introduction {
    /// Checks the user's options against the engine's, and words each as a `command`.
    pub(super) fn add_settings(
        &mut self,
        engine: &Contestant,
        declared: &[Declared],
        command: impl Fn(&Declared, &str) -> String,
    ) -> Result<(), Fault> {
        for OptionValue { name, value, required } in &engine.options {
            match Declared::find(declared, name) {
                // The game is chosen once the other options have had their chance to define it.
                _ if name.eq_ignore_ascii_case("UCI_Variant") => {}
                Some(option) => self.settings.extend(option.spell(value)?.map(|value| Setting {
                    name: option.name.clone(),
                    value: value.to_owned(),
                    command: command(option, value),
                })),
                None if *required => {
                    let mut problem = Problem::new(format!("has no option \"{name}\""));
                    if !declared.is_empty() {
                        problem = problem.suggest(name, declared.iter().map(|o| o.name.as_str()));
                    }
                    return Err(Fault::Unfit(problem.to_string()));
                }
                None => self.warnings.push(format!("has no option {name:?}")),
            }
        }
        Ok(())
    }
}

/// The engine's name for the game. The referee sets `UCI_Variant`, and overrules nobody in silence.
pub(super) fn game_name<'a>(engine: &'a Contestant, ours: &'a str) -> Result<&'a str, Fault> {
    let name = engine.variant.as_deref().unwrap_or(ours);
    let is_other = |option: &&OptionValue| {
        option.name.eq_ignore_ascii_case("UCI_Variant") && !option.value.eq_ignore_ascii_case(name)
    };
    match engine.options.iter().find(is_other) {
        Some(OptionValue { value, .. }) => Err(Fault::Unfit(format!(
            "is given UCI_Variant={value}, but the game is {name}; use -variant, or variant="
        ))),
        None => Ok(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_echo_is_no_complaint() {
        let (name, value) = ("Fail High Margin".to_owned(), "errors.txt".to_owned());
        let setting = Setting { name, value, command: String::new() };
        assert!(!setting.is_complaint("info string Fail High Margin set to errors.txt"));
        assert!(setting.is_complaint("info string Fail High Margin: failed to open errors.txt"));
        assert!(setting.is_complaint("No such option: Fail High Margin"));
    }
}
