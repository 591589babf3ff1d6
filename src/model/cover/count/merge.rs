//! One level of a frontier count on one shard: makes every move from every frontier, and adds up the ways of
//! equal results. It is linear in the number of moves made.

use super::fast_level::{FastLevel, Scratch};
use super::layer::{Layer, Layout, MemoryPool};
use super::records::{Records, add};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::frontier::{FrontierSet, Level, Sweep};

/// One thread's shard, on its way through some levels.
pub(super) struct Merger {
    layout: Layout,
    pub now: Records,
    next: Records,
    scratch: Box<Scratch>,
    table: FrontierSet,
}

impl Merger {
    pub(super) fn new(layout: Layout) -> Self {
        let (now, next) = Default::default();
        Self { layout, now, next, scratch: Scratch::new(), table: FrontierSet::new(layout.key) }
    }

    /// Starts on a shard of `layer`, with at least as many `limbs` as that has.
    pub(super) fn load(
        &mut self,
        layer: &Layer,
        shard: usize,
        limbs: usize,
        memory: &MemoryPool,
    ) -> Result<()> {
        self.layout = Layout { limbs, ..layer.layout };
        let (narrow, wide) = (layer.layout.words(), self.layout.words());
        self.now.width = wide;
        self.now.len = layer.shard(shard).map(<[u64]>::len).sum::<usize>() / narrow;
        self.now.reserve(self.now.len, memory)?;
        let mut at = wide;
        for run in layer.shard(shard) {
            let piece = if narrow == wide { run.len().max(1) } else { narrow };
            for words in run.chunks(piece) {
                self.now.words[at..][..piece].copy_from_slice(words);
                self.now.words[at + piece..][..wide - narrow].fill(0);
                at += piece + wide - narrow;
            }
        }
        Ok(())
    }

    pub(super) fn take_fast_level(
        &mut self,
        level: &FastLevel,
        memory: &MemoryPool,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.give_way()?;
        level.take(&self.now, &mut self.next, &mut self.scratch, memory, meter)?;
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Takes the shard through a level of any kind. `costs` has the cost of each option, if records have costs.
    pub(super) fn take_level(
        &mut self,
        sweep: &Sweep,
        level: &Level,
        costs: &[u8],
        memory: &MemoryPool,
        meter: &mut Meter,
    ) -> Result<()> {
        let Layout { key, has_cost, .. } = self.layout;
        let (head, width) = (self.layout.head(), self.layout.words());
        let mut after = vec![0; key];
        self.table.clear();
        self.next.restart(width, memory)?;
        for record in self.now.all().chunks_exact(width) {
            meter.tick(width / 2)?;
            // A stage cannot pause, and one level can make its layer a hundred times larger.
            meter.give_way()?;
            sweep.successors(level, record, &mut after, meter, |option, after| {
                let known = self.table.len();
                self.next.reserve(known, memory)?;
                let number = self.table.insert(after);
                let sum = &mut self.next.words[(number + 1) * width..][..width];
                let price = || option.map_or(0, |option| costs[option as usize].into());
                let cost = has_cost.then(|| record[key] + price());
                if number == known || cost.is_some_and(|cost| cost < sum[key]) {
                    let new = after.iter().chain(&cost).chain(&record[head..]);
                    sum.iter_mut().zip(new).for_each(|(word, new)| *word = *new);
                } else if cost.is_none_or(|cost| cost == sum[key]) {
                    add(&mut sum[head..], &record[head..]);
                }
                Ok(())
            })?;
        }
        self.next.len = self.table.len();
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }
}
