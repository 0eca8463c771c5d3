//! From the flags to a tournament's settings.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::flags::{Flags, only_value, optional_value};
use super::schedule_flags::{self, MAX_GAMES};
use super::{engine_flags, output_flags};
use crate::arena::dialect::Dialect;
use crate::arena::engines::time_control::TimeControl;
use crate::arena::fields::{Fields, choice, number};
use crate::arena::play::affinity;
use crate::arena::play::schedule::{Format, OpeningPolicy};
use crate::arena::settings::Settings;
use crate::arena::storage::book::{BookFormat, BookSettings};
use crate::cli::game_args::{CatalogArgs, GameArgs};
use gorgon_core::self_play::adjudication::{Adjudication, DrawRule, ResignRule};
use gorgon_core::self_play::openings::DEFAULT_SEED;
use gorgon_core::variant::Variant;

const MAX_COUNT: usize = 1_000_000;

pub(super) fn read(flags: &Flags, dialect: Dialect) -> Result<Settings> {
    let (book, policy) = flags.fields("-openings", book)?.unzip();
    let text = |name| flags.value(name, Ok).map(|text| text.unwrap_or("?").to_owned());
    let interval = |name| flags.value(name, |text| number(text, 0..=MAX_GAMES));
    read_needless(flags)?;
    let debug = flags.read("-debug", |words| {
        optional_value(words)?.map_or(Ok(false), |word| choice(word, &[("all", true)]))
    })?;
    let (pgn, pgn_style) = flags.read("-pgnout", output_flags::pgn)?.unzip();
    let (engines, configured) = engine_flags::read(flags, dialect, debug == Some(true))?;
    let concurrency = flags.value("-concurrency", |text| number(text, 1..=1024))?.unwrap_or(1);
    let cpus = |words: &[&str]| affinity::share_out(optional_value(words)?, &engines, concurrency);
    let wait = flags.value("-wait", |text| number(text, 0..=1_000_000_000))?;
    // Shards must agree on their openings, with no word between them.
    let has_fixed_seed = flags.all("-shard").next().is_some() || dialect == Dialect::Former;
    let seed = flags.value("-srand", |text| number(text, 0..=u64::MAX))?;
    let seed = seed.or(has_fixed_seed.then_some(DEFAULT_SEED));
    let model = if dialect == Dialect::Fastchess { "normalized" } else { "logistic" };
    let settings = Settings {
        dialect,
        schedule: schedule_flags::read(flags, policy.unwrap_or_default(), dialect)?,
        book,
        from_start: flags.is_set("-startpos")?,
        // No larger than cutechess-cli takes.
        seed: seed.unwrap_or_else(|| fastrand::u32(..).into()),
        is_seed_drawn: seed.is_none(),
        adjudication: adjudication(flags, dialect)?,
        sprt: flags.read("-sprt", |words| format!("model={model} {}", words.join(" ")).parse())?,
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
        counts_pairs: counts_pairs(flags, dialect)?,
        debug: debug.is_some(),
        quiet: false,
        identity: [vec![flags.identity(dialect)], configured].concat().join(" "),
        engines,
        variant: variant(flags)?,
        warnings: Vec::new(),
    };
    check(&settings)?;
    if !flags.is_set("-force-concurrency")? {
        check_cores(&settings)?;
    }
    Ok(settings)
}

/// Flags that ask for what is always done.
fn read_needless(flags: &Flags) -> Result<()> {
    flags.is_set("-recover")?;
    flags.value("-autosaveinterval", |text| number(text, 0..=MAX_GAMES)).map(drop)
}

fn counts_pairs(flags: &Flags, dialect: Dialect) -> Result<bool> {
    let why = "results are printed as cutechess-cli prints them";
    let output =
        flags.fields("-output", |fields| fields.lacks("format", Some("cutechess"), why))?;
    let asked = flags.fields("-report", |fields| fields.switch("penta"))?.flatten();
    // With cutechess-cli's output, fastchess counts single games too.
    Ok(asked.unwrap_or(output.is_none() || dialect != Dialect::Fastchess))
}

/// Engines that wait for a core lose time that they did not use.
fn check_cores(settings: &Settings) -> Result<()> {
    let Settings { engines, concurrency, .. } = settings;
    let is_timed = engines.iter().any(|engine| engine.time_control != TimeControl::Unlimited);
    let each = affinity::cpus_for_a_game(engines);
    let needed = each.saturating_mul(*concurrency);
    let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    ensure!(
        !is_timed || needed <= cores,
        "timed games at -concurrency {concurrency} need {needed} cores, {each} each, and this \
         process may use {cores}; -force-concurrency plays them all the same"
    );
    Ok(())
}

fn check(settings: &Settings) -> Result<()> {
    let Settings { schedule, engines, pgn, epd, log, .. } = settings;
    ensure!(settings.sprt.is_none() || engines.len() == 2, "-sprt needs just two engines");
    ensure!(!settings.resume || pgn.is_some(), "-resume needs -pgnout");
    ensure!(
        !settings.from_start || settings.book.is_none(),
        "give -startpos or -openings, not both"
    );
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
    let files = paths.filter(|path| !gorgon_core::files::is_special(path));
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

fn adjudication(flags: &Flags, dialect: Dialect) -> Result<Adjudication> {
    // Only fastchess has defaults for these two.
    let threshold = |fields: &mut Fields| -> Result<(usize, i32)> {
        let (count, score) = (dialect == Dialect::Fastchess).then_some((1, 0)).unzip();
        let count = fields.number("movecount", 1..=MAX_COUNT)?.or(count);
        let score = fields.number("score", 0..=1_000_000)?.or(score);
        Ok((count.context("it needs movecount=")?, score.context("it needs score=")?))
    };
    let draw = flags.fields("-draw", |fields| {
        let after_moves = fields.number("movenumber", 0..=MAX_COUNT)?;
        let (move_count, score) = threshold(fields)?;
        let is_off = dialect == Dialect::Cutechess && after_moves == Some(0);
        Ok((!is_off).then(|| DrawRule { after_moves: after_moves.unwrap_or(0), move_count, score }))
    })?;
    let resign = flags.fields("-resign", |fields| {
        let two_sided = fields.switch("twosided")?.unwrap_or(false);
        threshold(fields).map(|(move_count, score)| ResignRule { move_count, score, two_sided })
    })?;
    let max_moves = flags.value("-maxmoves", |text| number(text, 0..=MAX_COUNT))?;
    Ok(Adjudication { draw: draw.flatten(), resign, max_moves: max_moves.filter(|&n| n > 0) })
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
            let words: Vec<_> = given.chain([flag]).chain(values).collect();
            match super::Flags::new(&words).and_then(|flags| super::read(&flags, flags.dialect())) {
                Ok(settings) => prop_assert!(settings.schedule.total_games(2) > 0),
                Err(error) => prop_assert_eq!(format!("{error:#}").lines().count(), 1),
            }
        }
    }
}
