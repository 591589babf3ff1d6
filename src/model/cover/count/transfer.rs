//! Counts solutions by a sweep that merges equal frontiers (the transfer-matrix method).
//!
//! It is for any count with many solutions, since its work depends on the frontiers alone.
//!
//! Invariant: a record holds the number of cheapest ways to reach its frontier, and has enough limbs
//! for all that the current stage can add up. The cost is linear in the frontiers of all levels.
//!
//! If a layer outgrows its memory, an earlier small one is split, and its shares are counted one
//! after another. That merges less, and so moves toward plain search.

use num_bigint::BigUint;

use super::layer::{Layer, Layout, out_of_memory};
use super::share::Share;
use super::stage::Stages;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::frontier::Sweep;

/// A count that outgrows its memory is split into this many, and so on up to `MOST_SPLITS` times.
/// One that needs more would take weeks.
const SPLIT: usize = 8;
const MOST_SPLITS: u32 = 6;

/// The least cost of some solutions, and how many have it.
#[derive(Default)]
pub(crate) struct Total {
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

pub(crate) struct FrontierCount<'a> {
    pub sweep: &'a Sweep,
    /// For each option. Empty if all are free.
    pub costs: &'a [u8],
    pub jobs: usize,
    /// Hears after each stage which fraction of the count is done, and whether it has been split.
    pub report: &'a dyn Fn(f64, bool),
}

impl FrontierCount<'_> {
    /// The solutions in `share`. The flag is false if no layer was large enough to divide, so that the
    /// total is of all solutions.
    pub(crate) async fn run(&self, share: Share, meter: &mut Meter) -> Result<(Total, bool)> {
        let tuning = meter.tuning;
        let layout =
            Layout { key: self.sweep.start.len(), has_cost: !self.costs.is_empty(), limbs: 1 };
        let mut pending =
            vec![(Layer::of_frontiers(0, layout, [&self.sweep.start[..]].into_iter()), 0)];
        let (mut total, mut done, mut is_shared) = (Total::default(), 0.0, share.of == 1);
        let enough = tuning.frontiers_per_share.saturating_mul(share.of.max(SPLIT)).min(1 << 21);
        'shares: while let Some((mut layer, splits)) = pending.pop() {
            let (start, weight) = (layer.level, 1.0 / SPLIT.pow(splits) as f64);
            let (mut checkpoint, mut worked) = (None, 0.0);
            let mut stages = Stages::new(self.sweep, self.costs, self.jobs, tuning);
            while layer.level < self.sweep.levels.len() && layer.len() > 0 {
                if !is_shared && layer.len() >= enough {
                    (layer, is_shared) = (layer.share(share.index, share.of), true);
                }
                let is_ripe =
                    layer.level > start && layer.len() >= tuning.frontiers_per_share * SPLIT;
                if checkpoint.is_none()
                    && is_shared
                    && is_ripe
                    && layer.words() < tuning.layer_bytes / 32
                {
                    checkpoint = Some(layer.clone());
                }
                let (before, words) = (layer.level, layer.words());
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
                worked += (words * (layer.level - before)) as f64;
                let left = layer.words() as f64 * (self.sweep.levels.len() - layer.level) as f64;
                (self.report)(done + weight * worked / (worked + left + 1.0), splits > 0);
                meter.pause().await;
            }
            layer.records().for_each(|record| total.add(record, layer.layout));
            done += weight;
        }
        Ok((total, is_shared))
    }
}
