//! The lexicographically smallest model, digit by digit.
//!
//! Invariant: the digits committed so far begin the smallest model. The next digit of that model
//! is the smallest value that is still satisfiable.
//!
//! The solver gets no query that its last model or unit propagation answers, and one for many digits if it can.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::propagation::Propagation;
use super::{Builder, Cnf, Engine, Lit, Model, Oracle};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;

/// By how much a run of guessed digits is cut when it fails.
const SHRINK: usize = 4;

/// After a new unit clause, varisat tidies its whole formula. So units wait until there are so many.
const MOST_PENDING: usize = 48;

/// A block of variables that spells a number: each digit has one variable for each value.
#[derive(Clone, Copy)]
pub(crate) struct Digits {
    pub(super) first: usize,
    pub len: usize,
    pub base: usize,
    /// If each digit is a single variable instead: the value, 0 or 1, for which that is true.
    true_for: Option<usize>,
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
        Ok(Self { first, len, base, true_for: None })
    }

    /// Digits in base 2 that take one variable each, which `make` must add, and which is `true_for` that value.
    pub(crate) fn bits(
        cnf: &mut Builder<'_>,
        len: usize,
        true_for: usize,
        make: impl Fn(&mut Builder<'_>, usize) -> Result<Lit>,
    ) -> Result<Self> {
        let single = Self::new(cnf, len, 1, |cnf, digit, _| make(cnf, digit))?;
        Ok(Self { base: 2, true_for: Some(true_for), ..single })
    }

    pub(super) fn first_few(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// Whether it takes clauses to give each digit exactly one value.
    pub(crate) fn are_one_hot(self) -> bool {
        self.true_for.is_none()
    }

    pub(crate) fn variables(self) -> usize {
        if self.are_one_hot() { self.len * self.base } else { self.len }
    }

    pub(crate) fn is(self, digit: usize, value: usize) -> Lit {
        match self.true_for {
            Some(true_for) => Lit::from_index(self.first + digit, value == true_for),
            None => Lit::from_index(self.first + digit * self.base + value, true),
        }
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

    /// Adds clauses that make the digits spell a smaller number than `bound`, `unless` that
    /// literal holds. `name` names a digit.
    pub(crate) fn below<N: Display>(
        self,
        cnf: &mut Builder<'_>,
        bound: &[usize],
        unless: Option<Lit>,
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
        cnf.purpose(format_args!("to be smaller"));
        cnf.clause(tied.first().copied().into_iter().chain(unless))?;
        for (digit, &value) in bound.iter().enumerate() {
            if value + 1 < self.base {
                cnf.clause([!tied[digit]].into_iter().chain(self.values(digit).take(value + 1)))?;
            }
            cnf.clause(
                [!tied[digit], !self.is(digit, value)]
                    .into_iter()
                    .chain(tied.get(digit + 1).copied()),
            )?;
        }
        Ok(())
    }

    /// The model of `cnf` with the smallest digits, or `None` if there is no model. `oracle` must
    /// have been given `cnf`, which must give each digit exactly one value.
    pub(crate) fn minimize(
        self,
        cnf: &Cnf,
        oracle: &mut impl Oracle,
        meter: &mut Meter,
    ) -> Result<Option<Model>> {
        oracle.solve(&[], meter)?.then(|| self.lower(0, cnf, oracle, meter)).transpose()
    }

    /// Has `engine` find a model that shares a prefix with `beginning`. Returns the length of that prefix, or
    /// `None` if there is no model. Long prefixes are tried first, since they leave the solver less to do.
    pub(crate) fn solve_from(
        self,
        beginning: &[u8],
        engine: &mut Engine,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let literals =
            beginning.iter().enumerate().map(|(digit, &value)| self.is(digit, value.into()));
        let mut kept = Vec::from_iter(literals);
        while !engine.solve(&kept, meter)? {
            if kept.is_empty() {
                return Ok(None);
            }
            let core = FxHashSet::from_iter(engine.guess_core());
            kept.truncate(kept.iter().rposition(|literal| core.contains(literal)).unwrap_or(0));
        }
        Ok(Some(kept.len()))
    }

    /// The rest of [`Self::minimize`], once `oracle` has found a model whose first `settled` digits are to stay.
    pub(crate) fn lower(
        self,
        settled: usize,
        cnf: &Cnf,
        oracle: &mut impl Oracle,
        meter: &mut Meter,
    ) -> Result<Model> {
        let model = oracle.model();
        let pending =
            (0..settled).map(|digit| self.is(digit, self.read(&model, digit).into())).collect();
        let mut search = Search { digits: self, model, pending, oracle, meter };
        search.in_runs(settled, cnf)?;
        Ok(search.model)
    }
}

fn contradiction() -> Error {
    Error::solver("the SAT solver contradicts itself")
}

struct Search<'a, O> {
    digits: Digits,
    oracle: &'a mut O,
    /// The last one found. It has all the digits committed.
    model: Model,
    /// Settled, but only assumed so far.
    pending: Vec<Lit>,
    meter: &'a mut Meter,
}

impl<O: Oracle> Search<'_, O> {
    fn ask(&mut self, literals: &[Lit]) -> Result<bool> {
        if self.pending.len() > MOST_PENDING {
            self.pending.drain(..).for_each(|literal| self.oracle.commit(literal));
        }
        let satisfiable = self.oracle.solve(&[&self.pending, literals].concat(), self.meter)?;
        if satisfiable {
            self.model = self.oracle.model();
        }
        Ok(satisfiable)
    }

    /// Guesses a run of digits, each the smallest value that propagation does not refute. If the
    /// run is satisfiable, one query has settled it all. Runs grow with success and shrink without.
    fn in_runs(&mut self, first: usize, cnf: &Cnf) -> Result<()> {
        let mut known = Propagation::new(cnf, cnf.variables(), self.meter)?;
        for &literal in &self.pending {
            known.assert(literal, self.meter)?;
        }
        let (mut digit, mut length) = (first, 1);
        while digit < self.digits.len {
            let digits = self.digits;
            let run = known.guess(
                (digit..digits.len).take(length).map(|digit| digits.values(digit)),
                self.meter,
            )?;
            if run.is_empty() {
                // The last model has some value for the digit, so only a false UNSAT leads here.
                return Err(contradiction());
            }
            let mut settled = run.iter().take_while(|&&literal| self.model.holds(literal)).count();
            if settled == 0 && self.ask(&run)? {
                settled = run.len();
            }
            let refuted = (settled == 0 && run.len() == 1).then(|| !run[0]);
            for literal in run[..settled].iter().copied().chain(refuted) {
                self.pending.push(literal);
                if !known.assert(literal, self.meter)? {
                    return Err(contradiction());
                }
            }
            digit += settled;
            length = match settled {
                0 => run.len().div_ceil(SHRINK),
                _ if settled == length => 2 * length,
                _ => length,
            };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::model::sat::{Naming, Windowed};

    /// Four digits in base three, and clauses on them at random.
    fn formula(seed: u64) -> (Cnf, Digits) {
        let made = Cnf::build(Naming::Anonymous, &mut Meter::default(), |cnf| {
            let mut random = Random::new(seed);
            let digits = Digits::new(cnf, 4, 3, |cnf, _, _| cnf.unnamed())?;
            cnf.group("all", "all clauses hold");
            for digit in 0..4 {
                cnf.clause(digits.values(digit))?;
                digits.at_most_one(cnf, digit)?;
            }
            for _ in 0..random.between(5, 40) {
                let first = random.below(4);
                let clause = (0..random.between(2, 3)).map(|step| {
                    digits.is((first + step) % 4, random.below(3)) ^ random.percent(80)
                });
                cnf.clause(clause)?;
            }
            Ok(digits)
        });
        made.unwrap()
    }

    fn number(digits: Digits, model: &Model) -> usize {
        (0..4).fold(0, |number, digit| 3 * number + usize::from(digits.read(model, digit)))
    }

    #[test]
    fn every_way_of_minimizing_finds_the_first_model_in_order() {
        let (meter, mut guessed, mut searched) = (&mut Meter::default(), 0, 0);
        for seed in 0..300 {
            let (cnf, digits) = formula(seed);
            let first = (0..81).find(|number| {
                let values = [27, 9, 3, 1]
                    .into_iter()
                    .enumerate()
                    .map(|(digit, unit)| digits.is(digit, number / unit % 3));
                cnf.broken_by(&values.collect()).is_none()
            });
            let found = digits.minimize(&cnf, &mut Engine::new(&cnf, meter).unwrap(), meter);
            assert_eq!(found.unwrap().map(|model| number(digits, &model)), first, "{seed}");
            let found = match digits.by_windows(&cnf, false, meter).unwrap() {
                Windowed::Model(model) => {
                    guessed += 1;
                    Some(model)
                }
                Windowed::Beginning(beginning) => {
                    searched += 1;
                    let engine = &mut Engine::new(&cnf, meter).unwrap();
                    let settled = digits.solve_from(&beginning, engine, meter).unwrap();
                    settled.map(|settled| digits.lower(settled, &cnf, engine, meter).unwrap())
                }
            };
            assert_eq!(found.map(|model| number(digits, &model)), first, "{seed}");
        }
        assert!(guessed > 30 && searched > 10, "{guessed} {searched}");
    }

    /// Claims a model, and then calls every query unsatisfiable.
    struct Liar(bool);

    impl Oracle for Liar {
        fn solve(&mut self, _: &[Lit], _: &mut Meter) -> Result<bool> {
            Ok(!std::mem::replace(&mut self.0, true))
        }

        fn model(&self) -> Model {
            Model::default()
        }

        fn commit(&mut self, _: Lit) {}
    }

    #[test]
    fn an_unsat_that_cannot_be_true_is_an_error() {
        let (cnf, digits) = formula(0);
        let error = digits.minimize(&cnf, &mut Liar(false), &mut Meter::default()).err().unwrap();
        assert!(error.to_string().contains("contradicts itself"), "{error}");
    }
}
