//! Loading and saving games.

mod load;
mod save;
mod tree;
mod warnings;

pub(super) use load::{list, open, read};
pub(super) use save::write;
