//! The area argument: the sizes of a solution's options add up to the number of primary items.
//!
//! Secondary items that share no option, such as the counts of different pieces, sort the options
//! into classes. Each class has bounds on how many are taken and on how large they are. All of this
//! is linear in the size of the cover.

use std::borrow::Cow;

use num_integer::gcd;

use crate::model::cover::{Bounds, Cover};
use crate::model::lists::Lists;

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
        for size in options.map(|option| cover.primaries_of(option).len() as u64) {
            smallest = if count == 0 { size } else { smallest };
            stride = gcd(stride, size.abs_diff(smallest));
            (smallest, largest, count) = (smallest.min(size), largest.max(size), count + 1);
        }
        let (least, most) = (bounds.least.into(), count.min(bounds.most.into()));
        Self { least, most, smallest, largest, stride }
    }

    /// The most that can be taken, if so many primary items are `spare` when each class takes its least.
    fn most_with(&self, spare: u64) -> u32 {
        self.most.min(self.least + spare / self.smallest.max(1)) as u32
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
            let options = holders[item as usize - cover.primaries].iter().copied();
            if !options.clone().any(|option| has_item[option as usize]) {
                options.clone().for_each(|option| has_item[option as usize] = true);
                items.push(item);
                classes.push(Class::new(cover, options, cover.bounds_of(item)));
            }
        }
        let others = cover.all_options().filter(|&option| !has_item[option as usize]);
        classes.push(Class::new(cover, others, Bounds::ANY));
        Self { items, classes, has_item }
    }
}

/// How many of `primaries` items are left when each class covers as few as it can. Gives `None` if
/// no choice of options from the classes has that size.
fn spare(classes: &[Class], primaries: usize) -> Option<u64> {
    let (mut low, mut high, mut stride) = (0, 0, 0);
    for class in classes {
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
    let spare = (primaries as u64).checked_sub(low)?;
    (primaries as u64 <= high && spare.is_multiple_of(stride)).then_some(spare)
}

impl Cover {
    /// Whether some of `options`, whatever their secondary items, can have `primaries` in all.
    pub(super) fn can_add_up(&self, options: &[u32], primaries: usize) -> bool {
        spare(&[Class::new(self, options.iter().copied(), Bounds::ANY)], primaries).is_some()
    }

    /// For each secondary item, the options that hold it.
    fn secondary_holders(&self) -> Lists {
        let held = |option| {
            self.split(option).1.iter().map(move |&item| (item - self.primaries as u32, option))
        };
        Lists::grouped(self.bounds.len(), self.all_options().flat_map(held))
    }

    /// Three ways to sort the options: by the secondary items that must be covered, by the
    /// earliest ones that share no option, and by the earliest of those that the second way has left
    /// out. Each uses the item `first` before any other.
    fn sortings(&self, first: Option<u32>) -> [Classes; 3] {
        let holders = self.secondary_holders();
        let sort = |is_used: &dyn Fn(u32) -> bool| {
            let secondary = self.secondaries().filter(|&item| Some(item) != first);
            Classes::new(
                self,
                &holders,
                first.into_iter().chain(secondary.filter(|&item| is_used(item))),
            )
        };
        let earliest = sort(&|_| true);
        let used = &earliest.items[first.iter().len()..];
        let others = sort(&|item| used.binary_search(&item).is_err());
        [sort(&|item| self.bounds_of(item).least > 0), earliest, others]
    }

    /// A cover with the same options and solutions, and tighter bounds: no class may take so many
    /// primary items that too few are left for the required ones. Gives `None` if the sizes cannot
    /// add up.
    pub(crate) fn bounded_by_area(mut self) -> Option<Self> {
        let [required, earliest, others] = self.sortings(None);
        spare(&earliest.classes, self.primaries).and(spare(&others.classes, self.primaries))?;
        let spare = spare(&required.classes, self.primaries)?;
        for (&item, class) in required.items.iter().zip(&required.classes) {
            self.bounds[item as usize - self.primaries].most = class.most_with(spare);
        }
        Some(self)
    }

    /// Adds an item that caps the options outside every required count, such as gaps, at the area that the required pieces
    /// leave over. Its solutions are the same, but a search sees much sooner that it has left too many cells uncovered.
    pub(crate) fn with_spare_area(&self) -> Cow<'_, Self> {
        let mut needed =
            self.secondaries().filter(|&item| self.bounds_of(item).least > 0).peekable();
        // With costs, few cells are left uncovered anyway.
        if needed.peek().is_none() || self.has_costs() {
            return Cow::Borrowed(self);
        }
        let Classes { classes, has_item, .. } =
            Classes::new(self, &self.secondary_holders(), needed);
        match (spare(&classes, self.primaries), classes.last()) {
            (Some(spare), Some(free)) if free.most > 0 => {
                let bounds = Bounds { least: 0, most: free.most_with(spare) };
                Cow::Owned(self.with_item(bounds, |option| !has_item[option as usize]))
            }
            _ => Cow::Borrowed(self),
        }
    }

    /// The costs below `limit` at which the sizes can add up, ascending.
    pub(crate) fn possible_costs(&self, limit: u32) -> impl Iterator<Item = u32> + use<> {
        let (primaries, cost_item) = (self.primaries, self.items() as u32);
        let mut sortings = self.costing(0, u32::MAX).sortings(Some(cost_item));
        (0..limit).filter(move |&cost| {
            sortings.iter_mut().all(|sorting| {
                let costly = &mut sorting.classes[0];
                (costly.least, costly.most) = (cost.into(), cost.into());
                spare(&sorting.classes, primaries).is_some()
            })
        })
    }
}
