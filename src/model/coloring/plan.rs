//! Which repairs are tried when a node of a large graph is to change its color.
//!
//! Ever wider surroundings of the node are tried, until one tells. Each is searched as a window. Before a
//! window that would be slow to search, tabu search has a try.

use super::ColorSet;
use super::witness::Witness;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome};

impl Witness<'_> {
    /// Changes the witness so that `node` has one of the `wanted` colors, which it must be
    /// allowed. Returns false, and changes nothing, if no coloring of the colored nodes does that.
    pub(super) fn recolor(
        &mut self,
        node: usize,
        wanted: ColorSet,
        meter: &mut Meter,
    ) -> Result<bool> {
        // A formula for a window that leaves no node out never gives up.
        Ok(self.recolor_within(node, wanted, usize::MAX, meter)? == Outcome::Found(()))
    }

    /// [`Self::recolor`], with windows of at most `widest` nodes.
    pub(super) fn recolor_within(
        &mut self,
        node: usize,
        wanted: ColorSet,
        widest: usize,
        meter: &mut Meter,
    ) -> Result<Outcome<()>> {
        meter.tick(1 + self.graph[node].len())?;
        if self.take_free_color(node, wanted) {
            return Ok(Outcome::Found(()));
        }
        let (tuning, allowed) = (meter.tuning, std::mem::replace(&mut self.allowed[node], wanted));
        let (mut size, mut outcome) = (tuning.first_color_window, Outcome::GaveUp);
        while outcome.has_given_up() && size <= widest {
            let needs_formula = size > tuning.inference_nodes;
            if needs_formula
                || (size > tuning.first_color_window
                    && self.palette.colors > tuning.colors_for_inference)
            {
                let moves = tuning.tabu_moves_per_node * size;
                outcome = meter.try_method(Method::TabuSearch, |meter| {
                    self.by_tabu_search(node, moves, meter)
                })?;
            }
            if outcome.has_given_up() {
                outcome = self.ask_window(node, size, meter)?;
            }
            // Inference is cheap, while the work on a formula grows steeply with its size.
            size *= if size < tuning.inference_nodes { 4 } else { 2 };
        }
        self.allowed[node] = allowed;
        Ok(outcome)
    }
}
