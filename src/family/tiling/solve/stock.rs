//! The smallest grid under a stock and no conflicts, for which a search would try every coloring.
//!
//! No grid is smaller than the one in which each color in turn takes as many cells as its largest tiles
//! can. So if the cells of each color have a tiling within the stock, that grid is the answer.

use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::family::tiling::rules::{Rule, Tiling};
use crate::family::tiling::solution::{BoardOutcome, Tiles, Verdict};
use crate::grid::{Board, Cell};

/// A tiling with that grid, if one is found soon. `any_tiling` tiles the cells of one color.
pub(crate) fn color_by_color(
    rules: &Tiling,
    board: &Board,
    any_tiling: impl Fn(&Tiling, &Board, &mut Meter) -> Result<Verdict<Tiles>>,
    meter: &mut Meter,
) -> Result<BoardOutcome> {
    let is_suited = rules.is_plain_coloring(board) && rules.conflicts.is_empty();
    let Some(stock) = rules.stock.filter(|&stock| is_suited && stock > 0) else {
        return Ok(Outcome::GaveUp);
    };
    // Where tiles differ in size, not every tiling of a patch is within the stock.
    let needs_stock = rules.common_area().is_none() && rules.colors.len() > 1;
    let one_color =
        rules.up_to(if needs_stock { Rule::Stock } else { Rule::Colors }).in_one_color();
    let (mut all, blank) = (Tiles::default(), board.with_cells(|_| false));
    let cells: Vec<Cell> = board.set_cells().collect();
    for (cells, color) in cells.chunks(stock.saturating_mul(rules.areas()[1])).zip(0..) {
        let mut patch = blank.clone();
        cells.iter().for_each(|&cell| patch.set(cell, true));
        match meter.attempt(meter.tuning.one_color_work.of(cells.len()), |meter| {
            any_tiling(&one_color, &patch, meter)
        })? {
            Some(Ok(tiles))
                if tiles.placements.len() <= stock && usize::from(color) < rules.colors.len() =>
            {
                tiles.placements.into_iter().for_each(|tile| all.push(tile, color));
            }
            _ => return Ok(Outcome::GaveUp),
        }
    }
    Ok(Outcome::Found(all))
}
