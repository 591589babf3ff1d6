//! Exact cover with multiplicities.
//!
//! A solution is a set of options that covers each item between its least and its most times.
//!
//! No one method is good at every cover, so there are three, which take turns by measured work:
//!
//! - [`descent`] searches depth first along a [`sweep`], and remembers dead frontiers.
//! - [`branch`] searches at the item with the fewest options that are still [`live`].
//! - [`diagram`] merges the equal frontiers of a sweep, and so holds all cheapest solutions.
//!
//! [`find`] and [`smallest`] put them to work, after [`parts`] and [`area`] have made the problem
//! smaller. [`list`] streams all solutions. [`count`] numbers them by a [`census`], which is the
//! diagram without its edges, and uses their [`symmetry`].

mod area;
mod branch;
mod census;
mod count;
mod dead_ends;
mod descent;
mod diagram;
mod dlx;
mod find;
mod guide;
mod layer;
mod list;
mod live;
mod merge;
mod order;
mod parts;
mod patterns;
mod queries;
mod shortcut;
mod smallest;
mod stage;
mod sweep;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::count::{Question, Share};
pub(crate) use self::symmetry::Symmetry;
use crate::model::lists::Lists;

/// How often an item must be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: u32,
    pub most: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Cover {
    /// The items below this number are *places*, which are covered exactly once.
    pub places: usize,
    /// For each later item.
    pub bounds: Vec<Bounds>,
    /// The items of each option, ascending. Every option has a place.
    pub options: Lists,
    /// For each option, whether it costs one. Only the cheapest solutions count. Empty if all
    /// options are free.
    pub costly: Vec<bool>,
    /// Orders of the places that are worth sweeping in, besides their own.
    pub orders: Vec<Vec<u32>>,
}

impl Bounds {
    const ONCE: Self = Self { least: 1, most: 1 };
}

impl Cover {
    fn items(&self) -> usize {
        self.places + self.bounds.len()
    }

    fn bounds_of(&self, item: u32) -> Bounds {
        (item as usize).checked_sub(self.places).map_or(Bounds::ONCE, |later| self.bounds[later])
    }

    /// The places of `option`, and its later items.
    fn split(&self, option: u32) -> (&[u32], &[u32]) {
        let items = &self.options[option as usize];
        let later = items.iter().rev().take_while(|&&item| item as usize >= self.places).count();
        items.split_at(items.len() - later)
    }

    fn places_of(&self, option: u32) -> &[u32] {
        self.split(option).0
    }

    fn all_options(&self) -> std::ops::Range<u32> {
        0..self.options.len() as u32
    }

    fn is_costly(&self, option: u32) -> bool {
        self.costly.get(option as usize) == Some(&true)
    }

    fn has_costs(&self) -> bool {
        self.costly.contains(&true)
    }

    fn cost(&self, solution: &[u32]) -> u32 {
        solution.iter().filter(|&&option| self.is_costly(option)).count() as u32
    }

    /// This cover with one more item, which the options have that `has_it` picks.
    fn with_item(&self, bounds: Bounds, has_it: impl Fn(u32) -> bool) -> Self {
        let mut options = Lists::default();
        for (items, option) in self.options.iter().zip(0..) {
            options
                .push(items.iter().copied().chain(has_it(option).then_some(self.items() as u32)));
        }
        Self {
            places: self.places,
            bounds: [&self.bounds[..], &[bounds]].concat(),
            options,
            costly: self.costly.clone(),
            orders: self.orders.clone(),
        }
    }

    /// A cover without costs, whose solutions are those of this one that cost `least..=most`.
    fn costing(&self, least: u32, most: u32) -> Self {
        let cover = self.with_item(Bounds { least, most }, |option| self.is_costly(option));
        Self { costly: Vec::new(), ..cover }
    }
}

/// The work of each round, in checks of the budget, for methods that take turns.
fn rounds(first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), |checks| Some(checks.saturating_mul(2)))
}
