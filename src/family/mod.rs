//! The three families of puzzle. Each encodes a board into a model, and decodes the solution.

pub(crate) mod conquest;
pub(crate) mod geography;
mod kind;
pub(crate) mod tiling;
pub(crate) mod values;

use crate::answer::Answer;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::{Board, Size};
use crate::model::sat::SolverCommand;
use crate::options::Strategy;
use conquest::Conquest;
use geography::Geography;
use kind::attempts;
pub(crate) use kind::{Generated, Kind};
use tiling::Tiling;

#[derive(Clone, Debug)]
pub(crate) enum Family {
    Geography(Geography),
    Tiling(Tiling),
    Conquest(Conquest),
}

impl Family {
    /// The name of its table in a rule file.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Geography(_) => "geography",
            Self::Tiling(_) => "tiling",
            Self::Conquest(_) => "conquest",
        }
    }

    /// The symbols of a board's clear and set cells.
    pub(crate) fn input_symbols(&self) -> [u8; 2] {
        match self {
            Self::Geography(rules) => [rules.blocked, rules.open],
            Self::Tiling(rules) => [rules.blocked, rules.open],
            Self::Conquest(rules) => [rules.second, rules.first],
        }
    }

    /// Fails if no board of this size is legal.
    pub(crate) fn check_size(&self, size: Size, meter: &mut Meter) -> Result<()> {
        match self {
            Self::Conquest(rules) => rules.check_size(size, meter),
            Self::Geography(_) | Self::Tiling(_) => Ok(()),
        }
    }

    /// Solves one board on the tuned path.
    pub(crate) fn solve(&self, board: &Board, meter: &mut Meter) -> Result<Answer> {
        let mut answer = Answer::impossible();
        Solver::new(self, &Method::default()).solve(board, &mut answer, meter)?;
        Ok(answer)
    }

    /// All symbols, of input and output.
    pub(crate) fn symbols(&self) -> Vec<u8> {
        let output: &[u8] = match self {
            Self::Geography(rules) => &[rules.first_wins, rules.second_wins],
            Self::Tiling(rules) => &rules.colors,
            Self::Conquest(_) => &[],
        };
        [&self.input_symbols(), output].concat()
    }
}

/// How to solve.
#[derive(Clone, Default)]
pub(crate) struct Method {
    pub strategy: Strategy,
    /// Takes the place of varisat.
    pub sat_solver: Option<SolverCommand>,
}

/// Solves one board after another, reusing its memory.
pub(crate) enum Solver<'a> {
    Geography(Box<geography::Solver<'a>>),
    Tiling(Box<tiling::Solver<'a>>),
    Conquest(Box<conquest::Solver<'a>>),
}

impl<'a> Solver<'a> {
    pub(crate) fn new(family: &'a Family, method: &Method) -> Self {
        match family {
            Family::Geography(rules) => {
                Self::Geography(geography::Solver::new(rules, method.strategy).into())
            }
            Family::Tiling(rules) => {
                Self::Tiling(tiling::Solver::new(rules, method.clone()).into())
            }
            Family::Conquest(rules) => {
                Self::Conquest(conquest::Solver::new(rules, method.strategy).into())
            }
        }
    }

    pub(crate) fn solve(
        &mut self,
        board: &Board,
        answer: &mut Answer,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.tick(board.size().area())?;
        match self {
            Self::Geography(solver) => solver.solve(board, answer, meter)?,
            Self::Tiling(solver) => solver.solve(board, answer, meter)?,
            Self::Conquest(solver) => solver.solve(board, answer, meter)?,
        }
        meter.stats.cases += 1;
        meter.stats.cells += board.size().area();
        Ok(())
    }
}
