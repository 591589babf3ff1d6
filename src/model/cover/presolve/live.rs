//! The options that are still possible, under decisions that can be undone.
//!
//! Invariant: no live option holds a full item. After [`Live::propagate`], every item that needs
//! covering has more live options than it needs. Removing an option costs its length, and so does
//! putting it back.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::{Bounds, Cover};
use crate::model::lists::Lists;

/// What an item still asks for.
#[derive(Clone, Copy)]
pub(crate) struct ItemState {
    /// The live options that hold the item.
    pub options: i32,
    /// How many more of them must be taken. It may fall below 0.
    pub need: i32,
    /// How many more may be taken.
    pub room: u32,
}

#[derive(Clone, Copy)]
enum Change {
    Removed(u32),
    Taken(u32),
}

pub(crate) struct Live<'a> {
    pub cover: &'a Cover,
    /// For each item, the options that hold it.
    holders: Lists,
    is_live: Vec<bool>,
    pub states: Vec<ItemState>,
    trail: Vec<Change>,
    /// Items that may have no option to spare.
    pending: Vec<u32>,
    open_primaries: usize,
    /// The steps that the meter has not been told of yet.
    work: usize,
}

impl<'a> Live<'a> {
    /// It is not yet propagated.
    pub(crate) fn new(cover: &'a Cover, meter: &mut Meter) -> Result<Self> {
        meter.tick(cover.options.total())?;
        let holders = cover.options.inverse(cover.items());
        let items = 0..cover.items() as u32;
        let state = |item: u32| {
            let Bounds { least, most } = cover.bounds_of(item);
            let need = if least > most { i32::MAX } else { least.try_into().unwrap_or(i32::MAX) };
            ItemState { options: holders[item as usize].len() as i32, need, room: most }
        };
        let mut live = Self {
            cover,
            states: items.clone().map(state).collect(),
            holders,
            is_live: vec![true; cover.options.len()],
            trail: Vec::new(),
            pending: items.clone().rev().collect(),
            open_primaries: cover.primaries,
            work: 0,
        };
        items.for_each(|item| live.clear_if_full(item));
        Ok(live)
    }

    pub(crate) fn is_live(&self, option: u32) -> bool {
        self.is_live[option as usize]
    }

    /// Whether `item` must be covered again.
    pub(crate) fn is_open(&self, item: u32) -> bool {
        self.states[item as usize].need > 0
    }

    /// Whether some choice of its live options would break the bounds of `item`.
    pub(crate) fn binds(&self, item: u32) -> bool {
        let ItemState { options, need, room } = self.states[item as usize];
        need > 0 || room < options as u32
    }

    /// The live options that hold `item`.
    pub(crate) fn options(&self, item: u32) -> impl Iterator<Item = u32> + Clone {
        self.holders[item as usize].iter().copied().filter(|&option| self.is_live(option))
    }

    /// All options that hold `item`, live or not.
    pub(crate) fn holders(&self, item: u32) -> &[u32] {
        &self.holders[item as usize]
    }

    /// What is left of the bounds of `item`.
    pub(crate) fn bounds(&self, item: u32) -> Bounds {
        let ItemState { need, room, .. } = self.states[item as usize];
        Bounds { least: need.max(0) as u32, most: room }
    }

    pub(crate) fn taken(&self) -> impl Iterator<Item = u32> {
        self.taken_since(0)
    }

    pub(crate) fn taken_since(&self, mark: usize) -> impl Iterator<Item = u32> {
        self.trail[mark..].iter().filter_map(|change| match *change {
            Change::Taken(option) => Some(option),
            Change::Removed(_) => None,
        })
    }

    /// The options that were live at `mark` and are no longer, the taken ones too.
    pub(crate) fn removed_since(&self, mark: usize) -> impl Iterator<Item = u32> {
        self.trail[mark..].iter().filter_map(|change| match *change {
            Change::Removed(option) => Some(option),
            Change::Taken(_) => None,
        })
    }

    /// The options that are live or taken, ascending.
    pub(crate) fn possible(&self) -> Vec<u32> {
        let mut is_possible = self.is_live.clone();
        self.taken().for_each(|option| is_possible[option as usize] = true);
        self.cover.all_options().filter(|&option| is_possible[option as usize]).collect()
    }

    pub(crate) fn open_primaries(&self) -> usize {
        self.open_primaries
    }

    #[inline]
    pub(crate) fn remove(&mut self, option: u32) {
        self.is_live[option as usize] = false;
        self.trail.push(Change::Removed(option));
        let items = &self.cover.options[option as usize];
        self.work += items.len();
        for &item in items {
            let state = &mut self.states[item as usize];
            state.options -= 1;
            if state.options <= state.need && state.need > 0 {
                self.pending.push(item);
            }
        }
    }

    /// Removes the live options of `item` that `is_unwanted` picks.
    #[inline]
    pub(crate) fn remove_where(&mut self, item: u32, is_unwanted: impl Fn(u32) -> bool) {
        let holders = self.holders[item as usize].len();
        self.work += holders / 2;
        for index in 0..holders {
            let option = self.holders[item as usize][index];
            if self.is_live(option) && is_unwanted(option) {
                self.remove(option);
            }
        }
    }

    fn clear_if_full(&mut self, item: u32) {
        if self.states[item as usize].room == 0 {
            self.remove_where(item, |_| true);
        }
    }

    pub(crate) fn take(&mut self, option: u32) {
        let items = &self.cover.options[option as usize];
        self.trail.push(Change::Taken(option));
        self.open_primaries -= self.cover.primaries_of(option).len();
        for &item in items {
            self.states[item as usize].need -= 1;
            self.states[item as usize].room -= 1;
        }
        self.remove(option);
        items.iter().for_each(|&item| self.clear_if_full(item));
    }

    /// Takes every option that an item cannot do without. Returns an item that has too few
    /// options left, if there is one.
    pub(crate) fn propagate(&mut self, meter: &mut Meter) -> Result<Option<u32>> {
        loop {
            meter.tick(std::mem::take(&mut self.work))?;
            let Some(item) = self.pending.pop() else { return Ok(None) };
            let ItemState { options, need, .. } = self.states[item as usize];
            if options < need {
                return Ok(Some(item));
            } else if options == need && need > 0 {
                let forced: Vec<u32> = self.options(item).collect();
                for option in forced {
                    if self.is_live(option) {
                        self.take(option);
                    }
                }
            }
        }
    }

    /// Hands over the items that may have no option to spare, for a caller that propagates by itself.
    pub(crate) fn take_pending(&mut self, meter: &mut Meter) -> Result<Vec<u32>> {
        meter.tick(std::mem::take(&mut self.work))?;
        Ok(self.pending.split_off(0))
    }

    /// A point to come back to. It must be taken right after a propagation that did not fail.
    pub(crate) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(crate) fn undo(&mut self, mark: usize) {
        self.pending.clear();
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Removed(option) => {
                    self.is_live[option as usize] = true;
                    for &item in &self.cover.options[option as usize] {
                        self.states[item as usize].options += 1;
                    }
                }
                Change::Taken(option) => {
                    self.open_primaries += self.cover.primaries_of(option).len();
                    for &item in &self.cover.options[option as usize] {
                        self.states[item as usize].need += 1;
                        self.states[item as usize].room += 1;
                    }
                }
            }
        }
    }
}
