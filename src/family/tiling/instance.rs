//! Cells to cover, and the placements that may cover them.

use super::{Placement, Tiling};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::meter::Meter;
use crate::grid::{Board, Cell};
use crate::model::lists::Lists;

pub(crate) struct Instance {
    /// In row-major order.
    pub cells: Vec<Cell>,
    /// Sorted. Each lies within `cells`.
    pub placements: Vec<Placement>,
    /// The cells of each placement, the anchor first.
    pub members: Lists,
    /// The placements on each cell, ascending.
    pub covering: Lists,
}

impl Instance {
    /// All open cells of `board`, and every place where a tile fits.
    pub(crate) fn whole(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<Self> {
        let placements = placements(rules, board, meter)?;
        limits::check(board.count(), limits::CLAUSES, "the formula", "clauses")?;
        Self::new(rules, board.set_cells().collect(), placements, meter)
    }

    pub(super) fn new(
        rules: &Tiling,
        cells: Vec<Cell>,
        placements: Vec<Placement>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut members = Lists::default();
        for &placement in &placements {
            meter.tick(8 * rules.shapes[placement.shape as usize].cells.len())?;
            members.push(rules.cells(placement).map(|cell| cell.rank(&cells) as u32));
        }
        let covering = members.inverse(cells.len());
        Ok(Self { cells, placements, members, covering })
    }

    /// The index of `cell`, if it is one of the cells.
    pub(super) fn find(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The later cells that conflict with `cell`.
    pub(super) fn conflicts_of<'a>(
        &'a self,
        rules: &'a Tiling,
        cell: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        rules.conflicts.iter().filter_map(move |&offset| self.find(self.cells[cell].step(offset)))
    }

    /// Puts the later placements that share one of `cells` in `found`, ascending. Returns the work
    /// that took.
    pub(super) fn later_on(
        &self,
        cells: impl Iterator<Item = usize>,
        placement: usize,
        found: &mut Vec<u32>,
    ) -> usize {
        found.clear();
        for cell in cells {
            let covering = &self.covering[cell];
            found.extend(
                &covering[covering.partition_point(|&other| other as usize <= placement)..],
            );
        }
        let work = found.len();
        found.sort_unstable();
        found.dedup();
        work
    }
}

/// Every place where a tile fits, sorted. They are counted before they are stored.
fn placements(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<Vec<Placement>> {
    let mut found = Vec::new();
    for storing in [false, true] {
        let mut cells = 0;
        for anchor in board.set_cells() {
            meter.tick(rules.shapes.len())?;
            for (shape, index) in
                rules.shapes.iter().zip(0..).filter(|(shape, _)| shape.fits(board, anchor))
            {
                cells += shape.cells.len();
                found.extend(storing.then_some(Placement { anchor, shape: index }));
            }
            check_placement_cells(cells)?;
        }
    }
    Ok(found)
}

pub(super) fn check_placement_cells(cells: usize) -> Result<()> {
    limits::check(cells, limits::PLACEMENT_CELLS, "the formula", "cells in possible placements")
}
