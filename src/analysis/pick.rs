//! Which entries of a file are analysed.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gorgon_core::notation::pgn::Tags;

/// Places in a file, counted from 1 and written as `3,10-12,40-`.
#[derive(Clone)]
pub(crate) struct Numbers(Vec<RangeInclusive<usize>>);

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |item: &str| {
            let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
            let last =
                if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            Some(first.trim().parse().ok().filter(|first| (1..=last).contains(first))?..=last)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("write numbers from 1 and rising ranges, such as 3,10-12,40-")
    }
}

#[derive(Clone)]
pub(crate) struct Pick {
    pub(crate) numbers: Option<Numbers>,
    /// A part of either player's name, in any letter case.
    pub(crate) player: Option<String>,
}

impl Pick {
    pub(super) fn takes_all(&self) -> bool {
        self.numbers.is_none() && self.player.is_none()
    }

    /// The entries with the picked numbers, and any error. Nothing after the last is read.
    pub(super) fn by_number<T, E>(
        &self,
        entries: impl Iterator<Item = Result<T, E>>,
    ) -> impl Iterator<Item = Result<T, E>> {
        let ranges = self.numbers.clone().map_or_else(|| vec![1..=usize::MAX], |numbers| numbers.0);
        let last = ranges.iter().map(|range| *range.end()).max().unwrap_or(0);
        (1..=last).zip(entries).filter_map(move |(number, entry)| {
            (entry.is_err() || ranges.iter().any(|range| range.contains(&number))).then_some(entry)
        })
    }

    pub(super) fn has_player(&self, tags: &Tags) -> bool {
        let Some(wanted) = self.player.as_deref().map(str::to_lowercase) else { return true };
        let mut names = ["White", "Black"].into_iter().filter_map(|tag| tags.known(tag));
        names.any(|name| name.to_lowercase().contains(wanted.trim()))
    }
}
