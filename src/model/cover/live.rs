//! The options that are still possible, under decisions that can be undone.
//!
//! Invariant: no live option holds a full item. After [`Live::propagate`], every item that needs
//! covering has more live options than it needs. Removing an option costs its length, and so does
//! putting it back.

use super::{Bounds, Cover};
use crate::model::lists::Lists;

#[derive(Clone, Copy)]
pub(super) struct Tally {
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

pub(super) struct Live<'a> {
    pub cover: &'a Cover,
    /// For each item, the options that hold it.
    holders: Lists,
    is_live: Vec<bool>,
    pub tallies: Vec<Tally>,
    trail: Vec<Change>,
    /// Items that may have no option to spare.
    pending: Vec<u32>,
    open_places: usize,
    work: usize,
}

impl<'a> Live<'a> {
    /// Not yet propagated.
    pub(super) fn new(cover: &'a Cover) -> Self {
        let holders = cover.options.inverse(cover.items());
        let items = 0..cover.items() as u32;
        let tally = |item: u32| {
            let Bounds { least, most } = cover.bounds_of(item);
            let need = if least > most { i32::MAX } else { least.try_into().unwrap_or(i32::MAX) };
            Tally { options: holders[item as usize].len() as i32, need, room: most }
        };
        let mut live = Self {
            cover,
            tallies: items.clone().map(tally).collect(),
            holders,
            is_live: vec![true; cover.options.len()],
            trail: Vec::new(),
            pending: items.clone().collect(),
            open_places: cover.places,
            work: cover.options.total(),
        };
        items.for_each(|item| live.clear_if_full(item));
        live
    }

    pub(super) fn is_live(&self, option: u32) -> bool {
        self.is_live[option as usize]
    }

    /// Whether `item` must be covered again.
    pub(super) fn is_open(&self, item: u32) -> bool {
        self.tallies[item as usize].need > 0
    }

    /// The live options that hold `item`.
    pub(super) fn options(&self, item: u32) -> impl Iterator<Item = u32> + Clone {
        self.holders[item as usize].iter().copied().filter(|&option| self.is_live(option))
    }

    /// What is left of the bounds of `item`.
    pub(super) fn bounds(&self, item: u32) -> Bounds {
        let Tally { need, room, .. } = self.tallies[item as usize];
        Bounds { least: need.max(0) as u32, most: room }
    }

    pub(super) fn taken(&self) -> impl Iterator<Item = u32> {
        self.taken_since(0)
    }

    pub(super) fn taken_since(&self, mark: usize) -> impl Iterator<Item = u32> {
        self.trail[mark..].iter().filter_map(|change| match *change {
            Change::Taken(option) => Some(option),
            Change::Removed(_) => None,
        })
    }

    /// The options that were live at `mark` and are no longer, the taken ones too.
    pub(super) fn removed_since(&self, mark: usize) -> impl Iterator<Item = u32> {
        self.trail[mark..].iter().filter_map(|change| match *change {
            Change::Removed(option) => Some(option),
            Change::Taken(_) => None,
        })
    }

    pub(super) fn open_places(&self) -> usize {
        self.open_places
    }

    /// The steps of work since the last call.
    pub(super) fn work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    #[inline]
    pub(super) fn remove(&mut self, option: u32) {
        self.is_live[option as usize] = false;
        self.trail.push(Change::Removed(option));
        let items = &self.cover.options[option as usize];
        self.work += items.len();
        for &item in items {
            let tally = &mut self.tallies[item as usize];
            tally.options -= 1;
            if tally.options <= tally.need && tally.need > 0 {
                self.pending.push(item);
            }
        }
    }

    /// Removes the live options of `item` that `is_unwanted` picks.
    #[inline]
    pub(super) fn remove_where(&mut self, item: u32, is_unwanted: impl Fn(u32) -> bool) {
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
        if self.tallies[item as usize].room == 0 {
            self.remove_where(item, |_| true);
        }
    }

    pub(super) fn take(&mut self, option: u32) {
        let items = &self.cover.options[option as usize];
        self.trail.push(Change::Taken(option));
        self.open_places -= self.cover.places_of(option).len();
        for &item in items {
            self.tallies[item as usize].need -= 1;
            self.tallies[item as usize].room -= 1;
        }
        self.remove(option);
        items.iter().for_each(|&item| self.clear_if_full(item));
    }

    /// Takes every option that an item cannot do without. Fails with an item that has too few.
    pub(super) fn propagate(&mut self) -> Result<(), u32> {
        while let Some(item) = self.pending.pop() {
            let Tally { options, need, .. } = self.tallies[item as usize];
            if options < need {
                return Err(item);
            } else if options == need && need > 0 {
                let forced: Vec<u32> = self.options(item).collect();
                for option in forced {
                    if self.is_live(option) {
                        self.take(option);
                    }
                }
            }
        }
        Ok(())
    }

    /// A point to come back to. It must be taken right after a propagation that did not fail.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        self.pending.clear();
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Removed(option) => {
                    self.is_live[option as usize] = true;
                    for &item in &self.cover.options[option as usize] {
                        self.tallies[item as usize].options += 1;
                    }
                }
                Change::Taken(option) => {
                    self.open_places += self.cover.places_of(option).len();
                    for &item in &self.cover.options[option as usize] {
                        self.tallies[item as usize].need += 1;
                        self.tallies[item as usize].room += 1;
                    }
                }
            }
        }
    }
}
