//! `-engine` and `-each`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::flags::Flags;
use crate::arena::engines::contestant::{Contestant, OptionValue, Protocol};
use crate::arena::engines::time_control::{TimeControl, seconds};
use crate::arena::fields::Fields;
use crate::notation::excerpt;

const OPTION: &str = "option.";
const MAX_ENGINES: usize = 256;

pub(super) fn read(flags: &Flags) -> Result<Vec<Contestant>> {
    let mut common = Contestant::default();
    for words in flags.all("-each") {
        apply(&mut common, words, false).context("-each")?;
    }
    let engine = |(words, number): (&[&str], usize)| {
        let mut engine = common.clone();
        let checked = apply(&mut engine, words, true).and_then(|()| check(&engine));
        checked.map(|()| engine).with_context(|| format!("-engine {number}"))
    };
    let engines: Vec<_> = flags.all("-engine").zip(1..).map(engine).collect::<Result<_>>()?;
    ensure!(engines.len() >= 2, "a match needs at least two -engine flags (see --help)");
    ensure!(engines.len() <= MAX_ENGINES, "a tournament takes at most {MAX_ENGINES} engines");
    Ok(engines)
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
    let mut fields = Fields::new(words.iter().copied())?;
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
    update(&mut engine.depth, fields.number("depth", 1..=1000)?.map(Some));
    update(&mut engine.nodes, fields.number("nodes", 1..=1_000_000_000_000)?.map(Some));
    update(&mut engine.timeout_scale, fields.number("tscale", 0.001..=10_000.0)?.map(Some));
    engine.arguments.extend(fields.all(|key| key == "arg").iter().map(|arg| arg.1.to_owned()));
    for (key, value) in fields.all(|key| key.starts_with(OPTION)) {
        let name = key[OPTION.len()..].to_owned();
        engine.options.retain(|option| !option.name.eq_ignore_ascii_case(&name));
        engine.options.push(OptionValue { name, value: value.to_owned(), required: is_own });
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
