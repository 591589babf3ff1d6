//! Which formula SAT gets, and who solves it.

use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::family::Pick;
use crate::family::tiling::encode::{Form, suits_joints};
use crate::family::tiling::question::Task;
use crate::family::tiling::solution::Tiles;
use crate::family::tiling::solve::Encoded;
use crate::model::sat::Windowed;

impl Task<'_> {
    pub(super) fn by_sat(self, meter: &mut Meter) -> Result<Option<Tiles>> {
        self.by_bisection(&solve, meter)
    }
}

/// The formula has joints where the rules suit them. SAT windows get as far as they can, and varisat does the rest.
fn solve(task: Task, most_uncovered: Option<usize>, meter: &mut Meter) -> Result<Option<Tiles>> {
    let (form, method) =
        match meter.tuning.uses(Method::Joints) && suits_joints(task.rules, task.instance) {
            true => (Form::Joints, Method::Joints),
            false => (Form::Complete, Method::Sat),
        };
    let encoded = meter.credit(method, |meter| Encoded::new(task, form, most_uncovered, meter))?;
    // Windows go by the symbols. If all tiles show the same, these say little about where the tiles lie.
    if task.rules.symbols.len() == 1 || !meter.tuning.uses(Method::SatWindows) {
        return encoded.by_varisat(&[], meter);
    }
    let (Encoded { cnf, variables, .. }, any) = (&encoded, task.pick == Pick::Any);
    match meter.credit(Method::SatWindows, |meter| variables.symbols.by_windows(cnf, any, meter))? {
        Windowed::Model(model) => {
            meter.win(Method::SatWindows);
            Ok(Some(encoded.decode(&model)))
        }
        Windowed::Beginning(beginning) => encoded.by_varisat(&beginning, meter),
    }
}
