//! Places the tiles that are forced in reading order.
//!
//! The first uncovered cell must be the anchor of its tile, since all cells before it are taken.
//! So where only one shape fits there, it is forced. With a single shape that is always so.

use super::{Placement, Tiling};
use crate::bits::Ones;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::meter::Meter;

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
    for row in 0..uncovered.rows() {
        for word in 0..uncovered.row(row).len() {
            while let Some(bit) = Ones(uncovered.row(row)[word]).next() {
                meter.tick(work)?;
                let anchor = Cell::new(row, 64 * word + bit);
                let mut fitting =
                    rules.shapes.iter().zip(0..).filter(|(shape, _)| shape.fits(uncovered, anchor));
                let Some((shape, index)) = fitting.next() else { return Ok(Swept::Stuck(anchor)) };
                if fitting.next().is_some() {
                    return Ok(Swept::Choice);
                }
                shape.cut(uncovered, anchor);
                placements.push(Placement { anchor, shape: index });
            }
        }
    }
    Ok(Swept::Covered)
}
