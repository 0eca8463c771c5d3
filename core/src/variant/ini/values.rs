//! Reads an INI game's settings as switches, numbers, ranks, files and results.

use super::game::IniGame;
use crate::board::{MAX_SIDE, file_from_letter};
use crate::variant::definition::Setting;
use crate::variant::problem::Problem;
use crate::variant::unsupported::is_off;

impl IniGame {
    /// The setting of a rule, unless it turns the rule off.
    pub(super) fn rule(&self, key: &str) -> Option<&Setting> {
        self.get(key).filter(|setting| !is_off(&setting.value))
    }

    fn parsed<T>(
        &self,
        key: &str,
        hint: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let read = |setting: &Setting| {
            let message = format!("\"{}\" is not allowed", setting.value);
            parse(&setting.value.to_lowercase()).ok_or_else(|| setting.mistake(key, &message, hint))
        };
        self.get(key).map(read).transpose()
    }

    pub(super) fn switch(&self, key: &str, default: bool) -> Result<bool, Problem> {
        Ok(self.parsed(key, "write true or false", |text| text.parse().ok())?.unwrap_or(default))
    }

    /// The switch of a rule that chess lacks.
    pub(super) fn is_on(&self, key: &str) -> Result<bool, Problem> {
        Ok(self.rule(key).is_some() && self.switch(key, false)?)
    }

    pub(super) fn number(&self, key: &str, default: u32) -> Result<u32, Problem> {
        let parse = |text: &str| if is_off(text) { Some(0) } else { text.parse().ok() };
        Ok(self.parsed(key, "write a whole number", parse)?.unwrap_or(default))
    }

    /// `win`, `loss` or `draw`.
    pub(super) fn result(&self, key: &str) -> Result<Option<&'static str>, Problem> {
        self.parsed(key, "write win, loss or draw", |text| {
            ["win", "loss", "draw"].into_iter().find(|&result| result == text)
        })
    }

    /// What the key's word stands for among `choices`, unless it turns the rule off.
    pub(super) fn choice<T: Copy>(
        &self,
        key: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Problem> {
        if self.rule(key).is_none() {
            return Ok(None);
        }
        let words = Vec::from_iter(choices.iter().map(|choice| choice.0));
        self.parsed(key, &format!("write {} or none", words.join(", ")), |text| {
            choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1)
        })
    }

    /// Counted from 0.
    pub(super) fn rank(&self, key: &str) -> Result<Option<u8>, Problem> {
        self.parsed(key, "write a rank from 1 to 16", from_number)
    }

    /// Counted from 0.
    pub(super) fn file(&self, key: &str) -> Result<Option<u8>, Problem> {
        self.parsed(key, "write a file from a to p, or from 1 to 16", |text| {
            from_number(text).or_else(|| file_from_letter(text.parse().ok()?))
        })
    }
}

fn from_number(text: &str) -> Option<u8> {
    text.parse::<u8>().ok().filter(|number| (1..=MAX_SIDE).contains(number)).map(|n| n - 1)
}
