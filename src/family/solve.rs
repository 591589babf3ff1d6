//! Has a family solve a board. This is the one place where a strategy is chosen.

use super::conquest::{self, Conquest};
use super::geography::{self, Geography};
use super::tiling::{self, Coverage, Tiler, Tiling, Which};
use super::{Family, Field, Goal, Pick, Settings, Solution, Strategy};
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

impl Settings {
    /// The strategy that answers questions about `rules`.
    pub(crate) fn tiler<'a>(&self, rules: &'a Tiling) -> Box<dyn Tiler + 'a> {
        match self.strategy {
            Strategy::Textbook => {
                Box::new(tiling::Textbook { rules, outside: self.sat_solver.clone() })
            }
            Strategy::Tuned => Box::new(tiling::Tuned::new(rules, self.clone())),
        }
    }
}

/// Solves one board after another, reusing its memory.
pub(crate) enum Solver<'a> {
    TextbookGeography(&'a Geography),
    TunedGeography(Box<geography::Tuned<'a>>),
    TextbookConquest(&'a Conquest),
    TunedConquest(Box<conquest::Tuned<'a>>),
    Tiling(Box<dyn Tiler + 'a>, Goal),
}

impl<'a> Solver<'a> {
    pub(crate) fn new(family: &'a Family, settings: &Settings) -> Self {
        use Strategy::{Textbook, Tuned};
        match (family, settings.strategy) {
            (Family::Geography(rules), Textbook) => Self::TextbookGeography(rules),
            (Family::Geography(rules), Tuned) => {
                Self::TunedGeography(geography::Tuned::new(rules).into())
            }
            (Family::Conquest(rules), Textbook) => Self::TextbookConquest(rules),
            (Family::Conquest(rules), Tuned) => {
                Self::TunedConquest(conquest::Tuned::new(rules).into())
            }
            (Family::Tiling(rules), _) => Self::Tiling(settings.tiler(rules), settings.goal),
        }
    }

    /// After an error: the fullest packing of that board so far, if the settings ask for it.
    pub(crate) fn take_best_so_far(&mut self) -> Option<tiling::BestSoFar> {
        if let Self::Tiling(tiler, _) = self { tiler.take_best_so_far() } else { None }
    }

    #[inline]
    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Solution> {
        use Method::{GameSearch, Matching};
        use Solution::{Winner, Winners};
        meter.tick(board.size().area())?;
        let solution = match self {
            Self::TextbookGeography(rules) => Winners(by(Matching, meter, |meter| {
                geography::textbook::solve(rules, board, meter)
            })?),
            Self::TunedGeography(tuned) => {
                Winners(by(Matching, meter, |meter| tuned.solve(board, meter))?)
            }
            Self::TextbookConquest(rules) => Winner(by(GameSearch, meter, |meter| {
                conquest::textbook::solve(rules, board, meter)
            })?),
            Self::TunedConquest(tuned) => {
                Winner(by(GameSearch, meter, |meter| tuned.solve(board, meter))?)
            }
            Self::Tiling(tiler, goal) => reach_goal(tiler.as_mut(), *goal, board, meter)?,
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

/// Asks `tiler` the questions that `goal` needs.
fn reach_goal(
    tiler: &mut dyn Tiler,
    mut goal: Goal,
    board: &Board,
    meter: &mut Meter,
) -> Result<Solution> {
    if goal.needs_unique {
        match tiler.count_to_two(board, meter)? {
            0 => return Ok(Solution::Impossible),
            // The only tiling is the smallest.
            1 => goal.tiling = goal.tiling.map(|_| Pick::Any),
            _ => return Ok(Solution::Ambiguous),
        }
    }
    let tile = |pick| tiler.tile(board, pick, meter);
    let Ok(tiles) = goal.tiling.map(tile).transpose()?.transpose() else {
        return Ok(Solution::Impossible);
    };
    Ok(match goal.count.then(|| tiler.count(board, Which::ALL, meter)).transpose()? {
        Some(count) if count.bits() == 0 => Solution::Impossible,
        count => Solution::Tiled { tiles, count },
    })
}
