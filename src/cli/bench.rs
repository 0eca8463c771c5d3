//! `gorgon bench`

use std::io::{self, Write};
use std::time::Duration;

use gorgon_core::bench;

/// Search fixed positions from every game; the node count is the search's signature
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon bench")]
pub(super) struct Args {
    /// The depth of each search
    #[arg(long, default_value_t = bench::DEPTH)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..200))]
    depth: u32,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (nodes, time) = bench::run(args.depth, |name, nodes, time| {
        writeln!(io::stdout(), "{name:10} {}", rate(nodes, time))
    })?;
    Ok(writeln!(io::stdout(), "{}", rate(nodes, time))?)
}

fn rate(nodes: u64, time: Duration) -> String {
    format!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64().max(1e-6))
}
