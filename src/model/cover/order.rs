//! Choosing the order in which a sweep decides the places.

use super::Cover;
use super::sweep::Sweep;
use crate::base::error::Result;
use crate::base::work::Meter;

/// For each place, where it stands in `order`.
pub(super) fn ranks(order: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&place, rank)| ranks[place as usize] = rank);
    ranks
}

impl Cover {
    /// The step in which `option` is a move.
    pub(super) fn step_of(&self, option: u32, ranks: &[u32]) -> u32 {
        self.places_of(option).iter().map(|&place| ranks[place as usize]).min().unwrap_or(0)
    }

    /// All orders, its own too, each with a measure of its frontiers' width. The narrowest is first.
    pub(super) fn orders_by_width(&self) -> Vec<(u64, Vec<u32>)> {
        let own = (0..self.places as u32).collect();
        let orders = std::iter::once(own).chain(self.orders.iter().cloned());
        let mut orders: Vec<_> = orders.map(|order| (self.width(&order), order)).collect();
        orders.sort_by_key(|(width, _)| *width);
        orders
    }

    /// The squares of the numbers of places in each frontier, added up.
    fn width(&self, order: &[u32]) -> u64 {
        let ranks = ranks(order);
        let mut first = ranks.clone();
        for option in self.all_options() {
            let step = self.step_of(option, &ranks);
            for &place in self.places_of(option) {
                first[place as usize] = first[place as usize].min(step);
            }
        }
        let mut entering = vec![0; self.places];
        first.iter().for_each(|&step| entering[step as usize] += 1);
        let (mut inside, mut sum) = (0u64, 0u64);
        for count in entering {
            inside = inside + count - 1;
            sum = sum.saturating_add(inside * inside);
        }
        sum
    }

    /// The sweep in the narrowest order.
    pub(super) fn narrowest_sweep(&self, meter: &mut Meter) -> Result<Sweep> {
        Sweep::new(self, &self.orders_by_width()[0].1, meter)
    }
}
