//! The cheapest solution whose labels, read place by place, are smallest.
//!
//! Each independent part is minimized by itself, by [`LabelQueries`]. Once those have cost much, they take
//! turns with the diagram of what is left, which answers them all at once.

use super::diagram::Builder;
use super::find::Cheapest;
use super::parts::Cutter;
use super::queries::{HARD, Label, LabelQueries, Refuter};
use super::{Bounds, Cover, rounds};
use crate::base::error::Result;
use crate::base::work::Meter;

impl Cover {
    /// Among the cheapest solutions, one whose labels are smallest, read over the places in order.
    /// `label` takes an option and one of its places. `is_refuted` may show that no solution has
    /// only the given options, and is asked when the searches find that hard.
    pub(crate) fn smallest(
        &self,
        label: &dyn Fn(u32, u32) -> u8,
        is_refuted: &mut dyn FnMut(&[u32], &mut Meter) -> Result<bool>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        // Searches try options in their order, so this makes good witnesses.
        let mut options: Vec<u32> = self.all_options().collect();
        options.sort_by_cached_key(|&option| {
            let first = self.options[option as usize][0];
            (first, label(option, first))
        });
        let (places, later) = (0..self.places as u32, self.places as u32..self.items() as u32);
        let sorted =
            Cutter::new(self).cut(places.collect(), options, later, |item| self.bounds_of(item));
        let Some(whole) = sorted.cover.parts() else { return Ok(None) };
        let mut solution = sorted.lift(whole.forced);
        for mut part in whole.parts {
            part.options = sorted.lift(part.options);
            let label =
                |option, place| label(part.options[option as usize], part.places[place as usize]);
            let mut is_refuted = |options: &[u32], meter: &mut Meter| {
                let is_inside = |place| part.places.binary_search(place).is_ok();
                let outside = self
                    .all_options()
                    .filter(|&option| !self.places_of(option).iter().any(is_inside));
                let mut possible = part.lift(options.to_vec());
                possible.extend(outside);
                possible.sort_unstable();
                is_refuted(&possible, meter)
            };
            let Some(found) = part.cover.smallest_of_part(&label, &mut is_refuted, meter)? else {
                return Ok(None);
            };
            solution.extend(part.lift(found));
        }
        Ok(Some(solution))
    }

    fn smallest_of_part(
        &self,
        label: Label,
        is_refuted: Refuter,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let quick = HARD + self.options.total() / 256;
        let cheapest = match meter.attempt_checks(quick, |meter| self.cheapest(meter))? {
            Some(cheapest) => cheapest,
            None if is_refuted(&self.all_options().collect::<Vec<_>>(), meter)? => return Ok(None),
            None => self.cheapest(meter)?,
        };
        let witness = match cheapest {
            Cheapest::All(diagram) => return diagram.smallest(self, label, meter),
            Cheapest::One(None) => return Ok(None),
            Cheapest::One(Some(witness)) => witness,
        };
        let cost = self.cost(&witness);
        let priced = self.has_costs().then(|| self.costing(cost, cost));
        let mut queries =
            LabelQueries::new(priced.as_ref().unwrap_or(self), label, is_refuted, &witness);
        let mut too_large = usize::MAX;
        for checks in rounds(4 * quick) {
            if meter.attempt_checks(checks, |meter| queries.run(meter))?.is_some() {
                break;
            }
            // A diagram has fewer nodes if it minimizes the cost than if it counts it.
            queries.live.undo(queries.settled);
            let live = &queries.live;
            let bounds = |item| match item as usize == self.items() {
                true => Bounds { least: 0, most: u32::MAX },
                false => live.bounds(item),
            };
            let mut rest = queries.cutter.rest(live, bounds);
            if rest.options.len() >= too_large {
                continue;
            }
            rest.cover.costly = rest.options.iter().map(|&option| self.is_costly(option)).collect();
            match meter.attempt_checks(checks / 2, |meter| {
                Builder::new(&rest.cover, meter)?.finish(meter)
            })? {
                Some(Some(diagram)) => {
                    let label = |option, place| {
                        label(rest.options[option as usize], rest.places[place as usize])
                    };
                    let found = diagram.smallest(&rest.cover, &label, meter)?;
                    return Ok(found.map(|found| live.taken().chain(rest.lift(found)).collect()));
                }
                Some(None) => too_large = rest.options.len() * 3 / 4,
                None => {}
            }
        }
        Ok(Some(queries.solution()))
    }
}
