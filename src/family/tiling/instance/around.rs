//! The instance around a few cells, which costs nothing for the rest of a large board.

use super::{Instance, check_placement_cells};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::{Placement, Tiling};
use crate::grid::{Board, Cell};

/// Where tiles may lie.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a> {
    pub board: &'a Board,
    /// The only tiling, sorted, if there is only one. Each of its tiles is then found by its anchor.
    pub forced: Option<&'a [Placement]>,
}

impl Places<'_> {
    /// Adds the placements that cover `cell`.
    fn gather(self, rules: &Tiling, cell: Cell, found: &mut Vec<Placement>) {
        if let Some(placements) = self.forced {
            return found.push(Placement::starting_at(cell, placements));
        }
        for (shape, index) in rules.shapes.iter().zip(0..) {
            let anchors =
                shape.cells.iter().filter_map(|&step| self.board.layout().step(cell, -step));
            let fitting = anchors.filter(|&anchor| shape.fits(self.board, anchor));
            found.extend(fitting.map(|anchor| Placement { anchor, shape: index }));
        }
    }
}

impl Instance {
    /// The placements on `cells`, and all cells of those.
    pub(crate) fn around(
        rules: &Tiling,
        places: Places<'_>,
        mut cells: Vec<Cell>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (mut placements, layout) = (Vec::new(), places.board.layout());
        for &cell in &cells {
            meter.tick(64 * rules.shapes.len())?;
            places.gather(rules, cell, &mut placements);
            check_placement_cells(placements.len())?;
        }
        placements.sort_unstable();
        placements.dedup();
        for &placement in &placements {
            cells.extend(rules.cells(placement, layout));
            check_placement_cells(cells.len())?;
        }
        cells.sort_unstable();
        cells.dedup();
        Self::new(rules, layout, cells, placements, meter)
    }
}
