//! Counts solutions by a sweep that merges equal frontiers (the transfer-matrix method).
//!
//! Invariant: a record holds the number of cheapest ways to reach its frontier, and has enough limbs
//! for all that the current stage can add up. The cost is linear in the frontiers of all steps.
//!
//! If a layer outgrows its memory, an earlier small one is split, and its shares are counted one
//! after another. That merges less, and so moves toward plain search.

use num_bigint::BigUint;

use super::count::Share;
use super::layer::{Layer, Layout, out_of_memory};
use super::stage::Stages;
use super::sweep::Sweep;
use crate::base::error::Result;
use crate::base::work::Meter;

/// The memory of one count.
pub(super) const BYTES: usize = 2 << 30;

/// The sizes that a census goes by. Tests make them small.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// The bytes of a layer. There are two, with as much again for their growth, and the shards.
    pub layer_bytes: usize,
    /// The words of a shard that fits a core's cache.
    pub shard_words: usize,
    /// A layer of so many frontiers is worth the tables of a shortcut.
    pub shortcut: usize,
    /// So many frontiers for each share make the shares about even.
    pub per_share: usize,
    /// The checks of work in which a search may end the count before it is shared out.
    pub search: usize,
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            layer_bytes: BYTES / 5,
            shard_words: 4096,
            shortcut: 48,
            per_share: 2048,
            search: 256,
        }
    }
}

/// A count that outgrows its memory is split into this many, and so on up to `MOST_SPLITS` times.
/// One that needs more would take weeks.
const SPLIT: usize = 8;
const MOST_SPLITS: u32 = 6;

/// The least cost of some solutions, and how many have it.
#[derive(Default)]
pub(super) struct Total {
    pub cost: u64,
    pub ways: BigUint,
}

impl Total {
    fn add(&mut self, record: &[u64], layout: Layout) {
        let cost = if layout.has_cost { record[layout.key] } else { 0 };
        let bytes: Vec<u8> =
            record[layout.head()..].iter().flat_map(|limb| limb.to_le_bytes()).collect();
        if self.ways == BigUint::ZERO || cost < self.cost {
            *self = Self { cost, ways: BigUint::ZERO };
        }
        if cost == self.cost {
            self.ways += BigUint::from_bytes_le(&bytes);
        }
    }
}

/// What a census says after each stage.
pub(super) struct Progress {
    /// About which share is done.
    pub done: f64,
    /// The frontiers of the stage, times their words and its steps.
    pub work: usize,
    pub is_split: bool,
}

/// Hears of the progress, and returns whether to go on.
pub(super) type Watcher<'a> = &'a mut dyn FnMut(Progress, &mut Meter) -> Result<bool>;

pub(super) struct Census<'a> {
    pub sweep: &'a Sweep,
    /// For each option. Empty if all are free.
    pub costs: &'a [u8],
    pub jobs: usize,
    pub sizes: Sizes,
}

impl Census<'_> {
    /// The solutions in `share`, or `None` if `watch` stops it. The flag is false if no layer was
    /// large enough to share out, so that the total is of all solutions.
    pub(super) fn run(
        &self,
        share: Share,
        watch: Watcher,
        meter: &mut Meter,
    ) -> Result<Option<(Total, bool)>> {
        let layout =
            Layout { key: self.sweep.start.len(), has_cost: !self.costs.is_empty(), limbs: 1 };
        let mut pending =
            vec![(Layer::of_frontiers(0, layout, [&self.sweep.start[..]].into_iter()), 0)];
        let (mut total, mut done, mut is_shared) = (Total::default(), 0.0, share.of == 1);
        let enough = self.sizes.per_share.saturating_mul(share.of.max(SPLIT)).min(1 << 21);
        'shares: while let Some((mut layer, splits)) = pending.pop() {
            let (start, weight) = (layer.step, 1.0 / SPLIT.pow(splits) as f64);
            let (mut checkpoint, mut worked) = (None, 0.0);
            let mut stages = Stages::new(self.sweep, self.costs, self.jobs, self.sizes);
            while layer.step < self.sweep.steps.len() && layer.len() > 0 {
                if !is_shared && layer.len() >= enough {
                    (layer, is_shared) = (layer.share(share.index, share.of), true);
                }
                let is_ripe = layer.step > start && layer.len() >= self.sizes.per_share * SPLIT;
                if checkpoint.is_none()
                    && is_shared
                    && is_ripe
                    && layer.words() < self.sizes.layer_bytes / 32
                {
                    checkpoint = Some(layer.clone());
                }
                let (before, len, words) = (layer.step, layer.len(), layer.words());
                // Until the share is taken, the layers must be the same on every machine.
                match stages.advance(&mut layer, is_shared, meter) {
                    Err(_) if stages.is_out_of_memory() => {
                        let whole = checkpoint
                            .filter(|_| splits < MOST_SPLITS)
                            .ok_or_else(out_of_memory)?;
                        pending.extend(
                            (0..SPLIT).map(|index| (whole.share(index, SPLIT), splits + 1)),
                        );
                        continue 'shares;
                    }
                    outcome => outcome?,
                }
                let work = len.midpoint(layer.len()) * layout.key * (layer.step - before);
                worked += (words * (layer.step - before)) as f64;
                let left = layer.words() as f64 * (self.sweep.steps.len() - layer.step) as f64;
                let done = done + weight * worked / (worked + left + 1.0);
                if !watch(Progress { done, work, is_split: splits > 0 }, meter)? {
                    return Ok(None);
                }
            }
            layer.records().for_each(|record| total.add(record, layer.layout));
            done += weight;
        }
        Ok(Some((total, is_shared)))
    }
}
