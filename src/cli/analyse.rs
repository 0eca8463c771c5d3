//! `gorgon analyse`

mod drawing;
mod files;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;

use super::eval_args::EvalArgs;
use super::game_args::GameArgs;
use crate::analysis::analyst::Analyst;
use crate::analysis::pick::Numbers;
use crate::analysis::{Format, live};
use crate::engine::{Engine, Limits};
use crate::eval::EvalChoice;
use crate::position::{Game, Move};
use crate::search::SearchSettings;

const POSITION_TIME: Duration = Duration::from_secs(5);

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
  gorgon analyse a.pgn b.pgn --player Carlsen --games 1-20
  gorgon analyse suite.epd --movetime 500")]
pub(super) struct Args {
    /// PGN or EPD files, or - for standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves", "mate", "svg"])]
    files: Vec<PathBuf>,

    /// Only these games of each file, or positions of a suite, such as 3,10-12,40-
    #[arg(long, value_name = "NUMBERS", requires = "files")]
    games: Option<Numbers>,

    /// Only the games of a player with this in the name
    #[arg(long, value_name = "NAME", requires = "files")]
    player: Option<String>,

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

    /// Stop at this depth, in half-moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Stop after this many milliseconds on a position
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Stop after this many nodes on a position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Find a mate, or any other win, in at most this many moves, or prove that there is none
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    mate: Option<u32>,

    /// How many of the best lines to find
    #[arg(long, value_name = "N", default_value_t = 1)]
    multipv: usize,

    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,

    /// The hash table's size in megabytes
    #[arg(long, value_name = "MB", default_value_t = SearchSettings::default().hash_mb)]
    hash: usize,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Draw the position, with arrows for the best move and its push
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if args.files.is_empty() { analyse_position(&args) } else { files::analyse(&args) }
}

fn analyse_position(args: &Args) -> anyhow::Result<()> {
    let game = args.game_so_far()?;
    let mut analyst = args.analyst(args.eval.choice_for(game.position().variant())?)?;
    analyst.limits =
        args.limits().unwrap_or(Limits { move_time: Some(POSITION_TIME), ..Limits::default() });
    let draw = |mv: Option<Move>| {
        args.svg.iter().try_for_each(|path| drawing::save(path, &game.position().svg(mv)))
    };
    // A path that cannot be written should fail before the search, not after it.
    draw(None)?;
    draw(live::analyse(&mut analyst, &game, args.format(), &mut io::stdout())?)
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

    /// Its limits are still to be set.
    fn analyst(&self, evaluation: EvalChoice) -> anyhow::Result<Analyst> {
        let mut engine = Engine::new();
        engine.set_evaluation(evaluation.clone());
        engine.set_hash_mb(self.hash).context("--hash")?;
        engine.set_threads(self.threads).context("--threads")?;
        engine.set_multi_pv(self.multipv).context("--multipv")?;
        Ok(Analyst {
            engine,
            evaluation,
            limits: Limits::default(),
            interrupt: flag_set_by_ctrl_c()?,
        })
    }

    /// `None` if no limit was given.
    fn limits(&self) -> Option<Limits> {
        let Self { depth, nodes, mate, .. } = *self;
        let move_time = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        Some(Limits { depth, nodes, move_time, mate, ..Limits::default() })
            .filter(Limits::is_limited)
    }

    fn format(&self) -> Format {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let wants_color = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        let takes_color = || anstyle_query::windows::enable_ansi_colors() != Some(false);
        match (self.json, wants_color && io::stdout().is_terminal() && takes_color()) {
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
