//! Lexicographic descent, for graphs of any size: find one coloring, then lower it node by node.
//!
//! Invariant: the settled nodes have their colors in the smallest coloring, and the witness colors
//! the rest to fit.
//!
//! The witness is asked at most once for each node and color, and most answers cost a look at the
//! neighbors. Only a stock that binds makes one formula of the whole graph.

use super::clique::oversized_clique;
use super::formula::ColorFormula;
use super::stock::Stock;
use super::witness::Witness;
use super::{Color, Colorability, Palette};
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// Puts the smallest coloring of `graph`, given by its neighbor lists, in `coloring`. Each node in
/// `given` must have the color beside it.
pub(crate) fn smallest(
    graph: &Lists,
    palette: Palette,
    given: &[(usize, Color)],
    coloring: &mut Vec<Color>,
    meter: &mut Meter,
) -> Result<Colorability> {
    let Some(stock) = Stock::new(graph, palette, meter)? else {
        return Ok(Colorability::Uncolorable(0));
    };
    let mut witness = Witness::new(graph, palette.colors);
    if let Some(node) = witness.restrict(given, meter)? {
        return Ok(Colorability::Uncolorable(node));
    }
    if let Some(node) = color_all(&mut witness, palette, meter)? {
        return Ok(Colorability::Uncolorable(node));
    }
    if lower(&mut witness, stock, meter)? {
        *coloring = witness.colors;
        return Ok(Colorability::Colored);
    }
    // The stock ties all nodes together, and earlier ones have to leave some for later ones.
    let Some(found) = ColorFormula::smallest(graph, palette, given, meter)? else {
        return Ok(Colorability::Uncolorable(0));
    };
    *coloring = found;
    Ok(Colorability::Colored)
}

/// Gives the witness its first coloring. If there is none, returns a node where that shows.
fn color_all(
    witness: &mut Witness<'_>,
    palette: Palette,
    meter: &mut Meter,
) -> Result<Option<usize>> {
    let mut cliques_sought = false;
    for node in 0..witness.graph.len() {
        let allowed = witness.allowed[node];
        let outcome = witness.recolor_within(node, allowed, meter.tuning.inference_nodes, meter)?;
        // Wider windows go to the SAT solver, which must not meet even a part of such a clique.
        if outcome.has_given_up()
            && !std::mem::replace(&mut cliques_sought, true)
            && let Some(clique) = oversized_clique(witness.graph, palette.colors, meter)?
        {
            return Ok(Some(clique[0] as usize));
        }
        let is_colored = match outcome.verdict() {
            Some(verdict) => verdict.is_ok(),
            None => witness.recolor(node, allowed, meter)?,
        };
        if !is_colored {
            return Ok(Some(node));
        }
    }
    Ok(None)
}

/// Settles each node on its smallest color that leaves the rest colorable, with the colors still in
/// stock. That ignores how much stock the rest needs, so it can fail, and then returns false.
fn lower(witness: &mut Witness<'_>, mut stock: Stock, meter: &mut Meter) -> Result<bool> {
    let mut forced = Vec::new();
    for node in 0..witness.graph.len() {
        if !stock.withdraw_spent_colors(witness, meter)? {
            return Ok(false);
        }
        if witness.settled[node] {
            continue;
        }
        for color in Ones((witness.allowed[node] & ((1 << witness.colors[node]) - 1)).into()) {
            if witness.recolor(node, 1 << color, meter)? {
                break;
            }
        }
        // Settle the node, and every node that is left with one color by that.
        witness.settled[node] = true;
        forced.push(node);
        while let Some(node) = forced.pop() {
            meter.tick(1 + witness.graph[node].len())?;
            let color = witness.colors[node];
            if !stock.take(node, color) {
                return Ok(false);
            }
            for other in witness.graph[node].iter().map(|&other| other as usize) {
                witness.allowed[other] &= !(1 << color);
                if !witness.settled[other] && witness.allowed[other].is_power_of_two() {
                    witness.settled[other] = true;
                    forced.push(other);
                }
            }
        }
    }
    Ok(true)
}
