//! What the public API has that the engine itself does not need. The core trusts its callers and
//! speaks in numbers; what is here checks its input, and gives values that stand alone.

mod board;
mod catalog;
mod moves;
mod network;
mod pgn;
mod piece;

pub use board::SquareError;
pub use catalog::Added;
pub use moves::{MoveDetails, Push};
pub use network::Network;
pub use pgn::{PgnError, PgnReader};
pub use piece::Piece;
