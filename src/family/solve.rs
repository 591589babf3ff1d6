//! Has a family solve a board.

use super::tiling::{Coverage, Tiling, Which};
use super::{Family, Field, Goal, Pick, Settings, Solution, conquest, geography, tiling};
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::grid::Board;

impl Family {
    /// The least that must be found to show `fields`, with `pick` for a grid.
    pub(crate) fn goal(&self, shows: impl Fn(Field) -> bool, pick: Pick) -> Goal {
        let has_numbers = shows(Field::Tiles) || shows(Field::Uncovered);
        let numbers_vary = matches!(self, Self::Tiling(rules) if rules.cover == Coverage::Some || rules.optional.is_some());
        let tiling = match () {
            () if shows(Field::Grid) => Some(pick),
            () if has_numbers && numbers_vary => Some(Pick::Smallest),
            () if has_numbers || !shows(Field::Count) => Some(Pick::Any),
            () => None,
        };
        Goal { tiling, count: shows(Field::Count), needs_unique: false }
    }

    /// Solves one board on the tuned path.
    pub(crate) fn solve(&self, board: &Board, goal: Goal, meter: &mut Meter) -> Result<Solution> {
        Solver::new(self, &Settings { goal, ..Settings::default() }).solve(board, meter)
    }
}

/// Solves one board after another, reusing its memory.
pub(crate) enum Solver<'a> {
    Geography(Box<geography::Solver<'a>>),
    Tiling(Box<(&'a Tiling, Settings, tiling::Solver)>),
    Conquest(Box<conquest::Solver<'a>>),
}

impl<'a> Solver<'a> {
    pub(crate) fn new(family: &'a Family, settings: &Settings) -> Self {
        match family {
            Family::Geography(rules) => {
                Self::Geography(geography::Solver::new(rules, settings).into())
            }
            Family::Tiling(rules) => {
                Self::Tiling(Box::new((rules, settings.clone(), tiling::Solver::default())))
            }
            Family::Conquest(rules) => {
                Self::Conquest(conquest::Solver::new(rules, settings.strategy).into())
            }
        }
    }

    /// After an error: the fullest packing of that board so far, if the settings ask for it.
    pub(crate) fn take_best_so_far(&mut self) -> Option<tiling::BestSoFar> {
        if let Self::Tiling(parts) = self { parts.2.best_so_far.take() } else { None }
    }

    #[inline]
    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Solution> {
        meter.tick(board.size().area())?;
        let solution = match self {
            Self::Geography(solver) => {
                Solution::Winners(by(Method::Matching, meter, |meter| solver.solve(board, meter))?)
            }
            Self::Tiling(parts) => reach_goal(parts, board, meter)?,
            Self::Conquest(solver) => {
                Solution::Winner(by(Method::GameSearch, meter, |meter| solver.solve(board, meter))?)
            }
        };
        meter.figures().cases += 1;
        meter.figures().cells += board.cell_count();
        Ok(solution)
    }
}

/// A game has one method.
#[inline]
fn by<T>(
    method: Method,
    meter: &mut Meter,
    solve: impl FnOnce(&mut Meter) -> Result<T>,
) -> Result<T> {
    meter.begin(method);
    solve(meter).inspect(|_| meter.win(method))
}

fn reach_goal(
    (rules, settings, solver): &mut (&Tiling, Settings, tiling::Solver),
    board: &Board,
    meter: &mut Meter,
) -> Result<Solution> {
    let mut goal = settings.goal;
    if goal.needs_unique {
        match rules.count_to_two(board, settings, meter)? {
            0 => return Ok(Solution::Impossible),
            // The only tiling is the smallest.
            1 => goal.tiling = goal.tiling.map(|_| Pick::Any),
            _ => return Ok(Solution::Ambiguous),
        }
    }
    if let Some(pick) = goal.tiling
        && solver.tile(rules, board, pick, settings, meter)?.is_err()
    {
        return Ok(Solution::Impossible);
    }
    Ok(
        match goal.count.then(|| rules.count_by(Which::ALL, board, settings, meter)).transpose()? {
            Some(count) if count.bits() == 0 => Solution::Impossible,
            count => Solution::Tiled { tiles: goal.tiling.map(|_| solver.tiles.clone()), count },
        },
    )
}
