//! Solves an instance by SAT, with far fewer queries than the [textbook](crate::family::tiling::textbook) asks.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::encode::{Form, Variables, formula};
use crate::family::tiling::question::Task;
use crate::family::tiling::solution::Tiles;
use crate::model::sat::{Cnf, DimacsSolver, Engine, External, Model, Oracle};

/// A task with its formula.
pub(crate) struct Encoded<'a> {
    task: Task<'a>,
    pub cnf: Cnf,
    pub variables: Variables,
}

impl<'a> Encoded<'a> {
    pub(crate) fn new(
        task: Task<'a>,
        form: Form,
        most_uncovered: Option<usize>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (cnf, variables) = formula(task.rules, task.instance, form, most_uncovered, meter)?;
        Ok(Self { task, cnf, variables })
    }

    /// Has varisat solve the whole formula. It keeps what it can of `beginning`, the symbols of the first cells.
    /// No tiling may begin with smaller ones.
    pub(crate) fn by_varisat(&self, beginning: &[u8], meter: &mut Meter) -> Result<Option<Tiles>> {
        let (Task { rules, instance, .. }, symbols) = (self.task, self.variables.symbols);
        let mut engine = Engine::new(&self.cnf, meter)?;
        let has_first_color =
            instance.is_all_covered() && instance.in_force(rules).are_colors_interchangeable();
        if has_first_color && !instance.cells.is_empty() {
            engine.commit(symbols.is(0, 0));
        }
        let settled = symbols.solve_from(beginning, &mut engine, meter)?;
        settled.map(|settled| self.lower(settled, &mut engine, meter)).transpose()
    }

    pub(crate) fn by_program(
        &self,
        program: &dyn DimacsSolver,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let solver = &mut External::new(program, &self.cnf);
        solver.solve(&[], meter)?.then(|| self.lower(0, solver, meter)).transpose()
    }

    /// Goes on from the model that `solver` has found, in which the first `settled` cells are smallest.
    fn lower(&self, settled: usize, solver: &mut impl Oracle, meter: &mut Meter) -> Result<Tiles> {
        Ok(self.decode(&match self.task.pick {
            Pick::Any => solver.model(),
            Pick::Smallest => {
                self.task.first.announce(meter);
                self.variables.symbols.lower(settled, &self.cnf, solver, meter)?
            }
        }))
    }

    pub(crate) fn decode(&self, model: &Model) -> Tiles {
        self.variables.decode(self.task.rules, self.task.instance, model)
    }
}
