//! Turns a cover whose options are single cells into the cover of what it needs.
//!
//! Say that each cell has a queen or a gap, and each row needs one queen. A sweep over the cells takes a level for
//! each gap. With the rows as the primary items, and without the cells, it takes one level for each queen.

use super::Part;
use crate::model::cover::{Bounds, Cover};

impl Cover {
    /// A cover with as many solutions, whose primary items are the *needs*: the secondary items that are covered once. This one
    /// must have no costs, and for each primary item a gap and one other option, which holds no further primary item and some need.
    pub(crate) fn by_needs(&self) -> Option<Part> {
        if self.has_costs() || self.options.len() != 2 * self.primaries {
            return None;
        }
        let is_need = |item: &u32| self.bounds_of(*item) == Bounds::ONCE;
        let serves =
            |option| matches!(self.split(option), ([_], others) if others.iter().any(is_need));
        let is_pair = |own: &[u32]| matches!(*own, [one, other] if serves(one) && self.is_gap(other) || serves(other) && self.is_gap(one));
        if !self.options.inverse(self.items()).iter().take(self.primaries).all(is_pair) {
            return None;
        }
        let (needs, others): (Vec<u32>, Vec<u32>) = self.secondaries().partition(is_need);
        let mut numbers = vec![0; self.items()];
        needs
            .iter()
            .chain(&others)
            .zip(0..)
            .for_each(|(&item, number)| numbers[item as usize] = number);
        let bounds = others.iter().map(|&item| self.bounds_of(item)).collect();
        let mut cover = Self { primaries: needs.len(), bounds, ..Self::default() };
        let options = Vec::from_iter(self.all_options().filter(|&option| serves(option)));
        for &option in &options {
            let mut items =
                Vec::from_iter(self.split(option).1.iter().map(|&item| numbers[item as usize]));
            items.sort_unstable();
            cover.options.push(items);
        }
        // None of its primary items is one of the whole.
        Some(Part { cover, primaries: Vec::new(), options })
    }
}
