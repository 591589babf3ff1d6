//! "Between so many and so many of these", by the totalizer of Bailleux and Boufkhad.
//!
//! A binary tree over the inputs counts them in unary. Unit propagation finds every consequence.
//! O(n log n) variables and O(n * bound) clauses.

use std::ops::Range;

use super::{Builder, Lit};
use crate::base::error::Result;

struct Totalizer<'a> {
    inputs: &'a [Lit],
    /// What is counted, without spaces.
    thing: &'a str,
    /// 0 if there is no lower bound.
    least: usize,
    most: Option<usize>,
    /// Whether the whole has outputs too.
    has_outputs: bool,
}

impl Builder<'_> {
    /// Lets at most `most` of `inputs` hold. `thing` names what is counted, without spaces.
    pub(crate) fn at_most(&mut self, most: usize, inputs: &[Lit], thing: &str) -> Result<()> {
        self.between(0, most, inputs, thing)
    }

    /// As [`Self::at_most`], and returns literals of which number `i` holds if more than `i` inputs do.
    pub(crate) fn count_up_to(&mut self, most: usize, inputs: &[Lit]) -> Result<Vec<Lit>> {
        let totalizer =
            Totalizer { inputs, thing: "", least: 0, most: Some(most), has_outputs: true };
        totalizer.count(0..inputs.len(), self)
    }

    /// Makes at least `least` and at most `most` of `inputs` hold.
    pub(crate) fn between(
        &mut self,
        least: usize,
        most: usize,
        inputs: &[Lit],
        thing: &str,
    ) -> Result<()> {
        if least > inputs.len() {
            self.purpose(format_args!("to place {least} of {thing}"));
            return self.clause([]);
        }
        if most == 0 {
            return inputs.iter().try_for_each(|&input| self.clause([!input]));
        }
        if least == 1 {
            self.clause(inputs.iter().copied())?;
        }
        let (least, most) =
            (if least > 1 { least } else { 0 }, (most < inputs.len()).then_some(most));
        if least > 0 || most.is_some() {
            Totalizer { inputs, thing, least, most, has_outputs: false }
                .count(0..inputs.len(), self)?;
        }
        Ok(())
    }
}

impl Totalizer<'_> {
    /// Returns literals of which number `i` stands for "more than `i` inputs in `range` hold". The
    /// recursion is as deep as the logarithm of the range.
    fn count(&self, range: Range<usize>, cnf: &mut Builder<'_>) -> Result<Vec<Lit>> {
        if range.len() == 1 {
            return Ok(self.inputs[range].to_vec());
        }
        let middle = range.start + range.len() / 2;
        let left = self.count(range.start..middle, cnf)?;
        let right = self.count(middle..range.end, cnf)?;

        let (thing, from, to, is_root) =
            (self.thing, range.start + 1, range.end, range.len() == self.inputs.len());
        let outputs = if is_root && !self.has_outputs {
            0
        } else {
            range.len().min(self.most.unwrap_or(self.least))
        };
        let sums = (1..=outputs).map(|sum| {
            cnf.variable(
                format_args!("count({thing},{from}..{to})>={sum}"),
                format_args!("candidates {from} to {to} for {thing} have at least {sum}"),
            )
        });
        let sums = sums.collect::<Result<Vec<_>>>()?;
        let each_sum = || sums.iter().map(|&sum| Some(sum)).zip(1..);

        // Upward: what the two halves have, the whole has, and that is never too much.
        let fewer_than =
            |counts: &[Lit], count: usize| count.checked_sub(1).map(|index| !counts[index]);
        for (conclusion, sum) in
            self.most.iter().flat_map(|most| each_sum().chain([(None, most + 1)]))
        {
            for on_left in sum.saturating_sub(right.len())..=sum.min(left.len()) {
                let premises = [fewer_than(&left, on_left), fewer_than(&right, sum - on_left)];
                cnf.clause(premises.into_iter().chain([conclusion]).flatten())?;
            }
        }
        // Downward: what the whole has, the two halves have between them.
        let required = (is_root && self.least > 0).then_some((None, self.least));
        for (premise, sum) in each_sum().take(self.least).chain(required) {
            for on_left in (sum - 1).saturating_sub(right.len())..=(sum - 1).min(left.len()) {
                let more = [left.get(on_left), right.get(sum - 1 - on_left)];
                cnf.clause(
                    premise
                        .map(|sum: Lit| !sum)
                        .into_iter()
                        .chain(more.into_iter().flatten().copied()),
                )?;
            }
        }
        Ok(sums)
    }
}

#[cfg(test)]
mod tests {
    use crate::base::work::Meter;
    use crate::model::sat::{Cnf, Engine, Lit, Naming, Oracle};

    #[test]
    fn the_totalizer_has_the_truth_table_of_counting() {
        let meter = &mut Meter::default();
        let bounds = (0..=8).flat_map(|most| (0..=most).map(move |least| (least, most)));
        for (inputs, (least, most)) in
            (0..=7).flat_map(|inputs| bounds.clone().map(move |both| (inputs, both)))
        {
            let (cnf, literals) = Cnf::build(Naming::Anonymous, meter, |cnf| {
                let made = (0..inputs).map(|_| cnf.unnamed());
                let literals = made.collect::<Result<Vec<Lit>, _>>()?;
                cnf.between(least, most, &literals, "x").map(|()| literals)
            })
            .unwrap();
            let mut engine = Engine::new(&cnf, meter).unwrap();
            for row in 0..1_u32 << inputs {
                let values =
                    literals.iter().zip(0..).map(|(&literal, bit)| literal ^ (row >> bit & 1 == 0));
                let is_allowed = engine.solve(&values.collect::<Vec<_>>(), meter).unwrap();
                let expected = (least..=most).contains(&(row.count_ones() as usize));
                assert_eq!(is_allowed, expected, "{least} to {most} of {row:0inputs$b}");
            }
        }
    }
}
