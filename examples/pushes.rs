//! Lists the pushes in the PGN on standard input, and draws each game's last position.
//!
//! Usage: `cargo run --example pushes < games.pgn`

use std::error::Error;
use std::io;

use gorgon_chess::{PgnReader, Push};

fn main() -> Result<(), Box<dyn Error>> {
    for game in PgnReader::new(io::stdin().lock()) {
        let game = game?;
        let mut position = game.start().clone();
        for ply in &game.mainline().plies {
            if let Some(Push { piece, from, to, .. }) = position.describe(ply.mv)?.push {
                let name = position.variant().piece_name(piece).unwrap_or("piece");
                println!("{} pushes a {name} from {from} to {to}", position.san(ply.mv));
            }
            position.play(ply.mv)?;
        }
        println!("{position}\n{}\n", game.result());
    }
    Ok(())
}
