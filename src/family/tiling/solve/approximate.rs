//! Keeps the fullest packing so far, for a run that ends early.

use std::cell::RefCell;

use crate::base::error::Result;
use crate::base::work::{Budget, Meter};
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::{BestSoFar, Tiles};
use crate::grid::Board;

/// The fullest packing of one board that any method has found. The progress shows it for as long as it lives.
pub(crate) struct Record<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    budget: Budget,
    best: RefCell<Option<BestSoFar>>,
}

impl<'a> Record<'a> {
    pub(crate) fn new(rules: &'a Tiling, board: &'a Board, meter: &Meter) -> Self {
        Self { rules, board, budget: meter.budget.clone(), best: None.into() }
    }

    /// No packing leaves fewer than `least_uncovered` cells uncovered.
    pub(crate) fn set(&self, tiles: Tiles, least_uncovered: usize) {
        let uncovered = tiles.uncovered(self.rules, self.board);
        self.budget.report_range(Some([least_uncovered, uncovered]));
        self.best.replace(Some(BestSoFar { tiles, uncovered, least_uncovered }));
    }

    pub(crate) fn is_fullest(&self) -> bool {
        self.best.borrow().as_ref().is_some_and(|best| best.least_uncovered == best.uncovered)
    }

    pub(crate) fn take(&self) -> Option<BestSoFar> {
        self.best.take()
    }

    /// Improves the record for as long as it runs. It ends only if that is the fullest, or if there is no packing.
    pub(crate) async fn approximate(&self, meter: &mut Meter) -> Result<()> {
        let instance = Instance::usable(self.rules, self.board, meter)?;
        let matrix = Matrix::new(self.rules, &instance, Offered::ColorsThatMatter, meter)?;
        let report = |options: &[u32], least| self.set(matrix.decode(options), least as usize);
        matrix.cover.approximate(&report, meter).await
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        self.budget.report_range(None);
    }
}
