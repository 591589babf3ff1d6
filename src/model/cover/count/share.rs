//! Dividing a count among machines.

use num_bigint::BigUint;

use crate::base::error::{Error, Result};
use crate::base::limits;

/// One of several shares of a count, which add up to it on any machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    /// From 0.
    pub index: usize,
    pub of: usize,
}

const MOST_SHARES: usize = 100_000;

impl Share {
    pub(crate) const WHOLE: Self = Self { index: 0, of: 1 };

    /// Share `part` of `of`, as people count them.
    pub(crate) fn new(part: usize, of: usize) -> Result<Self> {
        if of > MOST_SHARES {
            Err(Error::input(format!("a count has at most {} parts", limits::grouped(MOST_SHARES))))
        } else if !(1..=of).contains(&part) {
            Err(Error::input(format!("there is no part {part} of {of}: parts are counted from 1")))
        } else {
            Ok(Self { index: part - 1, of })
        }
    }

    /// This share of a count that was too little work to divide.
    pub(crate) fn out_of(self, count: BigUint) -> BigUint {
        (count + (self.of - 1 - self.index)) / self.of
    }
}
