//! A cover as clauses.

use super::{Bounds, Cover};
use crate::base::error::Result;
use crate::model::sat::{Builder, Lit};

/// Up to so many options exclude each other pair by pair, and more through a counter.
const MOST_PAIRWISE: usize = 40;

impl Cover {
    /// Adds a variable for each option, which it returns, and the bounds of all items.
    pub(super) fn encode(&self, cnf: &mut Builder<'_>) -> Result<Vec<Lit>> {
        let literals = self.all_options().map(|_| cnf.unnamed()).collect::<Result<Vec<_>>>()?;
        for (holders, item) in self.options.inverse(self.items()).iter().zip(0..) {
            let holders = Vec::from_iter(holders.iter().map(|&option| literals[option as usize]));
            self.bounds_of(item).require(&holders, cnf)?;
        }
        Ok(literals)
    }
}

impl Bounds {
    /// Keeps the number of `literals` that hold within these bounds.
    pub(super) fn require(self, literals: &[Lit], cnf: &mut Builder<'_>) -> Result<()> {
        let is_pairwise = self.most == 1 && literals.len() <= MOST_PAIRWISE;
        for (count, &later) in literals.iter().enumerate().filter(|_| is_pairwise) {
            literals[..count].iter().try_for_each(|&earlier| cnf.clause([!earlier, !later]))?;
        }
        let most = if is_pairwise { literals.len() } else { self.most as usize };
        cnf.between(self.least as usize, most, literals, "")
    }
}
