//! `gorgon serve`

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};

use anyhow::Context;

use super::eval_args::EvalArgs;
use super::game_args::CatalogArgs;

/// A browser keeps the game by address, so the port should be the same from one day to the next.
const USUAL_PORT: u16 = 8068;

/// Play and analyse on a board in the browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gorgon serve --port 8080")]
pub(super) struct Args {
    /// The port on 127.0.0.1, or 0 for any free one [default: 8068 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address; do not start a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    catalog: CatalogArgs,

    #[command(flatten)]
    eval: EvalArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (catalog, evaluation) = (args.catalog.catalog()?, args.eval.choice()?);
    let listen = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    let listener = args.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "The board is at {address} (Ctrl-C stops the server)")?;
    if !args.no_open {
        // Some launchers return only when the browser ends.
        std::thread::spawn(move || {
            open::that(address).inspect_err(|error| log::info!("no browser was started: {error}"))
        });
    }
    crate::web::serve(listener, catalog, evaluation).context("the server stopped")
}
