//! What the proof-number search knows of positions. It lasts from move to move, so that a mate once
//! proved is carried out.

use crate::search::memory;

/// Its size: this share of the transposition table's, up to so many megabytes.
const SHARE_OF_HASH: usize = 4;
const MOST_MEGABYTES: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    key: u64,
    /// The last proof and disproof numbers at which the search left it open, or zeros.
    pub(super) open: (u32, u32),
    /// The nodes spent below it, which say how much it is worth keeping.
    work: u32,
    /// The plies of the shortest win proved, or 0.
    pub(super) won_in: u8,
    /// The most plies within which no win was found, or 0.
    pub(super) safe_for: u8,
    generation: u8,
}

type Bucket = [Record; 4];

pub(in crate::search) struct ProofTable {
    buckets: Vec<Bucket>,
    generation: u8,
    is_empty: bool,
    /// The searches since the last that proved a win.
    searches_since_win: u8,
}

impl ProofTable {
    /// If the memory cannot be had it has one bucket, and the search then proves only short mates.
    pub(in crate::search) fn beside(hash_mb: usize) -> Self {
        let bytes = (hash_mb.min(SHARE_OF_HASH * MOST_MEGABYTES) << 20) / SHARE_OF_HASH;
        let (mut buckets, count) = (Vec::new(), bytes / size_of::<Bucket>());
        let fits = count > 0 && memory::could_hold(bytes) && buckets.try_reserve(count).is_ok();
        buckets.resize(if fits { count } else { 1 }, Bucket::default());
        Self { buckets, generation: 0, is_empty: true, searches_since_win: u8::MAX }
    }

    pub(in crate::search) fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_empty, true) {
            self.buckets.fill(Bucket::default());
        }
        (self.generation, self.searches_since_win) = (0, u8::MAX);
    }

    pub(super) fn begin_search(&mut self) {
        self.generation = self.generation.wrapping_add(1);
        self.searches_since_win = self.searches_since_win.saturating_add(1);
    }

    pub(super) fn note_win(&mut self) {
        self.searches_since_win = 0;
    }

    /// Whether a win was proved for the last move, since when one may have been pondered in vain.
    pub(super) fn expects_win(&self) -> bool {
        self.searches_since_win <= 2
    }

    fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    pub(super) fn get(&self, key: u64) -> Option<&Record> {
        self.buckets[self.place(key)].iter().find(|record| record.key == key)
    }

    /// The record of a position on which so many more `nodes` were spent. A new one replaces the
    /// one that took the least work, if possible from an earlier search.
    pub(super) fn update(&mut self, key: u64, nodes: u64) -> &mut Record {
        let (place, generation) = (self.place(key), self.generation);
        let worth = |old: &&mut Record| (old.key != key, old.generation == generation, old.work);
        let record = self.buckets[place].iter_mut().min_by_key(worth).expect("a bucket has room");
        if record.key != key {
            *record = Record { key, ..Record::default() };
        }
        record.work = record.work.saturating_add(nodes.try_into().unwrap_or(u32::MAX));
        (record.generation, self.is_empty) = (generation, false);
        record
    }
}
