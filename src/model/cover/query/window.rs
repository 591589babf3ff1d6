//! A window: the primary items around a query, cut out so that a small cover can answer it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::incumbent::Incumbent;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::Bounds;
use crate::model::cover::presolve::{Cutter, Live, Part};

/// Some options of the incumbent, and their primary items in the order of a breadth-first search.
#[derive(Default)]
pub(super) struct Window {
    /// The options that the query forces.
    pub forced: Vec<u32>,
    options: Vec<u32>,
    pub primaries: Vec<u32>,
    members: FxHashSet<u32>,
    /// The neighbors of the first so many of `primaries` have been added.
    searched: usize,
}

impl Window {
    /// The options of the incumbent that a query about `primary` displaces, by what it has changed in
    /// `live` since the mark `settled`.
    pub(super) fn new(
        incumbent: &Incumbent,
        live: &Live,
        settled: usize,
        primary: u32,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (cover, mut window) = (live.cover, Self::default());
        let forced: Vec<u32> = live.taken_since(settled).collect();
        let changed = forced.iter().flat_map(|&option| cover.primaries_of(option));
        changed.chain([&primary]).for_each(|&primary| window.add(incumbent, primary));
        for option in live.removed_since(settled) {
            let first = cover.options[option as usize][0];
            if incumbent.at[first as usize] == option {
                window.add(incumbent, first);
            }
        }
        // A tile with a count can come here only if one goes from elsewhere. The last is missed least.
        let is_used_up = |&item: &u32| {
            let bounds = cover.bounds_of(item);
            bounds != Bounds::AT_MOST_ONCE && incumbent.times[item as usize] == bounds.most
        };
        let wanted = live.options(primary).chain(forced.iter().copied());
        let mut counted = Vec::from_iter(
            wanted.flat_map(|option| cover.split(option).1).copied().filter(is_used_up),
        );
        for later in (primary..cover.primaries as u32).rev() {
            if counted.is_empty() {
                break;
            }
            meter.tick(1)?;
            let (option, before) = (incumbent.at[later as usize], counted.len());
            if live.is_live(option) {
                counted.retain(|item| !cover.split(option).1.contains(item));
            }
            if counted.len() < before {
                window.add(incumbent, later);
            }
        }
        Ok(Self { forced, ..window })
    }

    fn add(&mut self, incumbent: &Incumbent, primary: u32) {
        if !self.members.contains(&primary) {
            let option = incumbent.at[primary as usize];
            self.options.push(option);
            self.primaries.extend(incumbent.cover.primaries_of(option));
            self.members.extend(incumbent.cover.primaries_of(option));
        }
    }

    /// Adds primary items that share a live option with a member. It stops at `size`
    /// members. Returns whether any are new since the last call.
    pub(super) fn grow(&mut self, incumbent: &Incumbent, live: &Live, size: usize) -> bool {
        let before = if self.searched == 0 { 0 } else { self.primaries.len() };
        while self.searched < self.primaries.len() && self.primaries.len() < size {
            for option in live.options(self.primaries[self.searched]) {
                incumbent
                    .cover
                    .primaries_of(option)
                    .iter()
                    .for_each(|&primary| self.add(incumbent, primary));
            }
            self.searched += 1;
        }
        self.primaries.len() > before
    }

    /// The members that are still to be covered, ascending.
    pub(super) fn open(&self, live: &Live) -> Vec<u32> {
        let mut open = self.primaries.clone();
        open.retain(|&primary| live.is_open(primary));
        open.sort_unstable();
        open
    }

    /// The window's cover if the incumbent stays as it is outside, and the forced options are taken. A solution
    /// of it answers the query with yes.
    pub(super) fn inside(
        &self,
        incumbent: &Incumbent,
        live: &Live,
        cutter: &mut Cutter,
        meter: &mut Meter,
    ) -> Result<Part> {
        let cover = live.cover;
        // For each secondary item, how much less it is covered without the window's open primary items.
        let mut freed = FxHashMap::<u32, i64>::default();
        for (options, change) in [(&self.options[..], 1), (&self.forced, -1)] {
            for &item in options.iter().flat_map(|&option| cover.split(option).1) {
                *freed.entry(item).or_default() += change;
            }
        }
        let bounds = |item: u32| {
            let outside =
                i64::from(incumbent.times[item as usize]) - freed.get(&item).unwrap_or(&0);
            let Bounds { least, most } = cover.bounds_of(item);
            match u32::try_from(i64::from(most) - outside) {
                Ok(most) => Bounds { least: least.saturating_sub(outside as u32), most },
                Err(_) => Bounds { least: 1, most: 0 },
            }
        };
        let primaries = self.open(live);
        let mut options = Vec::new();
        for &primary in &primaries {
            options.extend(live.options(primary).filter(|&option| {
                let primaries = cover.primaries_of(option);
                primaries[0] == primary
                    && primaries.iter().all(|primary| self.members.contains(primary))
            }));
        }
        cutter.cut(primaries, options, freed.keys().copied(), bounds, meter)
    }
}

/// The cover of `primaries` alone, which are open and ascending, by options that may reach beyond them. If
/// it has no solution, the answer to the query is no.
pub(super) fn relaxed(
    mut primaries: Vec<u32>,
    live: &Live,
    cutter: &mut Cutter,
    meter: &mut Meter,
) -> Result<Part> {
    // One that an option can cover by itself is never in the way, and would only add choices.
    let is_alone = |option: u32| live.cover.options[option as usize].len() == 1;
    primaries.retain(|&primary| !live.options(primary).any(is_alone));
    let mut options: Vec<u32> =
        primaries.iter().flat_map(|&primary| live.options(primary)).collect();
    options.sort_unstable();
    options.dedup();
    // A count that is far from its limit would only tie all options together.
    let tight = 2 + primaries.len() as u32 / 4;
    let most = |item| Some(live.bounds(item).most).filter(|&most| most < tight);
    let bounds = |item| Bounds { least: 0, most: most(item).unwrap_or(u32::MAX) };
    cutter.cut(primaries, options, std::iter::empty(), bounds, meter)
}
