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
        let exact =
            async |meter: &mut Meter| Ok(Outcome::of_search(self.choose_tiles(meter).await?.ok()));
        // Some fullest packing is often found long before the smallest.
        let fullest = async |meter: &mut Meter| {
            let any = Self { pick: Pick::Any, ..self };
            let Ok(tiles) = any.choose_tiles(meter).await? else {
                return Ok(Outcome::Impossible(()));
            };
            let fewest = tiles.uncovered(self.rules, self.board);
            record.set(tiles, fewest);
            Ok(Outcome::GaveUp)
        };
        let approximate = async |meter: &mut Meter| {
            record.approximate(meter).await?;
            let is_answer = self.pick == Pick::Any && record.is_fullest();
            Ok(Outcome::of_heuristic(
                is_answer.then(|| record.take()).flatten().map(|best| best.tiles),
            ))
        };

        let (tuning, is_open) = (meter.tuning, || !record.is_fullest());
        let mut race = Scheduler::new(meter);
        race.add(None, exact).tickets(tuning.exact_packing_tickets).essential();
        race.add(None, fullest)
            .when(|| self.pick == Pick::Smallest && is_open())
            .tickets(tuning.exact_packing_tickets)
            .after(tuning.easy_packing);
        race.add(None, approximate).when(is_open).tickets_by(|| {
            match record.is_gaining(tuning.easy_packing) {
                true => tuning.gaining_tickets,
                false => tuning.approximation_tickets,
            }
        });
        Ok(race.answer().await?.ok_or(NoTiling::WHOLE_BOARD))
    }
}
