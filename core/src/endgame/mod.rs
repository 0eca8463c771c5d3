//! Exact endgame tables for any game, solved backwards from the positions in which it ends.
//!
//! A table holds one [`Ending`](ending::Ending): some men that range over the board, and some that
//! are fixed because they can never come back, as a pawn cannot. Whatever leaves the table is an
//! *exit*, whose value another table gives. Those are solved when they are first missed.

mod answer;
mod census;
mod ending;
mod file;
mod folder;
mod geometry;
mod layout;
mod material;
mod model;
mod pace;
mod probe;
mod size;
mod small;
mod solver;
mod symmetry;
mod table;
mod tables;
mod value;

pub use answer::Verdict;
pub(crate) use answer::has_repeated;
pub use census::{Census, Longest, Tally};
pub(crate) use ending::Scene;
pub use folder::{Folders, Saving, cache_folder};
pub use material::Material;
pub(crate) use pace::{Halt, Pace};
pub(crate) use small::Known;
pub use tables::Tables;
pub(crate) use value::Value;

/// Why an ending has no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("there are too many men for a table")]
    TooManyMen,
    #[error("endgame tables cannot hold {0}")]
    Rule(&'static str),
    #[error(
        "the tables for this ending need about {} MB of memory, and {} MB may be used",
        .needed.div_ceil(1 << 20),
        .allowed >> 20
    )]
    TooLarge { needed: u64, allowed: u64 },
    #[error("solving was stopped")]
    Stopped,
}

#[cfg(test)]
mod tests;
