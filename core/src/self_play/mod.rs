//! Gorgon against itself, and all that any long run of games needs: openings, adjudication and
//! shards.

pub mod adjudication;
pub mod openings;
mod player;
mod shard;
pub mod shuffle;

pub(crate) use player::Finished;
pub use player::Player;
pub use shard::Shard;

/// The standard normal quantile for a two-sided 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// FNV-1a. Unlike the standard library's hash it is the same in every release.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
