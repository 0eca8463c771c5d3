//! `gorgon train-network`: the recipe for a network, as a series of other subcommands.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Parser, value_parser};

use super::game_args::{CatalogArgs, GameArgs};
use super::{Cli, Command, datagen, tournament};
use gorgon_core::files::whole::{self, Existing};
use gorgon_core::self_play::Shard;

/// The games of the built-in network, and their shares of a batch.
const BATCH: [(&str, u32); 10] = [
    ("golden", 300),
    ("star", 110),
    ("stheno", 350),
    ("diamond", 150),
    ("chess", 100),
    ("golden10", 40),
    ("golden14", 30),
    ("diamond12", 25),
    ("diamond14", 20),
    ("star14", 15),
];
const BATCHES: u32 = 10;
const GAMES: u32 = 4000;
const SELF_PLAY_NODES: &str = "400";
const ADJUDICATION: &str =
    "-resign movecount=3 score=600 twosided=true -draw movenumber=50 movecount=10 score=10";

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

/// Make a network for a game from start to end: rounds of `datagen` and `train`, and a match
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gorgon train-network --variant capablanca my-network\n\nThe same command resumes."
)]
#[command(group = clap::ArgGroup::new("game").required(true).multiple(true))]
pub(super) struct Args {
    /// Where the games and networks go; the last network is network.nnue
    folder: PathBuf,

    /// The game [default: the one game in --variants]
    #[arg(long, value_name = "NAME", group = "game")]
    variant: Option<String>,

    /// A file or folder of your own games
    #[arg(long, value_name = "PATH", group = "game")]
    variants: Option<PathBuf>,

    /// Train a network such as the built-in one, on its games and from nothing
    #[arg(long, group = "game", conflicts_with_all = ["variant", "variants"])]
    fresh: bool,

    /// Rounds of self-play and training; give a higher number later to go on
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Games in a round [default: 4000], or with --fresh, batches of 1140 games [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=5_000_000))]
    games: Option<u32>,

    /// Only play slice I of N of the next round's games; a later run without this trains on them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Pairs of games in the last match, against the evaluation that the game has now
    #[arg(long, value_name = "N", default_value_t = 100)]
    pairs: u32,

    /// The engine that plays that match [default: this program]
    #[arg(long, value_name = "PROGRAM")]
    engine: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let game = (!args.fresh).then(|| args.game()).transpose()?;
    let folder = &args.folder;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut player = args.fresh.then(|| folder.join("weights.txt"));
    if let Some(weights) = &player {
        save(weights, gorgon_config::WEIGHTS.as_bytes())?;
    }
    for round in 1..=args.rounds {
        writeln!(io::stdout(), "== round {round}")?;
        let network = folder.join(format!("round-{round}.nnue"));
        if !network.exists() {
            args.self_play(round, game.as_deref(), player.as_deref())?;
            if args.shard.is_some() {
                return Ok(());
            }
            args.train(&network)?;
        }
        if args.shard.is_none() {
            let bytes = fs::read(&network).with_context(|| network.display().to_string())?;
            save(&folder.join("network.nnue"), &bytes)?;
        }
        player = Some(network);
    }
    match game.zip(player) {
        Some((game, network)) if args.pairs > 0 && args.shard.is_none() => {
            args.compare(&game, &network)
        }
        _ => Ok(()),
    }
}

impl Args {
    fn game(&self) -> anyhow::Result<String> {
        let catalog = CatalogArgs { variants: self.variants.iter().cloned().collect() };
        if let (None, Some(path)) = (&self.variant, &self.variants)
            && catalog.load().1.iter().any(|loaded| loaded.games.len() > 1)
        {
            bail!("{} holds several games; name one with --variant", path.display());
        }
        let game = GameArgs { variant: self.variant.clone(), rules: String::new(), catalog };
        Ok(game.variant()?.name().to_owned())
    }

    fn catalog_flag(&self) -> Option<OsString> {
        self.variants.as_deref().map(|path| joined("--variants=", path))
    }

    fn self_play(&self, round: u32, game: Option<&str>, with: Option<&Path>) -> anyhow::Result<()> {
        let batches = self.games.unwrap_or(BATCHES);
        let files = match game {
            Some(game) => vec![("games", game, self.games.unwrap_or(GAMES))],
            None => BATCH.map(|(game, share)| (game, game, share * batches)).to_vec(),
        };
        for (stem, game, games) in files {
            let prefix = format!("{stem}-{round}.");
            let slice = self.shard.map(|shard| (shard.index + 1, shard.count));
            let infix =
                slice.map(|(place, count)| format!("{place}-of-{count}.")).unwrap_or_default();
            let out = self.folder.join(format!("{prefix}{infix}data"));
            let mut others = self.data_files(&prefix)?;
            others.retain(|other| *other != out);
            let mut words = words!["datagen", joined("--out=", &out), "--variant", game];
            words.extend(words!["--nodes", SELF_PLAY_NODES]);
            words.extend(words!["--games", games.to_string(), "--seed", round.to_string()]);
            words.extend(slice.map(|(place, count)| format!("--shard={place}/{count}").into()));
            words.extend(with.map(|file| joined("--eval-file=", file)));
            words.extend(self.catalog_flag());
            if let Some(Command::Datagen(args)) = parse(words)? {
                datagen::run_beside(args, &others)?;
            }
        }
        Ok(())
    }

    /// Those of the folder whose names begin with `prefix`, in order.
    fn data_files(&self, prefix: &str) -> io::Result<Vec<PathBuf>> {
        let files = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path()));
        let mut data: Vec<PathBuf> = files.collect::<io::Result<_>>()?;
        data.retain(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            // macOS keeps a hidden `._` file beside each on some disks.
            name.starts_with(prefix) && name.ends_with(".data") && !name.starts_with('.')
        });
        data.sort();
        Ok(data)
    }

    /// On all the data so far.
    fn train(&self, network: &Path) -> anyhow::Result<()> {
        let mut words = words!["train", joined("--out=", network)];
        words.extend(self.fresh.then(|| "--fresh".into()).into_iter().chain(self.catalog_flag()));
        words.push("--".into());
        words.extend(self.data_files("")?.into_iter().map(OsString::from));
        super::run(parse(words)?)
    }

    /// The match is played in this process, so that it cannot outlive it.
    fn compare(&self, game: &str, network: &Path) -> anyhow::Result<()> {
        let (own, pgn) = (super::own_program()?, network.with_extension("nnue.pgn"));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut words = words!["-variant", game];
        if let Some(path) = &self.variants {
            words.extend(words!["-variants", path, "-each", joined("option.VariantPath=", path)]);
        }
        words.extend(words!["-each", joined("cmd=", self.engine.as_ref().unwrap_or(&own))]);
        words.extend(words!["nodes=2000", "-engine", "name=Trained"]);
        words.extend(words![joined("option.EvalFile=", network), "-engine", "name=Built-in"]);
        words.extend(words!["-rounds", self.pairs.to_string(), "-games", "2", "-repeat"]);
        words.extend(words!["-concurrency", cores.to_string()]);
        words.extend(ADJUDICATION.split(' ').map(OsString::from));
        words.extend(words!["-pgnout", joined("file=", &pgn), "-resume"]);
        let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy().into_owned()));
        writeln!(io::stdout(), "== match")?;
        tournament::run_as_step(&words)
            .context("the network is ready, but its match is not finished")
    }
}

fn joined(prefix: &str, path: &Path) -> OsString {
    [prefix.as_ref(), path.as_os_str()].into_iter().collect()
}

fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    whole::write(path, bytes, Existing::Replace).with_context(|| path.display().to_string())
}

fn parse(words: Vec<OsString>) -> anyhow::Result<Option<Command>> {
    Ok(Cli::try_parse_from(words!["gorgon"].into_iter().chain(words))?.command)
}
