//! Finding a solution, and then a cheapest one.

use std::cell::Cell;

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome, Scheduler, Steps, Tuning};
use crate::model::cover::Cover;
use crate::model::cover::diagram::Diagram;
use crate::model::cover::frontier::Sweep;
use crate::model::cover::presolve::Part;
use crate::model::cover::search::{Branching, DepthFirst};

/// The options of a solution.
pub(super) type Solution = Vec<u32>;

/// A search that has found the first solution, and can go on to the others.
pub(super) enum Search<'a> {
    DepthFirst(Box<DepthFirst>),
    Branching(Box<Branching<'a>>),
}

impl Search<'_> {
    pub(super) async fn next(&mut self, meter: &mut Meter) -> Result<Option<Solution>> {
        match self {
            Self::DepthFirst(search) => {
                meter.begin(Method::DepthFirst);
                search.next(meter).await
            }
            Self::Branching(search) => {
                meter.begin(Method::Branching);
                search.next(meter).await
            }
        }
    }

    /// This search, and its first solution.
    async fn started(mut self, meter: &mut Meter) -> Result<Outcome<(Self, Solution)>> {
        let first = self.next(meter).await?;
        Ok(Outcome::of_search(first.map(|first| (self, first))))
    }
}

/// What it took to be sure of the least cost.
pub(super) enum Cheapest {
    One(Solution),
    All(Diagram),
}

impl Cheapest {
    pub(super) fn any(self) -> Solution {
        match self {
            Self::One(solution) => solution,
            Self::All(diagram) => diagram.any(),
        }
    }
}

impl Cover {
    /// The options of one cheapest solution.
    pub(crate) async fn any(&self, meter: &mut Meter) -> Result<Option<Solution>> {
        if !self.has_costs() {
            return self.feasible(meter).await;
        }
        let cheapest = async |part: &Part, _, meter: &mut Meter| {
            Ok(part.cover.cheapest(meter).await?.map(Cheapest::any))
        };
        self.part_by_part(cheapest, meter).await
    }

    /// One solution, whatever it costs.
    pub(super) async fn feasible(&self, meter: &mut Meter) -> Result<Option<Solution>> {
        self.part_by_part(async |part, _, meter| part.cover.one(meter).await, meter).await
    }

    /// Presolves this cover, and joins the solutions that `solve` finds for its parts. `solve` is told
    /// whether a part is the last, which is the largest.
    pub(super) async fn part_by_part(
        &self,
        solve: impl AsyncFn(&Part, bool, &mut Meter) -> Result<Option<Solution>>,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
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

    /// One solution of a part, whatever it costs.
    async fn one(&self, meter: &mut Meter) -> Result<Option<Solution>> {
        Ok(self.search(0, meter).await?.map(|(_, first)| first))
    }

    /// The search that is first to find a solution, and that solution. The depth-first sweep
    /// runs alone for `head_start` steps more than usual.
    pub(super) async fn search(
        &self,
        head_start: Steps,
        meter: &mut Meter,
    ) -> Result<Option<(Search<'_>, Solution)>> {
        let (tuning, (width, order)) = (meter.tuning, self.narrowest(meter)?);
        let sweep = async |meter: &mut Meter| {
            let search = DepthFirst::new(Sweep::new(self, &order, meter)?, tuning);
            Search::DepthFirst(search.into()).started(meter).await
        };
        let branch = async |meter: &mut Meter| {
            Search::Branching(Branching::new(self, meter)?.into()).started(meter).await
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

    pub(super) async fn cheapest(&self, meter: &mut Meter) -> Result<Option<Cheapest>> {
        self.least_cost(self.is_packing(), meter).await
    }

    /// Finds some solution, and then a cheapest. The methods for a packing take part only `with_packing`.
    pub(super) async fn least_cost(
        &self,
        with_packing: bool,
        meter: &mut Meter,
    ) -> Result<Option<Cheapest>> {
        let first = match self.one(meter).await? {
            Some(first) if self.cost(&first) > 0 => first,
            found => return Ok(found.map(Cheapest::One)),
        };
        meter.tick(8 * self.options.total())?;
        let costs: Vec<u32> = self.possible_costs(self.cost(&first)).collect();
        if costs.is_empty() {
            return Ok(Some(Cheapest::One(first)));
        }
        Descent { cover: self, first, costs, asked: 0.into(), bound: 0.into() }
            .race(with_packing, meter)
            .await
    }

    fn is_narrow(&self, width: u64, tuning: &Tuning) -> bool {
        width <= tuning.narrow_frontier.pow(2) * self.primaries as u64
    }
}

/// The way from some solution of `cover` down to a cheapest one.
struct Descent<'a> {
    cover: &'a Cover,
    first: Solution,
    /// The costs below that of `first` that the area argument allows, ascending.
    costs: Vec<u32>,
    /// The one that [`Self::by_rising_cost`] is asking for.
    asked: Cell<u32>,
    /// The relaxation has shown that no solution costs less.
    bound: Cell<u32>,
}

impl Descent<'_> {
    async fn race(&self, with_packing: bool, meter: &mut Meter) -> Result<Option<Cheapest>> {
        let (Self { cover, first, asked, bound, .. }, tuning) = (self, meter.tuning);
        let diagram =
            async |meter: &mut Meter| Ok(Diagram::new(cover, meter).await?.map(Cheapest::All));
        let pack = async |meter: &mut Meter| {
            let found = cover.pack(Some(first), u32::MAX, &|cost| bound.set(cost), meter).await?;
            Ok(Outcome::of_search(found.map(Cheapest::One)))
        };
        let is_narrow = cover.is_narrow(cover.narrowest(meter)?.0, tuning);

        let mut race = Scheduler::new(meter);
        // Once the relaxation has refuted the cost that it asks for, it is unlikely to win.
        race.add(Method::RisingCost, async |meter| self.by_rising_cost(meter).await)
            .tickets_by(|| if asked.get() < bound.get() { 1 } else { tuning.rising_cost_tickets });
        race.add(Method::Diagram, diagram).tickets(if is_narrow {
            tuning.cost_diagram_tickets
        } else {
            1
        });
        race.add(Method::Packing, pack).when(|| with_packing).tickets(tuning.packing_tickets);
        race.answer().await
    }

    /// Asks for one cost after another. It is for tight packings, where few costs have to be refuted.
    async fn by_rising_cost(&self, meter: &mut Meter) -> Result<Outcome<Cheapest>> {
        for &cost in self.costs.iter().filter(|&&cost| cost >= self.bound.get()) {
            self.asked.set(cost);
            meter.tick(self.cover.options.total())?;
            meter.pause().await;
            if let Some(found) = self.cover.costing(cost, cost).feasible(meter).await? {
                return Ok(Outcome::Found(Cheapest::One(found)));
            }
        }
        Ok(Outcome::Found(Cheapest::One(self.first.clone())))
    }
}
