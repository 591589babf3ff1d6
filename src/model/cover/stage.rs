//! Takes a layer of a census through a *stage*, which is a run of steps.
//!
//! Frontiers that differ in bits that a stage leaves alone cannot meet within it. So a layer is dealt
//! into shards by those bits, and each shard goes through the whole stage by itself: within one core's
//! cache, and on any core. Where too few bits are left alone, the layer is dealt by all of them. Then
//! the stage is short, and leaves the merging to the next one.
//!
//! A sample goes ahead of the layer, to learn its dead ends and to plan the next stage.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::census::{BYTES, Sizes};
use super::layer::{Allowance, Deal, Hand, Layer, Layout};
use super::merge::Merger;
use super::patterns::Patterns;
use super::shortcut::Shortcut;
use super::sweep::Sweep;
use crate::base::error::Result;
use crate::base::threads;
use crate::base::work::Meter;

const MOST_SHARDS: usize = 2048;
/// The steps of a stage whose shards may meet. Merging costs about as much as one of them.
const BLIND_STEPS: usize = 3;

pub(super) struct Stages<'a> {
    sweep: &'a Sweep,
    /// For each option. Empty if all are free.
    costs: &'a [u8],
    jobs: usize,
    sizes: Sizes,
    mergers: Vec<Merger>,
    /// The memory for the mergers.
    scratch: Allowance,
    /// The memory for the layer that is being made.
    memory: Allowance,
    /// The buffers of the layer before the last.
    spare: Vec<Hand>,
    stay: Option<Shortcut>,
    /// By how many bits the last stage's layer grew in each step, in 16ths.
    swell: usize,
}

impl<'a> Stages<'a> {
    pub(super) fn new(sweep: &'a Sweep, costs: &'a [u8], jobs: usize, sizes: Sizes) -> Self {
        let (scratch, memory) = (Allowance::new(BYTES / 5), Allowance::new(sizes.layer_bytes));
        Self {
            sweep,
            costs,
            jobs,
            sizes,
            mergers: Vec::new(),
            scratch,
            memory,
            spare: Vec::new(),
            stay: None,
            swell: 0,
        }
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.scratch.is_overdrawn() || self.memory.is_overdrawn()
    }

    /// Takes `layer` through its stage. Unless `may_deal`, the result is the same on every machine.
    pub(super) fn advance(
        &mut self,
        layer: &mut Layer,
        may_deal: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let length = layer.stage.unwrap_or(if layer.shards() > 1 { BLIND_STEPS } else { 1 });
        let (steps, len) =
            (layer.step..self.sweep.steps.len().min(layer.step + length), layer.len());
        let is_quick = layer.layout.head() == 1 && len >= self.sizes.shortcut;
        let shortcuts = self.sweep.steps[steps.clone()].iter().filter(|_| is_quick);
        let mut shortcuts: Vec<_> = shortcuts.map(|step| Shortcut::new(self.sweep, step)).collect();
        let (mut deal, mut next_stage) =
            (Deal { bits: vec![u64::MAX; layer.layout.key], shards: 1 }, None);
        let shards = (layer.words() / self.sizes.shard_words).min(len / 4).min(MOST_SHARDS);
        if shards > 1 {
            let sample = self.scout(layer, steps.clone(), &mut shortcuts, meter)?;
            if may_deal {
                deal.shards = (shards << (self.swell * steps.len() / 16).min(3)).min(MOST_SHARDS);
                next_stage = self.plan(steps.end, &sample, &mut deal);
            }
        }
        if layer.shards() > 1 && layer.stage.is_none() {
            shortcuts.iter_mut().for_each(Shortcut::put_off_merging);
        }
        let next = Layer {
            stage: next_stage,
            ..self.run(layer, steps.clone(), &shortcuts, &deal, meter)?
        };
        let bits = |len: usize| (len as u128 + 1).pow(2).ilog2() as usize * 8;
        self.swell = bits(next.len()).saturating_sub(bits(len)) / steps.len();
        let old = std::mem::replace(layer, next);
        if old.words() < self.sizes.layer_bytes / 128 {
            self.spare = old.hands;
        }
        Ok(())
    }

    /// Some frontiers after `steps`, one after another. On the way it gives the `shortcuts` the dead
    /// ends that are common enough to pay for the test.
    fn scout(
        &mut self,
        layer: &Layer,
        steps: Range<usize>,
        shortcuts: &mut [Shortcut],
        meter: &mut Meter,
    ) -> Result<Vec<u64>> {
        let size = (layer.len() / 256).clamp(64, 512);
        let is_worth_learning = layer.len() >= self.sizes.shard_words / 4;
        let mut sample = layer.sample(size);
        let (key, mut frontiers) = (layer.layout.key, Vec::new());
        self.mergers.resize_with(self.mergers.len().max(1), || Merger::new(layer.layout));
        let merger = &mut self.mergers[0];
        for (index, step) in steps.enumerate() {
            merger.load(&sample, 0, 1, &self.scratch)?;
            merger.take_step(
                self.sweep,
                &self.sweep.steps[step],
                self.costs,
                &self.scratch,
                meter,
            )?;
            let records = merger.now.all().chunks_exact(merger.now.width);
            let records = records.step_by(merger.now.len.div_ceil(2 * size).max(1));
            frontiers = records.flat_map(|record| &record[..key]).copied().collect();
            if let Some(shortcut) = shortcuts.get_mut(index).filter(|_| is_worth_learning) {
                let before = frontiers.len();
                let patterns = self.sweep.dead_ends(step + 1, &mut frontiers);
                if frontiers.len() * 16 < before * 15 {
                    shortcut.dead_ends = Some(Patterns::new(patterns.into_iter()));
                }
            }
            sample = Layer::of_frontiers(step + 1, layer.layout, frontiers.chunks_exact(key));
        }
        Ok(frontiers)
    }

    /// The ways of a whole layer grow by at most so many bits in `step`.
    fn growth(&self, step: usize) -> usize {
        self.sweep.moves(&self.sweep.steps[step]).len().next_power_of_two().ilog2() as usize
    }

    /// The length of the longest stage from step `first` that leaves enough bits alone to deal
    /// `sample` evenly. Sets `deal` to those bits, if there is such a stage.
    fn plan(&self, first: usize, sample: &[u64], deal: &mut Deal) -> Option<usize> {
        let frontiers = sample.chunks_exact(deal.bits.len());
        let most = frontiers.len() / (deal.shards / 4).clamp(6, 16);
        let (mut length, mut growth, mut longer) = (None, 0, Deal { shards: 256, ..deal.clone() });
        for step in first..self.sweep.steps.len() {
            self.sweep.clear_changing(&self.sweep.steps[step], &mut longer.bits);
            let mut sizes = [0; 256];
            frontiers.clone().for_each(|frontier| sizes[longer.shard(frontier)] += 1);
            growth += self.growth(step).max(1);
            let outgrows_cache = step > first + 1 && self.swell * (step - first) > 32;
            if growth > 32
                || outgrows_cache
                || sample.is_empty()
                || sizes.iter().any(|&size| size > most)
            {
                break;
            }
            deal.bits.clone_from(&longer.bits);
            length = Some(step + 1 - first);
        }
        length.filter(|&length| length >= 2)
    }

    /// The layer after `steps`. There is a shortcut for each of them, or for none.
    fn run(
        &mut self,
        layer: &Layer,
        steps: Range<usize>,
        shortcuts: &[Shortcut],
        deal: &Deal,
        meter: &mut Meter,
    ) -> Result<Layer> {
        // A record's ways are at most those of the whole layer.
        let growth: usize = steps.clone().map(|step| self.growth(step)).sum();
        let bits = layer.bits() + layer.len().next_power_of_two().ilog2() as usize + growth;
        let layout = Layout { limbs: bits.div_ceil(64).max(layer.layout.limbs), ..layer.layout };
        let threads = self.jobs.min(layer.shards() / 2).max(1);
        let mut hands = std::mem::take(&mut self.spare);
        hands.resize_with(threads, Hand::default);
        hands.iter_mut().for_each(|hand| hand.reset(deal.shards));
        self.mergers.resize_with(threads.max(self.mergers.len()), || Merger::new(layout));
        self.memory = Allowance::new(self.sizes.layer_bytes);
        let may_stay = layer.has_repeats && !shortcuts.is_empty();
        let stay = may_stay.then(|| &*self.stay.get_or_insert_with(Shortcut::stay));

        let (next_shard, scratch) = (AtomicUsize::new(0), &self.scratch);
        let work = |(merger, hand): (&mut Merger, &mut Hand), meter: &mut Meter| loop {
            let shard = next_shard.fetch_add(1, Ordering::Relaxed);
            if shard >= layer.shards() {
                return Ok(());
            }
            merger.load(layer, shard, layout.limbs, scratch)?;
            for shortcut in stay.into_iter().chain(shortcuts) {
                merger.take_shortcut(shortcut, scratch, meter)?;
            }
            for step in &self.sweep.steps[steps.start + shortcuts.len()..steps.end] {
                merger.take_step(self.sweep, step, self.costs, scratch, meter)?;
            }
            self.memory.draw(8 * merger.now.all().len())?;
            hand.deal(merger.now.all(), layout, deal);
        };
        let mut workers = self.mergers.iter_mut().zip(&mut hands);
        thread::scope(|scope| {
            let own = workers.next();
            // If a thread cannot be started, the others do its shards.
            let start = |worker| {
                let (work, budget, tuning) = (&work, meter.budget.clone(), meter.tuning);
                threads::start(scope, move || work(worker, &mut Meter::tuned(budget, tuning)))
            };
            let helpers: Vec<_> = workers.filter_map(start).collect();
            let outcome = own.map_or(Ok(()), |worker| work(worker, meter));
            let joined = helpers.into_iter().map(|helper| helper.join());
            joined
                .map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(outcome, Result::and)
        })?;
        let has_repeats = layer.shards() > 1 && layer.stage.is_none();
        Ok(Layer { step: steps.end, layout, hands, has_repeats, stage: None })
    }
}
