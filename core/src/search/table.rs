//! The transposition table that all threads share.
//!
//! An entry is two atomic words, with the key stored XORed with the data. A reader that sees
//! halves of two different writes finds that the key does not match.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::rebased;
use super::{Bound, memory};
use crate::position::Move;

const GENERATIONS: u8 = 32;
/// The low bits of the key word, which hold bound, PV flag and generation.
const TAGS: u64 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Not yet known to be legal.
    pub(super) mv: Move,
    pub(super) score: i32,
    pub(super) eval: i32,
    pub(super) depth: i32,
    /// `None` if only the evaluation is known.
    pub(super) bound: Option<Bound>,
    /// The position has been on a principal variation.
    pub(super) was_pv: bool,
}

impl Entry {
    /// Whether the entry proves that the value lies on its score's side of `threshold`.
    #[inline(always)]
    pub(super) fn settles(&self, threshold: i32) -> bool {
        let wanted = if self.score >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound == Some(wanted) || self.bound == Some(Bound::Exact)
    }
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key word and the data word.
    #[inline(always)]
    fn load(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Cluster([Slot; 4]);

pub(super) struct Table {
    clusters: Vec<Cluster>,
    generation: u8,
}

impl Table {
    /// `None` if the memory cannot be had.
    pub(super) fn new(megabytes: usize) -> Option<Self> {
        let bytes = megabytes.checked_mul(1 << 20).filter(|&bytes| memory::could_hold(bytes))?;
        let count = (bytes / size_of::<Cluster>()).max(1);
        let mut clusters = Vec::new();
        clusters.try_reserve_exact(count).ok()?;
        memory::prefer_huge_pages(clusters.spare_capacity_mut());
        clusters.resize_with(count, Cluster::default);
        Some(Self { clusters, generation: 0 })
    }

    /// The smallest table, to hold the place of one that is not needed yet.
    pub(super) fn tiny() -> Self {
        Self { clusters: vec![Cluster::default()], generation: 0 }
    }

    pub(super) fn megabytes(&self) -> usize {
        size_of_val(&self.clusters[..]) >> 20
    }

    pub(super) fn clear(&mut self) {
        self.clusters.fill_with(Cluster::default);
        self.generation = 0;
    }

    pub(super) fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        memory::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        for slot in &self.cluster(key).0 {
            let (tagged, data) = slot.load();
            if (tagged ^ key) & !TAGS == 0 {
                return Some(Entry {
                    mv: Move::from_bits(data as u32),
                    depth: depth_of(data),
                    score: rebased(i32::from((data >> 32) as i16), -(ply as i32)),
                    eval: i32::from((data >> 48) as i16),
                    bound: [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)]
                        [(tagged & 3) as usize],
                    was_pv: tagged & 4 != 0,
                });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots = &self.cluster(key).0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (tagged, data) = slot.load();
            let age = self.age(tagged);
            if (tagged ^ key) & !TAGS == 0 {
                let is_shallow = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= depth_of(data);
                if is_shallow && age == 0 && entry.bound != Some(Bound::Exact) {
                    return;
                }
                if entry.mv == Move::NONE {
                    entry.mv = Move::from_bits(data as u32);
                }
                victim = slot;
                break;
            }
            let worth = if tagged == 0 { i32::MIN } else { depth_of(data) - 4 * age };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = u64::from(entry.mv.to_bits())
            | u64::from(entry.depth.clamp(0, 255) as u8) << Move::BITS
            | u64::from(rebased(entry.score, ply as i32) as u16) << 32
            | u64::from(entry.eval as u16) << 48;
        let tags = entry.bound.map_or(0, |bound| bound as u8 + 1)
            | u8::from(entry.was_pv) << 2
            | self.generation << 3;
        victim.check.store((key & !TAGS | u64::from(tags)) ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }

    #[inline(always)]
    fn age(&self, tagged: u64) -> i32 {
        i32::from(self.generation.wrapping_sub(tagged as u8 >> 3) % GENERATIONS)
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub(super) fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.0).take(1000);
        sample
            .map(|slot| slot.load().0)
            .filter(|&tagged| tagged != 0 && self.age(tagged) == 0)
            .count() as u32
    }
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    i32::from((data >> Move::BITS) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::{MATE, mated_at};

    fn entry(mv: u32, depth: i32, bound: Bound) -> Entry {
        Entry {
            mv: Move::from_bits(mv),
            score: -35,
            eval: 1200,
            depth,
            bound: Some(bound),
            was_pv: false,
        }
    }

    /// Keys that differ above the tags.
    fn key(number: u64) -> u64 {
        number << 8 | 0x55
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, mut chance) = (Table::new(1).unwrap(), fastrand::Rng::with_seed(1));
        for _ in 0..1000 {
            let stored = Entry {
                mv: Move::from_bits(chance.u32(..)),
                score: chance.i32(-25_000..25_000),
                eval: chance.i32(-25_000..25_000),
                depth: chance.i32(0..200),
                bound: [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)]
                    [chance.usize(..4)],
                was_pv: chance.bool(),
            };
            let key = chance.u64(..);
            table.store(key, 7, stored);
            assert_eq!(table.probe(key, 3), Some(stored));
            assert_eq!(table.probe(key ^ 1 << chance.u32(8..64), 3), None);
        }
    }

    #[test]
    fn a_mate_is_counted_from_the_ply_that_asks() {
        let table = Table::tiny();
        for (stored, read) in [(MATE - 9, MATE - 5), (mated_at(9), mated_at(5))] {
            table.store(key(1), 6, Entry { score: stored, ..entry(1, 4, Bound::Exact) });
            assert_eq!(table.probe(key(1), 2).unwrap().score, read);
        }
    }

    #[test]
    fn a_deep_result_outlasts_a_shallow_one_until_the_next_search() {
        let mut table = Table::tiny();
        table.store(key(1), 0, entry(7, 12, Bound::Lower));
        table.store(key(1), 0, entry(0, 2, Bound::Upper));
        assert_eq!(table.probe(key(1), 0), Some(entry(7, 12, Bound::Lower)));
        table.begin_search();
        table.store(key(1), 0, entry(0, 2, Bound::Upper));
        assert_eq!(table.probe(key(1), 0), Some(entry(7, 2, Bound::Upper)), "the move is kept");
    }

    #[test]
    fn a_full_cluster_gives_up_its_shallowest_or_oldest_entry() {
        let mut table = Table::tiny();
        let held =
            |table: &Table| Vec::from_iter((1..=6).filter(|&n| table.probe(key(n), 0).is_some()));
        for (number, depth) in [(1, 9), (2, 3), (3, 8), (4, 10), (5, 7)] {
            table.store(key(number), 0, entry(1, depth, Bound::Lower));
        }
        assert_eq!(held(&table), [1, 3, 4, 5]);
        table.begin_search();
        table.store(key(5), 0, entry(1, 7, Bound::Lower));
        table.store(key(6), 0, entry(1, 1, Bound::Lower));
        assert_eq!(held(&table), [1, 4, 5, 6]);
        table.clear();
        assert_eq!((held(&table).len(), table.fullness()), (0, 0));
    }

    #[test]
    fn halves_of_two_writes_match_neither_key() {
        let (one, other) = (Table::tiny(), Table::tiny());
        one.store(key(1), 0, entry(1, 5, Bound::Lower));
        other.store(key(2), 0, entry(0x123, 9, Bound::Upper));
        one.clusters[0].0[0].data.store(other.clusters[0].0[0].data.load(Relaxed), Relaxed);
        assert_eq!((one.probe(key(1), 0), one.probe(key(2), 0)), (None, None));
    }
}
