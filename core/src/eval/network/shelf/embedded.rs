//! The files as every build but the static site's holds them.

use gorgon_config::OTHER_NETWORKS as OTHERS;

use super::FIRST;
use crate::eval::network::file::first_line;

pub(in crate::eval::network) fn file(place: usize) -> &'static [u8] {
    FIRST.get(place).unwrap_or_else(|| &OTHERS[place - FIRST.len()])
}

pub(in crate::eval::network) fn header(place: usize) -> &'static [u8] {
    first_line(file(place))
}
