//! `gorgon analyse`

mod drawing;
mod files;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::eval_args::EvalArgs;
use super::game_args::GameArgs;
use crate::analysis::analyst::Analyst;
use crate::analysis::pick::Numbers;
use crate::analysis::{Format, live};
use gorgon_core::engine::{Engine, Limits};
use gorgon_core::eval::EvalChoice;
use gorgon_core::position::{Game, Move};
use gorgon_core::search::SearchSettings;

const POSITION_TIME: Duration = Duration::from_secs(5);

/// For sizing the hash table: a fast thread's speed, and the nodes that fill a megabyte.
const NODES_PER_SECOND: f64 = 2e6;
const NODES_PER_MB: f64 = 100_000.0;
const MOST_HASH_MB: usize = 1024;
/// No search this shallow fills the engine's usual table.
const SHALLOW_DEPTH: u32 = 14;

/// The shell's code for a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Analyse a position, annotate the games of a PGN file, or run an EPD test suite
#[derive(clap::Args)]
#[command(alias = "analyze")]
#[command(after_help = "\
With no limit it thinks for 5 s about a position, for 1 s about each position of a suite, and for
200,000 nodes about each move of a game. Ctrl-C stops it and prints the best so far.

Examples:
  gorgon analyse stheno --moves \"e4 e5\" --depth 12 --multipv 3
  gorgon analyse --fen \"kbK5/pp6/1P6/8/8/8/8/R7 w\" --mate 2
  gorgon analyse games.pgn > annotated.pgn
  gorgon analyse games.pgn --puzzles > puzzles.epd
  gorgon analyse a.pgn b.pgn --player Carlsen --games 1-20
  gorgon analyse suite.epd --movetime 500")]
pub(super) struct Args {
    /// PGN or EPD files, or - for standard input; a game's name here is as --variant
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Only these games of each file, or positions of a suite, such as 3,10-12,40-
    #[arg(long, value_name = "NUMBERS")]
    games: Option<Numbers>,

    /// Only the games of a player with this in the name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Write, as EPD, the positions of the games in which one move alone wins
    #[arg(long, conflicts_with_all = ["json", "multipv"])]
    puzzles: bool,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    eval: EvalArgs,

    /// The position [default: the start position]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play first, in SAN or coordinates
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,

    /// Consider only these first moves
    #[arg(long, num_args = 1.., value_name = "MOVES")]
    searchmoves: Vec<String>,

    /// Stop at this depth, in half-moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Stop after this many milliseconds on a position
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Stop after this many nodes on a position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Find every way to mate, or win otherwise, in at most this many moves, or prove that there is none
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    mate: Option<u32>,

    /// How many of the best lines to find
    #[arg(long, value_name = "N", default_value_t = 1)]
    multipv: usize,

    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,

    /// The hash table's size in megabytes [default: enough for the limit, from 16 to 1024]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Print the solution of --mate as PGN with variations
    #[arg(long, requires = "mate", conflicts_with = "json")]
    pgn: bool,

    /// Draw the position, with arrows for the best move and its push
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<()> {
    args.take_game_from_files()?;
    args.check_flags()?;
    if args.files.is_empty() { analyse_position(&args) } else { files::analyse(&args) }
}

fn analyse_position(args: &Args) -> anyhow::Result<()> {
    let game = args.game_so_far()?;
    let mut analyst = args.analyst(args.eval.choice_for(game.position().variant())?)?;
    let mut limits = args.limits().unwrap_or(Limits::move_time(POSITION_TIME));
    for word in words_of(&args.searchmoves) {
        let mv = game.position().parse_move(word).context("--searchmoves")?;
        if !limits.search_moves.contains(&mv) {
            limits.search_moves.push(mv);
        }
    }
    args.set_limits(&mut analyst, limits)?;
    let draw = |mv: Option<Move>| {
        args.svg.iter().try_for_each(|path| drawing::save(path, &game.position().svg(mv)))
    };
    // A path that cannot be written should fail before the search, not after it.
    draw(None)?;
    draw(live::analyse(&mut analyst, &game, args.format(), &mut io::stdout())?)
}

impl Args {
    /// A bare word that is no file is the name of the game.
    fn take_game_from_files(&mut self) -> anyhow::Result<()> {
        let is_word = |name: &&str| *name != "-" && !name.contains(['/', '\\']);
        let is_stream = |path: &PathBuf| path.metadata().is_ok_and(|about| !about.is_dir());
        let catalog = once_cell::unsync::Lazy::new(|| self.game.catalog.load().0);
        let mut named = self.game.variant.clone();
        for path in std::mem::take(&mut self.files) {
            let name = path.to_str().filter(is_word).filter(|_| !is_stream(&path));
            match name.map(|name| (name, catalog.get(name))) {
                Some((name, Ok(_))) => {
                    if let Some(other) = named.replace(name.to_owned()) {
                        bail!("two games are named: {other} and {name}");
                    }
                }
                Some((name, Err(error))) if !name.contains('.') && !path.exists() => {
                    return Err(error).context(format!("there is no file or game \"{name}\""));
                }
                _ => self.files.push(path),
            }
        }
        self.game.variant = named;
        Ok(())
    }

    fn check_flags(&self) -> anyhow::Result<()> {
        let for_a_position = [
            ("--fen", self.fen.is_some()),
            ("--moves", !self.moves.is_empty()),
            ("--searchmoves", !self.searchmoves.is_empty()),
            ("--mate", self.mate.is_some()),
            ("--svg", self.svg.is_some()),
        ];
        for (flag, is_given) in for_a_position {
            ensure!(!is_given || self.files.is_empty(), "{flag} cannot be used with a FILE");
        }
        let for_files = [
            ("--games", self.games.is_some()),
            ("--player", self.player.is_some()),
            ("--puzzles", self.puzzles),
        ];
        for (flag, is_given) in for_files {
            ensure!(!is_given || !self.files.is_empty(), "{flag} needs a FILE");
        }
        Ok(())
    }

    fn game_so_far(&self) -> anyhow::Result<Game> {
        let mut game = Game::new(self.game.position(self.fen.as_deref())?);
        for word in words_of(&self.moves) {
            let position = game.position();
            let place = || format!("--moves, at move {}", position.move_label());
            game.play(position.parse_move(word).with_context(place)?)?;
        }
        Ok(game)
    }

    /// Its limits are still to be set.
    fn analyst(&self, evaluation: EvalChoice) -> anyhow::Result<Analyst> {
        let mut engine = Engine::new();
        engine.set_evaluation(evaluation.clone());
        engine.use_endgame_cache();
        self.hash.map(|megabytes| engine.set_hash_mb(megabytes)).transpose().context("--hash")?;
        engine.set_threads(self.threads).context("--threads")?;
        engine.set_multi_pv(self.multipv).context("--multipv")?;
        Ok(Analyst {
            engine,
            evaluation,
            limits: Limits::default(),
            lines: self.multipv,
            interrupt: flag_set_by_ctrl_c()?,
            progress: ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg}")?),
            unsolved: Default::default(),
        })
    }

    /// Unless `--hash` says otherwise, the table is made large enough for them.
    fn set_limits(&self, analyst: &mut Analyst, limits: Limits) -> anyhow::Result<()> {
        if self.hash.is_none() {
            analyst.engine.set_hash_mb(hash_mb_for(&limits, self.threads)).context("--hash")?;
        }
        analyst.limits = limits;
        Ok(())
    }

    /// `None` if no limit was given.
    fn limits(&self) -> Option<Limits> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.mate) = (self.depth, self.nodes, self.mate);
        limits.move_time = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        Some(limits).filter(Limits::is_limited)
    }

    fn format(&self) -> Format {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let wants_color = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        let takes_color = || anstyle_query::windows::enable_ansi_colors() != Some(false);
        match (self.json, wants_color && io::stdout().is_terminal() && takes_color()) {
            _ if self.pgn => Format::Pgn,
            (true, _) => Format::Json,
            (false, true) => Format::Colored,
            (false, false) => Format::Text,
        }
    }
}

/// A search with no limit of time or nodes is taken to last the default time, unless it is shallow.
fn hash_mb_for(limits: &Limits, threads: usize) -> usize {
    let is_shallow = limits.depth.is_some_and(|depth| depth <= SHALLOW_DEPTH);
    let time = limits.move_time.or(limits.nodes.is_none().then_some(POSITION_TIME));
    let in_time = time.map(|time| time.as_secs_f64() * NODES_PER_SECOND * threads as f64);
    let nodes = in_time.into_iter().chain(limits.nodes.map(|nodes| nodes as f64)).reduce(f64::min);
    let megabytes =
        nodes.filter(|_| !is_shallow).map_or(0, |nodes| (nodes / NODES_PER_MB) as usize);
    megabytes.clamp(SearchSettings::default().hash_mb, MOST_HASH_MB).next_power_of_two()
}

/// The moves in some arguments, which may hold several, with commas and move numbers.
fn words_of(arguments: &[String]) -> impl Iterator<Item = &str> {
    let words =
        arguments.iter().flat_map(|text| text.split(|c: char| c == ',' || c.is_whitespace()));
    words.map(without_move_number).filter(|word| !word.is_empty())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_table_grows_with_the_search() {
        let default = Limits::move_time(POSITION_TIME);
        for (limits, threads, megabytes) in [
            (&default, 1, 128),
            (&default, 256, MOST_HASH_MB),
            (&Limits::nodes(200_000), 8, 16),
            (&Limits::depth(4), 1, 16),
            (&Limits::depth(30), 1, 128),
        ] {
            assert_eq!(hash_mb_for(limits, threads), megabytes, "{limits:?}");
        }
    }
}
