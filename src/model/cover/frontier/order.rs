//! Choosing the order in which a sweep decides the primary items.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::Cover;

/// For each primary item, where it stands in `order`.
pub(crate) fn ranks(order: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&primary, rank)| ranks[primary as usize] = rank);
    ranks
}

/// An order of the primary items, with the root mean square of the frontier's size along it.
pub(crate) struct Order {
    pub primaries: Vec<u32>,
    /// The frontier's size in bits, and in primary items.
    pub bits: u64,
    pub width: u64,
}

impl Cover {
    /// The level in which `option` is a move.
    pub(crate) fn level_of(&self, option: u32, ranks: &[u32]) -> u32 {
        self.primaries_of(option).iter().map(|&primary| ranks[primary as usize]).min().unwrap_or(0)
    }

    /// The narrowest of the items' own order and `self.orders`.
    pub(crate) fn narrowest(&self, meter: &mut Meter) -> Result<Order> {
        let own = Vec::from_iter(0..self.primaries as u32);
        let mut narrowest = ([u64::MAX; 2], &own);
        for order in std::iter::once(&own).chain(&self.orders) {
            meter.tick(self.options.total())?;
            narrowest = std::cmp::min_by_key(narrowest, (self.widths(order), order), |one| one.0);
        }
        let [bits, width] =
            narrowest.0.map(|squares| squares.div_ceil(own.len().max(1) as u64).isqrt());
        Ok(Order { primaries: narrowest.1.clone(), bits, width })
    }

    /// The sums, over the levels, of the square of the frontier's size: in bits, and in primary items. An item
    /// is in the frontier from the first level that can cover it to the last.
    fn widths(&self, order: &[u32]) -> [u64; 2] {
        let ranks = ranks(order);
        let mut spans = Vec::from_iter(ranks.iter().map(|&rank| (rank, rank)));
        spans.resize(self.items(), (u32::MAX, 0));
        for option in self.all_options() {
            let level = self.level_of(option, &ranks);
            for &item in &self.options[option as usize] {
                let (first, last) = &mut spans[item as usize];
                (*first, *last) = (level.min(*first), level.max(*last));
            }
        }
        let mut changes = vec![[0_i64; 2]; self.primaries];
        for (&(first, last), item) in spans.iter().zip(0..).filter(|(span, _)| span.0 < span.1) {
            let bits = self.bounds_of(item).most.clamp(1, self.primaries as u32).ilog2() + 1;
            let sizes = [i64::from(bits), i64::from((item as usize) < self.primaries)];
            for (sum, size) in sizes.into_iter().enumerate() {
                changes[first as usize][sum] += size;
                changes[last as usize][sum] -= size;
            }
        }
        [0, 1].map(|sum| {
            let sizes = changes.iter().scan(0, |size, change| {
                *size += change[sum];
                Some(size.unsigned_abs().pow(2))
            });
            sizes.fold(0, u64::saturating_add)
        })
    }
}
