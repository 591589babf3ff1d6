//! Weights from the linear relaxation: why no packing is fuller, or why no tiling covers the board.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::refute::{Pattern, Weights};
use crate::family::tiling::rules::{Coverage, Tiling};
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
    /// The open cells of `board`, and weights on them. They need not show that fewer than `enough`
    /// can be covered.
    fn certificate(
        &self,
        board: &Board,
        enough: usize,
        meter: &mut Meter,
    ) -> Result<(Vec<Cell>, Certificate)> {
        let Instance { cells, members, .. } = Instance::whole(self, board, meter)?;
        let find = async |meter: &mut Meter| {
            Certificate::find(&members, cells.len(), enough as i64, meter).await
        };
        let found =
            meter.run(async |meter| meter.within(2 * meter.tuning.explain_work, find).await)?;
        let certificate = found.unwrap_or_else(|| Certificate::by_area(&members, cells.len()));
        Ok((cells, certificate))
    }

    /// For a fullest packing with `tiles`, if the rules have no counts and no conflicts. A board that is
    /// too large to list its placements has none.
    pub(super) fn bound(
        &self,
        board: &Board,
        tiles: &Tiles,
        meter: &mut Meter,
    ) -> Result<Option<Bound>> {
        if self.cover != Coverage::Most || self.has_counts() || !self.conflicts.is_empty() {
            return Ok(None);
        }
        let covered = board.count() - tiles.uncovered(self, board);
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

    /// Weights that refute `board`, if its tiles cannot cover it even when they may be laid in part.
    pub(super) fn fractional_weights(
        &self,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Weights>> {
        let found = meter.attempt(u64::MAX, |meter| {
            self.certificate(board, board.count().saturating_sub(1), meter)
        })?;
        let weights = found.and_then(|(cells, Certificate { weights, scale, unit, .. })| {
            let cells = Vec::from_iter(
                cells.into_iter().zip(weights.iter().map(|weight| weight * unit - scale)),
            );
            let is_refuted = cells.iter().map(|cell| cell.1).sum::<i64>() < 0;
            let tiles = vec![0; self.tiles.len()];
            is_refuted.then_some(Weights { cells, tiles, modulus: 0, pattern: Pattern::Free })
        });
        let Some(weights) = weights else { return Ok(None) };
        let instance = Instance::whole(self, board, meter)?;
        Ok(weights.refute(self, &instance, meter)?.then_some(weights))
    }
}
