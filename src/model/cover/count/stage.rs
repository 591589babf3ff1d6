//! Takes a layer of a count through a *stage*, which is a run of levels.
//!
//! Frontiers that differ in bits that a stage does not change cannot become equal within it. So a layer
//! is sharded by those bits, and each shard goes through the whole stage by itself: within one core's
//! cache, and on any core. Where too few bits stay unchanged, the layer is sharded by all of them. Then
//! the stage is short, and leaves the merging to the next one.
//!
//! A sample of the layer goes through the stage first, to learn dead ends and to plan the next stage.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::fast_level::FastLevel;
use super::layer::{Buffers, Layer, Layout, MemoryPool, Sharding};
use super::merge::Merger;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::threads;
use crate::base::work::{Meter, Method, Tuning};
use crate::model::cover::frontier::{PatternTable, Sweep};

const MOST_SHARDS: usize = 2048;
/// The levels of a stage whose shards may meet. Merging costs about as much as one of them.
const UNMERGED_LEVELS: usize = 3;

pub(super) struct Stages<'a> {
    sweep: &'a Sweep,
    /// For each option. Empty if all are free.
    costs: &'a [u8],
    jobs: usize,
    tuning: &'static Tuning,
    mergers: Vec<Merger>,
    /// The memory for the mergers.
    scratch: MemoryPool,
    /// The memory for the layer that is being made.
    memory: MemoryPool,
    /// The buffers of the layer before the last.
    spare: Vec<Buffers>,
    stay: Option<FastLevel>,
    /// How fast the last stage's layer grew: doublings for each level, in 16ths.
    growth_rate: usize,
}

impl<'a> Stages<'a> {
    pub(super) fn new(
        sweep: &'a Sweep,
        costs: &'a [u8],
        jobs: usize,
        tuning: &'static Tuning,
    ) -> Self {
        let (scratch, memory) =
            (MemoryPool::new(limits::COUNT_BYTES / 5), MemoryPool::new(tuning.layer_bytes));
        Self {
            sweep,
            costs,
            jobs,
            tuning,
            mergers: Vec::new(),
            scratch,
            memory,
            spare: Vec::new(),
            stay: None,
            growth_rate: 0,
        }
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.scratch.is_overdrawn() || self.memory.is_overdrawn()
    }

    /// Takes `layer` through its stage. Unless `may_shard`, the result is the same on every machine.
    pub(super) fn advance(
        &mut self,
        layer: &mut Layer,
        may_shard: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let length = layer.stage.unwrap_or(if layer.shards() > 1 { UNMERGED_LEVELS } else { 1 });
        let (levels, len) =
            (layer.level..self.sweep.levels.len().min(layer.level + length), layer.len());
        let is_quick = layer.layout.head() == 1
            && len >= self.tuning.frontiers_for_fast_level
            && self.tuning.uses(Method::FastLevels);
        let fast_levels = self.sweep.levels[levels.clone()].iter().filter(|_| is_quick);
        let mut fast_levels: Vec<_> =
            fast_levels.map(|level| FastLevel::new(self.sweep, level)).collect();
        let (mut sharding, mut next_stage) =
            (Sharding { bits: vec![u64::MAX; layer.layout.key], shards: 1 }, None);
        let shards = (layer.words() / self.tuning.shard_words).min(len / 4).min(MOST_SHARDS);
        if shards > 1 {
            let sample = self.run_sample(layer, levels.clone(), &mut fast_levels, meter)?;
            if may_shard {
                sharding.shards =
                    (shards << (self.growth_rate * levels.len() / 16).min(3)).min(MOST_SHARDS);
                next_stage = self.plan(levels.end, &sample, &mut sharding);
            }
        }
        if layer.shards() > 1 && layer.stage.is_none() {
            fast_levels.iter_mut().for_each(FastLevel::put_off_merging);
        }
        let next = Layer {
            stage: next_stage,
            ..self.run(layer, levels.clone(), &fast_levels, &sharding, meter)?
        };
        let bits = |len: usize| (len as u128 + 1).pow(2).ilog2() as usize * 8;
        self.growth_rate = bits(next.len()).saturating_sub(bits(len)) / levels.len();
        let old = std::mem::replace(layer, next);
        if old.words() < self.tuning.layer_bytes / 128 {
            self.spare = old.buffers;
        }
        Ok(())
    }

    /// Takes a sample of `layer` through `levels`, and returns the words of its frontiers. On the way it
    /// gives the `fast_levels` the dead ends that are common enough to pay for the test.
    fn run_sample(
        &mut self,
        layer: &Layer,
        levels: Range<usize>,
        fast_levels: &mut [FastLevel],
        meter: &mut Meter,
    ) -> Result<Vec<u64>> {
        let size = (layer.len() / 256).clamp(64, 512);
        let is_worth_learning =
            layer.len() >= self.tuning.shard_words / 4 && self.tuning.uses(Method::DeadEnds);
        let mut sample = layer.sample(size);
        let (key, mut frontiers) = (layer.layout.key, Vec::new());
        self.mergers.resize_with(self.mergers.len().max(1), || Merger::new(layer.layout));
        let merger = &mut self.mergers[0];
        for (index, level) in levels.enumerate() {
            merger.load(&sample, 0, 1, &self.scratch)?;
            merger.take_level(
                self.sweep,
                &self.sweep.levels[level],
                self.costs,
                &self.scratch,
                meter,
            )?;
            let records = merger.now.all().chunks_exact(merger.now.width);
            let records = records.step_by(merger.now.len.div_ceil(2 * size).max(1));
            frontiers = records.flat_map(|record| &record[..key]).copied().collect();
            if let Some(fast_level) = fast_levels.get_mut(index).filter(|_| is_worth_learning) {
                let before = frontiers.len();
                let patterns = meter.credit(Method::DeadEnds, |meter| {
                    meter
                        .tick(16 * before)
                        .map(|()| self.sweep.dead_ends(level + 1, &mut frontiers))
                })?;
                if frontiers.len() * 16 < before * 15 {
                    fast_level.dead_ends = Some(PatternTable::new(patterns.into_iter()));
                }
            }
            sample = Layer::of_frontiers(level + 1, layer.layout, frontiers.chunks_exact(key));
        }
        Ok(frontiers)
    }

    /// The ways of a whole layer grow by at most so many bits in `level`.
    fn growth(&self, level: usize) -> usize {
        self.sweep.moves(&self.sweep.levels[level]).len().next_power_of_two().ilog2() as usize
    }

    /// The length of the longest stage from level `first` that leaves enough bits unchanged to shard
    /// `sample` evenly. Sets `sharding` to those bits, if there is such a stage.
    fn plan(&self, first: usize, sample: &[u64], sharding: &mut Sharding) -> Option<usize> {
        let frontiers = sample.chunks_exact(sharding.bits.len());
        let most = frontiers.len() / (sharding.shards / 4).clamp(6, 16);
        let (mut length, mut growth, mut longer) =
            (None, 0, Sharding { shards: 256, ..sharding.clone() });
        for level in first..self.sweep.levels.len() {
            self.sweep.clear_changing(&self.sweep.levels[level], &mut longer.bits);
            let mut sizes = [0; 256];
            frontiers.clone().for_each(|frontier| sizes[longer.shard(frontier)] += 1);
            growth += self.growth(level).max(1);
            let outgrows_cache = level > first + 1 && self.growth_rate * (level - first) > 32;
            if growth > 32
                || outgrows_cache
                || sample.is_empty()
                || sizes.iter().any(|&size| size > most)
            {
                break;
            }
            sharding.bits.clone_from(&longer.bits);
            length = Some(level + 1 - first);
        }
        length.filter(|&length| length >= 2)
    }

    /// The layer after `levels`. There is a fast level for each of them, or for none.
    fn run(
        &mut self,
        layer: &Layer,
        levels: Range<usize>,
        fast_levels: &[FastLevel],
        sharding: &Sharding,
        meter: &mut Meter,
    ) -> Result<Layer> {
        // A record's ways are at most those of the whole layer.
        let growth: usize = levels.clone().map(|level| self.growth(level)).sum();
        let bits = layer.bits() + layer.len().next_power_of_two().ilog2() as usize + growth;
        let layout = Layout { limbs: bits.div_ceil(64).max(layer.layout.limbs), ..layer.layout };
        let threads = self.jobs.min(layer.shards() / 2).max(1);
        let mut buffers = std::mem::take(&mut self.spare);
        buffers.resize_with(threads, Buffers::default);
        buffers.iter_mut().for_each(|buffer| buffer.reset(sharding.shards));
        self.mergers.resize_with(threads.max(self.mergers.len()), || Merger::new(layout));
        self.memory = MemoryPool::new(self.tuning.layer_bytes);
        let may_stay = layer.has_repeats && !fast_levels.is_empty();
        let stay = may_stay.then(|| &*self.stay.get_or_insert_with(FastLevel::stay));

        let (next_shard, scratch) = (AtomicUsize::new(0), &self.scratch);
        let work = |(merger, buffer): (&mut Merger, &mut Buffers), meter: &mut Meter| loop {
            let shard = next_shard.fetch_add(1, Ordering::Relaxed);
            if shard >= layer.shards() {
                return Ok(());
            }
            merger.load(layer, shard, layout.limbs, scratch)?;
            for fast_level in stay.into_iter().chain(fast_levels) {
                meter.credit(Method::FastLevels, |meter| {
                    merger.take_fast_level(fast_level, scratch, meter)
                })?;
            }
            for level in &self.sweep.levels[levels.start + fast_levels.len()..levels.end] {
                merger.take_level(self.sweep, level, self.costs, scratch, meter)?;
            }
            self.memory.draw(8 * merger.now.all().len())?;
            buffer.scatter(merger.now.all(), layout, sharding);
        };
        let mut workers = self.mergers.iter_mut().zip(&mut buffers);
        thread::scope(|scope| {
            let own = workers.next();
            // If a thread cannot be started, the others do its shards.
            let start = |worker| {
                let (work, new_meter) = (&work, meter.for_thread());
                threads::start(scope, move || {
                    let mut meter = new_meter();
                    work(worker, &mut meter).map(|()| meter.stats())
                })
            };
            let helpers: Vec<_> = workers.filter_map(start).collect();
            let mut outcome = own.map_or(Ok(()), |worker| work(worker, meter));
            // After an error, this keeps the helpers from taking further shards.
            next_shard.store(layer.shards(), Ordering::Relaxed);
            for helper in helpers {
                outcome = outcome.and(threads::join(helper).map(|stats| meter.absorb(stats)));
            }
            outcome
        })?;
        let has_repeats = layer.shards() > 1 && layer.stage.is_none();
        Ok(Layer { level: levels.end, layout, buffers, has_repeats, stage: None })
    }
}
