//! `gorgon serve`

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};

use anyhow::Context;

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
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let catalog = args.catalog.catalog()?;
    let listen = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    let listener = args.port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "The board is at {address} (Ctrl-C stops the server)")?;
    if let Some(mut opener) = browser_opener().filter(|_| !args.no_open) {
        opener.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        std::thread::spawn(move || {
            opener.status().inspect_err(|error| log::info!("no browser was started: {error}"))
        });
    }
    crate::web::serve(listener, catalog).context("the server stopped")
}

/// The system's way to open an address, if there is a desktop to open it on.
fn browser_opener() -> Option<Command> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match std::env::consts::OS {
        "windows" => Some(Command::new("explorer")),
        "macos" => Some(Command::new("open")),
        _ => (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")).then(|| Command::new("xdg-open")),
    }
}
