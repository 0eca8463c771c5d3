//! `gorgon analyse`

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::game_args::GameArgs;
use crate::analysis::analyst::Analyst;
use crate::analysis::batch::{Batch, BatchError};
use crate::analysis::{Format, games, live, suite};
use crate::engine::{Engine, Limits};
use crate::notation::epd;
use crate::position::{Game, Move};

const POSITION_TIME: Duration = Duration::from_secs(5);
const TEST_TIME: Duration = Duration::from_secs(1);
const NODES_PER_MOVE_OF_A_GAME: u64 = 200_000;

/// The shell's code for a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Analyse a position, annotate the games of a PGN file, or run an EPD test suite
#[derive(clap::Args)]
#[command(alias = "analyze")]
#[command(after_help = "\
With no limit it thinks for 5 s about a position, for 1 s about each position of a suite, and for
200,000 nodes about each move of a game. Ctrl-C stops it and prints the best so far.

Examples:
  gorgon analyse --variant stheno --moves \"e4 e5\" --depth 12 --multipv 3
  gorgon analyse games.pgn > annotated.pgn
  gorgon analyse suite.epd --movetime 500")]
pub(super) struct Args {
    /// A PGN or EPD file, or - for standard input
    #[arg(conflicts_with_all = ["fen", "moves", "svg"])]
    file: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,

    /// The position [default: the start position]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play first, in SAN or coordinates
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,

    /// Stop at this depth, in half-moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Stop after this many milliseconds on a position
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Stop after this many nodes on a position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// How many of the best lines to find
    #[arg(long, value_name = "N", default_value_t = 1)]
    multipv: usize,

    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Draw the position, with arrows for the best move and its push
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    match &args.file {
        Some(path) => analyse_file(&args, path),
        None => analyse_position(&args),
    }
}

fn analyse_position(args: &Args) -> anyhow::Result<()> {
    let game = args.game_so_far()?;
    let mut analyst =
        args.analyst(Limits { move_time: Some(POSITION_TIME), ..Limits::default() })?;
    let draw = |mv: Option<Move>| {
        args.svg.iter().try_for_each(|path| {
            fs::write(path, game.position().svg(mv))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    };
    // A path that cannot be written should fail before the search, not after it.
    draw(None)?;
    draw(live::analyse(&mut analyst, &game, args.format(), &mut io::stdout())?)
}

fn analyse_file(args: &Args, path: &Path) -> anyhow::Result<()> {
    let (catalog, variant) = (args.game.catalog.catalog()?, args.game.variant()?);
    let path = Some(path).filter(|&path| path != Path::new("-"));
    let name = path.map_or_else(|| "standard input".to_owned(), |path| path.display().to_string());
    let unreadable = || format!("cannot read {name}");
    let (mut input, length) = open(path).with_context(unreadable)?;
    let beginning = input.fill_buf().with_context(unreadable)?;
    let is_suite = epd::looks_like_epd(beginning);
    ensure!(!is_suite || args.multipv == 1, "--multipv does not apply to an EPD suite");
    let analyst = args.analyst(match is_suite {
        true => Limits { move_time: Some(TEST_TIME), ..Limits::default() },
        false => Limits { nodes: Some(NODES_PER_MOVE_OF_A_GAME), ..Limits::default() },
    })?;
    let progress = progress_bar(length)?;
    let input = progress.wrap_read(input);
    let mut batch = Batch { analyst, catalog, variant, format: args.format(), progress };
    let run = if is_suite { suite::run } else { games::annotate_all };
    match run(&mut batch, input) {
        Err(error @ BatchError::Output(_)) => Err(error.into()),
        ending => ending.context(name),
    }
}

/// A file or else standard input, and its length if that can be known.
fn open(path: Option<&Path>) -> io::Result<(Box<dyn BufRead>, Option<u64>)> {
    let Some(path) = path else { return Ok((Box::new(io::stdin().lock()), None)) };
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Box::new(BufReader::new(file)), metadata.is_file().then_some(metadata.len())))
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

impl Args {
    fn game_so_far(&self) -> anyhow::Result<Game> {
        let mut game = Game::new(self.game.position(self.fen.as_deref())?);
        let words = self.moves.iter().flat_map(|text| text.split_whitespace());
        for word in words.flat_map(|word| word.split(',')).map(without_move_number) {
            if !word.is_empty() {
                let position = game.position();
                let place = || format!("--moves, at move {}", position.move_label());
                game.play(position.parse_move(word).with_context(place)?)?;
            }
        }
        Ok(game)
    }

    /// `default` applies if no limit was given.
    fn analyst(&self, default: Limits) -> anyhow::Result<Analyst> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads).context("--threads")?;
        engine.set_multi_pv(self.multipv).context("--multipv")?;
        let move_time = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        let limits = match (self.depth, self.nodes, move_time) {
            (None, None, None) => default,
            (depth, nodes, move_time) => Limits { depth, nodes, move_time, ..Limits::default() },
        };
        Ok(Analyst { engine, limits, interrupt: flag_set_by_ctrl_c()? })
    }

    fn format(&self) -> Format {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let wants_color = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        match (self.json, wants_color && io::stdout().is_terminal()) {
            (true, _) => Format::Json,
            (false, true) => Format::Colored,
            (false, false) => Format::Plain,
        }
    }
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// A second Ctrl-C ends the process, in case it is waiting for input.
fn flag_set_by_ctrl_c() -> anyhow::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let handlers_flag = Arc::clone(&flag);
    ctrlc::set_handler(move || {
        if handlers_flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    })?;
    Ok(flag)
}
