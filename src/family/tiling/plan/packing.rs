//! The plan for a packing whose fullest so far is wanted.

use std::cell::RefCell;

use super::Solver;
use crate::base::error::Result;
use crate::base::work::{Meter, Scheduler};
use crate::family::Pick;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::{Tiles, Verdict};
use crate::family::tiling::solve::{BestSoFar, advising, approximate};
use crate::grid::Board;

impl Solver {
    /// The exact methods in turns with an approximation. Unless it `is_kept`, that is only for the progress: it
    /// waits until the board has proved hard, and never changes the answer.
    pub(super) fn pack(
        &mut self,
        rules: &Tiling,
        board: &Board,
        pick: Pick,
        is_kept: bool,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let (tuning, best) = (meter.tuning, RefCell::new(None));
        let found = advising(meter, |on_tiling, meter| {
            let exact = async |meter: &mut Meter| {
                if is_kept
                    && pick == Pick::Smallest
                    && let Ok(tiles) = rules.choose_tiles(board, Pick::Any, &|| (), meter).await?
                {
                    let uncovered = tiles.uncovered(rules, board);
                    BestSoFar { tiles, uncovered, least_uncovered: uncovered }
                        .keep(&best, &meter.budget);
                }
                rules.choose_tiles(board, pick, on_tiling, meter).await.map(Some)
            };
            let tickets = tuning.approximation_tickets[usize::from(is_kept)];
            let is_open =
                || best.borrow().as_ref().is_none_or(|best| best.least_uncovered < best.uncovered);
            let mut race = Scheduler::new(meter);
            race.add(None, exact).tickets(tuning.exact_packing_tickets).essential_if(true);
            race.add(None, async |meter| {
                approximate(rules, board, &best, meter).await?;
                let is_answer = |best: &mut BestSoFar| {
                    is_kept && pick == Pick::Any && best.least_uncovered == best.uncovered
                };
                Ok(best.borrow_mut().take_if(is_answer).map(|BestSoFar { mut tiles, .. }| {
                    tiles.sort();
                    Ok(tiles)
                }))
            })
            .tickets_by(|| if is_open() { tickets } else { 0 })
            .after(if is_kept {
                0
            } else {
                tuning.approximation_delay.of(board.count())
            });
            meter.run(async |_| race.answer().await)
        });
        meter.budget.report_range(None);
        self.best_so_far = best.into_inner().filter(|_| is_kept && found.is_err());
        found
    }
}
