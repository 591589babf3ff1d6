//! The lexicographically smallest model, digit by digit.
//!
//! Invariant: the digits committed so far begin the smallest model. The next digit of that model
//! is the smallest value that is still satisfiable.

use std::fmt::Display;

use super::{Builder, Lit, Model, Oracle};
use crate::error::{Error, Result};
use crate::meter::Meter;

/// A block of variables that spells a number: each digit has one variable for each value.
#[derive(Clone, Copy)]
pub(crate) struct Digits {
    first: usize,
    pub len: usize,
    pub base: usize,
}

/// Which questions the solver is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Queries {
    /// One for each digit and value, until one is satisfiable.
    All,
    /// The same, less those that the last model answers.
    Unanswered,
}

impl Digits {
    /// Calls `make` for each digit and value; it must add exactly one variable.
    pub(crate) fn new(
        cnf: &mut Builder<'_>,
        len: usize,
        base: usize,
        make: impl Fn(&mut Builder<'_>, usize, usize) -> Result<Lit>,
    ) -> Result<Self> {
        let first = cnf.variables();
        for digit in 0..len {
            for value in 0..base {
                make(cnf, digit, value)?;
            }
        }
        Ok(Self { first, len, base })
    }

    pub(crate) fn is(self, digit: usize, value: usize) -> Lit {
        Lit::from_index(self.first + digit * self.base + value, true)
    }

    pub(crate) fn values(self, digit: usize) -> impl Iterator<Item = Lit> + Clone {
        (0..self.base).map(move |value| self.is(digit, value))
    }

    /// The smallest value that `model` gives `digit`.
    pub(crate) fn read(self, model: &Model, digit: usize) -> u8 {
        self.values(digit).position(|literal| model.holds(literal)).unwrap_or(0) as u8
    }

    /// Adds clauses that forbid `digit` to have two values.
    pub(crate) fn at_most_one(self, cnf: &mut Builder<'_>, digit: usize) -> Result<()> {
        for (count, high) in self.values(digit).enumerate() {
            self.values(digit).take(count).try_for_each(|low| cnf.clause([!low, !high]))?;
        }
        Ok(())
    }

    /// Adds clauses that make the digits spell a smaller number than `bound`. `name` names a digit.
    pub(crate) fn below<N: Display>(
        self,
        cnf: &mut Builder<'_>,
        bound: &[usize],
        name: impl Fn(usize) -> N,
    ) -> Result<()> {
        let tied = (0..self.len).map(|digit| {
            let name = name(digit);
            cnf.variable(
                format_args!("tied-before({name})"),
                format_args!("all before {name} is as in the answer"),
            )
        });
        let tied = tied.collect::<Result<Vec<_>>>()?;
        cnf.group("smaller", "at its first difference from the answer, a model is smaller");
        cnf.clause(tied.first().copied())?;
        for (digit, &value) in bound.iter().enumerate() {
            cnf.clause([!tied[digit]].into_iter().chain(self.values(digit).take(value + 1)))?;
            cnf.clause(
                [!tied[digit], !self.is(digit, value)]
                    .into_iter()
                    .chain(tied.get(digit + 1).copied()),
            )?;
        }
        Ok(())
    }

    /// The model with the smallest digits, or `None` if there is no model. The formula must give
    /// each digit exactly one value.
    pub(crate) fn minimize(
        self,
        oracle: &mut impl Oracle,
        queries: Queries,
        meter: &mut Meter,
    ) -> Result<Option<Model>> {
        if !oracle.solve(&[], meter)? {
            return Ok(None);
        }
        let mut model = oracle.model();
        'digits: for digit in 0..self.len {
            for literal in self.values(digit) {
                if queries == Queries::All || !model.holds(literal) {
                    if !oracle.solve(&[literal], meter)? {
                        if model.holds(literal) {
                            return Err(Error::solver(
                                "the SAT solver said UNSAT to a query that its own last model satisfies",
                            ));
                        }
                        continue;
                    }
                    model = oracle.model();
                }
                oracle.commit(literal);
                continue 'digits;
            }
        }
        Ok(Some(model))
    }
}
