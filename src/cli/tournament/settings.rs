//! From the flags to a tournament's settings.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::flags::{Flags, only_value, optional_value};
use super::{differences, engine_flags, output_flags};
use crate::arena::fields::{Fields, choice, number};
use crate::arena::play::affinity;
use crate::arena::play::schedule::{Format, OpeningPolicy, Schedule};
use crate::arena::settings::Settings;
use crate::arena::storage::book::{BookFormat, BookSettings};
use crate::cli::game_args::{CatalogArgs, GameArgs};
use crate::self_play::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::self_play::openings::DEFAULT_SEED;
use crate::variant::Variant;

const MAX_GAMES: u64 = 100_000_000;
const MAX_COUNT: usize = 1_000_000;

pub(super) fn read(words: &[String]) -> Result<Settings> {
    let flags = Flags::new(words)?;
    let (book, policy) = flags.fields("-openings", book)?.unzip();
    let text = |name| flags.value(name, Ok).map(|text| text.unwrap_or("?").to_owned());
    let interval = |name| flags.value(name, |text| number(text, 0..=MAX_GAMES));
    read_needless(&flags)?;
    let debug = flags.read("-debug", |words| {
        optional_value(words)?.map_or(Ok(false), |word| choice(word, &[("all", true)]))
    })?;
    let (pgn, pgn_style) = flags.read("-pgnout", output_flags::pgn)?.unzip();
    let (engines, configured) = engine_flags::read(&flags, debug == Some(true))?;
    let concurrency = flags.value("-concurrency", |text| number(text, 1..=1024))?.unwrap_or(1);
    let cpus = |words: &[&str]| affinity::share_out(optional_value(words)?, &engines, concurrency);
    let wait = flags.value("-wait", |text| number(text, 0..=1_000_000_000))?;
    let mut settings = Settings {
        schedule: schedule(&flags, policy.unwrap_or_default())?,
        book,
        seed: flags.value("-srand", |text| number(text, 0..=u64::MAX))?.unwrap_or(DEFAULT_SEED),
        adjudication: adjudication(&flags)?,
        sprt: flags.read("-sprt", |words| words.join(" ").parse())?,
        concurrency,
        cpus: flags.read("-use-affinity", cpus)?.unwrap_or_default(),
        wait: Duration::from_millis(wait.unwrap_or(0)),
        pgn,
        pgn_style: pgn_style.unwrap_or_default(),
        epd: flags.read("-epdout", output_flags::epd)?,
        log: flags.read("-log", output_flags::log)?,
        resume: flags.is_set("-resume")?,
        event: text("-event")?,
        site: text("-site")?,
        report_intervals: [interval("-ratinginterval")?, interval("-outcomeinterval")?]
            .map(|games| games.unwrap_or(0)),
        score_interval: interval("-scoreinterval")?.unwrap_or(1),
        counts_pairs: flags
            .fields("-report", |fields| fields.switch("penta"))?
            .flatten()
            .unwrap_or(true),
        debug: debug.is_some(),
        identity: [vec![flags.identity()], configured].concat().join(" "),
        engines,
        variant: variant(&flags)?,
        warnings: Vec::new(),
    };
    check(&settings)?;
    settings.warnings = differences::warnings(&flags, &settings);
    Ok(settings)
}

/// Flags that ask for what is always done.
fn read_needless(flags: &Flags) -> Result<()> {
    flags.is_set("-recover")?;
    flags.is_set("-force-concurrency")?;
    flags.value("-autosaveinterval", |text| number(text, 0..=MAX_GAMES))?;
    let why = "results are printed as cutechess-cli prints them";
    flags.fields("-output", |fields| fields.lacks("format", Some("cutechess"), why)).map(drop)
}

fn check(settings: &Settings) -> Result<()> {
    let Settings { schedule, engines, pgn, epd, log, .. } = settings;
    ensure!(settings.sprt.is_none() || engines.len() == 2, "-sprt needs just two engines");
    ensure!(!settings.resume || pgn.is_some(), "-resume needs -pgnout");
    let games = schedule.total_games(engines.len());
    ensure!(games <= MAX_GAMES, "the schedule has more than {MAX_GAMES} games");
    if schedule.format == Format::Knockout {
        ensure!(schedule.rounds == 1, "a knockout sets its own -rounds; -games lengthens its ties");
        ensure!(
            schedule.shard.count == 1,
            "a knockout's games depend on results, so it has no -shard"
        );
    }
    let paths = pgn.iter().chain(epd).map(|to| &to.path).chain(log.iter().map(|log| &log.path));
    // A device such as `/dev/stdout` can take them all.
    let files = paths.filter(|path| !crate::files::is_special(path));
    let files: Vec<_> = files.filter_map(|path| std::path::absolute(path).ok()).collect();
    let is_shared = (1..files.len()).any(|i| files[..i].contains(&files[i]));
    ensure!(!is_shared, "-pgnout, -epdout and -log each need a file of their own");
    Ok(())
}

fn variant(flags: &Flags) -> Result<Variant> {
    let paths = flags.all("-variants").map(|values| only_value(values).map(Into::into));
    let catalog = CatalogArgs { variants: paths.collect::<Result<_>>().context("-variants")? };
    let name = flags.value("-variant", Ok)?.map(|name| match name {
        "standard" => "chess",
        "fischerandom" => "chess960",
        ours => ours,
    });
    GameArgs { variant: name.map(str::to_owned), rules: String::new(), catalog }.variant()
}

fn schedule(flags: &Flags, policy: OpeningPolicy) -> Result<Schedule> {
    let default = Schedule::default();
    let count = |text: &str| number(text, 1..=MAX_GAMES);
    let repeat = |values: &[&str]| optional_value(values)?.map_or(Ok(2), count);
    let formats = [
        ("round-robin", Format::RoundRobin),
        ("roundrobin", Format::RoundRobin),
        ("gauntlet", Format::Gauntlet),
        ("knockout", Format::Knockout),
        ("pyramid", Format::Pyramid),
    ];
    Ok(Schedule {
        format: flags.value("-tournament", |text| choice(text, &formats))?.unwrap_or_default(),
        rounds: flags.value("-rounds", count)?.unwrap_or(default.rounds),
        games: flags.value("-games", count)?.unwrap_or(default.games),
        repeat: flags.read("-repeat", repeat)?.unwrap_or(default.repeat),
        policy,
        seeds: flags.value("-seeds", |text| number(text, 0..=MAX_COUNT))?.unwrap_or(default.seeds),
        swaps: !flags.is_set("-noswap")?,
        reversed: flags.is_set("-reverse")?,
        shard: flags
            .value("-shard", |text| text.parse().map_err(anyhow::Error::msg))?
            .unwrap_or(default.shard),
    })
}

fn book(fields: &mut Fields) -> Result<(BookSettings, OpeningPolicy)> {
    let orders = [("sequential", false), ("random", true)];
    let policies = [
        ("default", OpeningPolicy::Repeats),
        ("encounter", OpeningPolicy::Encounter),
        ("round", OpeningPolicy::Round),
    ];
    let book = BookSettings {
        path: fields.text("file").context("it needs file=")?.into(),
        format: fields.choice("format", &[("epd", BookFormat::Epd), ("pgn", BookFormat::Pgn)])?,
        random_order: fields.choice("order", &orders)?.unwrap_or(false),
        plies: fields.number("plies", 0..=MAX_COUNT)?.unwrap_or(usize::MAX),
        start: fields.number("start", 1..=1_000_000_000)?.unwrap_or(1),
    };
    Ok((book, fields.choice("policy", &policies)?.unwrap_or_default()))
}

fn adjudication(flags: &Flags) -> Result<Adjudication> {
    let move_count =
        |f: &mut Fields| f.number("movecount", 1..=MAX_COUNT)?.context("it needs movecount=");
    let score = |f: &mut Fields| f.number("score", 0..=1_000_000)?.context("it needs score=");
    let draw = flags.fields("-draw", |fields| {
        let after_moves = fields.number("movenumber", 0..=MAX_COUNT)?.unwrap_or(0);
        Ok(DrawRule { after_moves, move_count: move_count(fields)?, score: score(fields)? })
    })?;
    let resign = flags.fields("-resign", |fields| {
        let two_sided = fields.switch("twosided")?.unwrap_or(false);
        Ok(ResignRule { move_count: move_count(fields)?, score: score(fields)?, two_sided })
    })?;
    let max_moves = flags.value("-maxmoves", |text| number(text, 0..=MAX_COUNT))?;
    Ok(Adjudication { draw, resign, max_moves: max_moves.filter(|&moves| moves > 0) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const FLAG: &str = "-(each|engine|rounds|games|repeat|shard|srand|sprt|draw|resign|openings|pgnout|epdout|log|seeds|wait|report|use-affinity|debug)";
    const KEY: &str = "(tc|st|nodes|tscale|timemargin|elo0|elo1|score|movecount|file|append|model|args|initstr|option\\.é)=";
    const VALUE: &str = "(0|1|7|-1|1e308|nan|inf|18446744073709551615|[/:+.é]){0,4}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn any_flags_give_a_schedule_or_one_line(
            flag in FLAG,
            values in prop::collection::vec((prop::option::of(KEY), VALUE), 0..3),
        ) {
            let given = "-engine -engine -each cmd=x depth=1".split(' ').map(str::to_owned);
            let values = values.into_iter().map(|(key, value)| key.unwrap_or_default() + &value);
            match super::read(&given.chain([flag]).chain(values).collect::<Vec<_>>()) {
                Ok(settings) => prop_assert!(settings.schedule.total_games(2) > 0),
                Err(error) => prop_assert_eq!(format!("{error:#}").lines().count(), 1),
            }
        }
    }
}
