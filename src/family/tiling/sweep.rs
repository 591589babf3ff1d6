//! Places the tiles that are forced in reading order.
//!
//! The first uncovered cell must be the anchor of its tile, since all cells before it are taken.
//! So where only one shape fits there, it is forced. With a single shape that is always so.

use super::{Placement, Tiling};
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::{Board, Cell};

pub(super) enum Swept {
    /// The placements are the only tiling.
    Covered,
    /// No tiling exists: nothing fits at this cell.
    Stuck(Cell),
    /// Several shapes fit at the first cell that is left.
    Choice,
}

/// Moves the forced tiles from `uncovered` to `placements`, until the first choice.
pub(super) fn sweep(
    rules: &Tiling,
    uncovered: &mut Board,
    placements: &mut Vec<Placement>,
    meter: &mut Meter,
) -> Result<Swept> {
    let work: usize = rules.shapes.iter().map(|shape| shape.cells.len()).sum();
    let words_per_row = uncovered.words_per_row();
    for row in 0..uncovered.rows() {
        for word in 0..words_per_row {
            while let Some(bit) = Ones(uncovered.words()[row * words_per_row + word]).next() {
                meter.tick(work)?;
                let anchor = Cell::new(row, 64 * word + bit);
                let mut fitting = None;
                for (index, shape) in rules.shapes.iter().enumerate() {
                    if shape.fits(uncovered, anchor)
                        && fitting.replace((index as u32, shape)).is_some()
                    {
                        return Ok(Swept::Choice);
                    }
                }
                let Some((index, shape)) = fitting else { return Ok(Swept::Stuck(anchor)) };
                shape.cut(uncovered, anchor);
                placements.push(Placement { anchor, shape: index });
            }
        }
    }
    Ok(Swept::Covered)
}
