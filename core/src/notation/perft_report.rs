//! A perft's result in the form that Stockfish prints and tools compare.

use crate::position::Position;
use crate::position::perft::LeafCounts;

impl Position {
    #[doc(hidden)]
    pub fn perft_report(&self, counts: &LeafCounts) -> String {
        let lines =
            counts.by_move.iter().map(|&(mv, n)| format!("{}: {n}\n", self.coordinates(mv)));
        format!("{}\nNodes searched: {}", lines.collect::<String>(), counts.total)
    }
}
