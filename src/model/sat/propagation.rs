//! Unit propagation, to spare an outside solver the queries that need no search.

use super::{Cnf, Lit};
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
    /// The formula must be satisfiable.
    pub(super) fn new(cnf: &'a Cnf) -> Self {
        let codes = 2 * cnf.variables();
        let uses = cnf.clauses().zip(0..).flat_map(|(clause, index)| {
            clause.iter().map(move |literal| (literal.code() as u32, index))
        });
        let mut propagation = Self {
            cnf,
            occurrences: Lists::grouped(codes, uses),
            holds: vec![false; codes],
            trail: Vec::new(),
        };
        for unit in cnf.clauses().filter(|clause| clause.len() == 1) {
            propagation.assert(unit[0]);
        }
        propagation
    }

    /// Takes `literal` and its consequences as true. Returns false at a contradiction.
    pub(super) fn assert(&mut self, literal: Lit) -> bool {
        if self.holds[(!literal).code()] {
            return false;
        }
        let mut next = self.trail.len();
        if !std::mem::replace(&mut self.holds[literal.code()], true) {
            self.trail.push(literal);
        }
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            for &index in &self.occurrences[(!literal).code()] {
                let mut possible = self
                    .cnf
                    .clause(index as usize)
                    .iter()
                    .filter(|&&other| !self.holds[(!other).code()]);
                match (possible.next(), possible.next()) {
                    (None, _) => return false,
                    (Some(&last), None) if !self.holds[last.code()] => {
                        self.holds[last.code()] = true;
                        self.trail.push(last);
                    }
                    _ => {}
                }
            }
        }
        true
    }

    pub(super) fn refutes(&mut self, assumptions: &[Lit]) -> bool {
        let known = self.trail.len();
        let consistent = assumptions.iter().all(|&literal| self.assert(literal));
        self.trail.drain(known..).for_each(|literal| self.holds[literal.code()] = false);
        !consistent
    }
}
