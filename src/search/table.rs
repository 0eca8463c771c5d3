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

#[derive(Clone, Copy)]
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
