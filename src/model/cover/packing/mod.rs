//! Weighted set packing: the heaviest choice of *sets* that keeps every item within its bounds.
//!
//! [`super::plan`] says how the methods here work together.
//!
//! | Module | Job |
//! |---|---|
//! | [`view`] | A cover as a packing, and back |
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
mod view;

pub(crate) use certificate::Certificate;
use num_integer::gcd;
pub(super) use reduce::{Component, Reduction};
pub(super) use relaxation::{Precision, Prices};

pub(super) use view::{Needs, View};

use super::matrix::{Bounds, Cover};

pub(crate) struct Packing {
    /// Its options are the sets. It has no primary items.
    sets: Cover,
    weights: Vec<u32>,
    /// What the weights have in common has been divided out, so that a bound can be rounded down.
    pub unit: i64,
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

    /// The fewest units that weigh at least `weight`.
    pub(super) fn in_units(&self, weight: i64) -> i64 {
        (weight + self.unit - 1).div_euclid(self.unit)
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
