//! A tiling's explanation: the tiles and why a symbol is no smaller, or why there are none.

mod assembly;
mod bound;
mod grade;
mod groups;
mod hint;
mod impossible;
mod json;
mod outlined;
#[cfg(feature = "page")]
mod page;
mod scene;
mod solved;
mod weights;

#[cfg(feature = "page")]
pub(crate) use groups::tint_of_region;
pub(crate) use outlined::no_tiling;
pub(crate) use scene::Scene;
use serde::Serialize;

use super::picture::{Medium, Picture};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::{Claim, Explanation, Placement, Reason, Why};
use crate::grid::Cell;

impl Explanation<'_> {
    /// The cells that a claim of `why` stands for: its tile where tiles are forced, else itself.
    fn cells_of(&self, claim: &Claim) -> Vec<Cell> {
        match (&self.reason, &self.why) {
            (Reason::Solved(tiles), Some(Why { forced: Some(_), .. })) => self
                .rules
                .cells(Placement::starting_at(claim.cell, &tiles.placements), self.board.layout())
                .collect(),
            _ => vec![claim.cell],
        }
    }
}

impl super::View for Explanation<'_> {
    fn draw(&self, medium: Medium, picture: &mut Picture, meter: &mut Meter) -> Result<()> {
        let scene = Scene { rules: self.rules, board: self.board, medium };
        match (&self.reason, &self.weights) {
            (Reason::Solved(tiles), _) => self.solved(scene, tiles, picture),
            (Reason::Cells(rule, cells), _) if cells.len() == 1 => {
                self.uncoverable(scene, *rule, cells, picture)
            }
            (_, Some(weights)) => self.weighed(scene, weights, picture, meter)?,
            (Reason::Cells(rule, cells), _) => self.uncoverable(scene, *rule, cells, picture),
            (Reason::Tiles { all, core }, _) => self.uncolorable(scene, all, core, picture),
            (Reason::Counts(tiles), _) => self.miscounted(scene, tiles, picture),
            (Reason::Stock(shortage), _) => self.short(scene, shortage, picture),
            (Reason::Groups(fault), _) => self.unmet_groups(scene, fault, picture),
            (Reason::Givens(givens), _) => self.contradictory(scene, givens, picture),
        }
        if let (Some(cell), None) = (self.at, &self.why) {
            picture
                .story
                .push(format!("With no {}, {cell} has no symbol to explain.", self.rules.noun()));
        }
        scene.key_the_board(picture);
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        json::Json::of(self)
    }
}
