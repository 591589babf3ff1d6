//! The smallest model of a large formula whose trouble is local, without a solver for all of it.
//!
//! Unit propagation gives each digit in turn its smallest value that is not refuted. Where that gets
//! stuck, a solver minimizes a window of digits around the place, under only the clauses that lie
//! within it. That can only exclude values that no model has. A window grows until it gets past the place.
//!
//! Invariant, unless any model will do: none is smaller than the digits taken so far. So if they complete to a
//! model, it is the smallest. The cost is that of propagation, plus one small formula for each place of trouble.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::propagation::Propagation;
use super::{Cnf, Digits, Engine, Lit, Model, Naming};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

const UNPLACED: u32 = u32::MAX;

struct Pass<'a> {
    cnf: &'a Cnf,
    digits: Digits,
    known: Propagation<'a>,
    /// For each digit that is taken, how much was known before.
    marks: Vec<usize>,
}

/// The result of [`Digits::by_windows`].
pub(crate) enum Windowed {
    Model(Model),
    /// A window would have had to be the whole formula. These are the digits taken so far.
    Beginning(Vec<u8>),
}

impl Digits {
    /// Looks for the model of `cnf` with the smallest digits. If `any` will do, it spares the work of
    /// making the last digits small. It is not for digits that are [bits](Self::bits).
    pub(crate) fn by_windows(self, cnf: &Cnf, any: bool, meter: &mut Meter) -> Result<Windowed> {
        let mut pass = Pass {
            cnf,
            digits: self,
            known: Propagation::new(cnf, cnf.variables(), meter)?,
            marks: Vec::new(),
        };
        let least_reach = meter.tuning.first_sat_window;
        let (mut reach, mut farthest, mut places) = (least_reach, None, None);
        loop {
            while pass.marks.len() < self.len && pass.take(self.values(pass.marks.len()), meter)? {}
            if let Some(model) = pass.complete(meter)? {
                return Ok(Windowed::Model(model));
            }
            // The solver's work grows steeply with the window, so this grows slowly, and shrinks again.
            reach = match farthest >= Some(pass.marks.len()) {
                true => reach + reach / 2,
                false => least_reach.max(reach * 2 / 3),
            };
            let stuck = pass.marks.len().max(farthest.unwrap_or(0));
            farthest = Some(stuck);
            let window =
                stuck.saturating_sub(reach).min(pass.marks.len())..self.len.min(stuck + reach);
            if window.len() == self.len {
                return Ok(Windowed::Beginning(pass.taken(0)));
            }
            // Digits far past the stuck one only look ahead and are not kept, unless the window reaches the last digit.
            let end = if window.end == self.len { self.len } else { stuck + 1 + reach / 8 };
            let lowers = !any || end < self.len;
            let places = places.get_or_insert_with(|| pass.places());
            pass.repair(window, end, lowers, places, meter)?;
        }
    }
}

impl Pass<'_> {
    /// Takes the first of `values` that is not refuted for the next digit, if there is one.
    fn take(&mut self, values: impl IntoIterator<Item = Lit>, meter: &mut Meter) -> Result<bool> {
        let mark = self.known.mark();
        let is_taken = !self.known.decide([values].into_iter(), meter)?.is_empty();
        self.marks.extend(is_taken.then_some(mark));
        Ok(is_taken)
    }

    /// The values of the digits that are taken, from `first` on.
    fn taken(&self, first: usize) -> Vec<u8> {
        let value = |digit| self.digits.values(digit).position(|literal| self.known.holds(literal));
        (first..self.marks.len()).map_while(value).map(|value| value as u8).collect()
    }

    /// If all digits are taken, and propagation finds values for all other variables: that model.
    fn complete(&mut self, meter: &mut Meter) -> Result<Option<Model>> {
        if self.marks.len() < self.digits.len {
            return Ok(None);
        }
        let variables = (0..self.cnf.variables())
            .map(|index| [false, true].map(|value| Lit::from_index(index, value)));
        let model: Model = self.known.guess(variables, meter)?.into_iter().collect();
        Ok(self.cnf.broken_by(&model).is_none().then_some(model))
    }

    /// For each digit, the other variables that are nearest to it by way of clauses.
    fn places(&self) -> Lists {
        let Digits { first, len, base, .. } = self.digits;
        let (mut places, mut is_visited) =
            (vec![UNPLACED; self.cnf.variables()], vec![false; self.cnf.len()]);
        let mut queue: Vec<usize> = (first..first + len * base).collect();
        queue.iter().for_each(|&variable| places[variable] = ((variable - first) / base) as u32);
        let mut next = 0;
        while let Some(&variable) = queue.get(next) {
            next += 1;
            for index in self
                .clauses_of(variable)
                .filter(|&index| !std::mem::replace(&mut is_visited[index], true))
            {
                for other in self.cnf.clause(index).iter().map(|literal| literal.index()) {
                    if places[other] == UNPLACED {
                        places[other] = places[variable];
                        queue.push(other);
                    }
                }
            }
        }
        Lists::grouped(
            len,
            queue[len * base..].iter().map(|&variable| (places[variable], variable as u32)),
        )
    }

    fn clauses_of(&self, variable: usize) -> impl Iterator<Item = usize> {
        let literals = [false, true].map(|value| Lit::from_index(variable, value));
        literals
            .into_iter()
            .flat_map(|literal| self.known.clauses_with(literal))
            .map(|&index| index as usize)
    }

    /// Takes the digits of `window` anew, up to `end`, so that its own clauses hold. If it `lowers` them,
    /// they become the smallest that do so. If the clauses cannot hold, the digits stay as they are.
    fn repair(
        &mut self,
        window: Range<usize>,
        end: usize,
        lowers: bool,
        places: &Lists,
        meter: &mut Meter,
    ) -> Result<()> {
        let (outer, mut values) = (self.digits, self.taken(window.start));
        if let Some(&mark) = self.marks.get(window.start) {
            self.known.forget(mark);
            self.marks.truncate(window.start);
        }
        let own =
            window.clone().flat_map(|digit| outer.values(digit)).map(|literal| literal.index());
        let others = (window.start.saturating_sub(window.len())..window.end)
            .flat_map(|digit| &places[digit]);
        let is_open = |&variable: &usize| {
            [false, true].iter().all(|&value| !self.known.holds(Lit::from_index(variable, value)))
        };
        let variables: Vec<usize> =
            own.chain(others.map(|&variable| variable as usize).filter(is_open)).collect();
        let (cnf, inner) = self.within(&variables, window.len(), meter)?;
        let mut engine = Engine::new(&cnf, meter)?;
        if let Some(settled) = inner.solve_from(&values, &mut engine, meter)? {
            let first = inner.first_few(if lowers { end - window.start } else { 0 });
            let model = first.lower(settled, &cnf, &mut engine, meter)?;
            values = (0..end - window.start).map(|digit| inner.read(&model, digit)).collect();
        }
        for (digit, value) in window.zip(values) {
            if !self.take([outer.is(digit, value.into())], meter)? {
                break;
            }
        }
        Ok(())
    }

    /// What is left of the clauses that have no open variable but `variables`. The first of those
    /// are the values of `len` digits.
    fn within(&self, variables: &[usize], len: usize, meter: &mut Meter) -> Result<(Cnf, Digits)> {
        let numbers: FxHashMap<usize, usize> = variables.iter().copied().zip(0..).collect();
        let renamed = |literal: &Lit| {
            Some(Lit::from_index(*numbers.get(&literal.index())?, literal.is_positive()))
        };
        let mut clauses: Vec<usize> =
            variables.iter().flat_map(|&variable| self.clauses_of(variable)).collect();
        meter.tick(8 * clauses.len())?;
        clauses.sort_unstable();
        clauses.dedup();
        Cnf::build(Naming::Anonymous, meter, |cnf| {
            let digits = Digits::new(cnf, len, self.digits.base, |cnf, _, _| cnf.unnamed())?;
            (cnf.variables()..variables.len()).try_for_each(|_| cnf.unnamed().map(drop))?;
            cnf.group("window", "what is known holds, and so do the clauses within the window");
            let literals = variables
                .iter()
                .flat_map(|&variable| [false, true].map(|value| Lit::from_index(variable, value)));
            literals
                .filter(|&literal| self.known.holds(literal))
                .try_for_each(|known| cnf.clause(renamed(&known)))?;
            for clause in clauses.iter().map(|&index| self.cnf.clause(index)) {
                let open = || clause.iter().filter(|&&literal| !self.known.holds(!literal));
                if open().all(|literal| !self.known.holds(*literal) && renamed(literal).is_some()) {
                    cnf.clause(open().filter_map(renamed))?;
                }
            }
            Ok(digits)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    /// A long number in base three, with clauses at random on digits that are close together. A hidden
    /// model satisfies them all.
    fn chain(seed: u64) -> Result<(Cnf, Digits)> {
        Cnf::build(Naming::Anonymous, &mut Meter::default(), |cnf| {
            let (mut random, len) = (Random::new(seed), 400);
            let digits = Digits::new(cnf, len, 3, |cnf, _, _| cnf.unnamed())?;
            let hidden: Model = (0..len).map(|digit| digits.is(digit, random.below(3))).collect();
            for digit in 0..len {
                cnf.clause(digits.values(digit))?;
                digits.at_most_one(cnf, digit)?;
                for _ in 0..8 * usize::from(digit + 9 < len) {
                    let near = [digit, digit + random.between(1, 4), digit + random.between(5, 9)];
                    let clause =
                        near.map(|digit| digits.is(digit, random.below(3)) ^ random.percent(60));
                    if clause.iter().any(|&literal| hidden.holds(literal)) {
                        cnf.clause(clause)?;
                    }
                }
            }
            Ok(digits)
        })
    }

    #[test]
    fn windows_find_the_model_that_one_solver_finds() -> Result<()> {
        let mut repaired = 0;
        for seed in 0..12 {
            let ((cnf, digits), meter) = (chain(seed)?, &mut Meter::default());
            let number = |model: Model| {
                (0..digits.len).map(|digit| digits.read(&model, digit)).collect::<Vec<_>>()
            };
            let found = digits.by_windows(&cnf, false, meter)?;
            let has_asked = meter.figures().sat_queries > 0;
            let expected = digits.minimize(&cnf, &mut Engine::new(&cnf, meter)?, meter)?;
            if let Windowed::Model(found) = found {
                repaired += usize::from(has_asked);
                assert_eq!(Some(number(found)), expected.map(number), "{seed}");
            }
        }
        assert!(repaired > 6, "{repaired}");
        Ok(())
    }
}
