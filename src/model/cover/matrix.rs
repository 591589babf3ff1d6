//! The items and options of an exact cover problem.

use crate::model::lists::Lists;

/// How often an item must be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Cover {
    /// The items below this number are *primary*: each is covered exactly once.
    pub primaries: usize,
    /// The bounds of the other items, which are *secondary*.
    pub bounds: Vec<Bounds>,
    /// The items of each option, ascending. Every option has a primary item.
    pub options: Lists,
    /// For each option, whether it costs one. Only the cheapest solutions count. Empty if all
    /// options are free.
    pub costly: Vec<bool>,
    /// Orders of the primary items that are worth sweeping in, besides their own.
    pub orders: Vec<Vec<u32>>,
}

impl Bounds {
    pub(super) const ONCE: Self = Self { least: 1, most: 1 };
    pub(super) const AT_MOST_ONCE: Self = Self { least: 0, most: 1 };
    pub(super) const ANY: Self = Self { least: 0, most: u32::MAX };
}

impl Cover {
    pub(super) fn items(&self) -> usize {
        self.primaries + self.bounds.len()
    }

    pub(super) fn secondaries(&self) -> std::ops::Range<u32> {
        self.primaries as u32..self.items() as u32
    }

    pub(super) fn bounds_of(&self, item: u32) -> Bounds {
        (item as usize)
            .checked_sub(self.primaries)
            .map_or(Bounds::ONCE, |secondary| self.bounds[secondary])
    }

    /// The primary items of `option`, and its secondary items.
    pub(super) fn split(&self, option: u32) -> (&[u32], &[u32]) {
        let items = &self.options[option as usize];
        let secondary =
            items.iter().rev().take_while(|&&item| item as usize >= self.primaries).count();
        items.split_at(items.len() - secondary)
    }

    pub(super) fn primaries_of(&self, option: u32) -> &[u32] {
        self.split(option).0
    }

    pub(super) fn all_options(&self) -> std::ops::Range<u32> {
        0..self.options.len() as u32
    }

    pub(super) fn is_costly(&self, option: u32) -> bool {
        self.costly.get(option as usize) == Some(&true)
    }

    pub(super) fn has_costs(&self) -> bool {
        self.costly.contains(&true)
    }

    pub(super) fn cost(&self, solution: &[u32]) -> u32 {
        solution.iter().filter(|&&option| self.is_costly(option)).count() as u32
    }

    /// This cover with one more secondary item, which is added to the options that `has_it` picks.
    pub(super) fn with_item(&self, bounds: Bounds, has_it: impl Fn(u32) -> bool) -> Self {
        let mut options = Lists::default();
        for (items, option) in self.options.iter().zip(0..) {
            options
                .push(items.iter().copied().chain(has_it(option).then_some(self.items() as u32)));
        }
        Self {
            primaries: self.primaries,
            bounds: [&self.bounds[..], &[bounds]].concat(),
            options,
            costly: self.costly.clone(),
            orders: self.orders.clone(),
        }
    }

    /// For each option, 1 if it is costly. Empty if none is.
    pub(super) fn costs(&self) -> Vec<u8> {
        let costs = self.costly.iter().map(|&costly| costly.into());
        if self.has_costs() { costs.collect() } else { Vec::new() }
    }

    /// A cover without costs, whose solutions are those of this one that cost `least..=most`.
    pub(crate) fn costing(&self, least: u32, most: u32) -> Self {
        let cover = self.with_item(Bounds { least, most }, |option| self.is_costly(option));
        Self { costly: Vec::new(), ..cover }
    }
}
