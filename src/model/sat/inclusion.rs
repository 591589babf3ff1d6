//! Decides whether one formula allows all that another does, on the variables that they share.
//!
//! Each formula also has *private* variables. So the question is whether every model of the `inner` formula can be
//! extended to one of the `outer` formula, by some values of the outer's private variables. There are two methods.
//!
//! - **Listing** tries each model of the inner formula. It suits formulas with few models.
//! - **Refining** divides the outer formula into *parts* that share no private variable, and asks a solver for an inner
//!   model that breaks a part. For that it needs a *strategy*, which gives the part's private variables their values as
//!   functions of the shared ones. If the strategy fails on a model that other values would extend, those values
//!   give one more strategy, and the next model must beat all of them. Once no model does, the part is proved.
//!
//! A strategy takes the private variables in the order in which they first occur. Each has a default value, and leaves
//! that only if a clause would otherwise be false. With false as every default, that alone suits the usual counters.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::propagation::Propagation;
use super::{Builder, Cnf, Engine, Lit, Model, Oracle};
use crate::base::error::Result;
use crate::base::work::{Meter, Outcome, Steps};
use crate::model::partition::Partition;

/// Some clauses of the outer formula, which share no private variable with the others.
enum Part {
    /// One that has no private variable.
    Plain(Vec<Lit>),
    /// Each private variable in turn, with the clauses that have no later one. In each of those clauses, its literal is the last one.
    Linked(Vec<(Lit, Vec<Vec<Lit>>)>),
}

pub(crate) struct Inclusion<'a> {
    inner: &'a Cnf,
    outer: &'a Cnf,
    /// The shared variables, sorted.
    shared: &'a [Lit],
    /// The first variable that neither formula has.
    first_free: usize,
    /// The parts that are not proved yet. They are made when they are first needed.
    parts: Option<VecDeque<Part>>,
    /// The most inner models that one listing has found to extend.
    pub listed: usize,
}

/// A solver for the inner formula, to which strategies are added.
struct Refiner<'a> {
    engine: Engine<'a>,
    first_free: usize,
}

impl<'a> Inclusion<'a> {
    pub(crate) fn new(inner: &'a Cnf, outer: &'a Cnf, shared: &'a [Lit]) -> Self {
        let after_shared = shared.last().map_or(0, |last| last.index() + 1);
        let first_free = inner.variables().max(outer.variables()).max(after_shared);
        Self { inner, outer, shared, first_free, parts: None, listed: 0 }
    }

    /// How many clauses of the outer formula are known to follow from the inner one, and how many it has.
    pub(crate) fn proved(&self) -> (usize, usize) {
        let clauses = |part: &Part| match part {
            Part::Plain(_) => 1,
            Part::Linked(steps) => steps.iter().map(|(_, clauses)| clauses.len()).sum(),
        };
        let open = self.parts.as_ref().map(|parts| parts.iter().map(clauses).sum());
        (open.map_or(0, |open| self.outer.len().saturating_sub(open)), self.outer.len())
    }

    /// A clause of shared variables that the outer formula has, and that is not known to follow.
    pub(crate) fn open_clause(&self) -> Option<&[Lit]> {
        self.parts
            .iter()
            .flatten()
            .find_map(|part| if let Part::Plain(clause) = part { Some(&clause[..]) } else { None })
    }

    /// Looks for an inner model that does not extend, with about so much `work` for each method. That is
    /// "impossible" once the inclusion is proved. A part that is proved stays so for the next call.
    pub(crate) fn search(&mut self, work: Steps, meter: &mut Meter) -> Result<Outcome<Model>> {
        match meter.attempt(work, |meter| self.list(meter))? {
            Some(found) => Ok(Outcome::of_search(found)),
            None => self.refine(work, meter),
        }
    }

    /// The values of the shared variables in `model`.
    fn values(&self, model: &Model) -> Vec<Lit> {
        self.shared.iter().map(|&variable| variable ^ !model.holds(variable)).collect()
    }

    fn list(&mut self, meter: &mut Meter) -> Result<Option<Model>> {
        let (mut inner, mut outer) =
            (Engine::new(self.inner, meter)?, Engine::new(self.outer, meter)?);
        let mut listed = 0;
        while inner.solve(&[], meter)? {
            let model = inner.model();
            let values = self.values(&model);
            if !outer.solve(&values, meter)? {
                return Ok(Some(model));
            }
            inner.add_clause(&Vec::from_iter(values.iter().map(|&value| !value)));
            listed += 1;
            self.listed = self.listed.max(listed);
        }
        Ok(None)
    }

    /// [`Self::search`] without listing.
    pub(crate) fn refine(&mut self, work: Steps, meter: &mut Meter) -> Result<Outcome<Model>> {
        if self.parts.is_none() {
            self.parts = Some(self.divide(meter)?);
        }
        let (end, mut solvers) = (meter.steps().saturating_add(work), None);
        while let Some(part) = self.parts.as_ref().and_then(VecDeque::front) {
            if meter.steps() >= end {
                return Ok(Outcome::GaveUp);
            }
            // The strategies of earlier parts slow a solver down, and one that was stopped cannot go on.
            let is_lean = |(inner, _): &(Refiner, _)| inner.first_free <= 2 * self.first_free;
            let (mut inner, mut outer) = match solvers.take().filter(is_lean) {
                Some(both) => both,
                None => {
                    let engine = Engine::new(self.inner, meter)?;
                    (
                        Refiner { engine, first_free: self.first_free },
                        Engine::new(self.outer, meter)?,
                    )
                }
            };
            let found = meter
                .attempt(work / 2, |meter| self.break_part(part, &mut inner, &mut outer, meter))?;
            let parts = self.parts.get_or_insert_default();
            match found {
                Some(Some(model)) => return Ok(Outcome::Found(model)),
                Some(None) => {
                    parts.pop_front();
                    solvers = Some((inner, outer));
                }
                // A part that is hard to prove must not hide a fault in a later one.
                None => parts.rotate_left(1),
            }
        }
        Ok(Outcome::of_search(None))
    }

    /// An inner model that does not extend, if there is one that `part` shuts out.
    fn break_part(
        &self,
        part: &Part,
        inner: &mut Refiner,
        outer: &mut Engine,
        meter: &mut Meter,
    ) -> Result<Option<Model>> {
        let (mut defaults, mut failures) = (Model::default(), Vec::new());
        loop {
            match part {
                Part::Plain(clause) => failures.extend(clause.iter().map(|&literal| !literal)),
                Part::Linked(steps) => {
                    let state = |cnf: &mut Builder<'_>| strategy(steps, &defaults, cnf);
                    let (cnf, fails) = Cnf::build_after(inner.first_free, meter, state)?;
                    inner.engine.add(&cnf, meter)?;
                    inner.first_free = cnf.variables();
                    failures.push(fails);
                }
            }
            if !inner.engine.solve(&failures, meter)? {
                return Ok(None);
            }
            let model = inner.engine.model();
            if !outer.solve(&self.values(&model), meter)? {
                return Ok(Some(model));
            }
            defaults = outer.model();
        }
    }

    /// The inner formula's clauses that have only shared variables, to pass over those that the outer formula repeats.
    fn inner_clauses(&self, meter: &mut Meter) -> Result<FxHashSet<&'a [Lit]>> {
        let mut clauses = FxHashSet::default();
        for clause in self.inner.clauses() {
            meter.tick(16 * clause.len())?;
            clauses.extend(clause.iter().all(|&one| self.is_shared(one)).then_some(clause));
        }
        Ok(clauses)
    }

    fn is_shared(&self, literal: Lit) -> bool {
        self.shared.binary_search(&literal.var().positive()).is_ok()
    }

    /// The parts of the outer formula after unit propagation, without the clauses that plainly follow from the inner one.
    fn divide(&self, meter: &mut Meter) -> Result<VecDeque<Part>> {
        let known = Propagation::new(self.outer, self.first_free, meter)?;
        let units = self.shared.iter().flat_map(|&one| [one, !one]).filter(|&one| known.holds(one));
        let mut plain = Vec::from_iter(units.map(|unit| vec![unit]));
        // The private variables in order, each with its clauses, and the place of each in that order.
        let (mut steps, mut places) = (Vec::<(Lit, Vec<_>)>::new(), FxHashMap::default());
        let mut links = Partition::new(self.first_free);
        let inner_clauses = self.inner_clauses(meter)?;
        let is_open = |clause: &&[Lit]| {
            !inner_clauses.contains(clause) && !clause.iter().any(|&one| known.holds(one))
        };
        for clause in self.outer.clauses().filter(is_open) {
            meter.tick(16 * clause.len())?;
            let mut clause =
                Vec::from_iter(clause.iter().copied().filter(|&one| !known.holds(!one)));
            for variable in clause.iter().map(|one| one.var().positive()) {
                if !self.is_shared(variable) && !places.contains_key(&variable.var()) {
                    places.insert(variable.var(), steps.len());
                    steps.push((variable, Vec::new()));
                }
            }
            clause.sort_unstable_by_key(|&one| (places.get(&one.var()).copied(), one));
            clause.dedup();
            let private =
                Vec::from_iter(clause.iter().filter_map(|one| places.get(&one.var()).copied()));
            match private.last() {
                _ if clause.windows(2).any(|pair| pair[0] == !pair[1]) => {}
                Some(&last) => {
                    private.iter().for_each(|&place| links.join(place as u32, last as u32));
                    steps[last].1.push(clause);
                }
                None => plain.push(clause),
            }
        }
        let (mut inner, mut parts) =
            (Propagation::new(self.inner, self.first_free, meter)?, VecDeque::new());
        for clause in plain {
            let opposites = clause.iter().map(|&literal| [!literal]);
            if inner.guess(opposites, meter)?.len() == clause.len() {
                parts.push_back(Part::Plain(clause));
            }
        }
        let mut linked = BTreeMap::<_, Vec<_>>::new();
        for (step, place) in steps.into_iter().zip(0..) {
            linked.entry(links.find(place)).or_default().push(step);
        }
        parts.extend(linked.into_values().map(Part::Linked));
        Ok(parts)
    }
}

/// States the strategy with these `defaults` for the `steps` of a part. Returns a literal that says that it leaves a clause false.
fn strategy(
    steps: &[(Lit, Vec<Vec<Lit>>)],
    defaults: &Model,
    cnf: &mut Builder<'_>,
) -> Result<Lit> {
    // For each private variable so far, a literal that has the value which the strategy gives it.
    let (mut values, mut broken) = (FxHashMap::<_, Lit>::default(), Vec::new());
    for (variable, clauses) in steps {
        let not_default = *variable ^ defaults.holds(*variable);
        let (mut reasons_to_leave, mut reasons_to_stay) = (Vec::new(), Vec::new());
        for (&last, others) in clauses.iter().filter_map(|clause| clause.split_last()) {
            let value =
                |&one: &Lit| values.get(&one.var()).map_or(one, |&value| value ^ one.is_negative());
            let needs_last = !any_of(&Vec::from_iter(others.iter().map(value)), cnf)?;
            if last == not_default { &mut reasons_to_leave } else { &mut reasons_to_stay }
                .push(needs_last);
        }
        let (leaves, must_stay) = (any_of(&reasons_to_leave, cnf)?, any_of(&reasons_to_stay, cnf)?);
        broken.push(!any_of(&[!leaves, !must_stay], cnf)?);
        values.insert(variable.var(), leaves ^ not_default.is_negative());
    }
    any_of(&broken, cnf)
}

/// A literal that holds exactly if one of `literals` does.
fn any_of(literals: &[Lit], cnf: &mut Builder<'_>) -> Result<Lit> {
    if let &[only] = literals {
        return Ok(only);
    }
    let any = cnf.unnamed()?;
    literals.iter().try_for_each(|&literal| cnf.clause([!literal, any]))?;
    cnf.clause(literals.iter().copied().chain([!any])).map(|()| any)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    /// The variables 0 to 3 are shared, and each formula has four of its own. Listing would settle these by itself.
    #[test]
    fn refining_agrees_with_the_truth_tables() -> Result<()> {
        let (mut random, meter, mut included) = (Random::new(1), &mut Meter::default(), 0);
        let shared = [0, 1, 2, 3].map(|index| Lit::from_index(index, true));
        for _ in 0..2000 {
            let mut formulas = [Cnf::default(), Cnf::default()];
            for (cnf, (first_own, clauses)) in formulas.iter_mut().zip([(4, 14), (8, 10)]) {
                for _ in 0..random.below(clauses) {
                    let clause = (0..1 + random.below(4)).map(|_| {
                        let index =
                            random.below(4) + if random.percent(50) { first_own } else { 0 };
                        Lit::from_index(index, random.percent(50))
                    });
                    cnf.push(&Vec::from_iter(clause))?;
                }
            }
            let allows = |cnf: &Cnf, row: usize| {
                (0..16).map(|own| row | own << 4 | own << 8).any(|bits| {
                    let holds = |one: &Lit| (bits >> one.index() & 1 == 1) == one.is_positive();
                    cnf.clauses().all(|clause| clause.iter().any(holds))
                })
            };
            let [inner, outer] = &formulas;
            let is_counterexample = |row| allows(inner, row) && !allows(outer, row);
            match Inclusion::new(inner, outer, &shared).refine(Steps::MAX, meter)?.verdict() {
                Some(Ok(model)) => {
                    let bits =
                        shared.iter().filter(|&&one| model.holds(one)).map(|one| 1 << one.index());
                    assert!(is_counterexample(bits.sum()));
                }
                proved => {
                    assert!(proved.is_some() && !(0..16).any(is_counterexample));
                    included += 1;
                }
            }
        }
        assert!((400..1600).contains(&included), "{included}");
        Ok(())
    }
}
