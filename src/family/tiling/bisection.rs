//! Finds the fullest packing with a solver that can only be asked for a most number of uncovered cells.

use super::instance::Instance;
use super::question::{BoardTask, Task};
use super::rules::Coverage;
use super::solution::{NoTiling, Tiles, Verdict};
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::family::Pick;

/// A SAT solver's way to do a task, given the most cells that may stay uncovered.
type Solve<'a> = &'a dyn Fn(Task, Option<usize>, &mut Meter) -> Result<Option<Tiles>>;

impl BoardTask<'_> {
    /// [`Task::by_bisection`] on all placements of the board.
    pub(super) fn by_bisection(self, solve: Solve, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        let instance = &Instance::whole(self.rules, self.board, meter)?;
        meter.begin(Method::Sat);
        let found = self.on(instance).by_bisection(solve, meter)?;
        meter.win(Method::Sat);
        Ok(found.ok_or(NoTiling::WHOLE_BOARD))
    }
}

impl Task<'_> {
    /// Does this task by calls of `solve`. Unless the rules ask for the fullest packing, that is one call, without a bound.
    pub(super) fn by_bisection(self, solve: Solve, meter: &mut Meter) -> Result<Option<Tiles>> {
        if self.rules.cover != Coverage::Most {
            return solve(self, None, meter);
        }
        let any = Task { pick: Pick::Any, ..self };
        let Some(mut best) = solve(any, None, meter)? else { return Ok(None) };
        let mut least = 0;
        while least < self.uncovered(&best) {
            let middle = least.midpoint(self.uncovered(&best));
            match solve(any, Some(middle), meter)? {
                Some(fuller) => best = fuller,
                None => least = middle + 1,
            }
        }
        match self.pick {
            Pick::Any => Ok(Some(best)),
            Pick::Smallest => solve(self, Some(least), meter),
        }
    }

    /// How many cells that are not optional `tiles` leave uncovered.
    fn uncovered(self, tiles: &Tiles) -> usize {
        let instance = self.instance;
        let covered =
            tiles.placements.iter().flat_map(|&tile| &instance.members[instance.index_of(tile)]);
        let is_required = |&cell: &usize| !instance.is_optional(cell);
        (0..instance.cells.len()).filter(is_required).count()
            - covered.map(|&cell| cell as usize).filter(is_required).count()
    }
}
