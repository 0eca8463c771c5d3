//! The files that a tournament reads and writes.

pub(crate) mod book;
pub(crate) mod journal;
pub(crate) mod record;
