//! The cheapest solution of a cover that is a packing.
//!
//! *Dominance* leaves components, which are taken one by one. One whose conflicts are bipartite goes to
//! the *matching*. In the others, local search raises the best packing while a proof lowers the bound, until
//! the two meet.
//!
//! The same methods find some solution of a cover that has gaps, if its [needs](Needs) are made soft.

use std::cell::Cell;

use super::find::Solution;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome, Scheduler};
use crate::model::cover::Cover;
use crate::model::cover::packing::{Component, Needs, Precision, Prices, Reduction, View};
use crate::model::cover::presolve::{Cutter, Live, Part};

impl View<'_> {
    /// A cheapest solution of this presolved cover, unless that costs more than `most`. `start` is some solution.
    pub(super) async fn pack(
        &self,
        start: Option<&[u32]>,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
        let components = self.components(start, Reduction::Split, meter).await?;
        // The weight that the components so far have left out, or not yet reached.
        let (mut left, mut chosen) = (self.full, Vec::new());
        for (index, component) in components.iter().enumerate() {
            let Component { packing, sets, score } = component;
            score.limit(packing.in_units(left).max(0));
            if index + 1 == components.len() {
                score.wanted.set(packing.in_units(left - i64::from(most)).max(0));
            }
            component.settle(meter).await?;
            let Some(best) = &*score.best() else { return Ok(None) };
            left -= packing.unit * packing.weight(best.iter().copied());
            chosen.extend(best.iter().map(|&set| sets[set as usize]));
        }
        Ok((left <= i64::from(most)).then(|| self.solution(chosen.into_iter())))
    }

    /// The [reduced](crate::model::cover::packing::Packing::reduced) packing.
    pub(crate) async fn components(
        &self,
        start: Option<&[u32]>,
        reduction: Reduction,
        meter: &mut Meter,
    ) -> Result<Vec<Component>> {
        let set_of = |option| Some(self.options.binary_search(option).ok()? as u32);
        let start = start.map(|start| Vec::from_iter(start.iter().filter_map(set_of)));
        self.packing.reduced(start.as_deref(), reduction, meter).await
    }
}

impl Cover {
    /// As [`View::pack`], for a packing that is not presolved and has no known solution.
    pub(super) async fn pack_within(
        &self,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
        let mut live = Live::new(self, meter)?;
        let is_possible = live.propagate(meter)?.is_none();
        let forced = Vec::from_iter(live.taken());
        let Some(most) = most.checked_sub(self.cost(&forced)).filter(|_| is_possible) else {
            return Ok(None);
        };
        let rest = Cutter::new(self).rest(&live, meter)?;
        let found = rest.cover.view(Needs::Hard, meter)?.pack(None, most, meter).await?;
        Ok(found.map(|found| [forced, rest.lift(found)].concat()))
    }

    /// Whether the relaxation refutes this cover, which is propagated and has no costs.
    pub(super) async fn has_no_fractional_solution(&self, meter: &mut Meter) -> Result<bool> {
        let view = self.view(Needs::Hard, meter)?;
        let components = view.components(None, Reduction::Whole, meter).await?;
        let [Component { packing, score, .. }] = &components[..] else { return Ok(false) };
        let needed = packing.in_units(view.full);
        score.wanted.set(needed);
        meter.begin(Method::Relaxation);
        packing.prices(Precision::Fine, score, meter).await?;
        Ok(score.bound() < needed)
    }

    /// Tells `report` of ever cheaper solutions of this packing, each with a cost that none is below.
    /// Unlike [`View::pack`], it works on all parts at once. It ends only if the two costs meet.
    pub(crate) async fn approximate(
        &self,
        report: &dyn Fn(&[u32], u32),
        meter: &mut Meter,
    ) -> Result<()> {
        let Some(first) = self.feasible(meter).await? else { return Ok(()) };
        report(&first, 0);
        let view = self.view(Needs::Hard, meter)?;
        let components = view.components(Some(&first), Reduction::Quick, meter).await?;
        let [Component { packing, sets, score }] = &components[..] else {
            let only_gaps = view.solution(std::iter::empty());
            report(&only_gaps, self.cost(&only_gaps));
            return Ok(());
        };
        let (now, reported) = (|| [score.to_beat(), score.bound()], Cell::new([-1; 2]));
        let tell = || {
            reported.set(now());
            let best = view.solution(score.best().iter().flatten().map(|&set| sets[set as usize]));
            report(&best, (view.full - score.bound() * packing.unit).max(0) as u32);
        };
        let keep_telling = async |meter: &mut Meter| loop {
            tell();
            meter.tick(self.options.total().max(meter.tuning.turn as usize))?;
            meter.pause().await;
        };
        let improve = async |meter: &mut Meter| {
            meter.begin(Method::Relaxation);
            let prices = packing.prices(Precision::Coarse, score, meter).await?;
            meter.begin(Method::Refilling);
            packing.by_refilling(&prices, score, meter).await.map(Outcome::Found)
        };

        // Telling takes a pass over the whole cover. In a race, that gets at most half of the work.
        let mut race = Scheduler::new(meter);
        race.add(None, keep_telling).when(|| reported.get() != now());
        race.add(None, improve);
        race.outcome().await.map(|_| tell())
    }

    /// For a packing with a wide frontier: a cover with fewer options or tighter bounds, and the same cheapest solutions, if
    /// the least cost is found soon. It takes no turns with a count, so that all shares get the same.
    pub(super) async fn near_cheapest(&self, meter: &mut Meter) -> Result<Option<Part>> {
        let tuning = meter.tuning;
        if !(self.has_costs() && self.is_packing() && tuning.uses(Method::Packing))
            || self.narrowest(meter)?.bits <= tuning.frontier_for_optimum
        {
            return Ok(None);
        }
        // Turns depend on when the limits were last checked, which must not differ between shares.
        meter.check()?;
        let prune = async |meter: &mut Meter| {
            let Some(best) = self.any(meter).await? else { return Ok(Outcome::Impossible(())) };
            meter.begin(Method::Relaxation);
            let view = self.view(Needs::Hard, meter)?;
            let prices = view.prices(meter).await?;
            view.affordable(&prices, self.cost(&best), meter).map(Outcome::of_heuristic)
        };
        let pruned = meter.within(tuning.optimum_for_count.of(self.options.total()), prune).await?;
        Ok(pruned.found().filter(|part| {
            part.options.len() < self.options.len() || part.cover.bounds != self.bounds
        }))
    }
}

impl Component {
    /// Finds its best packing, or that none is wanted.
    async fn settle(&self, meter: &mut Meter) -> Result<()> {
        let Self { packing, score, .. } = self;
        meter.pause().await;
        if packing.take_all(score) {
            meter.win(Method::Dominance);
            return Ok(());
        }
        let by_matching = |meter: &mut Meter| {
            Ok(Outcome::of_heuristic(packing.by_matching(score, meter)?.then_some(())))
        };
        if !meter.try_method(Method::Matching, by_matching)?.has_given_up() {
            return Ok(());
        }
        meter.begin(Method::Relaxation);
        let exact = &packing.prices(Precision::Fine, score, meter).await?;
        if score.is_settled() {
            meter.win(Method::Relaxation);
        } else if let Some(Proof::Rounded(rounded)) = self.race(exact, None, meter).await? {
            self.race(exact, Some(&rounded), meter).await?;
        }
        Ok(())
    }

    /// Cores lower the bound, and refilling raises the best packing, until the two meet. At the `exact` prices of the
    /// relaxation the bound starts lowest, but each core gains little. So those serve only until there are `rounded` ones.
    async fn race(
        &self,
        exact: &Prices,
        rounded: Option<&Prices>,
        meter: &mut Meter,
    ) -> Result<Option<Proof>> {
        let (Self { packing, score, .. }, tuning) = (self, meter.tuning);
        let settled = |()| Outcome::Found(Proof::Settled);
        let cores = async |meter: &mut Meter| {
            packing.by_cores(rounded.unwrap_or(exact).clone(), score, meter).await.map(settled)
        };
        let round = async |meter: &mut Meter| {
            meter.begin(Method::RoundedCores);
            Ok(Outcome::of_heuristic(
                packing.rounded(exact.clone(), meter).await?.map(Proof::Rounded),
            ))
        };
        let refill =
            async |meter: &mut Meter| packing.by_refilling(exact, score, meter).await.map(settled);

        let mut race = Scheduler::new(meter);
        race.add_solver(rounded.map_or(Method::Cores, |_| Method::RoundedCores), cores)
            .tickets(tuning.cores_tickets)
            .essential();
        race.add(None, round)
            .when(|| rounded.is_none() && tuning.uses(Method::RoundedCores))
            .tickets(tuning.rounding_tickets);
        race.add(Method::Refilling, refill).when(|| score.best().is_some());
        race.answer().await
    }
}

/// How a race for the proof of a packing ends.
enum Proof {
    Settled,
    /// It is to go on at these prices.
    Rounded(Prices),
}
