//! Finding a solution, and then a cheapest one.

use std::cell::Cell;

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Scheduler, Steps, Tuning};
use crate::model::cover::Cover;
use crate::model::cover::diagram::Diagram;
use crate::model::cover::frontier::Sweep;
use crate::model::cover::presolve::Part;
use crate::model::cover::search::{Branching, DepthFirst};

/// The options of a solution, if there is one.
pub(super) type Found = Option<Vec<u32>>;

/// A search that has found the first solution, and can go on to the others.
pub(super) enum Search<'a> {
    DepthFirst(Box<DepthFirst>),
    Branching(Box<Branching<'a>>),
}

/// What it took to be sure of the least cost.
pub(super) enum Cheapest {
    One(Found),
    All(Diagram),
}

impl Cheapest {
    pub(super) fn any(self) -> Found {
        match self {
            Self::One(found) => found,
            Self::All(diagram) => diagram.any(),
        }
    }
}

impl Cover {
    /// The options of one cheapest solution.
    pub(crate) async fn any(&self, meter: &mut Meter) -> Result<Found> {
        if !self.has_costs() {
            return self.feasible(meter).await;
        }
        let cheapest =
            async |part: &Part, _, meter: &mut Meter| Ok(part.cover.cheapest(meter).await?.any());
        self.part_by_part(cheapest, meter).await
    }

    /// One solution, whatever it costs.
    pub(super) async fn feasible(&self, meter: &mut Meter) -> Result<Found> {
        match self.greedy(meter)? {
            None => {
                self.part_by_part(async |part, _, meter| part.cover.one(meter).await, meter).await
            }
            found => Ok(found),
        }
    }

    /// Presolves this cover, and joins the solutions that `solve` finds for its parts. `solve` is told
    /// whether a part is the last, which is the largest.
    pub(super) async fn part_by_part(
        &self,
        solve: impl AsyncFn(&Part, bool, &mut Meter) -> Result<Found>,
        meter: &mut Meter,
    ) -> Result<Found> {
        let Some((mut solution, parts)) = self.presolved(meter)? else { return Ok(None) };
        for (index, part) in parts.iter().enumerate() {
            meter.pause().await;
            let Some(found) = solve(part, index + 1 == parts.len(), meter).await? else {
                return Ok(None);
            };
            solution.extend(part.lift(found));
        }
        Ok(Some(solution))
    }

    /// [`Self::parts`], with its work and its wins in the statistics.
    pub(super) fn presolved(&self, meter: &mut Meter) -> Result<Option<(Vec<u32>, Vec<Part>)>> {
        let presolved = meter.credit(Method::Presolve, |meter| self.parts(meter))?;
        if presolved.as_ref().is_none_or(|(_, parts)| parts.is_empty()) {
            meter.win(Method::Presolve);
        }
        Ok(presolved)
    }

    fn greedy(&self, meter: &mut Meter) -> Result<Found> {
        meter.try_method(Method::FirstFit, |meter| self.first_fit(meter))
    }

    /// One solution of a part, whatever it costs.
    async fn one(&self, meter: &mut Meter) -> Result<Found> {
        match self.greedy(meter)? {
            None => Ok(self.search(0, meter).await?.1),
            found => Ok(found),
        }
    }

    /// The search that is first to end, and what it has found. The depth-first sweep
    /// runs alone for `head_start` steps more than usual.
    pub(super) async fn search(
        &self,
        head_start: Steps,
        meter: &mut Meter,
    ) -> Result<(Search<'_>, Found)> {
        let (tuning, (width, order)) = (meter.tuning, self.narrowest(meter)?);
        let sweep = async |meter: &mut Meter| {
            let mut search = Box::new(DepthFirst::new(Sweep::new(self, &order, meter)?, tuning));
            let found = search.next(meter).await?;
            Ok(Some((Search::DepthFirst(search), found)))
        };
        let branch = async |meter: &mut Meter| {
            let mut search = Box::new(Branching::new(self, meter)?);
            let found = search.next(meter).await?;
            Ok(Some((Search::Branching(search), found)))
        };
        let favor = if self.is_narrow(width, tuning) { tuning.narrow_favor } else { 1 };
        let set_up = tuning.search_set_up.of(self.options.total());

        let mut race = Scheduler::new(meter);
        race.add(Method::DepthFirst, sweep).tickets(favor * tuning.depth_first_tickets);
        race.add(Method::Branching, branch)
            .tickets(tuning.branching_tickets)
            .after(head_start + favor * set_up);
        race.answer().await
    }

    pub(super) async fn cheapest(&self, meter: &mut Meter) -> Result<Cheapest> {
        self.least_cost(self.is_packing(), meter).await
    }

    /// Asks for one cost after another, from the least, while the diagram is built. If it `packs`, the
    /// methods for a packing take turns with those.
    pub(super) async fn least_cost(&self, packs: bool, meter: &mut Meter) -> Result<Cheapest> {
        let first = match self.one(meter).await? {
            Some(first) if self.cost(&first) > 0 => first,
            found => return Ok(Cheapest::One(found)),
        };
        meter.tick(8 * self.options.total())?;
        let costs: Vec<u32> = self.possible_costs(self.cost(&first)).collect();
        if costs.is_empty() {
            return Ok(Cheapest::One(Some(first)));
        }
        let (asked, least, first) = (Cell::new(0), Cell::new(0), &first);
        // It is for tight packings, where the area argument leaves few costs to refute.
        let rising = async |meter: &mut Meter| {
            for cost in costs.into_iter().filter(|&cost| cost >= least.get()) {
                asked.set(cost);
                meter.tick(self.options.total())?;
                meter.pause().await;
                if let Some(found) = self.costing(cost, cost).feasible(meter).await? {
                    return Ok(Some(Cheapest::One(Some(found))));
                }
            }
            Ok(Some(Cheapest::One(Some(first.clone()))))
        };
        let pack = async |meter: &mut Meter| {
            let found = self.pack(Some(first), u32::MAX, &|cost| least.set(cost), meter).await?;
            Ok(Some(Cheapest::One(found)))
        };
        let diagram =
            async |meter: &mut Meter| Ok(Diagram::new(self, meter).await?.map(Cheapest::All));

        let (tuning, mut race) = (meter.tuning, Scheduler::new(meter));
        let is_narrow = self.is_narrow(self.narrowest(meter)?.0, tuning);
        // Once the relaxation has refuted the cost that it asks for, it is unlikely to win.
        race.add(Method::RisingCost, rising)
            .tickets_by(|| if asked.get() < least.get() { 1 } else { tuning.rising_cost_tickets });
        race.add(Method::Diagram, diagram).tickets(if is_narrow {
            tuning.cost_diagram_tickets
        } else {
            1
        });
        if packs {
            race.add(Method::Packing, pack).tickets(tuning.packing_tickets);
        }
        race.answer().await
    }

    fn is_narrow(&self, width: u64, tuning: &Tuning) -> bool {
        width <= tuning.narrow_frontier.pow(2) * self.primaries as u64
    }
}
