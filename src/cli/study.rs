//! `gorgon study`

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::endgame::helpers;
use super::eval_args::EvalArgs;
use super::game_args::NamedGameArgs;
use crate::study::{Mates, Study};
use gorgon_core::search::THREAD_STACK;

const MAX_GAMES: i64 = 10_000_000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Measure a game by self-play: its balance, draws, length, piece values and mating material
#[derive(clap::Args)]
#[command(after_help = "Ctrl-C stops early and reports on the games played so far.\n\n\
    Example:\n  gorgon study stheno\n  gorgon study --variants my-game.toml --json")]
pub(super) struct Args {
    #[command(flatten)]
    game: NamedGameArgs,

    #[command(flatten)]
    eval: EvalArgs,

    /// Games from the start position, for the score, draws, length and endings
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(..=MAX_GAMES))]
    games: u32,

    /// Games with unequal material, for the piece values
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(..=MAX_GAMES))]
    odds_games: u32,

    /// The search for each move: it ends with the first depth that reaches this many nodes
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Do not solve which pieces and pairs can force mate
    #[arg(long)]
    no_mates: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.game.merged().variant()?;
    let evaluation = &args.eval.choice_for(&variant)?;
    anyhow::ensure!(args.games != 1, "--games must be 0, or at least 2 to give a margin");
    let has_work = args.games + args.odds_games > 0 || !args.no_mates;
    anyhow::ensure!(has_work, "--games and --odds-games are both 0");
    let threads = args.threads.map_or(0, usize::from);
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(THREAD_STACK).build()?;
    ctrlc::set_handler(|| {
        // A second Ctrl-C does not wait for the games under way.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    })?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new((args.games + args.odds_games).into()).with_style(style);
    let Args { games, odds_games, nodes, seed, .. } = args;
    let on_game_end = &|| progress.inc(1);
    let study =
        Study { games, odds_games, nodes, seed, evaluation, stop: &INTERRUPTED, on_game_end };
    let report = pool.install(|| study.run(&variant));
    progress.finish_and_clear();
    let mut report = report?;
    if !args.no_mates {
        let spinner = ProgressBar::new_spinner();
        report.mates = Some(Mates::of(&variant, helpers(args.threads)?.as_ref(), &|ending| {
            spinner.set_message(format!("solving {ending}"));
            !INTERRUPTED.load(Ordering::Relaxed)
        }));
        spinner.finish_and_clear();
    }

    let text = match args.json {
        true => serde_json::to_string_pretty(&report)? + "\n",
        false => report.to_string(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
