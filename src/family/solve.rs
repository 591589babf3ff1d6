//! How to solve, what comes of it, and what can be read off that.

use std::num::NonZeroUsize;

use num_bigint::BigUint;

use super::geography::Winners;
use super::tiling::{Coverage, Tiles};
use super::{Family, Field, Player, conquest, geography, tiling};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Grid};
use crate::model::sat::SolverCommand;

/// Which of the two implementations of each model solves a board. Both give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Implicit graphs, inference before SAT, exact cover, and game search that ends at trees.
    #[default]
    Tuned,
    /// The model as one would teach it. It is slower, and has lower size limits.
    Textbook,
}

/// Which of a board's tilings is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Smallest,
    Any,
}

/// What has to be found out about a tiling puzzle. A game is always solved in full.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub tiling: Option<Pick>,
    pub count: bool,
}

impl Default for Goal {
    fn default() -> Self {
        Self { tiling: Some(Pick::Smallest), count: false }
    }
}

/// How to solve.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub strategy: Strategy,
    pub goal: Goal,
    /// Takes the place of varisat.
    pub sat_solver: Option<SolverCommand>,
    /// The most threads; by default one for each core.
    pub jobs: Option<NonZeroUsize>,
}

/// What a solver finds. Text, JSON and pictures are made from it.
#[derive(Clone, Debug)]
pub(crate) enum Solution {
    Winners(Winners),
    Winner(Player),
    /// Each part is there if the goal asked for it.
    Tiled {
        tiles: Option<Tiles>,
        count: Option<BigUint>,
    },
    Impossible,
}

/// A solution with the rules and the board that give it meaning.
#[derive(Clone, Copy)]
pub(crate) struct Answered<'a> {
    pub family: &'a Family,
    pub board: &'a Board,
    pub solution: &'a Solution,
}

impl<'a> Answered<'a> {
    pub(crate) fn is_impossible(self) -> bool {
        matches!(self.solution, Solution::Impossible)
    }

    pub(crate) fn tiles(self) -> Option<(&'a tiling::Tiling, &'a Tiles)> {
        match (self.family, self.solution) {
            (Family::Tiling(rules), Solution::Tiled { tiles, .. }) => {
                Some((rules, tiles.as_ref()?))
            }
            _ => None,
        }
    }

    /// Appends the grid to `text`, each row with its newline. Returns false if there is none.
    #[inline]
    pub(crate) fn write_grid(self, text: &mut Vec<u8>) -> bool {
        match (self.family, self.solution, self.tiles()) {
            (Family::Geography(rules), Solution::Winners(winners), _) => {
                winners.write_grid(rules, self.board, text);
            }
            (.., Some((rules, tiles))) => tiles.write_grid(rules, self.board, text),
            _ => return false,
        }
        true
    }

    pub(crate) fn grid(self) -> Option<Grid> {
        let mut has_grid = false;
        let grid = Grid::written(self.board.size(), |text| has_grid = self.write_grid(text));
        has_grid.then_some(grid)
    }

    /// Who wins a conquest, or a geography from its start.
    pub(crate) fn winner(self) -> Option<Player> {
        match self.solution {
            Solution::Winner(player) => Some(*player),
            Solution::Winners(winners) => {
                Some(winners.starting_at(self.board.givens().first()?.cell))
            }
            _ => None,
        }
    }

    pub(crate) fn winner_symbol(self) -> Option<char> {
        Some(self.family.winner_symbols()?[self.winner()? as usize].into())
    }

    /// The number of tilings, if they were counted or there are none.
    pub(crate) fn count(self) -> Option<BigUint> {
        match self.solution {
            Solution::Tiled { count, .. } => count.clone(),
            _ => self.is_impossible().then(BigUint::default),
        }
    }

    /// How many tiles lie, and how many open cells they leave uncovered.
    pub(crate) fn tiles_and_uncovered(self) -> [usize; 2] {
        self.tiles().map_or([0, self.board.count()], |(rules, tiles)| {
            [tiles.placements.len(), tiles.uncovered(rules, self.board)]
        })
    }
}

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
