//! The frontiers before one level of a frontier count, each with its number of ways, divided into shards.
//!
//! A *record* is a run of words: the frontier, its least cost if the cover has costs, and the number
//! of ways to reach it at that cost, lowest limb first.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::model::cover::frontier::hash;

/// The words of a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub key: usize,
    pub has_cost: bool,
    pub limbs: usize,
}

impl Layout {
    /// Where the limbs begin.
    pub(super) fn head(self) -> usize {
        self.key + usize::from(self.has_cost)
    }

    pub(super) fn words(self) -> usize {
        self.head() + self.limbs
    }
}

/// Memory that threads draw on before they allocate.
pub(super) struct MemoryPool(AtomicUsize);

impl MemoryPool {
    pub(super) fn new(bytes: usize) -> Self {
        Self(AtomicUsize::new(bytes))
    }

    pub(super) fn draw(&self, bytes: usize) -> Result<()> {
        let less = |left: usize| Some(left.saturating_sub(bytes));
        match self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, less) {
            Ok(left) if left > bytes => Ok(()),
            _ => Err(out_of_memory()),
        }
    }

    pub(super) fn is_overdrawn(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }
}

pub(super) fn out_of_memory() -> Error {
    let mebibytes = limits::grouped(limits::COUNT_BYTES >> 20);
    Error::too_large(format!("the count exceeds the limit of {mebibytes} MiB of memory"))
}

/// How records are assigned to shards: by a hash of some bits of their frontier.
#[derive(Clone)]
pub(super) struct Sharding {
    pub bits: Vec<u64>,
    pub shards: usize,
}

impl Sharding {
    #[inline]
    pub(super) fn shard(&self, frontier: &[u64]) -> usize {
        let hash =
            hash(self.bits[..frontier.len()].iter().zip(frontier).map(|(bits, word)| bits & word));
        // Mixed again, since the tables within a shard go by the same hash.
        let hash = (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32;
        ((hash * self.shards as u64) >> 32) as usize
    }
}

/// The records that one thread has added to a layer, by shard.
#[derive(Clone, Default)]
pub(super) struct Buffers {
    pub shards: Vec<Vec<u64>>,
    /// The bitwise or of the records' highest limbs.
    pub top: u64,
}

impl Buffers {
    pub(super) fn reset(&mut self, shards: usize) {
        self.shards.resize_with(shards, Vec::new);
        self.shards.iter_mut().for_each(Vec::clear);
        self.top = 0;
    }

    pub(super) fn scatter(&mut self, records: &[u64], layout: Layout, sharding: &Sharding) {
        self.top |= top(records, layout);
        // Constant lengths let the compiler inline the hash and the copy of each record.
        match (layout.key, layout.words()) {
            _ if sharding.shards == 1 => self.shards[0].extend_from_slice(records),
            (1, 2) => self.scatter_each(records, 1, 2, sharding),
            (1, 3) => self.scatter_each(records, 1, 3, sharding),
            (1, 4) => self.scatter_each(records, 1, 4, sharding),
            (key, words) => self.scatter_each(records, key, words, sharding),
        }
    }

    #[inline(always)]
    fn scatter_each(&mut self, records: &[u64], key: usize, words: usize, sharding: &Sharding) {
        for record in records.chunks_exact(words) {
            self.shards[sharding.shard(&record[..key])].extend_from_slice(record);
        }
    }
}

/// The bitwise or of the highest limbs of `records`.
fn top(records: &[u64], layout: Layout) -> u64 {
    records.chunks_exact(layout.words()).fold(0, |all, record| all | record[layout.words() - 1])
}

#[derive(Clone)]
pub(super) struct Layer {
    pub level: usize,
    pub layout: Layout,
    pub buffers: Vec<Buffers>,
    /// Whether a frontier may have several records.
    pub has_repeats: bool,
    /// For how many levels the frontiers of different shards cannot meet, if it was sharded for that.
    pub stage: Option<usize>,
}

impl Layer {
    /// A layer of one shard.
    fn new(level: usize, layout: Layout, records: Vec<u64>) -> Self {
        let top = top(&records, layout);
        Self {
            level,
            layout,
            buffers: vec![Buffers { shards: vec![records], top }],
            has_repeats: false,
            stage: None,
        }
    }

    /// A layer in which each of `frontiers` has one way, at no cost.
    pub(super) fn of_frontiers<'a>(
        level: usize,
        layout: Layout,
        frontiers: impl Iterator<Item = &'a [u64]>,
    ) -> Self {
        let tail: &[u64] = if layout.has_cost { &[0, 1] } else { &[1] };
        let records = frontiers.flat_map(|frontier| frontier.iter().chain(tail)).copied();
        Self::new(level, Layout { limbs: 1, ..layout }, records.collect())
    }

    pub(super) fn shards(&self) -> usize {
        self.buffers[0].shards.len()
    }

    fn runs(&self) -> impl Iterator<Item = &Vec<u64>> {
        self.buffers.iter().flat_map(|buffer| &buffer.shards)
    }

    pub(super) fn words(&self) -> usize {
        self.runs().map(Vec::len).sum()
    }

    pub(super) fn len(&self) -> usize {
        self.words() / self.layout.words()
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &[u64]> {
        self.runs().flat_map(|run| run.chunks_exact(self.layout.words()))
    }

    /// No number of ways has more bits.
    pub(super) fn bits(&self) -> usize {
        let top = self.buffers.iter().fold(0, |all, buffer| all | buffer.top);
        64 * self.layout.limbs - top.leading_zeros() as usize
    }

    /// The words of `shard`, in one piece for each thread.
    pub(super) fn shard(&self, shard: usize) -> impl Iterator<Item = &[u64]> + Clone {
        self.buffers.iter().map(move |buffer| &buffer.shards[shard][..])
    }

    /// About `size` frontiers from all over the layer.
    pub(super) fn sample(&self, size: usize) -> Self {
        let (stride, words) = (self.len().div_ceil(size).max(1), self.layout.words());
        let mut skip = 0;
        let picked = self.runs().flat_map(|run| {
            let picked = run.chunks_exact(words).skip(skip).step_by(stride);
            skip = (skip + stride - run.len() / words % stride) % stride;
            picked.map(|record| &record[..self.layout.key])
        });
        Self::of_frontiers(self.level, self.layout, picked)
    }

    /// Share `index` of `shares`. It goes by the frontiers alone, so it is the same everywhere.
    pub(super) fn share(&self, index: usize, shares: usize) -> Self {
        let sharding = Sharding { bits: vec![u64::MAX; self.layout.key], shards: shares };
        // The level is mixed in, so that a share can be shared out again.
        let is_kept = |record: &&[u64]| {
            let key = &record[..self.layout.key];
            let mixed = hash(key.iter().copied().chain([self.level as u64]));
            sharding.shard(&[mixed]) == index
        };
        Self::new(
            self.level,
            self.layout,
            self.records().filter(is_kept).flatten().copied().collect(),
        )
    }
}
