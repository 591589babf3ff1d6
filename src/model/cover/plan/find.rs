//! Finding a solution, and then a cheapest one.

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome, Scheduler, Steps};
use crate::model::cover::Cover;
use crate::model::cover::diagram::Diagram;
use crate::model::cover::frontier::{Order, Sweep};
use crate::model::cover::packing::Needs;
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

    /// One solution of a part, whatever it costs. Where items may be left out, a search is slow to see that the others
    /// do not fit, so the methods for a packing join in.
    async fn one(&self, meter: &mut Meter) -> Result<Option<Solution>> {
        let (tuning, bounded) = (meter.tuning, self.with_spare_area());
        let order = bounded.narrowest(meter)?;
        let has_gaps = self.all_options().any(|option| self.is_gap(option));
        let pack = async |meter: &mut Meter| {
            self.view(Needs::Soft, meter)?.pack(None, 0, meter).await.map(Outcome::of_search)
        };
        let mut race = bounded.searches(&order, 0, |_, first| first, meter);
        race.add(Method::Packing, pack)
            .when(|| has_gaps)
            .tickets(tuning.packing_tickets)
            .after(tuning.soft_packing_delay.of(self.options.total()));
        race.answer().await
    }

    /// The search that is first to find a solution, and that solution.
    pub(super) async fn search(&self, meter: &mut Meter) -> Result<Option<(Search<'_>, Solution)>> {
        let (order, head_start) = (self.narrowest(meter)?, meter.tuning.listing_head_start);
        self.searches(&order, head_start, |search, first| (search, first), meter).answer().await
    }

    /// A race of the two searches, which ends with what `keep` makes of the winner and its first solution. The
    /// depth-first sweep runs alone for `head_start` steps more than usual.
    fn searches<'a: 'r, 'r, T: 'r>(
        &'a self,
        order: &'r Order,
        head_start: Steps,
        keep: fn(Search<'a>, Solution) -> T,
        meter: &Meter,
    ) -> Scheduler<'r, T> {
        let tuning = meter.tuning;
        let start = async move |mut search: Search<'a>, meter: &mut Meter| {
            Ok(Outcome::of_search(search.next(meter).await?.map(|first| keep(search, first))))
        };
        let sweep = async move |meter: &mut Meter| {
            let search = DepthFirst::new(Sweep::new(self, &order.primaries, meter)?, tuning);
            start(Search::DepthFirst(search.into()), meter).await
        };
        let branch = async move |meter: &mut Meter| {
            start(Search::Branching(Branching::new(self, meter)?.into()), meter).await
        };
        let favor = if order.width <= tuning.narrow_frontier { tuning.narrow_favor } else { 1 };
        let mut race = Scheduler::new(meter);
        race.add(Method::DepthFirst, sweep).tickets(favor * tuning.depth_first_tickets);
        race.add(Method::Branching, branch)
            .tickets(tuning.branching_tickets)
            .after(head_start + favor * tuning.search_set_up.of(self.options.total()));
        race
    }

    pub(super) async fn cheapest(&self, meter: &mut Meter) -> Result<Option<Cheapest>> {
        self.least_cost(self.is_packing(), meter).await
    }

    /// Finds some solution, and then races for a cheapest. The methods for a packing join that race only `with_packing`.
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
        let tuning = meter.tuning;
        let rise = async |meter: &mut Meter| {
            let found = self.by_rising_cost(&costs, meter).await?;
            Ok(Outcome::Found(Cheapest::One(found.unwrap_or_else(|| first.clone()))))
        };
        let diagram =
            async |meter: &mut Meter| Ok(Diagram::new(self, meter).await?.map(Cheapest::All));
        let pack = async |meter: &mut Meter| {
            let found = self.view(Needs::Hard, meter)?.pack(Some(&first), u32::MAX, meter).await?;
            Ok(Outcome::of_search(found.map(Cheapest::One)))
        };
        let is_narrow = self.narrowest(meter)?.width <= tuning.narrow_frontier;
        let mut race = Scheduler::new(meter);
        race.add(Method::RisingCost, rise).tickets(tuning.rising_cost_tickets);
        race.add(Method::Diagram, diagram).tickets(if is_narrow {
            tuning.cost_diagram_tickets
        } else {
            1
        });
        race.add(Method::Packing, pack).when(|| with_packing).tickets(tuning.packing_tickets);
        race.answer().await
    }

    /// Asks for one of the ascending `costs` after another, each among the options that it can afford. It is for tight
    /// packings, where few costs have to be refuted.
    async fn by_rising_cost(&self, costs: &[u32], meter: &mut Meter) -> Result<Option<Solution>> {
        let view = self.is_packing().then(|| self.view(Needs::Hard, meter)).transpose()?;
        let priced = match &view {
            Some(view) => Some((view, view.prices(meter).await?)),
            None => None,
        };
        for &cost in costs {
            meter.pause().await;
            let found = match &priced {
                None => self.costing(cost, cost).feasible(meter).await?,
                Some((view, prices)) => {
                    let Some(part) = view.affordable(prices, cost, meter)? else { continue };
                    let found = part.cover.costing(cost, cost).feasible(meter).await?;
                    found.map(|found| part.lift(found))
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
