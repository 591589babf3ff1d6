//! What the methods that work on one packing know together.

use std::cell::{Cell, Ref, RefCell};

pub(crate) struct Score {
    /// The heaviest sets that are known to fit together.
    best: RefCell<Option<Vec<u32>>>,
    /// Their weight, which is -1 without any.
    weight: Cell<i64>,
    /// Packings that weigh less are of no interest.
    pub wanted: Cell<i64>,
    /// No packing that is worth looking for weighs more.
    bound: Cell<i64>,
}

impl Score {
    pub(crate) fn new(bound: i64) -> Self {
        Self { best: None.into(), weight: (-1).into(), wanted: 0.into(), bound: bound.into() }
    }

    pub(crate) fn best(&self) -> Ref<'_, Option<Vec<u32>>> {
        self.best.borrow()
    }

    /// Only a packing that weighs more is worth looking for.
    pub(crate) fn to_beat(&self) -> i64 {
        self.weight.get().max(self.wanted.get() - 1)
    }

    /// No packing weighs more.
    pub(crate) fn bound(&self) -> i64 {
        self.bound.get().max(self.to_beat())
    }

    /// Keeps `sets` if their `weight` is the most so far.
    pub(crate) fn offer(&self, weight: i64, sets: impl Iterator<Item = u32>) {
        if weight > self.weight.get() {
            self.weight.set(weight);
            self.best.replace(Some(sets.collect()));
        }
    }

    /// Notes that no packing that is worth looking for weighs more than `bound`.
    pub(crate) fn limit(&self, bound: i64) {
        self.bound.set(self.bound.get().min(bound));
    }

    /// Whether nothing is left to look for.
    pub(crate) fn is_settled(&self) -> bool {
        self.bound.get() <= self.to_beat()
    }
}
