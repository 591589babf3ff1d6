//! What follows from counting places: the sizes of a solution's options add up to their number.
//!
//! Later items that share no option, such as the counts of different pieces, sort the options into
//! classes. Each class has bounds on how many are taken and on how large they are. All of this is
//! linear in the size of the cover.

use super::live::Live;
use super::{Bounds, Cover};
use crate::model::lists::Lists;

fn gcd(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

/// Options of which a solution takes `least..=most`.
#[derive(Clone, Copy)]
struct Class {
    least: u64,
    most: u64,
    smallest: u64,
    largest: u64,
    /// Any two sizes differ by a multiple of this.
    stride: u64,
}

impl Class {
    fn new(cover: &Cover, options: impl Iterator<Item = u32>, bounds: Bounds) -> Self {
        let (mut smallest, mut largest, mut stride, mut count) = (0, 0, 0, 0);
        for size in options.map(|option| cover.places_of(option).len() as u64) {
            smallest = if count == 0 { size } else { smallest };
            stride = gcd(stride, size.abs_diff(smallest));
            (smallest, largest, count) = (smallest.min(size), largest.max(size), count + 1);
        }
        let (least, most) = (bounds.least.into(), count.min(bounds.most.into()));
        Self { least, most, smallest, largest, stride }
    }
}

/// The options, sorted by items that share none. The last class is of those that have no such item.
struct Classes {
    items: Vec<u32>,
    classes: Vec<Class>,
    has_item: Vec<bool>,
}

impl Classes {
    /// Uses each of `candidates` that shares no option with an earlier one.
    fn new(cover: &Cover, holders: &Lists, candidates: impl Iterator<Item = u32>) -> Self {
        let (mut items, mut classes) = (Vec::new(), Vec::new());
        let mut has_item = vec![false; cover.options.len()];
        for item in candidates {
            let options = holders[item as usize - cover.places].iter().copied();
            if !options.clone().any(|option| has_item[option as usize]) {
                options.clone().for_each(|option| has_item[option as usize] = true);
                items.push(item);
                classes.push(Class::new(cover, options, cover.bounds_of(item)));
            }
        }
        let others = cover.all_options().filter(|&option| !has_item[option as usize]);
        classes.push(Class::new(cover, others, Bounds { least: 0, most: u32::MAX }));
        Self { items, classes, has_item }
    }

    /// The places that are left when each class has covered as few as it can, if the sizes can add up.
    fn spare(&self, places: usize) -> Option<u64> {
        let (mut low, mut high, mut stride) = (0, 0, 0);
        for class in &self.classes {
            if class.least > class.most {
                return None;
            }
            low += class.least * class.smallest;
            high += class.most * class.largest;
            stride = gcd(stride, class.stride);
            if class.least < class.most {
                stride = gcd(stride, class.smallest);
            }
        }
        let spare = (places as u64).checked_sub(low)?;
        (places as u64 <= high && spare.is_multiple_of(stride)).then_some(spare)
    }
}

impl Cover {
    /// Three ways to sort the options: by the items that must be covered, by the first items, and
    /// by the first of the others. Each begins with `first`.
    fn sortings(&self, first: Option<u32>) -> [Classes; 3] {
        let held = |option| {
            self.split(option).1.iter().map(move |&item| (item - self.places as u32, option))
        };
        let holders = Lists::grouped(self.bounds.len(), self.all_options().flat_map(held));
        let sort = |is_used: &dyn Fn(u32) -> bool| {
            let later =
                (self.places as u32..self.items() as u32).filter(|&item| Some(item) != first);
            Classes::new(
                self,
                &holders,
                first.into_iter().chain(later.filter(|&item| is_used(item))),
            )
        };
        let earliest = sort(&|_| true);
        let used = &earliest.items[first.iter().len()..];
        let others = sort(&|item| used.binary_search(&item).is_err());
        [sort(&|item| self.bounds_of(item).least > 0), earliest, others]
    }

    /// A cover with the same options and solutions, whose bounds leave room for the items that must
    /// be covered. Gives `None` if the sizes cannot add up.
    pub(super) fn bounded_by_area(mut self) -> Option<Self> {
        let [required, earliest, others] = self.sortings(None);
        earliest.spare(self.places).and(others.spare(self.places))?;
        let spare = required.spare(self.places)?;
        let most =
            |class: &Class| class.most.min(class.least + spare / class.smallest.max(1)) as u32;
        for (&item, class) in required.items.iter().zip(&required.classes) {
            self.bounds[item as usize - self.places].most = most(class);
        }
        let free =
            required.classes.last().filter(|class| class.most > 0 && !required.items.is_empty());
        if let Some(class) = free {
            let bounds = Bounds { least: 0, most: most(class) };
            self = self.with_item(bounds, |option| !required.has_item[option as usize]);
        }
        Some(self)
    }

    /// The costs below `limit` at which the sizes can add up, ascending.
    pub(super) fn possible_costs(&self, limit: u32) -> impl Iterator<Item = u32> + use<> {
        let (places, cost_item) = (self.places, self.items() as u32);
        let mut sortings = self.costing(0, u32::MAX).sortings(Some(cost_item));
        (0..limit).filter(move |&cost| {
            sortings.iter_mut().all(|sorting| {
                let costly = &mut sorting.classes[0];
                (costly.least, costly.most) = (cost.into(), cost.into());
                sorting.spare(places).is_some()
            })
        })
    }
}

impl Live<'_> {
    /// Some places can only be covered by options of one later item, which has room for only so
    /// many. Removes the options that would waste that room, and returns whether it is enough.
    pub(super) fn ration(&mut self) -> bool {
        let cover = self.cover;
        let mut holding = vec![0; cover.places];
        for item in cover.places as u32..cover.items() as u32 {
            let room = self.bounds(item).most as usize;
            if room < 2 {
                continue;
            }
            let options: Vec<u32> = self.options(item).collect();
            let places = || options.iter().flat_map(|&option| cover.places_of(option));
            let mut dependent = 0;
            for &place in places() {
                holding[place as usize] += 1;
                dependent +=
                    usize::from(holding[place as usize] == self.tallies[place as usize].options);
            }
            let sizes = options.iter().map(|&option| cover.places_of(option).len());
            let largest = sizes.max().unwrap_or(0);
            let Some(spare) = room.saturating_mul(largest).checked_sub(dependent) else {
                return false;
            };
            let is_dependent =
                |&&place: &&u32| holding[place as usize] == self.tallies[place as usize].options;
            let waste =
                |option| largest - cover.places_of(option).iter().filter(is_dependent).count();
            let wasteful: Vec<u32> =
                options.iter().copied().filter(|&option| waste(option) > spare).collect();
            places().for_each(|&place| holding[place as usize] = 0);
            wasteful.into_iter().for_each(|option| self.remove(option));
        }
        self.propagate().is_ok()
    }
}
