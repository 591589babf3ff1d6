//! What the methods need to know of where cells lie: conflicts, orders to sweep in, and periods.

use std::cmp::Reverse;

use super::Instance;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::Tiling;
use crate::grid::{Cell, Size};

/// Periods are tried up to this side, or to that of the longest tile, and up to this area.
const PERIOD_SIDE: usize = 6;
const PERIOD_AREA: usize = 64;

/// The periods that a coloring argument may have, the smallest first.
pub(crate) fn periods(rules: &Tiling) -> Vec<Size> {
    let outlines = rules.shapes.iter().map(|shape| shape.outline().0);
    let side = outlines.map(|size| size.rows.max(size.cols)).fold(PERIOD_SIDE, usize::max);
    let sizes = (1..=side).flat_map(|rows| (1..=side).map(move |cols| Size { rows, cols }));
    let mut periods: Vec<Size> = sizes.filter(|size| size.area() <= PERIOD_AREA).collect();
    periods.sort_by_key(|size| size.area());
    periods
}

impl Instance {
    fn find(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// Which cell of a pattern with `period` falls on `cell`. It is less than the period's area.
    pub(crate) fn class(&self, cell: u32, period: Size) -> usize {
        let cell = self.cells[cell as usize];
        cell.row() % period.rows * period.cols + cell.col() % period.cols
    }

    /// The cells from the left, from the bottom and from the right.
    pub(crate) fn sweep_orders(&self, meter: &mut Meter) -> Result<Vec<Vec<u32>>> {
        let mut by_columns: Vec<u32> = (0..self.cells.len() as u32).collect();
        meter.tick(4 * self.cells.len())?;
        by_columns.sort_by_key(|&index| self.cells[index as usize].col());
        let mut from_the_right = by_columns.clone();
        meter.tick(4 * self.cells.len())?;
        from_the_right.sort_by_key(|&index| Reverse(self.cells[index as usize].col()));
        Ok(vec![by_columns, (0..self.cells.len() as u32).rev().collect(), from_the_right])
    }

    /// The later cells that conflict with `cell`.
    pub(crate) fn conflicts_of(&self, rules: &Tiling, cell: usize) -> impl Iterator<Item = usize> {
        rules.conflicts.iter().filter_map(move |&offset| self.find(self.cells[cell].step(offset)))
    }

    /// The earlier and the later cells that conflict with `cell`.
    pub(crate) fn all_conflicts_of(
        &self,
        rules: &Tiling,
        cell: usize,
    ) -> impl Iterator<Item = usize> {
        self.cells[cell].around(&rules.conflicts).filter_map(|other| self.find(other))
    }

    /// Puts the placements that conflict with number `index`, and do not overlap it, in `near`,
    /// ascending. Returns the work that took.
    pub(crate) fn touching(&self, rules: &Tiling, index: usize, near: &mut Vec<u32>) -> usize {
        let own = &self.members[index];
        let mut halo: Vec<usize> =
            own.iter().flat_map(|&cell| self.all_conflicts_of(rules, cell as usize)).collect();
        let work = 64 + 8 * halo.len();
        halo.sort_unstable();
        halo.dedup();
        near.clear();
        near.extend(halo.into_iter().flat_map(|cell| &self.covering[cell]));
        let work = work + 16 * near.len();
        near.sort_unstable();
        near.dedup();
        near.retain(|&other| {
            self.members[other as usize].iter().all(|cell| own.binary_search(cell).is_err())
        });
        work
    }
}
