//! The race for a packing whose fullest so far is wanted.

use crate::base::error::Result;
use crate::base::work::{Meter, Outcome, Scheduler};
use crate::family::Pick;
use crate::family::tiling::question::BoardTask;
use crate::family::tiling::solution::{NoTiling, Tiles, Verdict};
use crate::family::tiling::solve::Record;

impl BoardTask<'_> {
    /// The exact methods race an approximation. Both keep `record` up to date.
    pub(super) async fn keeping_best(
        self,
        record: &Record<'_>,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let exact = async |meter: &mut Meter| {
            // Some fullest packing is often found long before the smallest.
            if self.pick == Pick::Smallest
                && let Ok(tiles) = (Self { pick: Pick::Any, ..self }).choose_tiles(meter).await?
            {
                let fewest = tiles.uncovered(self.rules, self.board);
                record.set(tiles, fewest);
            }
            Ok(Outcome::of_search(self.choose_tiles(meter).await?.ok()))
        };
        let approximate = async |meter: &mut Meter| {
            record.approximate(meter).await?;
            let is_answer = self.pick == Pick::Any && record.is_fullest();
            Ok(Outcome::of_heuristic(
                is_answer.then(|| record.take()).flatten().map(|best| best.tiles),
            ))
        };

        let (tuning, mut race) = (meter.tuning, Scheduler::new(meter));
        race.add(None, exact).tickets(tuning.exact_packing_tickets).essential();
        race.add(None, approximate)
            .when(|| !record.is_fullest())
            .tickets(tuning.approximation_tickets);
        Ok(race.answer().await?.ok_or(NoTiling::WHOLE_BOARD))
    }
}
