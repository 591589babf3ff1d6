//! The races for one part of a board.
//!
//! SAT learns from the local contradictions of conflicts. Exact cover is better at counting pieces, and the
//! better the larger they are. So SAT leads where there are conflicts, and exact cover elsewhere.

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome, Scheduler, Steps, Tuning};
use crate::family::Pick;
use crate::family::tiling::question::Task;
use crate::family::tiling::refute::Weights;
use crate::family::tiling::rules::{Coverage, InForce};
use crate::family::tiling::solution::Tiles;
use crate::family::tiling::solve::{by_cover, tiles_first};

type Race<'a> = Scheduler<'a, Tiles>;

impl<'a> Task<'a> {
    /// A tiling of this part of the `whole` board. It gives `None` if either has none.
    pub(super) async fn race(self, whole: Self, meter: &mut Meter) -> Result<Option<Tiles>> {
        let (in_force, tuning) = (self.instance.in_force(self.rules), meter.tuning);
        let do_all_look_alike =
            self.instance.is_all_covered() && self.rules.looks_uniform(in_force);
        let task = Task { pick: if do_all_look_alike { Pick::Any } else { self.pick }, ..self };
        let mut race = Scheduler::new(meter);
        let leader_tickets = match in_force.conflicts || !tuning.uses(Method::ExactCover) {
            true => task.led_by_sat(&mut race, in_force, tuning),
            false => task.led_by_cover(&mut race, in_force, tuning),
        };
        task.add_tiles_first(&mut race, leader_tickets, tuning);
        whole.add_weights(&mut race, leader_tickets, tuning);
        race.answer().await
    }

    /// Returns the most tickets of a method.
    fn led_by_sat(self, race: &mut Race<'a>, in_force: InForce, tuning: &'static Tuning) -> Steps {
        let is_packing = in_force.cover == Coverage::Most;
        let tickets = if is_packing { tuning.exact_packing_tickets } else { 1 };
        let hard = tuning.hard_board.of(self.instance.size(self.rules));
        let sat = async move |meter: &mut Meter| self.by_sat(meter).map(Outcome::of_search);
        race.add_solver(Method::Sat, sat);
        race.add(Method::ExactCover, async move |meter| by_cover(self, meter).await)
            .when(move || {
                is_packing || in_force.counts || in_force.groups || !tuning.uses(Method::Sat)
            })
            .tickets(tickets)
            .after(if is_packing { 0 } else { hard });
        tickets
    }

    /// Returns the tickets of exact cover.
    fn led_by_cover(
        self,
        race: &mut Race<'a>,
        in_force: InForce,
        tuning: &'static Tuning,
    ) -> Steps {
        let size = self.instance.size(self.rules);
        let tickets = self.rules.areas()[1].pow(2) as Steps
            * if in_force.counts || in_force.groups { tuning.counts_favor } else { 1 };
        // The smallest tiling is left to exact cover, whose hard queries have a SAT solver of their own.
        let any_by_sat = async move |meter: &mut Meter| {
            let found = Task { pick: Pick::Any, ..self }.by_sat(meter)?;
            Ok(self.after_any_tiling(Outcome::of_search(found), meter))
        };
        let suits_sat = in_force.cover != Coverage::Most && size <= tuning.largest_for_sat;

        race.add(Method::ExactCover, async move |meter| by_cover(self, meter).await)
            .tickets(tickets);
        race.add_solver(Method::Sat, any_by_sat)
            .when(move || suits_sat && !self.first.is_known())
            .tickets(tuning.sat_tickets)
            .after(tuning.sat_delay.of(size));
        tickets
    }

    fn add_tiles_first(self, race: &mut Race<'a>, tickets: Steps, tuning: &Tuning) {
        let tiles_first = async move |meter: &mut Meter| {
            let outcome = tiles_first(self, |task, meter| task.by_sat(meter), meter).await?;
            Ok(self.after_any_tiling(outcome, meter))
        };
        race.add(Method::TilesFirst, tiles_first)
            .when(move || !self.first.is_known())
            .tickets(tickets.div_ceil(2))
            .after(tuning.hard_board.of(self.instance.size(self.rules)))
            .at_most(match self.pick {
                Pick::Any => Steps::MAX,
                Pick::Smallest => tuning.tiles_first_work.of(self.instance.cells.len()),
            });
    }

    /// Weights can only show that there is no tiling. They look at the whole board, so that a hard part does not hide an
    /// impossible one.
    fn add_weights(self, race: &mut Race<'a>, tickets: Steps, tuning: &Tuning) {
        let Self { rules, instance, first, .. } = self;
        let (in_force, delay) =
            (instance.in_force(rules), tuning.weights_delay.of(instance.size(rules)));
        let needs_covering = in_force.needs_covering(rules);
        let may_win = move || needs_covering && !first.is_known();
        let weights = async move |meter: &mut Meter| {
            Ok(Outcome::of_refuter(Weights::find(rules, instance, false, meter).await?.is_some()))
        };
        race.add(Method::Weights, weights).when(may_win).tickets(tickets).after(delay);
    }

    /// What the `outcome` of a search for any tiling means for this task, which may want the smallest.
    fn after_any_tiling(self, outcome: Outcome<Tiles>, meter: &Meter) -> Outcome<Tiles> {
        if self.pick == Pick::Smallest && matches!(outcome, Outcome::Found(_)) {
            self.first.announce(meter);
            return Outcome::GaveUp;
        }
        outcome
    }
}
