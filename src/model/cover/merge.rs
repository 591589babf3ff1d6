//! One step of a census on one shard: makes every move from every frontier, and adds up the ways of
//! equal results. It is linear in the number of moves made.

use super::layer::{Allowance, Layer, Layout};
use super::shortcut::{Scratch, Shortcut};
use super::sweep::{Step, Sweep};
use super::table::Table;
use crate::base::error::Result;
use crate::base::work::Meter;

/// `sum += term`, where the sum is known to fit.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    for (limb, &term) in sum.iter_mut().zip(term) {
        (*limb, carry) = limb.carrying_add(term, carry);
    }
    debug_assert!(!carry);
}

/// Records in a buffer that never shrinks. The first is a spare one, so that 0 can mean none.
#[derive(Default)]
pub(super) struct Records {
    pub words: Vec<u64>,
    /// The words of one record.
    pub width: usize,
    pub len: usize,
}

impl Records {
    pub(super) fn restart(&mut self, width: usize, memory: &Allowance) -> Result<()> {
        (self.width, self.len) = (width, 0);
        self.reserve(0, memory)
    }

    /// Makes room for so many `records`, and one more.
    pub(super) fn reserve(&mut self, records: usize, memory: &Allowance) -> Result<()> {
        let words = (records + 2) * self.width;
        if words > self.words.len() {
            let more = (words + words / 4) - self.words.len();
            // A record's part of a hash table takes at most twice as much again.
            memory.draw(more * 24)?;
            self.words.reserve_exact(more);
            self.words.resize(self.words.len() + more, 0);
        }
        Ok(())
    }

    pub(super) fn all(&self) -> &[u64] {
        &self.words[self.width..][..self.len * self.width]
    }
}

/// One thread's shard, on its way through some steps.
pub(super) struct Merger {
    layout: Layout,
    pub now: Records,
    next: Records,
    scratch: Box<Scratch>,
    table: Table,
}

impl Merger {
    pub(super) fn new(layout: Layout) -> Self {
        let (now, next) = Default::default();
        Self { layout, now, next, scratch: Scratch::new(), table: Table::new(layout.key) }
    }

    /// Starts on a shard of `layer`, with at least as many `limbs` as that has.
    pub(super) fn load(
        &mut self,
        layer: &Layer,
        shard: usize,
        limbs: usize,
        memory: &Allowance,
    ) -> Result<()> {
        self.layout = Layout { limbs, ..layer.layout };
        let (narrow, wide) = (layer.layout.words(), self.layout.words());
        self.now.width = wide;
        self.now.len = layer.shard(shard).map(<[u64]>::len).sum::<usize>() / narrow;
        self.now.reserve(self.now.len, memory)?;
        let mut at = wide;
        for pile in layer.shard(shard) {
            let piece = if narrow == wide { pile.len().max(1) } else { narrow };
            for words in pile.chunks(piece) {
                self.now.words[at..][..piece].copy_from_slice(words);
                self.now.words[at + piece..][..wide - narrow].fill(0);
                at += piece + wide - narrow;
            }
        }
        Ok(())
    }

    pub(super) fn take_shortcut(
        &mut self,
        step: &Shortcut,
        memory: &Allowance,
        meter: &mut Meter,
    ) -> Result<()> {
        step.take(&self.now, &mut self.next, &mut self.scratch, memory, meter)?;
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Any step. `costs` has the cost of each option, if records have costs.
    pub(super) fn take_step(
        &mut self,
        sweep: &Sweep,
        step: &Step,
        costs: &[u8],
        memory: &Allowance,
        meter: &mut Meter,
    ) -> Result<()> {
        let Layout { key, has_cost, .. } = self.layout;
        let (head, width) = (self.layout.head(), self.layout.words());
        let mut after = vec![0; key];
        self.table.clear();
        self.next.restart(width, memory)?;
        for record in self.now.all().chunks_exact(width) {
            let moves = if step.is_covered(record) { None } else { Some(sweep.moves(step)) };
            let fitting = moves.unwrap_or_default().iter().filter(|next| sweep.fits(next, record));
            meter.tick(1 + moves.map_or(0, <[_]>::len) / 4)?;
            for chosen in fitting.map(Some).chain(moves.is_none().then_some(None)) {
                meter.tick(4 + width / 2)?;
                after.iter_mut().zip(record).for_each(|(word, before)| *word = *before);
                if !sweep.advance(step, chosen, &mut after) {
                    continue;
                }
                let known = self.table.len();
                self.next.reserve(known, memory)?;
                let number = self.table.insert(&after);
                let sum = &mut self.next.words[(number + 1) * width..][..width];
                let price = || chosen.map_or(0, |chosen| costs[chosen.option as usize].into());
                let cost = has_cost.then(|| record[key] + price());
                if number == known || cost.is_some_and(|cost| cost < sum[key]) {
                    let new = after.iter().chain(&cost).chain(&record[head..]);
                    sum.iter_mut().zip(new).for_each(|(word, new)| *word = *new);
                } else if cost.is_none_or(|cost| cost == sum[key]) {
                    add(&mut sum[head..], &record[head..]);
                }
            }
        }
        self.next.len = self.table.len();
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }
}
