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

impl Cover {
    /// The level in which `option` is a move.
    pub(crate) fn level_of(&self, option: u32, ranks: &[u32]) -> u32 {
        self.primaries_of(option).iter().map(|&primary| ranks[primary as usize]).min().unwrap_or(0)
    }

    /// The narrowest of the items' own order and `self.orders`, after its width.
    pub(crate) fn narrowest(&self, meter: &mut Meter) -> Result<(u64, Vec<u32>)> {
        let own = Vec::from_iter(0..self.primaries as u32);
        let mut narrowest = (u64::MAX, &own);
        for order in std::iter::once(&own).chain(&self.orders) {
            meter.tick(self.options.total())?;
            narrowest = std::cmp::min_by_key(narrowest, (self.width(order), order), |one| one.0);
        }
        Ok((narrowest.0, narrowest.1.clone()))
    }

    pub(crate) fn narrowest_order(&self, meter: &mut Meter) -> Result<Vec<u32>> {
        Ok(self.narrowest(meter)?.1)
    }

    /// The sum, over the levels, of the square of the number of primary items in the frontier.
    fn width(&self, order: &[u32]) -> u64 {
        let ranks = ranks(order);
        let mut first = ranks.clone();
        for option in self.all_options() {
            let level = self.level_of(option, &ranks);
            for &primary in self.primaries_of(option) {
                first[primary as usize] = first[primary as usize].min(level);
            }
        }
        let mut entering = vec![0; self.primaries];
        first.iter().for_each(|&level| entering[level as usize] += 1);
        let (mut inside, mut sum) = (0u64, 0u64);
        for count in entering {
            inside = inside + count - 1;
            sum = sum.saturating_add(inside * inside);
        }
        sum
    }
}
