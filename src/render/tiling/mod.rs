//! A tiling's explanation: the tiles and why a color is no smaller, or why there are none.

mod json;
mod picture;

use serde::Serialize;

use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::family::tiling::{Claim, Explanation, Placement, Tiling, Why};
use crate::grid::{Board, Cell};
use crate::render::picture::{Medium, Picture};

pub(crate) struct View<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    explanation: Explanation,
    at: Option<Cell>,
    /// For `at`, if the board is solved.
    why: Option<Why>,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        at: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let explanation = rules.explain(board, meter)?;
        let why = match (&explanation, at) {
            (Explanation::Solved(tiles), Some(cell)) => Some(rules.why(board, tiles, cell, meter)?),
            _ => None,
        };
        Ok(Self { rules, board, explanation, at, why })
    }

    /// The cells that a claim of `why` stands for: its tile where tiles are forced, else itself.
    fn cells_of(&self, claim: &Claim) -> Vec<Cell> {
        match (&self.explanation, &self.why) {
            (Explanation::Solved(tiles), Some(Why { forced: true, .. })) => {
                self.rules.cells(Placement::starting_at(claim.cell, &tiles.placements)).collect()
            }
            _ => vec![claim.cell],
        }
    }
}

impl super::View for View<'_> {
    fn draw(&self, medium: Medium, picture: &mut Picture, _: &mut Meter) -> Result<()> {
        self.paint(medium, picture);
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        json::Json::of(self)
    }
}
