//! Board to tiles, under both strategies.

use super::choices;
use super::conflicts::Conflicts;
use super::formula::BySat;
use super::instance::Instance;
use super::sweep::{Sweep, Swept};
use super::{Coverage, Outcome, Tiles, Tiling};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::{Pick, Settings, Solution, Strategy};
use crate::grid::{Board, Cell};

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Tiling,
    settings: Settings,
    sweep: Sweep,
    conflicts: Conflicts,
    /// The tiling of the last board, sorted, if it has one.
    tiles: Tiles,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Tiling, settings: Settings) -> Self {
        Self {
            rules,
            settings,
            sweep: Sweep::default(),
            conflicts: Conflicts::default(),
            tiles: Tiles::default(),
        }
    }

    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Solution> {
        let goal = self.settings.goal;
        if let Some(pick) = goal.tiling
            && self.tile(board, pick, meter)? != Outcome::Tiled
        {
            return Ok(Solution::Impossible);
        }
        let count =
            goal.count.then(|| self.rules.count(board, &self.settings, meter)).transpose()?;
        Ok(match count {
            Some(count) if count.bits() == 0 => Solution::Impossible,
            _ => Solution::Tiled { tiles: goal.tiling.map(|_| self.tiles.clone()), count },
        })
    }

    fn tile(&mut self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<Outcome> {
        let rules = self.rules;
        self.tiles.clear();
        if self.settings.strategy == Strategy::Textbook || self.settings.sat_solver.is_some() {
            return self.complete(board, pick, meter);
        }
        if rules.cover == Coverage::All {
            match self.sweep.run(rules, board, &mut self.tiles.placements, meter)? {
                Swept::Stuck(cell) => return Ok(Outcome::Impossible(cell)),
                // The coloring model takes colors to be interchangeable, which givens end.
                Swept::Covered if board.givens().is_empty() => return self.forced(board, meter),
                Swept::Covered | Swept::Choice => {}
            }
        }
        let found = choices::solve(rules, board, pick, meter)?;
        Ok(found
            .map(|tiles| self.tiles = tiles)
            .map_or_else(Outcome::Impossible, |()| Outcome::Tiled))
    }

    /// Colors the one way in which tiles can lie.
    fn forced(&mut self, board: &Board, meter: &mut Meter) -> Result<Outcome> {
        let Self { rules, tiles, .. } = self;
        if rules.miscounted(&tiles.placements).is_some() {
            return Ok(Outcome::Impossible(Cell::default()));
        }
        self.conflicts.color(rules, board.size(), rules.palette(), tiles, meter)
    }

    /// The complete formula in one solver. An outside solver always gets this one: it is there to be
    /// tried, or for boards on which inference does not help.
    fn complete(&mut self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<Outcome> {
        let instance = &Instance::whole(self.rules, board, meter)?;
        let found =
            BySat { rules: self.rules, instance, settings: &self.settings }.solve(pick, meter)?;
        Ok(found
            .map(|tiles| self.tiles = tiles)
            .map_or(Outcome::Impossible(Cell::default()), |()| Outcome::Tiled))
    }
}

/// Sorted tiles, or else a hint at where the trouble lies.
pub(super) type TilesOrHint = std::result::Result<Tiles, Cell>;

impl Tiling {
    /// Solves one board on the tuned path.
    pub(super) fn tile(&self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<TilesOrHint> {
        let mut solver = Solver::new(self, Settings::default());
        Ok(match solver.tile(board, pick, meter)? {
            Outcome::Tiled => Ok(solver.tiles),
            Outcome::Impossible(hint) => Err(hint),
        })
    }
}
