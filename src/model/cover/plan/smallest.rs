//! The cheapest solution whose labels, read over the primary items in order, are smallest.

use std::cell::Cell;

use super::find::{Cheapest, Solution};
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter, Method, Outcome, Scheduler, Steps};
use crate::model::cover::Cover;
use crate::model::cover::diagram::Diagram;
use crate::model::cover::presolve::Part;
use crate::model::cover::query::{Label, LabelQueries, QuerySolver};

impl Cover {
    /// `label` takes an option and one of its primary items. `first` hears when some cheapest solution is known.
    pub(crate) async fn smallest(
        &self,
        label: Label<'_>,
        first: &FirstAnswer<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
        // Searches try options in their order, so in this one their solutions have small labels.
        let mut options: Vec<u32> = self.all_options().collect();
        meter.tick(16 * options.len())?;
        options.sort_by_cached_key(|&option| {
            let first = self.options[option as usize][0];
            (first, label(option, first))
        });
        let sorted = self.only(options, meter)?;
        let solve = async |part: &Part, is_last: bool, meter: &mut Meter| {
            let label = |option: u32, primary: u32| {
                let option = sorted.options[part.options[option as usize] as usize];
                label(option, part.primaries[primary as usize])
            };
            let cheapest = match part.cover.cheapest(meter).await? {
                None => return Ok(None),
                Some(Cheapest::One(solution)) => solution,
                Some(Cheapest::All(diagram)) => {
                    let smallest = |meter: &mut Meter| diagram.smallest(&part.cover, &label, meter);
                    return meter.credit(Method::Diagram, smallest).map(Some);
                }
            };
            first.of_part(is_last).announce(meter);
            part.cover.lower(&cheapest, &label, meter).await
        };
        Ok(sorted.cover.part_by_part(solve, meter).await?.map(|found| sorted.lift(found)))
    }

    /// Goes from a `cheapest` solution to the one with the smallest labels.
    async fn lower(
        &self,
        cheapest: &[u32],
        label: Label<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
        let (cost, has_costs, is_packing) =
            (self.cost(cheapest), self.has_costs(), self.is_packing());
        let priced = has_costs.then(|| self.costing(cost, cost));
        meter.begin(Method::LabelQueries);
        let queries =
            &mut LabelQueries::new(priced.as_ref().unwrap_or(self), label, cheapest, meter)?;
        let lowering =
            Lowering { cover: self, cost, has_costs, is_packing, label, solver: None.into() };
        loop {
            match lowering.round(queries, meter).await? {
                Some(Round::Shrunk) => {}
                Some(Round::Finished(smallest)) => return Ok(Some(smallest)),
                None => return Ok(None),
            }
        }
    }
}

/// What the label queries about one cover share.
struct Lowering<'a> {
    /// With its costs. The queries' own cover has the least `cost` as an item instead.
    cover: &'a Cover,
    cost: u32,
    has_costs: bool,
    is_packing: bool,
    label: Label<'a>,
    /// It is kept from one query to the next, unless it is interrupted.
    solver: Cell<Option<QuerySolver>>,
}

/// How a round of label queries ends.
enum Round {
    Finished(Solution),
    /// The queries have settled so much that a diagram of the rest would be far smaller.
    Shrunk,
}

impl Lowering<'_> {
    /// The queries run alone until they prove slow. Then they race the diagram of the options that are left.
    async fn round(
        &self,
        queries: &mut LabelQueries<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Round>> {
        meter.tick(self.cover.options.len())?;
        let (possible, open) = (queries.live.possible(), queries.live.open_primaries());
        let ask = async |meter: &mut Meter| {
            meter.begin(Method::LabelQueries);
            while queries.pose(meter)? {
                self.answer(queries, meter).await?;
                if 100 * queries.live.open_primaries() < meter.tuning.percent_for_new_diagram * open
                {
                    return Ok(Outcome::Found(Round::Shrunk));
                }
            }
            meter.win(Method::LabelQueries);
            Ok(Outcome::Found(Round::Finished(queries.solution())))
        };
        // In the queries' cover, the cost so far would be part of each frontier, which makes many more nodes.
        let diagram = async |meter: &mut Meter| {
            let rest = self.cover.only(possible, meter)?;
            if rest.cover.narrowest(meter)?.width > meter.tuning.widest_diagram {
                return Ok(Outcome::GaveUp);
            }
            let label = |option: u32, primary| (self.label)(rest.options[option as usize], primary);
            let Outcome::Found(diagram) = Diagram::new(&rest.cover, meter).await? else {
                return Ok(Outcome::GaveUp);
            };
            let smallest = diagram.smallest(&rest.cover, &label, meter)?;
            Ok(Outcome::Found(Round::Finished(rest.lift(smallest))))
        };

        let (tuning, mut race) = (meter.tuning, Scheduler::new(meter));
        // The queries have no name here, since a round that only shrinks the cover is no win.
        race.add(None, ask)
            .tickets(tuning.label_queries_tickets)
            .after(if tuning.uses(Method::LabelQueries) { 0 } else { Steps::MAX });
        race.add(Method::Diagram, diagram).after(tuning.slow_labels.of(self.cover.options.total()));
        race.answer().await
    }

    /// Answers the query that is posed: by windows, by capacities, or else by a race on all that is open.
    async fn answer(&self, queries: &mut LabelQueries<'_>, meter: &mut Meter) -> Result<()> {
        meter.pause().await;
        if meter.tries(Method::LabelWindows) {
            let widest = if self.has_costs && self.is_packing {
                meter.tuning.widest_packing_window
            } else {
                usize::MAX
            };
            let nearby = queries.ask_nearby(Cover::feasible, widest, meter).await?;
            meter.begin(Method::LabelQueries);
            if let Some(response) = nearby.verdict() {
                meter.win(Method::LabelWindows);
                return queries.respond(response.ok(), meter);
            }
        }
        let response = match queries.exceeds_capacities(meter)? {
            true => None,
            false => self.race_on_the_rest(queries, meter).await?,
        };
        queries.respond(response, meter)?;
        queries.settle_capacities(meter)
    }

    async fn race_on_the_rest(
        &self,
        queries: &mut LabelQueries<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
        let (forced, rest) = queries.rest(meter)?;
        let search = async |meter: &mut Meter| {
            let found = rest.cover.feasible(meter).await?;
            Ok(Outcome::of_search(found.map(|found| [forced, rest.lift(found)].concat())))
        };
        let pack = async |meter: &mut Meter| {
            let possible = self.cover.only(queries.live.possible(), meter)?;
            let found = possible.cover.pack_within(self.cost, meter).await?;
            Ok(Outcome::of_search(found.map(|found| possible.lift(found))))
        };
        let ask = async |meter: &mut Meter| {
            queries.ask_solver(&self.solver, meter).map(Outcome::of_search)
        };
        let relax = async |meter: &mut Meter| {
            rest.cover.has_no_fractional_solution(meter).await.map(Outcome::of_refuter)
        };
        let (tuning, has_costs) = (meter.tuning, self.has_costs);
        let delay = tuning.label_solver_delay.of(rest.cover.options.total());

        let mut race = Scheduler::new(meter);
        race.add(None, search);
        race.add(Method::Packing, pack)
            .when(|| has_costs && self.is_packing)
            .tickets(tuning.label_packing_tickets);
        race.add_solver(Method::LabelSolver, ask)
            .when(|| !has_costs)
            .tickets(tuning.label_solver_tickets)
            .after(delay);
        race.add(Method::Relaxation, relax)
            .when(|| !has_costs)
            .tickets(tuning.label_relaxation_tickets)
            .after(delay);
        race.answer().await
    }
}
