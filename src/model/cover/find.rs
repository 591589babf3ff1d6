//! Finding solutions: the searches take turns, so each cover is about as quick as its best method.
//!
//! Turns are measured in work and not in time, so the outcome is the same everywhere.

use super::branch::Branch;
use super::descent::Descent;
use super::diagram::{Builder, Diagram};
use super::sweep::Sweep;
use super::{Cover, rounds};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// Places in the mean frontier of a narrow sweep.
const NARROW: u64 = 24;

enum Search<'a> {
    Descent(Box<Descent>),
    Branch(Box<Branch<'a>>),
}

impl Search<'_> {
    fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        match self {
            Self::Descent(search) => search.next(meter),
            Self::Branch(search) => search.next(meter),
        }
    }
}

/// The solutions of a cover, whatever they cost. The search that ends first goes on alone.
pub(super) struct Race<'a> {
    cover: &'a Cover,
    searches: Vec<Search<'a>>,
    /// The orders that have no search yet, the narrowest last.
    orders: Vec<Vec<u32>>,
    turns: usize,
    /// How many times longer the turns of the narrowest sweep are.
    favor: usize,
    /// The checks of work that the first turn gets on top.
    head_start: usize,
    is_won: bool,
}

impl<'a> Race<'a> {
    pub(super) fn new(cover: &'a Cover, head_start: usize) -> Self {
        let orders = cover.orders_by_width();
        // On a narrow frontier, the sweep meets the same ones again, and has tables.
        let favor = if orders[0].0 <= NARROW * NARROW * cover.places as u64 { 4 } else { 1 };
        let widest = orders[0].0.saturating_mul(2);
        let orders = orders.into_iter().take(4).filter(|(width, _)| *width <= widest);
        let orders = orders.rev().map(|(_, order)| order).collect();
        Self { cover, searches: Vec::new(), orders, turns: 0, favor, head_start, is_won: false }
    }

    pub(super) fn winning_descent(&self) -> Option<&Descent> {
        match self.searches.first() {
            Some(Search::Descent(descent)) if self.is_won => Some(descent),
            _ => None,
        }
    }

    /// The next solution. After an error from `meter`, another call goes on where this one stopped.
    pub(super) fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        // A turn is worth about as much as it costs to set up a search.
        let turn = 2 + self.cover.options.total() / 4096;
        while !self.is_won {
            // The narrowest sweep has two turns in eight, and the other sweeps share two.
            let index = match self.turns % 8 {
                0 | 4 => 0,
                3 | 7 => 2 + self.turns / 4 % 3,
                _ => 1,
            };
            if index == 1 && self.searches.len() == 1 {
                self.searches.push(Search::Branch(Box::new(Branch::new(self.cover))));
            } else if let Some(order) = self.orders.last().filter(|_| index >= self.searches.len())
            {
                let sweep = Sweep::new(self.cover, order, meter)?;
                self.searches.push(Search::Descent(Box::new(Descent::new(sweep))));
                self.orders.pop();
            }
            let index = if index < self.searches.len() { index } else { 0 };
            self.turns += 1;
            let favor = if index == 0 { self.favor } else { 1 };
            let turn = favor * turn + std::mem::take(&mut self.head_start);
            if let Some(first) =
                meter.attempt_checks(turn, |meter| self.searches[index].next(meter))?
            {
                self.searches.swap(0, index);
                self.searches.truncate(1);
                self.is_won = true;
                return Ok(first);
            }
        }
        self.searches[0].next(meter)
    }
}

/// What it took to be sure of the least cost.
pub(super) enum Cheapest {
    One(Option<Vec<u32>>),
    All(Diagram),
}

impl Cover {
    /// The options of one cheapest solution.
    pub(crate) fn any(&self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        if let Some(solution) = self.first_fit(meter)?.filter(|solution| self.cost(solution) == 0) {
            return Ok(Some(solution));
        }
        let Some(whole) = self.parts() else { return Ok(None) };
        let mut solution = whole.forced;
        for part in whole.parts {
            let found = match part.cover.cheapest(meter)? {
                Cheapest::One(found) => found,
                Cheapest::All(diagram) => diagram.any(),
            };
            let Some(found) = found else { return Ok(None) };
            solution.extend(part.lift(found));
        }
        Ok(Some(solution))
    }

    /// Covers each place in turn by the first option that fits, a free one if possible, and never
    /// goes back. `None` says nothing.
    fn first_fit(&self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        let firsts = self.options.iter().zip(0..).map(|(items, option)| (items[0], option));
        let starting = Lists::grouped(self.places, firsts);
        let (mut times, mut solution) = (vec![0; self.items()], Vec::new());
        for (place, options) in starting.iter().enumerate() {
            meter.tick(1 + options.len())?;
            if times[place] == 0 {
                let has_room = |&item: &u32| times[item as usize] < self.bounds_of(item).most;
                let fits = |&&option: &&u32| self.options[option as usize].iter().all(has_room);
                let first =
                    options.iter().filter(fits).min_by_key(|&&option| self.is_costly(option));
                let Some(&option) = first else { return Ok(None) };
                self.options[option as usize].iter().for_each(|&item| times[item as usize] += 1);
                solution.push(option);
            }
        }
        let mut later = self.bounds.iter().zip(&times[self.places..]);
        Ok(later.all(|(bounds, &times)| times >= bounds.least).then_some(solution))
    }

    /// One solution, whatever it costs.
    pub(super) fn one(&self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        match self.first_fit(meter)? {
            None => Race::new(self, 0).next(meter),
            found => Ok(found),
        }
    }

    /// Closes in on the least cost from both sides, while the diagram is built in turns.
    pub(super) fn cheapest(&self, meter: &mut Meter) -> Result<Cheapest> {
        let Some(mut best) = self.one(meter)? else { return Ok(Cheapest::One(None)) };
        if self.cost(&best) == 0 {
            return Ok(Cheapest::One(Some(best)));
        }
        let mut costs = self.possible_costs(self.cost(&best)).peekable();
        let mut builder = Some(Builder::new(self, meter)?);
        for checks in rounds(4 + self.options.total() / 1024) {
            meter.attempt_checks(checks, |meter| {
                while let Some(&cost) = costs.peek().filter(|&&cost| cost < self.cost(&best)) {
                    match self.costing(cost, cost).any(meter)? {
                        Some(found) => best = found,
                        None => _ = costs.next(),
                    }
                }
                Ok(())
            })?;
            let Some(&least) = costs.peek().filter(|&&cost| cost < self.cost(&best)) else { break };
            let is_proved = meter.attempt_checks(checks / 2, |meter| {
                while self.cost(&best) > least {
                    let Some(found) = self.costing(least, self.cost(&best) - 1).any(meter)? else {
                        break;
                    };
                    best = found;
                }
                Ok(())
            })?;
            if is_proved.is_some() {
                break;
            }
            if let Some(unfinished) = &mut builder {
                match meter
                    .attempt_checks(checks.saturating_mul(4), |meter| unfinished.finish(meter))?
                {
                    Some(Some(diagram)) => return Ok(Cheapest::All(diagram)),
                    Some(None) => builder = None,
                    None => {}
                }
            }
        }
        Ok(Cheapest::One(Some(best)))
    }
}
