//! Keeps the fullest packing so far, for a run that ends early.

use std::cell::{Cell, RefCell};

use crate::base::error::Result;
use crate::base::work::{Meter, Steps};
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::{BestSoFar, Tiles};
use crate::grid::Board;

/// The fullest packing of one board that any method has found. The progress shows it for as long as it lives.
pub(crate) struct Record<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    meter: Meter,
    /// The meter's reading when this began.
    start: Steps,
    /// The meter's reading when a packing last beat an earlier one.
    last_gain: Cell<Option<Steps>>,
    best: RefCell<Option<BestSoFar>>,
}

impl<'a> Record<'a> {
    pub(crate) fn new(rules: &'a Tiling, board: &'a Board, meter: &Meter) -> Self {
        let start = meter.steps();
        Self {
            rules,
            board,
            meter: meter.clone(),
            start,
            last_gain: None.into(),
            best: None.into(),
        }
    }

    /// No packing leaves fewer than `least_uncovered` cells uncovered.
    pub(crate) fn set(&self, tiles: Tiles, least_uncovered: usize) {
        let uncovered = tiles.uncovered(self.rules, self.board);
        self.meter.budget.report_range(Some([least_uncovered, uncovered]));
        let before = self.best.replace(Some(BestSoFar { tiles, uncovered, least_uncovered }));
        if before.is_some_and(|before| uncovered < before.uncovered) {
            self.last_gain.set(Some(self.meter.steps()));
        }
    }

    /// Whether more than `steps` have passed, and the last gain came in the later half of the work. Before the first gain
    /// it holds too, since on a large board the local search takes long to start.
    pub(crate) fn is_gaining(&self, steps: Steps) -> bool {
        let now = self.meter.steps() - self.start;
        now > steps && self.last_gain.get().is_none_or(|last| now < 2 * (last - self.start))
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
        self.meter.budget.report_range(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::tiling::rules::Placement;
    use crate::grid::Cell;
    use crate::rules::Rules;

    #[test]
    fn a_record_is_gaining_until_half_of_the_work_has_passed_without_a_gain() -> Result<()> {
        let (rules, meter) = (Rules::builtin("plain-dominoes")?, &mut Meter::default());
        let board = rules.board(&[".."])?;
        let record = Record::new(rules.family.tiling_for("")?, &board, meter);
        let mut after = |steps| meter.tick(steps).map(|()| record.is_gaining(100));
        record.set(Tiles::default(), 0);
        assert_eq!([after(100)?, after(900)?], [false, true]);
        record.set(Tiles::from_iter([(Placement { anchor: Cell::default(), shape: 0 }, 0)]), 0);
        assert_eq!([after(999)?, after(1)?], [true, false]);
        Ok(())
    }
}
