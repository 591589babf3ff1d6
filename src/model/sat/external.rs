//! Any DIMACS solver as an oracle. Every model that it gives is checked.

use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;

use super::{Cnf, Lit, Model, Oracle, Reply};
use crate::base::error::{Error, Result};
use crate::base::work::{Budget, Meter};

/// A solver outside this process, which is given each query as a whole formula.
pub(crate) trait DimacsSolver: Debug + Send + Sync + RefUnwindSafe {
    /// Solves `cnf` together with the unit clauses `units`.
    fn solve(&self, cnf: &Cnf, units: &[Lit], budget: &Budget) -> Result<Reply>;

    /// An error that names this solver, and says `what` it did.
    fn failure(&self, what: fmt::Arguments) -> Error;
}

pub(crate) struct External<'a> {
    solver: &'a dyn DimacsSolver,
    cnf: &'a Cnf,
    committed: Vec<Lit>,
    /// The last one that it gave.
    model: Option<Model>,
}

impl<'a> External<'a> {
    pub(crate) fn new(solver: &'a dyn DimacsSolver, cnf: &'a Cnf) -> Self {
        Self { solver, cnf, committed: Vec::new(), model: None }
    }
}

impl Oracle for External<'_> {
    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool> {
        meter.figures().sat_queries += 1;
        let units = [&self.committed, assumptions].concat();
        let meets_units = |model: &Model| units.iter().all(|&unit| model.holds(unit));
        let model = match self.solver.solve(self.cnf, &units, &meter.budget)? {
            Reply::Satisfiable(values) => values.model(),
            Reply::Unsatisfiable if self.model.as_ref().is_some_and(meets_units) => {
                return Err(self.solver.failure(format_args!(
                    "said UNSAT to a query that its own last model satisfies"
                )));
            }
            Reply::Unsatisfiable => return Ok(false),
            Reply::Unknown => {
                return Err(self.solver.failure(format_args!("gave up: its result is unknown")));
            }
        };
        if let Some((index, group)) = self.cnf.broken_by(&model) {
            let (number, rule) = (index + 1, &group.rule);
            return Err(self.solver.failure(format_args!(
                "gave a false model: clause {number} breaks the rule that {rule}"
            )));
        }
        if !meets_units(&model) {
            return Err(self.solver.failure(format_args!(
                "gave a false model: it breaks a unit clause of the query"
            )));
        }
        self.model = Some(model);
        Ok(true)
    }

    fn model(&self) -> Model {
        self.model.clone().unwrap_or_default()
    }

    fn commit(&mut self, literal: Lit) {
        self.committed.push(literal);
    }
}
