//! Why no packing is fuller: weights from the linear relaxation.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::{Coverage, InForce, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::grid::{Board, Cell};
use crate::model::cover::Certificate;

/// Every placement weighs at least `scale` for every `unit` of its cells.
pub(crate) struct Bound {
    /// In row-major order. Each weighs more than 0.
    pub cells: Vec<(Cell, i64)>,
    pub scale: i64,
    pub unit: i64,
    /// No packing covers more cells.
    pub most_covered: usize,
    /// Whether the weights are just 1 for each cell that some tile can cover.
    pub is_area: bool,
}

impl Tiling {
    /// For a fullest packing with `tiles`, if the rules have no counts, conflicts or groups. A board that is
    /// too large to list its placements has none.
    pub(super) fn bound(
        &self,
        board: &Board,
        tiles: &Tiles,
        meter: &mut Meter,
    ) -> Result<Option<Bound>> {
        let InForce {
            cover,
            optional: _,
            colors: _,
            conflicts,
            stock: _,
            counts,
            groups,
            givens: _,
        } = self.in_force(board);
        if cover != Coverage::Most || counts || conflicts || groups {
            return Ok(None);
        }
        let covered = board.required() - tiles.uncovered(self, board);
        let found = meter.attempt(u64::MAX, |meter| self.certificate(board, covered, meter))?;
        Ok(found.map(|(cells, certificate)| {
            let (Certificate { scale, unit, .. }, most_covered) =
                (&certificate, certificate.most_covered());
            let weighted = cells.into_iter().zip(certificate.weights.iter().copied());
            Bound {
                cells: weighted.filter(|&(_, weight)| weight > 0).collect(),
                scale: *scale,
                unit: *unit,
                most_covered: most_covered as usize,
                is_area: certificate.is_area,
            }
        }))
    }
}
