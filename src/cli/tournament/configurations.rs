//! Cute Chess's `engines.json`, for `conf=`.

use std::env;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value};

use gorgon_core::files::text;
use gorgon_core::notation::excerpt;
use gorgon_core::variant::problem::Problem;

const FILE_NAME: &str = "engines.json";

/// The keys that mean what a field does.
const FIELDS: [(&str, &str); 10] = [
    ("name", "name"),
    ("command", "cmd"),
    ("protocol", "proto"),
    ("workingDirectory", "dir"),
    ("stderrFile", "stderr"),
    ("timeoutScaleFactor", "tscale"),
    ("whitepov", "whitepov"),
    ("ponder", "ponder"),
    ("restart", "restart"),
    ("debug", "debug"),
];

pub(super) struct Configurations {
    path: PathBuf,
    engines: Vec<Map<String, Value>>,
}

impl Configurations {
    /// From the current folder, or else from where Cute Chess keeps the file.
    pub(super) fn load() -> Result<Self> {
        let folder = |variable| env::var_os(variable).filter(|v| !v.is_empty()).map(PathBuf::from);
        let settings = match cfg!(windows) {
            true => folder("APPDATA"),
            false => folder("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config"))),
        };
        let theirs = settings.unwrap_or_default().join("cutechess");
        let places = [PathBuf::from(FILE_NAME), theirs.join(FILE_NAME)];
        let path = (places.into_iter().find(|path| path.exists()))
            .with_context(|| format!("there is no {FILE_NAME} here or in {}", theirs.display()))?;
        let read = || anyhow::Ok(serde_json::from_str(&text::read(&mut File::open(&path)?)?)?);
        Ok(Self { engines: read().with_context(|| path.display().to_string())?, path })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.engines.iter().filter_map(name_of)
    }

    /// An engine's entry, as the fields that would give it on the command line.
    pub(super) fn fields(&self, name: &str) -> Result<Vec<String>> {
        let path = self.path.display();
        let Some(engine) = self.engines.iter().find(|engine| name_of(engine) == Some(name)) else {
            let problem = Problem::new(format!("{path} has no engine {:?}", excerpt(name)));
            bail!("{}", text::printable(&problem.suggest(name, self.names()).to_string()));
        };
        let mut fields = Vec::new();
        for (key, value) in engine {
            let more = fields_for(key, value);
            fields.extend(more.with_context(|| format!("{path}: {name:?}: {:?}", excerpt(key)))?);
        }
        Ok(fields)
    }
}

fn name_of(engine: &Map<String, Value>) -> Option<&str> {
    engine.get("name")?.as_str()
}

fn fields_for(key: &str, value: &Value) -> Result<Vec<String>> {
    let items = || value.as_array().context("it must be a list").map(|list| list.iter());
    match (key, FIELDS.iter().find(|field| field.0 == key)) {
        _ if value.is_null() || value == "" => Ok(Vec::new()),
        (_, Some((_, field))) => Ok(vec![format!("{field}={}", as_text(value)?)]),
        ("initStrings", _) => items()?
            .map(|line| Ok(format!("initstr={}", as_text(line)?.replace('\n', "\\n"))))
            .collect(),
        ("options", _) => items()?.filter_map(|entry| option(entry).transpose()).collect(),
        ("validateClaims", _) => Ok(vec![format!("trust={}", value == false)]),
        // The engine itself is asked which games it plays.
        ("variants", _) => Ok(Vec::new()),
        _ => bail!("it is not supported"),
    }
}

/// The file lists all of an engine's options, and only those that the user has changed are sent.
fn option(entry: &Value) -> Result<Option<String>> {
    if entry["type"] == "button" {
        return Ok(None);
    }
    let name = entry["name"].as_str().context("an option has no name")?;
    let value = as_text(&entry["value"]).with_context(|| format!("{:?}", excerpt(name)))?;
    let is_default = as_text(&entry["default"]).is_ok_and(|default| default == value);
    Ok((!is_default).then(|| format!("option.{name}={value}")))
}

fn as_text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
        _ => bail!("its value must be a text, a number, true or false"),
    }
}
