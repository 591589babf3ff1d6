//! The cheapest solution whose labels, read over the primary items in order, are smallest.

use super::find::{Cheapest, Found};
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Scheduler};
use crate::model::cover::Cover;
use crate::model::cover::diagram::Diagram;
use crate::model::cover::presolve::Part;
use crate::model::cover::query::{Label, LabelQueries, QuerySolver, Response};

impl Cover {
    /// `label` takes an option and one of its primary items.
    /// `on_solution` is called once some cheapest solution is known.
    pub(crate) async fn smallest(
        &self,
        label: Label<'_>,
        on_solution: &dyn Fn(),
        meter: &mut Meter,
    ) -> Result<Found> {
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
                Cheapest::All(diagram) => {
                    let smallest = |meter: &mut Meter| diagram.smallest(&part.cover, &label, meter);
                    return meter.credit(Method::Diagram, smallest);
                }
                Cheapest::One(None) => return Ok(None),
                Cheapest::One(Some(solution)) => solution,
            };
            if is_last {
                on_solution();
            }
            part.cover.lower(&cheapest, &label, meter).await.map(Some)
        };
        Ok(sorted.cover.part_by_part(solve, meter).await?.map(|found| sorted.lift(found)))
    }

    /// Label queries lower a `cheapest` solution. When they are slow, they take turns with the diagram of
    /// the options that are still possible. Once the queries have settled a quarter of what was open,
    /// that diagram is dropped for one of the smaller rest.
    async fn lower(
        &self,
        cheapest: &[u32],
        label: Label<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        let (tuning, cost) = (meter.tuning, self.cost(cheapest));
        let priced = self.has_costs().then(|| self.costing(cost, cost));
        let packing = self.is_packing().then_some((self, cost));
        meter.begin(Method::LabelQueries);
        let mut queries =
            LabelQueries::new(priced.as_ref().unwrap_or(self), label, cheapest, meter)?;
        let mut solver = None;
        loop {
            meter.tick(self.options.len())?;
            let (possible, open) = (queries.live.possible(), queries.live.open_primaries());
            // Both end with the smallest solution, or with `None` for a new round.
            let ask = async |meter: &mut Meter| {
                if !meter.tries(Method::LabelQueries) {
                    return Ok(None);
                }
                while queries.pose(meter)? {
                    answer(&mut queries, &mut solver, packing, meter).await?;
                    if 4 * queries.live.open_primaries() < 3 * open {
                        return Ok(Some(None));
                    }
                }
                meter.win(Method::LabelQueries);
                Ok(Some(Some(queries.solution())))
            };
            // The diagram is built from the cover with costs. In `priced` the cost so far would be part of
            // each frontier, which makes many more nodes.
            let diagram = async |meter: &mut Meter| {
                let rest = self.only(possible, meter)?;
                let label = |option: u32, primary| label(rest.options[option as usize], primary);
                let Some(diagram) = Diagram::new(&rest.cover, meter).await? else {
                    return Ok(None);
                };
                Ok(Some(
                    diagram.smallest(&rest.cover, &label, meter)?.map(|found| rest.lift(found)),
                ))
            };
            let mut race = Scheduler::new(meter);
            race.add(None, ask).tickets(tuning.label_queries_tickets);
            race.add(Method::Diagram, diagram).after(tuning.slow_labels.of(self.options.total()));
            if let Some(smallest) = race.answer().await? {
                return Ok(smallest);
            }
        }
    }
}

/// Answers the query that is posed: by windows if they can, and else by a search of all that is open.
///
/// If the cover is a `packing`, which comes with its least cost, the methods for a packing take turns with
/// that search. A cover without costs counts as a packing too, but gets the relaxation and the label
/// `solver` instead, which is kept from one query to the next unless a rival interrupts it.
async fn answer(
    queries: &mut LabelQueries<'_>,
    solver: &mut Option<QuerySolver>,
    packing: Option<(&Cover, u32)>,
    meter: &mut Meter,
) -> Result<()> {
    meter.pause().await;
    let (tuning, has_costs) = (meter.tuning, packing.is_some_and(|(cover, _)| cover.has_costs()));
    if meter.tries(Method::LabelWindows) {
        let widest = if has_costs { tuning.widest_packing_window } else { usize::MAX };
        let nearby = queries.ask_nearby(Cover::feasible, widest, meter).await?;
        meter.begin(Method::LabelQueries);
        if let Some(response) = nearby {
            meter.win(Method::LabelWindows);
            return queries.respond(response, meter);
        }
    }
    let mut response = Response::No;
    if !queries.exceeds_capacities(meter)? {
        let (forced, rest) = queries.rest(meter)?;
        let (size, possible) = (rest.cover.options.total(), || queries.live.possible());
        let search = async |meter: &mut Meter| {
            let found = rest.cover.feasible(meter).await?;
            let found = found.map(|found| [forced, rest.lift(found)].concat());
            Ok(Some(found.map_or(Response::No, Response::Yes)))
        };
        let mut race = Scheduler::new(meter);
        race.add(None, search);
        match packing {
            Some((cover, cost)) if has_costs => {
                let pack = async move |meter: &mut Meter| {
                    let rest = cover.only(possible(), meter)?;
                    let found = rest.cover.pack_within(cost, meter).await?;
                    Ok(Some(found.map_or(Response::No, |found| Response::Yes(rest.lift(found)))))
                };
                race.add(Method::Packing, pack).tickets(tuning.label_packing_tickets);
            }
            Some(_) => {
                let delay = tuning.label_solver_delay.of(size);
                // A SAT solver that is at work already could not go on beside a second one.
                if !meter.has_waiting_solver() {
                    let ask = async |meter: &mut Meter| queries.ask_solver(solver, meter).map(Some);
                    race.add(Method::LabelSolver, ask)
                        .tickets(tuning.label_solver_tickets)
                        .after(delay)
                        .blocking();
                }
                let refute = async |meter: &mut Meter| {
                    Ok(rest.cover.has_no_fractional_solution(meter).await?.then_some(Response::No))
                };
                race.add(Method::Relaxation, refute)
                    .tickets(tuning.label_relaxation_tickets)
                    .after(delay);
            }
            None => {}
        }
        response = race.answer().await?;
    }
    queries.respond(response, meter)?;
    queries.settle_capacities(meter)
}
