//! Tiling: cover the open cells with colored tiles, so that the grid of colors is smallest.

mod conflicts;
mod core;
mod encode;
mod explain;
mod export;
mod generate;
mod instance;
mod params;
mod parts;
mod shape;
mod solve;
mod sweep;
mod verify;

pub(crate) use core::Claim;
pub(crate) use explain::{Ban, Explanation, Shortage, Why};
pub(crate) use export::Formula;
pub(crate) use params::{Table, Tiling};
pub(crate) use shape::Placement;
pub(crate) use solve::Solver;

use crate::answer::Answer;
use crate::grid::{Board, Cell};
use crate::model::coloring::Color;

/// Tiles on a board, and the color of each.
#[derive(Clone, Default)]
pub(crate) struct Tiles {
    pub placements: Vec<Placement>,
    pub colors: Vec<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Tiled,
    /// The cell is a hint at where the trouble lies.
    Impossible(Cell),
}

/// The rules of a tiling, in the order in which a failure is blamed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rule {
    Cover,
    Colors,
    Stock,
}

impl Tiles {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Placement, Color)> {
        self.placements.iter().copied().zip(self.colors.iter().copied())
    }

    fn clear(&mut self) {
        self.placements.clear();
        self.colors.clear();
    }

    /// Decodes these tiles, which cover `board`, into the judge's grid.
    fn paint(&self, rules: &Tiling, board: &Board, answer: &mut Answer) {
        answer.set_filled(board.size(), rules.blocked);
        for (placement, color) in self.iter() {
            let symbol = rules.colors[usize::from(color)];
            answer.set_all(rules.cells(placement), symbol);
        }
    }
}
