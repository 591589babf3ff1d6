//! Unit propagation, to spare a solver the queries that need no search.

use super::{Cnf, Lit};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

pub(super) struct Propagation<'a> {
    cnf: &'a Cnf,
    /// By a literal's code: the clauses that have it.
    occurrences: Lists,
    /// By a literal's code: whether it is known to hold.
    holds: Vec<bool>,
    trail: Vec<Lit>,
}

impl<'a> Propagation<'a> {
    /// It can be asked about so many `variables`, which include those of `cnf`. If that is unsatisfiable, anything may be known.
    pub(super) fn new(cnf: &'a Cnf, variables: usize, meter: &mut Meter) -> Result<Self> {
        let codes = 2 * variables;
        let uses = cnf.clauses().zip(0..).flat_map(|(clause, index)| {
            clause.iter().map(move |literal| (literal.code() as u32, index))
        });
        let mut known = Self {
            cnf,
            occurrences: Lists::grouped(codes, uses),
            holds: vec![false; codes],
            trail: Vec::new(),
        };
        for unit in cnf.clauses().filter(|clause| clause.len() == 1) {
            known.assert(unit[0], meter)?;
        }
        Ok(known)
    }

    /// Takes `literal` and its consequences as true, unless they contradict what is known.
    pub(super) fn assert(&mut self, literal: Lit, meter: &mut Meter) -> Result<bool> {
        let before = self.trail.len();
        if self.holds[(!literal).code()] {
            return Ok(false);
        }
        if !std::mem::replace(&mut self.holds[literal.code()], true) {
            self.trail.push(literal);
        }
        let mut next = before;
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            meter.tick(1 + self.occurrences[(!literal).code()].len())?;
            for &index in &self.occurrences[(!literal).code()] {
                let mut possible = self
                    .cnf
                    .clause(index as usize)
                    .iter()
                    .filter(|&&other| !self.holds[(!other).code()]);
                match (possible.next(), possible.next()) {
                    (None, _) => {
                        self.forget(before);
                        return Ok(false);
                    }
                    (Some(&last), None) if !self.holds[last.code()] => {
                        self.holds[last.code()] = true;
                        self.trail.push(last);
                    }
                    _ => {}
                }
            }
        }
        Ok(true)
    }

    pub(super) fn holds(&self, literal: Lit) -> bool {
        self.holds[literal.code()]
    }

    /// The clauses that have `literal`, by their indices.
    pub(super) fn clauses_with(&self, literal: Lit) -> &[u32] {
        &self.occurrences[literal.code()]
    }

    /// How much is known, for [`Self::forget`] to come back to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn forget(&mut self, kept: usize) {
        self.trail.drain(kept..).for_each(|literal| self.holds[literal.code()] = false);
    }

    /// Takes as true, from each of `choices`, the first literal that is not refuted. Ends where there
    /// is none, and returns those taken.
    pub(super) fn decide(
        &mut self,
        choices: impl Iterator<Item: IntoIterator<Item = Lit>>,
        meter: &mut Meter,
    ) -> Result<Vec<Lit>> {
        let mut taken = Vec::new();
        'choices: for choice in choices {
            for literal in choice {
                if self.assert(literal, meter)? {
                    taken.push(literal);
                    continue 'choices;
                }
            }
            break;
        }
        Ok(taken)
    }

    /// What [`Self::decide`] would take.
    pub(super) fn guess(
        &mut self,
        choices: impl Iterator<Item: IntoIterator<Item = Lit>>,
        meter: &mut Meter,
    ) -> Result<Vec<Lit>> {
        let before = self.trail.len();
        let guessed = self.decide(choices, meter)?;
        self.forget(before);
        Ok(guessed)
    }
}
