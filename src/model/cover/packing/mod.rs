//! A cover whose only costs are for leaving primary items out, seen as a weighted set packing.
//!
//! The options that cost nothing are the *sets*, and each weighs as much as it has primary items. The
//! heaviest choice of sets within the items' bounds is the cheapest solution of the cover.
//! [`super::plan`] says how the methods here work together.
//!
//! | Module | Job |
//! |---|---|
//! | [`reduce`] | Drops dominated sets, merges items into cliques, and splits the rest into components |
//! | [`bipartite`] | The answer, where sets conflict in a bipartite graph |
//! | [`relaxation`] | The bound of the linear relaxation |
//! | [`rounding`] | Its prices with a small denominator |
//! | [`cores`] | Lowers that bound by unsatisfiable cores, until a packing meets it |
//! | [`refill`] | Good packings by local search |
//! | [`certificate`] | The relaxation's bound in small whole numbers, for a person to check |

mod bipartite;
mod certificate;
mod cores;
mod reduce;
mod refill;
mod relaxation;
mod rounding;
mod score;

pub(crate) use certificate::Certificate;
use num_integer::gcd;
pub(super) use reduce::Component;
pub(super) use relaxation::{Precision, Prices};

use relaxation::UNIT;
use score::Score;

use super::matrix::{Bounds, Cover};
use crate::base::error::Result;
use crate::base::work::Meter;

pub(super) struct Packing {
    /// Its options are the sets. It has no primary items.
    sets: Cover,
    weights: Vec<u32>,
    /// What the weights have in common has been divided out, so that a bound can be rounded down.
    pub unit: i64,
}

impl Cover {
    /// Whether each costly option is one primary item, and nothing else.
    pub(crate) fn is_packing(&self) -> bool {
        self.all_options()
            .all(|option| !self.is_costly(option) || self.options[option as usize].len() == 1)
    }

    /// The options that cost nothing, ascending. Their places in this list number the sets.
    pub(super) fn free_options(&self) -> Vec<u32> {
        self.all_options().filter(|&option| !self.is_costly(option)).collect()
    }

    /// This cover, which must [be one](Self::is_packing), as a packing.
    pub(super) fn packing(&self) -> Packing {
        let mut sets = Self { bounds: vec![Bounds::ONCE; self.primaries], ..Self::default() };
        sets.bounds.extend(&self.bounds);
        let mut weights = Vec::new();
        for (items, option) in self.options.iter().zip(0..) {
            if self.is_costly(option) {
                sets.bounds[items[0] as usize] = Bounds::AT_MOST_ONCE;
            } else {
                sets.options.push(items.iter().copied());
                weights.push(self.primaries_of(option).len() as u32);
            }
        }
        Packing::new(sets, weights, 1)
    }

    /// The options that a solution of this packing can have, if it costs `cost` and none costs less. The
    /// others lose more at the relaxation's prices than the bound has to spare.
    pub(super) async fn affordable(&self, cost: u32, meter: &mut Meter) -> Result<Vec<u32>> {
        meter.tick(4 * self.options.total())?;
        let packing = self.packing();
        let prices = packing.prices(Precision::Fine, &Score::new(i64::MAX), meter).await?;
        let weight = (self.primaries as i64 - i64::from(cost)) / packing.unit;
        let (slack, mut surpluses) =
            (prices.bound(&packing) - weight * UNIT, prices.surpluses(&packing));
        let mut loss = |option: u32| match self.is_costly(option) {
            true => prices.0[self.options[option as usize][0] as usize],
            false => surpluses.next().map_or(0, |surplus| -surplus),
        };
        Ok(self.all_options().filter(|&option| loss(option) <= slack).collect())
    }

    /// The solution with the free `options`, and a costly one for each primary item that they leave out.
    pub(super) fn completed(&self, mut options: Vec<u32>) -> Vec<u32> {
        let mut is_covered = vec![false; self.primaries];
        let covered = options.iter().flat_map(|&option| self.primaries_of(option));
        covered.for_each(|&primary| is_covered[primary as usize] = true);
        options.extend(self.all_options().filter(|&option| {
            self.is_costly(option)
                && !std::mem::replace(
                    &mut is_covered[self.options[option as usize][0] as usize],
                    true,
                )
        }));
        options
    }
}

impl Packing {
    fn new(sets: Cover, mut weights: Vec<u32>, unit: i64) -> Self {
        let common = weights.iter().copied().fold(0, gcd).max(1);
        weights.iter_mut().for_each(|weight| *weight /= common);
        Self { sets, weights, unit: unit * i64::from(common) }
    }

    pub(super) fn weight(&self, sets: impl Iterator<Item = u32>) -> i64 {
        sets.map(|set| i64::from(self.weights[set as usize])).sum()
    }

    /// Whether no two sets may share `item`.
    fn is_exclusive(&self, item: u32) -> bool {
        self.sets.bounds[item as usize].most <= 1
    }

    fn has_only_cliques(&self) -> bool {
        self.sets.secondaries().all(|item| self.is_clique(item))
    }

    /// Whether `item` says only that no two sets may share it.
    fn is_clique(&self, item: u32) -> bool {
        self.sets.bounds[item as usize] == Bounds::AT_MOST_ONCE
    }
}
