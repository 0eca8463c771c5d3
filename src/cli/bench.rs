//! `gorgon bench`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::engine::{Engine, Limits};
use crate::position::{Game, Position};
use crate::variant::Variant;

/// A variant and a FEN on each line.
const POSITIONS: &str = include_str!("../../engine-config/bench.tsv");

/// Search fixed positions from every game; the node count is the search's signature
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon bench")]
pub(super) struct Args {
    /// The depth of each search
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u32).range(1..200))]
    depth: u32,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut engine = Engine::new();
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (name, fen) in POSITIONS.lines().filter_map(|line| line.split_once('\t')) {
        let variant = Variant::built_in(name)?;
        let game = Game::new(Position::from_fen(&variant, fen)?);
        engine.prepare(&variant);
        engine.clear();
        let started = Instant::now();
        let result = engine.search(&game, &Limits::depth(args.depth));
        let elapsed = started.elapsed();
        writeln!(io::stdout(), "{name:10} {}", rate(result.nodes, elapsed))?;
        nodes += result.nodes;
        time += elapsed;
    }
    Ok(writeln!(io::stdout(), "{}", rate(nodes, time))?)
}

fn rate(nodes: u64, time: Duration) -> String {
    format!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64().max(1e-6))
}
