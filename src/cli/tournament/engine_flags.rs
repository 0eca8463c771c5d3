//! `-engine` and `-each`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::configurations::Configurations;
use super::flags::{Flags, POLYGLOT};
use crate::arena::dialect::Dialect;
use crate::arena::engines::contestant::{Contestant, OptionValue, Protocol, Restart};
use crate::arena::engines::time_control::{TimeControl, seconds};
use crate::arena::fields::Fields;
use crate::arena::words;
use gorgon_core::notation::excerpt;

const OPTION: &str = "option.";
const SWITCHES: [&str; 4] = ["ponder", "whitepov", "debug", "trust"];
const MAX_ENGINES: usize = 256;

/// The engines, and all that `conf=` added to their fields.
pub(super) fn read(
    flags: &Flags,
    dialect: Dialect,
    debug: bool,
) -> Result<(Vec<Contestant>, Vec<String>)> {
    let common: Vec<&[&str]> = flags.all("-each").collect();
    let mut configured = Vec::new();
    let engine = |(own, number): (&[&str], usize)| {
        let (mut engine, place) = (Contestant::default(), format!("-engine {number}"));
        // Each list of fields beats those before it.
        let mut lists: Vec<_> = common.iter().map(|&words| (words, "-each", false)).collect();
        let is_former = dialect == Dialect::Former;
        lists.insert(if is_former { lists.len() } else { 0 }, (own, &place, true));
        let entry = lists.iter().enumerate().rev().find_map(|(at, list)| {
            let name = list.0.iter().rev().find_map(|field| field.strip_prefix("conf="))?;
            Some((if is_former { 0 } else { at }, name))
        });
        for (at, (words, flag, is_own)) in lists.into_iter().enumerate() {
            if let Some((_, name)) = entry.filter(|entry| entry.0 == at) {
                configured.extend(configure(&mut engine, name).context(place.clone())?);
            }
            apply(&mut engine, words, is_own).context(flag.to_owned())?;
        }
        engine.debug |= debug;
        check(&engine).context(place)?;
        Ok(engine)
    };
    let engines: Vec<_> = flags.all("-engine").zip(1..).map(engine).collect::<Result<_>>()?;
    ensure!(engines.len() >= 2, "a match needs at least two -engine flags (see --help)");
    ensure!(engines.len() <= MAX_ENGINES, "a tournament takes at most {MAX_ENGINES} engines");
    Ok((engines, configured))
}

/// Applies an entry of `engines.json`, and returns it as fields. A name that was given stays.
fn configure(engine: &mut Contestant, entry: &str) -> Result<Vec<String>> {
    let (words, name) = (Configurations::load()?.fields(entry)?, engine.name.clone());
    apply(engine, &words.iter().map(String::as_str).collect::<Vec<_>>(), true)
        .with_context(|| format!("conf={}", excerpt(entry)))?;
    update(&mut engine.name, Some(name).filter(|name| !name.is_empty()));
    Ok(words)
}

fn check(engine: &Contestant) -> Result<()> {
    ensure!(!engine.command.is_empty(), "it needs cmd=");
    let has_clock = engine.time_control != TimeControl::Unlimited;
    ensure!(
        has_clock || engine.depth.is_some() || engine.nodes.is_some(),
        "it needs a limit: a finite tc=, or st=, depth= or nodes="
    );
    Ok(())
}

/// Sets what `words` give, and leaves the rest as it is.
fn apply(engine: &mut Contestant, words: &[&str], is_own: bool) -> Result<()> {
    ensure!(!words.iter().any(|word| word.contains(['\n', '\r'])), "a field holds a line break");
    let mut fields = Fields::with_switches(words.iter().copied(), &SWITCHES)?;
    fields.text("conf");
    fields.lacks("book", None, POLYGLOT)?;
    fields.lacks("bookdepth", None, POLYGLOT)?;
    fields.lacks(
        "trust",
        Some("false"),
        "the referee knows the rules of every game that it runs",
    )?;
    let restarts = [("auto", Restart::Auto), ("on", Restart::On), ("off", Restart::Off)];
    update(&mut engine.restart, fields.choice("restart", &restarts)?);
    update(&mut engine.ponders, fields.switch("ponder")?);
    update(&mut engine.scores_for_white, fields.switch("whitepov")?);
    update(&mut engine.debug, fields.switch("debug")?);
    let first_lines = fields.all(|key| key == "initstr");
    engine.first_lines.extend(first_lines.iter().map(|(_, text)| text.replace("\\n", "\n")));
    let protocols = [("uci", Protocol::Uci), ("xboard", Protocol::XBoard)];
    update(&mut engine.command, fields.text("cmd").map(Into::into));
    update(&mut engine.name, fields.text("name").map(Into::into));
    update(&mut engine.protocol, fields.choice("proto", &protocols)?);
    update(&mut engine.directory, fields.text("dir").map(|path| Some(path.into())));
    update(&mut engine.stderr, fields.text("stderr").map(|path| Some(path.into())));
    update(&mut engine.variant, fields.text("variant").map(|name| Some(name.into())));
    update(&mut engine.time_control, time_control(&mut fields)?);
    let margin = fields.number("timemargin", 0..=1_000_000_000)?;
    update(&mut engine.time_margin, margin.map(Duration::from_millis));
    for key in ["plies", "depth"] {
        update(&mut engine.depth, fields.number(key, 1..=1000)?.map(Some));
    }
    update(&mut engine.nodes, fields.number("nodes", 1..=1_000_000_000_000)?.map(Some));
    update(&mut engine.timeout_scale, fields.number("tscale", 0.001..=10_000.0)?.map(Some));
    for (key, text) in fields.all(|key| matches!(key, "arg" | "args")) {
        let words = if key == "arg" { Some(vec![text.to_owned()]) } else { words::split(text) };
        engine.arguments.extend(words.context("args: a quotation mark is not closed")?);
    }
    for (key, value) in fields.all(|key| key.starts_with(OPTION)) {
        let name = key[OPTION.len()..].to_owned();
        let is_same = |option: &mut OptionValue| option.name.eq_ignore_ascii_case(&name);
        let replaced = engine.options.extract_if(.., is_same).last();
        let required = is_own || replaced.is_some_and(|option| option.required);
        engine.options.push(OptionValue { name, value: value.to_owned(), required });
    }
    fields.finish()
}

fn update<T>(setting: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *setting = value;
    }
}

fn time_control(fields: &mut Fields) -> Result<Option<TimeControl>> {
    let control = match (fields.text("tc"), fields.text("st")) {
        (None, None) => return Ok(None),
        (Some(text), None) => TimeControl::parse(text).with_context(|| {
            format!("tc: {:?} is not a time control such as 10+0.1 or 40/5:00", excerpt(text))
        }),
        (None | Some("inf"), Some(text)) => {
            (seconds(text).filter(|time| !time.is_zero())).map(TimeControl::PerMove).with_context(
                || format!("st: {:?} is not a positive number of seconds", excerpt(text)),
            )
        }
        (Some(_), Some(_)) => bail!("tc= and st= cannot both be given"),
    };
    control.map(Some)
}
