//! Which rule, if any, a grid of colors breaks.
//!
//! A grid does not show where one tile ends. But cells of different colors never share a tile or a
//! conflict, so the cells of each color are a board of their own, to be tiled in that one color.

use rustc_hash::FxHashMap;

use super::sweep::sweep;
use super::{Outcome, Rule, Tiles, Tiling};
use crate::answer::Answer;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::{Board, Cell};

pub(crate) struct Breach {
    /// No division into tiles meets this rule and those before it.
    pub rule: Rule,
    /// Where it shows.
    pub cells: Vec<Cell>,
}

impl Tiling {
    pub(crate) fn breach(
        &self,
        board: &Board,
        grid: &Answer,
        meter: &mut Meter,
    ) -> Result<Option<Breach>> {
        let is_legal = |cell| {
            if board.get(cell) {
                self.colors.contains(&grid.get(cell))
            } else {
                grid.get(cell) == self.blocked
            }
        };
        if let Some(cell) = board.size().cells().find(|&cell| !is_legal(cell)) {
            return Ok(Some(Breach { rule: Rule::Cover, cells: vec![cell] }));
        }
        let patches: Vec<Board> = self
            .colors
            .iter()
            .map(|&color| Board::from_fn(board.size(), |cell| grid.get(cell) == color))
            .collect();
        let mut divisions = vec![Tiles::default(); patches.len()];
        for rule in [Rule::Cover, Rule::Colors, Rule::Stock] {
            let mut one_color = self.up_to(rule);
            one_color.colors.truncate(1);
            for (patch, division) in patches.iter().zip(&mut divisions) {
                let cells = match (one_color.tile(patch, meter)?, rule) {
                    ((Outcome::Tiled, tiles), _) => {
                        *division = tiles;
                        continue;
                    }
                    ((Outcome::Impossible(hint), _), Rule::Cover) => vec![hint],
                    ((Outcome::Impossible(hint), _), Rule::Colors) => self.clash(division, hint),
                    (_, Rule::Stock) => division
                        .placements
                        .iter()
                        .skip(self.stock.unwrap_or(0))
                        .take(1)
                        .flat_map(|&tile| self.cells(tile))
                        .collect(),
                };
                return Ok(Some(Breach { rule, cells }));
            }
        }
        Ok(None)
    }

    /// The two conflicting cells of different `tiles` that are nearest to `hint`.
    fn clash(&self, tiles: &Tiles, hint: Cell) -> Vec<Cell> {
        let cells = || {
            tiles
                .placements
                .iter()
                .flat_map(|&tile| self.cells(tile).map(move |cell| (cell, tile.anchor)))
        };
        let owners: FxHashMap<Cell, Cell> = cells().collect();
        let rival = |(cell, own): (Cell, Cell)| {
            cell.around(&self.conflicts)
                .find(|other| owners.get(other).is_some_and(|&theirs| theirs != own))
                .map(|other| [cell, other])
        };
        let mut pair = cells()
            .filter_map(rival)
            .min_by_key(|pair| pair[0].distance(hint))
            .map_or(vec![hint], Vec::from);
        pair.sort_unstable();
        pair
    }

    /// The cells of whole tiles on `board`: of one tiling if one is found soon, else those that
    /// are forced.
    pub(crate) fn pieces(&self, board: &Board, meter: &mut Meter) -> Result<Vec<Vec<Cell>>> {
        let mut placements = Vec::new();
        match meter.briefly(|meter| self.up_to(Rule::Cover).tile(board, meter))? {
            Some((Outcome::Tiled, tiles)) => placements = tiles.placements,
            _ => {
                sweep(self, &mut board.clone(), &mut placements, meter)?;
            }
        }
        Ok(placements.into_iter().map(|tile| self.cells(tile).collect()).collect())
    }
}
