//! Has a family solve a board.

use super::tiling::Coverage;
use super::{Family, Field, Goal, Pick, Settings, Solution, conquest, geography, tiling};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Board;

impl Family {
    /// The least that must be found to show `fields`, with `pick` for a grid.
    pub(crate) fn goal(&self, shows: impl Fn(Field) -> bool, pick: Pick) -> Goal {
        let has_numbers = shows(Field::Tiles) || shows(Field::Uncovered);
        let numbers_vary = matches!(self, Self::Tiling(rules) if rules.cover == Coverage::Some);
        let tiling = match () {
            () if shows(Field::Grid) => Some(pick),
            () if has_numbers && numbers_vary => Some(Pick::Smallest),
            () if has_numbers || !shows(Field::Count) => Some(Pick::Any),
            () => None,
        };
        Goal { tiling, count: shows(Field::Count) }
    }

    /// Solves one board on the tuned path.
    pub(crate) fn solve(&self, board: &Board, goal: Goal, meter: &mut Meter) -> Result<Solution> {
        Solver::new(self, &Settings { goal, ..Settings::default() }).solve(board, meter)
    }
}

/// Solves one board after another, reusing its memory.
pub(crate) enum Solver<'a> {
    Geography(Box<geography::Solver<'a>>),
    Tiling(Box<tiling::Solver<'a>>),
    Conquest(Box<conquest::Solver<'a>>),
}

impl<'a> Solver<'a> {
    pub(crate) fn new(family: &'a Family, settings: &Settings) -> Self {
        match family {
            Family::Geography(rules) => {
                Self::Geography(geography::Solver::new(rules, settings).into())
            }
            Family::Tiling(rules) => {
                Self::Tiling(tiling::Solver::new(rules, settings.clone()).into())
            }
            Family::Conquest(rules) => {
                Self::Conquest(conquest::Solver::new(rules, settings.strategy).into())
            }
        }
    }

    #[inline]
    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Solution> {
        meter.tick(board.size().area())?;
        let solution = match self {
            Self::Geography(solver) => Solution::Winners(solver.solve(board, meter)?),
            Self::Tiling(solver) => solver.solve(board, meter)?,
            Self::Conquest(solver) => Solution::Winner(solver.solve(board, meter)?),
        };
        meter.figures().cases += 1;
        meter.figures().cells += board.size().area();
        Ok(solution)
    }
}
