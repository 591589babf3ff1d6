//! Keeps the fullest packing so far, for the progress line and for a run that ends early.

use std::cell::RefCell;

use crate::base::error::Result;
use crate::base::work::{Budget, Meter};
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;
use crate::grid::Board;

/// A legal packing that need not be the answer.
#[derive(Clone, Debug)]
pub(crate) struct BestSoFar {
    pub tiles: Tiles,
    pub uncovered: usize,
    /// No packing leaves fewer cells uncovered.
    pub least_uncovered: usize,
}

impl BestSoFar {
    /// Puts it in `best`, and shows it in the progress.
    pub(crate) fn keep(self, best: &RefCell<Option<Self>>, budget: &Budget) {
        budget.report_range(Some([self.least_uncovered, self.uncovered]));
        best.replace(Some(self));
    }
}

/// Improves `best` for as long as it runs. It ends only if that is the fullest, or if there is none.
pub(crate) async fn approximate(
    rules: &Tiling,
    board: &Board,
    best: &RefCell<Option<BestSoFar>>,
    meter: &mut Meter,
) -> Result<()> {
    let (instance, budget) = (Instance::usable(rules, board, meter)?, meter.budget.clone());
    let matrix = Matrix::new(rules, &instance, Offered::ColorsThatMatter, meter)?;
    let report = |options: &[u32], least: u32| {
        let tiles = matrix.decode(options);
        let (uncovered, least_uncovered) = (tiles.uncovered(rules, board), least as usize);
        BestSoFar { tiles, uncovered, least_uncovered }.keep(best, &budget);
    };
    matrix.cover.approximate(&report, meter).await
}
