//! Which tournament a command stands for: a new one, or one that its PGN file holds.

use std::collections::HashSet;

use anyhow::Result;

use crate::arena::dialect::Dialect;
use crate::arena::settings::Settings;
use crate::arena::storage::book::{Book, Order};
use crate::arena::storage::journal;
use gorgon_core::self_play::stable_hash;

/// A hash of all that decides how the games go.
pub(super) fn id(settings: &Settings, book: Option<&Book>, order: Order) -> String {
    let Settings { variant, identity, dialect, seed, .. } = settings;
    let book_hash = book.map_or(0, |book| book.content_hash);
    let mark = if order == Order::Shuffled { " shuffled" } else { "" };
    let mut identity = format!("{} {book_hash} {identity}{mark}", variant.start_fen());
    if *dialect != Dialect::Former {
        identity += &format!(" {} {seed}", dialect.name());
    }
    format!("{:016x}", stable_hash(identity.as_bytes()))
}

/// The orders that its book can have. A new tournament takes the first.
pub(super) fn orders(settings: &Settings) -> &'static [Order] {
    settings.book.as_ref().map_or(&[Order::AsWritten], |book| book.orders())
}

/// The last tournament in the file that the command could have begun. It carries on with the seed,
/// the meaning of its flags and the order of its book that it had, whatever a new one would get.
pub(super) fn resumed(
    settings: &Settings,
    book: Option<&Book>,
    read: impl Fn(Dialect) -> Result<Settings>,
) -> Option<(Settings, Order)> {
    let stamps = journal::stamps(&settings.pgn.as_ref().filter(|_| settings.resume)?.path);
    let dialects = [Dialect::Cutechess, Dialect::Fastchess, Dialect::Former];
    let mut readings: Vec<Settings> = dialects.into_iter().flat_map(read).collect();
    let mut seen = HashSet::new();
    for stamp in stamps.iter().rev().filter(|stamp| seen.insert(&stamp.id)) {
        for (place, reading) in readings.iter_mut().enumerate() {
            reading.seed = stamp.seed.filter(|_| reading.is_seed_drawn).unwrap_or(reading.seed);
            let fits = |&&order: &&Order| id(reading, book, order) == stamp.id;
            if let Some(&order) = orders(reading).iter().find(fits) {
                return Some((readings.swap_remove(place), order));
            }
        }
    }
    None
}
