//! Rounds the relaxation's prices to a small denominator, so that each set still costs what it weighs.
//!
//! It is for packings in which each item may be held once or not at all. To round every price up would
//! spoil the bound, so a local search decides which ones go up.

use super::Packing;
use super::relaxation::{Prices, UNIT};
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::model::lists::Lists;

const DENOMINATORS: [i64; 3] = [1, 2, 4];
/// A bound is near the exact one if it is above by at most one part in so many.
const NEAR: i64 = 40;
/// The moves of one search, for each item and in any case.
const MOVES_PER_ITEM: usize = 20;
const MOVES: usize = 2000;
/// So many items at random may give up the unit that a move adds, besides those nearby.
const SAMPLES: usize = 16;

pub(super) struct Rounding<'a> {
    packing: &'a Packing,
    holders: Lists,
    /// Prices in [`UNIT`]s, at which no set has a surplus.
    pub exact: Vec<i64>,
}

impl Packing {
    /// `prices` with a small denominator, unless that spoils their bound or some item is no clique.
    pub(crate) async fn rounded(
        &self,
        prices: Prices,
        meter: &mut Meter,
    ) -> Result<Option<Prices>> {
        if self.has_only_cliques() {
            Rounding::new(self, prices).coarsest(meter).await
        } else {
            Ok(None)
        }
    }
}

impl<'a> Rounding<'a> {
    /// Each set of `packing` must hold an item.
    pub(super) fn new(packing: &'a Packing, mut prices: Prices) -> Self {
        let sets = &packing.sets.options;
        for (set, surplus) in sets.iter().zip(Vec::from_iter(prices.surpluses(packing))) {
            prices.0[set[0] as usize] += surplus.max(0);
        }
        Self { packing, holders: sets.inverse(packing.sets.items()), exact: prices.0 }
    }

    /// The numerators of prices with the denominator `scale`, if it finds some that add up to at most `total`.
    pub(super) async fn within(
        &self,
        scale: i64,
        total: i64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<i64>>> {
        let mut search = Search::new(self, scale);
        Ok(search.reach(total, meter).await?.then_some(search.weights))
    }

    /// The prices with the first of [`DENOMINATORS`] whose bound is near the exact one, if there are any.
    async fn coarsest(&self, meter: &mut Meter) -> Result<Option<Prices>> {
        for scale in DENOMINATORS {
            let least = self.exact.iter().sum::<i64>() * scale / UNIT;
            let (mut excess, mut lowest) = (scale + least / NEAR, None);
            while excess > 0
                && let Some(weights) = self.within(scale, least + excess, meter).await?
            {
                (excess, lowest) = (excess / 2, Some(weights));
            }
            if let Some(weights) = lowest {
                return Ok(Some(Prices(
                    weights.iter().map(|weight| weight * UNIT / scale).collect(),
                )));
            }
        }
        Ok(None)
    }
}

/// Moves weight from item to item, one unit at a time. A set that stays too light gains in urgency, as
/// in the local searches for set covers.
struct Search<'a> {
    sets: &'a Lists,
    holders: &'a Lists,
    /// Only items with a price get weight.
    prices: &'a [i64],
    weights: Vec<i64>,
    total: i64,
    /// For each set, what it weighs beyond what it must.
    spare: Vec<i64>,
    urgency: Vec<i64>,
    /// The sets whose `spare` is below 0, and others whose was.
    light: Vec<u32>,
}

impl<'a> Search<'a> {
    fn new(Rounding { packing, holders, exact }: &'a Rounding<'_>, scale: i64) -> Self {
        let spare =
            Vec::from_iter(packing.weights.iter().map(|&weight| -scale * i64::from(weight)));
        let mut search = Self {
            sets: &packing.sets.options,
            holders,
            prices: exact,
            weights: vec![0; holders.len()],
            total: 0,
            urgency: vec![1; spare.len()],
            light: packing.sets.all_options().collect(),
            spare,
        };
        for (&price, item) in exact.iter().zip(0..) {
            search.add(item, (price * scale + UNIT / 2) / UNIT);
        }
        search
    }

    fn add(&mut self, item: u32, units: i64) {
        (self.weights[item as usize], self.total) =
            (self.weights[item as usize] + units, self.total + units);
        for &set in &self.holders[item as usize] {
            let spare = &mut self.spare[set as usize];
            self.light.extend((*spare >= 0 && *spare + units < 0).then_some(set));
            *spare += units;
        }
    }

    /// The urgency of the sets on `item` that have less than so much to `spare`.
    fn pressure(&self, item: u32, spare: i64) -> i64 {
        let sets = self.holders[item as usize].iter().map(|&set| set as usize);
        sets.filter(|&set| self.spare[set] < spare).map(|set| self.urgency[set]).sum()
    }

    /// Whether it finds weights of at most `total` under which no set is too light.
    async fn reach(&mut self, total: i64, meter: &mut Meter) -> Result<bool> {
        let (mut random, items, mut dropped) = (Random::new(0), self.weights.len(), u32::MAX);
        for _ in 0..MOVES + MOVES_PER_ITEM * items {
            meter.tick(self.light.len())?;
            meter.pause().await;
            self.light.retain(|&set| self.spare[set as usize] < 0);
            self.light.iter().for_each(|&set| self.urgency[set as usize] += 1);
            let (mut near, mut raised) = (Vec::new(), u32::MAX);
            if let Some(set) = random.pick(&self.light) {
                let priced = self.sets[set as usize]
                    .iter()
                    .copied()
                    .filter(|&item| self.prices[item as usize] > 0);
                let gain = |&item: &u32| {
                    (item != dropped, self.pressure(item, 0), self.prices[item as usize])
                };
                raised = priced.max_by_key(gain).unwrap_or(self.sets[set as usize][0]);
                self.add(raised, 1);
                near.extend(
                    self.holders[raised as usize].iter().flat_map(|&set| &self.sets[set as usize]),
                );
            } else if self.total <= total {
                self.trim();
                return Ok(true);
            }
            while self.total > total {
                near.extend((0..SAMPLES).map(|_| random.below(items) as u32));
                meter.tick(8 * near.len())?;
                let weighted = near.iter().copied().filter(|&item| self.weights[item as usize] > 0);
                if let Some(item) =
                    weighted.min_by_key(|&item| (item == raised, self.pressure(item, 1)))
                {
                    self.add(item, -1);
                    dropped = item;
                }
                near.clear();
            }
        }
        Ok(false)
    }

    /// Takes away the weight that no set needs.
    fn trim(&mut self) {
        for item in 0..self.weights.len() {
            let spare = self.holders[item].iter().map(|&set| self.spare[set as usize]);
            self.add(item as u32, -spare.fold(self.weights[item], i64::min));
        }
    }
}
