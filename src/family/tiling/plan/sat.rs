//! Which formula SAT gets, and who solves it.

use super::board::BoardTask;
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::family::Pick;
use crate::family::tiling::encode::{Demand, encode, encode_by_joints, suits_joints};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::question::Task;
use crate::family::tiling::solution::{NoTiling, Tiles, Verdict};
use crate::family::tiling::solve::Encoded;
use crate::family::tiling::textbook;
use crate::model::sat::{Builder, Cnf, DimacsSolver, Naming, Windowed};

impl<'a> Task<'a> {
    pub(super) fn by_sat(self, meter: &mut Meter) -> Result<Option<Tiles>> {
        self.by_bisection(|task, most, meter| task.encoded(most, meter)?.solve(meter), meter)
    }

    /// The formula with joints where the rules suit them, and else the complete one.
    fn encoded(self, most_uncovered: Option<usize>, meter: &mut Meter) -> Result<Encoded<'a>> {
        let Self { rules, instance, .. } = self;
        let has_joints = meter.tuning.uses(Method::Joints) && suits_joints(rules);
        let clauses = |cnf: &mut Builder<'_>| {
            let variables = match has_joints {
                true => encode_by_joints(rules, instance, cnf)?,
                false => encode(rules, instance, Demand::Rules, cnf)?,
            };
            most_uncovered.map_or(Ok(()), |most| variables.most(instance, most, None, cnf))?;
            Ok(variables)
        };
        let method = if has_joints { Method::Joints } else { Method::Sat };
        let (cnf, variables) =
            meter.credit(method, |meter| Cnf::build(Naming::Anonymous, meter, clauses))?;
        Ok(Encoded { task: self, cnf, variables })
    }
}

impl Encoded<'_> {
    /// SAT windows get as far as they can, and varisat does the rest on the whole formula.
    fn solve(&self, meter: &mut Meter) -> Result<Option<Tiles>> {
        // Windows go by the symbols. If all tiles show the same, these say little about where the tiles lie.
        if self.task.rules.symbols.len() == 1 || !meter.tuning.uses(Method::SatWindows) {
            return self.by_varisat(&[], meter);
        }
        let (symbols, any) = (self.variables.symbols, self.task.pick == Pick::Any);
        match meter.credit(Method::SatWindows, |meter| symbols.by_windows(&self.cnf, any, meter))? {
            Windowed::Model(model) => {
                meter.win(Method::SatWindows);
                Ok(Some(self.decode(&model)))
            }
            Windowed::Beginning(beginning) => self.by_varisat(&beginning, meter),
        }
    }
}

impl BoardTask<'_> {
    /// An outside solver gets the textbook's formula, and no other method runs. Since each query starts a process,
    /// it is asked as few as can be.
    pub(super) fn by_outside_solver(
        self,
        program: &dyn DimacsSolver,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let Self { rules, board, pick, first } = self;
        let instance = &Instance::whole(rules, board, meter)?;
        let solve = |task: Task, most, meter: &mut Meter| {
            let (cnf, variables) = textbook::formula(rules, instance, most, meter)?;
            Encoded { task, cnf, variables }.by_program(program, meter)
        };
        meter.begin(Method::Sat);
        let found = Task { rules, instance, pick, first }.by_bisection(solve, meter)?;
        meter.win(Method::Sat);
        Ok(found.ok_or(NoTiling::WHOLE_BOARD))
    }
}
