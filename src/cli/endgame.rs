//! `gorgon endgame`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::{Value, json};

use super::game_args::GameArgs;
use gorgon_core::board::Color;
use gorgon_core::endgame::{
    Census, Folders, Longest, Material, Saving, Tables, Tally, Unsolved, cache_folder,
};
use gorgon_core::engine::ENDGAME_MB;
use gorgon_core::search::memory_for_tables;
use gorgon_core::variant::Variant;

/// The version of the JSON.
const FORMAT: u32 = 1;
const BAR_STEPS: u64 = 1000;

/// Solve an ending exactly: how often it is won, and its longest win
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon endgame --variant stheno KRvKS\n  \
    gorgon endgame --variants my-game.toml KBNvK --json")]
pub(super) struct Args {
    /// White's men, v, and Black's men, such as KRvKN; up to five in all
    ending: String,

    #[command(flatten)]
    game: GameArgs,

    /// Where the tables are read and written [default: your cache folder]
    #[arg(long, value_name = "PATH")]
    folder: Option<PathBuf>,

    /// Read and write no tables
    #[arg(long, conflicts_with = "folder")]
    no_cache: bool,

    /// The most memory to use, in MB [default: half of the machine's]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=*ENDGAME_MB.end() as u64))]
    memory: Option<u64>,

    /// Threads to solve on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The threads beyond the caller's own.
pub(super) fn helpers(threads: Option<u16>) -> anyhow::Result<Option<ThreadPool>> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let count = threads.map_or_else(cores, usize::from) - 1;
    Ok((count > 0).then(|| ThreadPoolBuilder::new().num_threads(count).build()).transpose()?)
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.game.variant()?;
    let material =
        Material::parse(variant.rules(), &args.ending).map_err(|cause| anyhow!(cause))?;
    let name = material.name(variant.rules());
    if let Some(folder) = &args.folder {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("--folder {}", folder.display()))?;
    }
    let cache = args.folder.clone().or_else(cache_folder).filter(|_| !args.no_cache);
    let folders = Folders { probed: None, cache, saving: Saving::FromThreeMen };
    let memory = args.memory.map_or_else(memory_for_tables, |megabytes| megabytes << 20);
    let mut tables = Tables::new(&variant, &folders, memory);

    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {elapsed}")?;
    let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_message(name.clone());
    let census = tables.census(&material, helpers(args.threads)?.as_ref(), &|share| {
        bar.set_position(bar.position().max((share * BAR_STEPS as f64) as u64));
        true
    });
    bar.finish_and_clear();
    let census = census.map_err(|cause| match cause {
        Unsolved::TooLarge { .. } => anyhow!("{name}: {cause} (see --memory)"),
        _ => anyhow!("{name}: {cause}"),
    })?;
    let has_positions = census.tallies.iter().any(|tally| tally.positions > 0);
    anyhow::ensure!(has_positions, "{name} has no legal position in this game");

    let folder = tables.folder().filter(|folder| tables.save_error.is_none() && folder.is_dir());
    let folder = folder.map(|folder| folder.display().to_string());
    let text = match args.json {
        true => serde_json::to_string_pretty(&to_json(&variant, &name, &census, folder))? + "\n",
        false => in_words(&variant, &name, &census, folder),
    };
    io::stdout().write_all(text.as_bytes())?;
    match tables.save_error {
        Some(cause) if args.folder.is_some() => Err(anyhow!(cause)),
        Some(cause) => Ok(writeln!(io::stderr(), "warning: {cause}")?),
        None => Ok(()),
    }
}

/// The moves without a capture or pawn move that draw, if there is a limit.
fn move_limit(variant: &Variant) -> Option<u32> {
    Some(variant.rules().clock_limit).filter(|&plies| plies != u32::MAX).map(|plies| plies / 2)
}

/// Only none is 0%, and only all is 100%.
fn percent(count: u64, of: u64) -> String {
    let share = 100.0 * count as f64 / of.max(1) as f64;
    match count {
        0 => "0%".to_owned(),
        _ if count == of => "100%".to_owned(),
        _ if share < 0.01 => "<0.01%".to_owned(),
        _ => format!("{:.2}%", share.min(99.99)),
    }
}

fn in_words(variant: &Variant, name: &str, census: &Census, folder: Option<String>) -> String {
    let limit = move_limit(variant)
        .map_or("no move limit".to_owned(), |moves| format!("a limit of {moves} moves"));
    let mut text = format!("{name} in {}, with {limit}\n\n", variant.name());
    let has_late = census.tallies.iter().any(|tally| tally.drawn_by_limit > 0);
    let mut row = |label: &str, [positions, won, drawn, lost, late]: [&str; 5]| {
        let late = if has_late { late } else { "" };
        text += format!("{label:13} {positions:>13} {won:>8} {drawn:>8} {lost:>8} {late:>20}")
            .trim_end();
        text.push('\n');
    };
    row("", ["positions", "won", "drawn", "lost", "drawn by the limit"]);
    for (color, tally) in Color::BOTH.into_iter().zip(&census.tallies) {
        let counts = [tally.won, tally.drawn(), tally.lost, tally.drawn_by_limit];
        let [won, drawn, lost, late] = counts.map(|count| percent(count, tally.positions));
        row(
            &format!("{color} to move"),
            [&tally.positions.to_string(), &won, &drawn, &lost, &late],
        );
    }
    for ((color, tally), longest) in
        Color::BOTH.into_iter().zip(&census.tallies).zip(&census.longest)
    {
        let unlimited = tally.longest_without_limit.map(|plies| plies.div_ceil(2));
        let beyond = unlimited.filter(|_| unlimited != longest.as_ref().map(|win| win.moves));
        let beyond = beyond.map(|moves| format!(" (with no limit, {moves})")).unwrap_or_default();
        if let Some(Longest { position, moves, line }) = longest {
            let unit = if *moves == 1 { "move" } else { "moves" };
            text += &format!("\n{color}'s longest win takes {moves} {unit}{beyond}:\n");
            text += &format!("  {}\n  {}\n", position.fen(), position.line_for_people(line));
        }
    }
    text + &folder.map(|folder| format!("\nThe tables are in {folder}\n")).unwrap_or_default()
}

fn to_json(variant: &Variant, name: &str, census: &Census, folder: Option<String>) -> Value {
    let side = |color: Color| {
        let tally: &Tally = &census.tallies[color.index()];
        let longest =
            census.longest[color.index()].as_ref().map(|Longest { position, moves, line }| {
                let mut now = position.clone();
                let mut play = |&mv| {
                    let text = now.coordinates(mv);
                    now = now.after(mv);
                    text
                };
                json!({
                    "moves": moves,
                    "fen": position.fen(),
                    "line": Vec::from_iter(line.iter().map(&mut play)),
                    "san": position.line_for_people(line),
                })
            });
        json!({
            "positions": tally.positions,
            "won": tally.won,
            "drawn": tally.drawn(),
            "lost": tally.lost,
            "drawn_by_limit": tally.drawn_by_limit,
            "longest_win": longest,
            "longest_win_without_limit": tally.longest_without_limit.map(|plies| plies.div_ceil(2)),
        })
    };
    json!({
        "format": FORMAT,
        "variant": variant.name(),
        "ending": name,
        "move_limit": move_limit(variant),
        "white_to_move": side(Color::White),
        "black_to_move": side(Color::Black),
        "folder": folder,
    })
}
