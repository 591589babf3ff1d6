//! The plan for the counting arguments of an explanation.

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::refute::{Pattern, Weights};
use crate::family::tiling::rules::{Coverage, Rule, Tiling};
use crate::family::tiling::solve::Pairing;
use crate::grid::{Board, Cell};
use crate::model::cover::Certificate;
use crate::model::lists::Lists;

impl Tiling {
    /// The simplest periodic weights that refute `board`, if some are found soon.
    pub(crate) fn periodic_weights(
        &self,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Weights>> {
        let find = async |meter: &mut Meter| {
            let instance = &Instance::whole(self, board, meter)?;
            Weights::find(self, instance, true, meter).await.map(Outcome::of_heuristic)
        };
        let work = 2 * meter.tuning.explain_work;
        let search = |meter: &mut Meter| meter.run(async |meter| meter.within(work, find).await);
        meter.try_method(Method::Weights, search).map(Outcome::found)
    }

    /// For tiles of two cells that must cover `board`: the weights of a Hall set, if it has one.
    pub(crate) fn hall_weights(&self, board: &Board, meter: &mut Meter) -> Result<Option<Weights>> {
        let hall_set = |meter: &mut Meter| match Pairing::new(self, board, meter)? {
            Some(pairing) => pairing.hall_set(meter).map(Outcome::of_heuristic),
            None => Ok(Outcome::GaveUp),
        };
        let cells = meter.try_method(Method::Matching, hall_set)?.found();
        Ok(cells.map(|cells| Weights::of_hall_set(self, cells)))
    }

    /// The open cells of `board`, and weights on them. They need not show that fewer than `enough`
    /// can be covered. Optional cells weigh 0, and are no part of a tile's area.
    pub(crate) fn certificate(
        &self,
        board: &Board,
        enough: usize,
        meter: &mut Meter,
    ) -> Result<(Vec<Cell>, Certificate)> {
        let (instance, mut members) = (Instance::whole(self, board, meter)?, Lists::default());
        let is_required = |&cell: &u32| !instance.is_optional(cell as usize);
        for cells in instance.members.iter().filter(|cells| cells.iter().any(is_required)) {
            meter.tick(cells.len())?;
            members.push(cells.iter().copied().filter(is_required));
        }
        let cells = instance.cells;
        let find = async |meter: &mut Meter| {
            Certificate::find(&members, cells.len(), enough as i64, meter).await.map(Outcome::Found)
        };
        let found =
            meter.run(async |meter| meter.within(2 * meter.tuning.explain_work, find).await)?;
        let certificate =
            found.found().unwrap_or_else(|| Certificate::by_area(&members, cells.len()));
        Ok((cells, certificate))
    }

    /// Weights that refute `board`, if its tiles cannot cover it even when they may be laid in part.
    pub(crate) fn fractional_weights(
        &self,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Weights>> {
        let found = meter.attempt(u64::MAX, |meter| {
            self.certificate(board, board.required().saturating_sub(1), meter)
        })?;
        let weights = found.and_then(|(cells, Certificate { weights, scale, unit, .. })| {
            let weighted =
                cells.into_iter().zip(weights.iter().map(|weight| weight * unit - scale));
            let cells = Vec::from_iter(weighted.filter(|&(cell, _)| !board.is_optional(cell)));
            let is_refuted = cells.iter().map(|cell| cell.1).sum::<i64>() < 0;
            let tiles = vec![0; self.tiles.len()];
            is_refuted.then_some(Weights { cells, tiles, modulus: 0, pattern: Pattern::Free })
        });
        let Some(weights) = weights else { return Ok(None) };
        let instance = Instance::whole(self, board, meter)?;
        Ok(weights.refute(self, &instance, meter)?.then_some(weights))
    }

    /// Whether periodic weights or a Hall set refute `board`, colors and givens aside.
    pub(crate) fn has_weights(&self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let (rules, board) = (self.relaxed(Rule::Counts), &board.clone().with_givens(Vec::new()));
        Ok(rules.periodic_weights(board, meter)?.is_some()
            || self.cover == Coverage::All && rules.hall_weights(board, meter)?.is_some())
    }
}
