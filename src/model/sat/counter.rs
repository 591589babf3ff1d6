//! "At most so many of these", by the totalizer of Bailleux and Boufkhad.
//!
//! A binary tree over the inputs counts them in unary. Unit propagation finds every consequence.
//! O(n log n) variables and O(n * bound) clauses.

use std::ops::Range;

use super::{Builder, Lit};
use crate::base::error::Result;

impl Builder<'_> {
    /// Lets at most `bound` of `inputs` hold. `thing` names what is counted, without spaces.
    pub(crate) fn at_most(&mut self, bound: usize, inputs: &[Lit], thing: &str) -> Result<()> {
        if bound == 0 {
            return inputs.iter().try_for_each(|&input| self.clause([!input]));
        }
        if inputs.len() > bound {
            self.count(bound, inputs, 0..inputs.len(), thing)?;
        }
        Ok(())
    }

    /// Returns literals of which number `i` holds if more than `i` inputs in `range` do. The
    /// recursion is as deep as the logarithm of the range.
    fn count(
        &mut self,
        bound: usize,
        inputs: &[Lit],
        range: Range<usize>,
        thing: &str,
    ) -> Result<Vec<Lit>> {
        if range.len() == 1 {
            return Ok(inputs[range].to_vec());
        }
        let middle = range.start + range.len() / 2;
        let left = self.count(bound, inputs, range.start..middle, thing)?;
        let right = self.count(bound, inputs, middle..range.end, thing)?;

        let (from, to) = (range.start + 1, range.end);
        let outputs = if range.len() == inputs.len() { 0 } else { range.len().min(bound) };
        let sums = (1..=outputs).map(|sum| {
            self.variable(
                format_args!("count({thing},{from}..{to})>={sum}"),
                format_args!("starts {from} to {to} have at least {sum} of {thing}"),
            )
        });
        let sums = sums.collect::<Result<Vec<_>>>()?;

        let fewer_than =
            |counts: &[Lit], count: usize| count.checked_sub(1).map(|index| !counts[index]);
        let conclusions = sums.iter().map(|&sum| Some(sum)).zip(1..).chain([(None, bound + 1)]);
        for (conclusion, sum) in conclusions {
            for on_left in sum.saturating_sub(right.len())..=sum.min(left.len()) {
                let premises = [fewer_than(&left, on_left), fewer_than(&right, sum - on_left)];
                self.clause(premises.into_iter().chain([conclusion]).flatten())?;
            }
        }
        Ok(sums)
    }
}
