//! `gorgon analyse` on files of games and test suites.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Args;
use crate::analysis::batch::{Batch, BatchError};
use crate::analysis::games::{self, Players};
use crate::analysis::pick::Pick;
use crate::analysis::suite::{self, Totals};
use gorgon_core::engine::Limits;
use gorgon_core::files::text::{BLOCK_BYTES, printable};
use gorgon_core::notation::epd;

const TEST_TIME: Duration = Duration::from_secs(1);
const NODES_PER_MOVE_OF_A_GAME: u64 = 200_000;

#[derive(Default)]
struct Summary {
    players: Option<Players>,
    totals: Option<Totals>,
    puzzles: Option<usize>,
}

/// A bad file is reported, and the others go on.
pub(super) fn analyse(args: &Args) -> anyhow::Result<()> {
    let paths = Vec::from_iter(
        args.files.iter().map(|path| Some(&**path).filter(|&path| path != Path::new("-"))),
    );
    // A misspelt name should not wait for the files before it.
    for &path in paths.iter().flatten() {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut batch = Batch {
        catalog: args.game.catalog.catalog()?,
        variant: args.game.variant()?,
        analyst: args.analyst(args.eval.choice()?)?,
        format: args.format(),
        pick: Pick { numbers: args.games.clone(), player: args.player.clone() },
        file: String::new(),
        has_several_files: paths.len() > 1,
        progress: ProgressBar::hidden(),
        evaluations: Default::default(),
    };
    let (mut summary, mut failures) = (Summary::default(), Vec::new());
    for &path in &paths {
        match analyse_one(args, &mut batch, path, &mut summary) {
            Err(error) if matches!(error.downcast_ref(), Some(BatchError::Output(_))) => {
                return Err(error);
            }
            ending => failures.extend(ending.err()),
        }
        if batch.analyst.is_interrupted() {
            break;
        }
    }
    let output = |written: io::Result<()>| written.map_err(BatchError::Output);
    summary.players.iter().try_for_each(|players| output(games::sum_up(&batch, players)))?;
    summary.totals.iter().try_for_each(|totals| output(suite::sum_up(&batch, totals)))?;
    summary.puzzles.inspect(|count| batch.remark(format_args!("puzzles found: {count}")));
    batch.evaluations.iter().for_each(|line| batch.remark(line));
    let last = failures.pop();
    failures.iter().for_each(|error| batch.remark(printable(&format!("error: {error:#}"))));
    last.map_or(Ok(()), Err)
}

fn analyse_one(
    args: &Args,
    batch: &mut Batch,
    path: Option<&Path>,
    summary: &mut Summary,
) -> anyhow::Result<()> {
    let name = path.map_or_else(|| "standard input".to_owned(), |path| path.display().to_string());
    let unreadable = || format!("cannot read {name}");
    let (mut input, length) = open(path).with_context(unreadable)?;
    let is_suite = epd::looks_like_epd(input.fill_buf().with_context(unreadable)?);
    for (flag, is_given) in [
        ("--multipv", args.multipv != 1),
        ("--player", args.player.is_some()),
        ("--puzzles", args.puzzles),
    ] {
        ensure!(!is_suite || !is_given, "{name}: {flag} does not apply to an EPD suite");
    }
    let limits = args.limits().unwrap_or_else(|| match is_suite {
        true => Limits::move_time(TEST_TIME),
        false => Limits::nodes(NODES_PER_MOVE_OF_A_GAME),
    });
    args.set_limits(&mut batch.analyst, limits)?;
    (batch.file, batch.progress) = (name.clone(), progress_bar(length)?);
    batch.analyst.progress = batch.progress.clone();
    let input = batch.progress.wrap_read(input);
    let ending = match is_suite {
        true => suite::run(batch, input, &mut summary.totals),
        false if args.puzzles => games::find_puzzles(batch, input, &mut summary.puzzles),
        false => games::annotate_all(batch, input, &mut summary.players),
    };
    match ending {
        Err(error @ BatchError::Output(_)) => Err(error.into()),
        ending => ending.context(name),
    }
}

/// A file or else standard input, and its length if that can be known.
fn open(path: Option<&Path>) -> io::Result<(impl BufRead + use<>, Option<u64>)> {
    let buffered = |input: Box<dyn Read>| BufReader::with_capacity(BLOCK_BYTES, input);
    let Some(path) = path else { return Ok((buffered(Box::new(io::stdin())), None)) };
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((buffered(Box::new(file)), metadata.is_file().then_some(metadata.len())))
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(length: Option<u64>) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "[{bar:30}] {percent}% read, {elapsed}: {msg}"),
        None => (ProgressBar::no_length(), "{elapsed}: {msg}"),
    };
    bar.set_style(ProgressStyle::with_template(template)?.progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
