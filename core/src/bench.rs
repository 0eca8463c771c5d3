//! Searches fixed positions from every game. The node count is the search's signature.

use std::time::Duration;

use crate::engine::{Engine, Limits, Solving};
use crate::position::{Game, Position};
use crate::search::Instant;
use crate::variant::Variant;

pub const DEPTH: u32 = 11;

/// The nodes and the time in all. `report` gets each position's game, nodes and time.
pub fn run<E>(
    depth: u32,
    mut report: impl FnMut(&str, u64, Duration) -> Result<(), E>,
) -> Result<(u64, Duration), E> {
    let mut engine = Engine::new();
    engine.set_solving(Solving::InPlay);
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (name, fen) in gorgon_config::BENCH.lines().filter_map(|line| line.split_once('\t')) {
        let variant = Variant::built_in(name).expect("the bench has only built-in games");
        let position = Position::from_fen(&variant, fen).expect("its positions are legal");
        let game = Game::new(position);
        engine.prepare(&variant);
        engine.clear();
        let started = Instant::now();
        let result = engine.search(&game, &Limits::depth(depth));
        let elapsed = started.elapsed();
        report(name, result.nodes, elapsed)?;
        nodes += result.nodes;
        time += elapsed;
    }
    Ok((nodes, time))
}
