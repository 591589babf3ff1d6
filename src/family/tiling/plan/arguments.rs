//! The plan for the counting arguments of an explanation.

use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::refute::Weights;
use crate::family::tiling::rules::{Coverage, Rule, Tiling};
use crate::family::tiling::solve::Pairing;
use crate::grid::Board;

impl Tiling {
    /// The simplest periodic weights that refute `board`, if some are found soon. It first tries with all
    /// tiles, which gives the plainer argument, and then without those whose count is 0.
    pub(crate) fn periodic_weights(
        &self,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Weights>> {
        let has_unused = self.tiles.iter().any(|tile| tile.most == 0);
        meter.try_method(Method::Weights, |meter| {
            for instance in &[Instance::whole, Instance::usable][..1 + usize::from(has_unused)] {
                let find = async |meter: &mut Meter| {
                    Weights::find(self, &instance(self, board, meter)?, true, meter).await
                };
                let found = meter
                    .run(async |meter| meter.within(2 * meter.tuning.explain_work, find).await);
                if let Some(Some(weights)) = found? {
                    return Ok(Some(weights));
                }
            }
            Ok(None)
        })
    }

    /// For tiles of two cells that must cover `board`: the weights of a Hall set, if it has one.
    pub(crate) fn hall_weights(&self, board: &Board, meter: &mut Meter) -> Result<Option<Weights>> {
        meter.try_method(Method::Matching, |meter| {
            let Some(pairing) = Pairing::new(self, board, meter)? else { return Ok(None) };
            Ok(pairing.hall_set(meter)?.map(|cells| Weights::of_hall_set(self, cells)))
        })
    }

    /// Whether one of those two arguments refutes `board`, colors and givens aside.
    pub(crate) fn has_weights(&self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let (rules, board) = (self.relaxed(Rule::Counts), &board.clone().with_givens(Vec::new()));
        Ok(rules.periodic_weights(board, meter)?.is_some()
            || self.cover == Coverage::All && rules.hall_weights(board, meter)?.is_some())
    }
}
