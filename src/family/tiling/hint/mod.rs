//! Hints: the next tile and the steps that lead to it, or what to take back if no solution is left.

mod take_back;
mod words;

use words::Words;

use super::partly_tiled::{Outlook, PartlyTiled};
use super::rules::{Placement, Tiling};
use super::solution::Tiles;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Cell, Layout};
use crate::model::coloring::Color;
use crate::model::cover::deduce::{Level, Rule};
pub(crate) use take_back::TakeBack;

pub(crate) enum Hint {
    Lesson(Lesson),
    Stuck(TakeBack),
}

pub(crate) struct Lesson {
    /// The level of the whole board, unless the time ran out first.
    pub level: Option<Level>,
    /// The solution that the steps lead to, if the board has no other.
    pub only_solution: Option<Tiles>,
    /// The tiles that lie on the board before the first step.
    pub seen: Tiles,
    /// There are none if the board is finished.
    pub steps: Vec<Step>,
}

pub(crate) struct Step {
    pub rule: Rule,
    /// The one choice that it makes, or those that it rules out.
    pub choices: Vec<Choice>,
    /// The cells to look at, sorted: those of the needs that it argues from.
    pub cells: Vec<Cell>,
    /// Those needs in words, such as "row 4".
    pub subject: String,
    pub text: String,
}

/// An option of the exact cover.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Tile(Placement, Color),
    /// The cell does not show that symbol. Without a symbol, it stays uncovered.
    Without(Cell, Option<u8>),
}

impl Choice {
    pub(crate) fn cells(self, rules: &Tiling, layout: Layout) -> Vec<Cell> {
        match self {
            Self::Tile(tile, _) => rules.cells(tile, layout).collect(),
            Self::Without(cell, _) => vec![cell],
        }
    }
}

impl PartlyTiled<'_> {
    /// The steps up to the next tile, or to the end if `all` are wanted. So many of the laid tiles
    /// are `fixed`: they come first, and are never to be taken back.
    pub(crate) fn hint(self, fixed: usize, all: bool, meter: &mut Meter) -> Result<Hint> {
        let tuned = &mut self.rules.tuned();
        let Some(Outlook { solution, is_unique, seen }) = self.outlook(tuned, meter)? else {
            return self.take_back(fixed, tuned, meter).map(Hint::Stuck);
        };
        let (steps, level) = self.deduce(&solution, &seen, meter, |matrix, deduction, meter| {
            while deduction.next_goal(meter)? && all {}
            let steps = deduction.needed(meter)?;
            let steps =
                steps.iter().map(|step| Words(matrix).step(step, meter)).collect::<Result<_>>()?;
            Ok((steps, meter.attempt_extra(|meter| deduction.level(Level::Hard, meter))?))
        })?;
        let only_solution = is_unique.then_some(solution);
        Ok(Hint::Lesson(Lesson { level, only_solution, seen, steps }))
    }
}
