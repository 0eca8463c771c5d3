//! `gorgon datagen-gpu`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, anyhow, ensure};
use rayon::prelude::*;

use super::eval_args::EvalArgs;
use super::game_args::CatalogArgs;
use crate::eval::EvalChoice;
use crate::train::data::{Header, Writer};
use crate::train::gpu::{self, Played, Series};
use crate::variant::Variant;

/// As `datagen --varied`, but on an NVIDIA GPU, for games like chess; run it again to resume
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gorgon datagen-gpu --player ./player --out data/1- golden stheno"
)]
pub(super) struct Args {
    /// The games, which are played in this order
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,

    /// The program built from gpu/main.cu
    #[arg(long, value_name = "FILE")]
    player: PathBuf,

    /// Each game's file is this, its name and `.data`
    #[arg(long, value_name = "PREFIX")]
    out: PathBuf,

    /// The number of games of each; a GPU plays thousands at once, and 0 only checks the rules
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    games: u32,

    /// Stop the player after so long, and keep the games that it has finished
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,

    /// Nodes a move; the depth that reaches them is finished
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    nodes: u32,

    #[command(flatten)]
    eval: EvalArgs,

    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Check the player's count of moves and its evaluation in every position
    #[arg(long)]
    verify: bool,

    #[command(flatten)]
    catalog: CatalogArgs,
}

/// Where a series is written.
struct Target {
    path: PathBuf,
    header: Header,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (catalog, choice) = (args.catalog.catalog()?, args.eval.choice()?);
    let variants: Vec<_> =
        args.names.iter().map(|name| catalog.get(name)).collect::<Result<_, _>>()?;
    for (at, variant) in variants.iter().enumerate() {
        let name = variant.name();
        ensure!(variants[..at].iter().all(|other| other.name() != name), "{name} is named twice");
    }
    let plans = variants.par_iter().map(|variant| plan(&args, variant, &choice));
    let (series, targets): (Vec<Series>, Vec<Target>) = plans.collect::<anyhow::Result<_>>()?;
    let count = series.iter().map(|series| series.numbers.len()).sum();
    let in_player = || format!("the player {}", args.player.display());
    let answer = if count > 0 { play(&args, &series).with_context(in_player)? } else { Vec::new() };
    let games = Played::all(&answer, count).ok_or(anyhow!("it did not answer with games"));
    let games = games.with_context(in_player)?;

    let (mut rest, mut first, mut shares) = (&games[..], 0, Vec::new());
    for (series, target) in series.iter().zip(&targets) {
        let (end, own) = (first + series.numbers.len(), rest);
        let own = &own[..own.partition_point(|game| game.place < end)];
        let numbered = own.iter().map(|game| (series.numbers[game.place - first], game));
        shares.push((series, target, Vec::from_iter(numbered)));
        (rest, first) = (&rest[own.len()..], end);
    }
    let saved: Vec<_> = (shares.par_iter())
        .map(|(series, target, games)| {
            save(series, target, games, args.verify).with_context(|| name_of(&target.path))
        })
        .collect();
    let positions: usize = saved.into_iter().sum::<anyhow::Result<_>>()?;
    Ok(writeln!(io::stdout(), "Added {} games with {positions} positions.", games.len())?)
}

fn name_of(path: &Path) -> String {
    path.display().to_string()
}

fn plan(args: &Args, variant: &Variant, choice: &EvalChoice) -> anyhow::Result<(Series, Target)> {
    let name = variant.name();
    let series =
        choice.refusal(variant).map_or_else(|| Series::new(variant, choice, args.seed), Err);
    let mut series = series.map_err(|cause| anyhow!("{name}: {cause}"))?;
    let eval = choice.path_for(variant).unwrap_or_default();
    let header = Header {
        variant: name.to_owned(),
        rules: String::new(),
        start: series.start.fen(),
        seed: args.seed,
        nodes: args.nodes.into(),
        eval: eval.file_name().unwrap_or_default().display().to_string(),
        varied: true,
    };
    let mut path = args.out.clone();
    path.as_mut_os_string().push(format!("{name}.data"));
    // Closed until the games are back, since there may be more files than can be open.
    let (_, present) = Writer::open(&path, &header, true).with_context(|| name_of(&path))?;
    series.numbers.extend((0..args.games).filter(|number| !present.contains(number)));
    Ok((series, Target { path, header }))
}

fn play(args: &Args, series: &[Series]) -> anyhow::Result<Vec<u8>> {
    let mut player =
        Command::new(&args.player).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = BufWriter::new(player.stdin.take().expect("it is piped"));
    let limits = (args.nodes, args.seconds.unwrap_or(u32::MAX));
    let (sent, output) = std::thread::scope(|scope| {
        let sender = scope.spawn(move || gpu::write_job(series, limits, &mut input));
        let output = player.wait_with_output();
        (sender.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), output)
    });
    let output = output?;
    ensure!(output.status.success(), "it failed ({})", output.status);
    ensure!(sent.is_ok(), "it did not read its job");
    Ok(output.stdout)
}

/// Gives the number of scored positions. A faulty game does not cost the others.
fn save(
    series: &Series,
    target: &Target,
    games: &[(u32, &Played<'_>)],
    verifies: bool,
) -> anyhow::Result<usize> {
    let records: Vec<_> = (games.par_iter().with_min_len(256))
        .map_init(Series::finisher, |finisher, &game| series.record(game, finisher, verifies))
        .collect();
    let (mut writer, present) = Writer::open(&target.path, &target.header, true)?;
    let mut positions = 0;
    for record in records.iter().flatten().filter(|record| !present.contains(&record.number)) {
        writer.add(record)?;
        positions += record.plies.iter().filter(|ply| ply.score().is_some()).count();
    }
    records.into_iter().find_map(Result::err).map_or(Ok(positions), |cause| Err(anyhow!(cause)))
}
