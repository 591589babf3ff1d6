//! What a maximum matching tells about tiles of two cells.

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome};
use crate::family::Pick;
use crate::family::tiling::rules::{Coverage, InForce, Tiling};
use crate::family::tiling::solution::{BoardOutcome, NoTiling};
use crate::family::tiling::solve::Pairing;
use crate::grid::Board;

/// Whether any matching of the right size is a tiling, givens aside.
fn tilings_are_matchings(in_force: InForce) -> bool {
    let InForce { cover: _, optional, colors: _, conflicts, stock, counts, groups, givens: _ } =
        in_force;
    !(optional || conflicts || stock || counts || groups)
}

/// A board that must be covered and has no perfect matching is impossible, whatever the other rules.
pub(super) fn refute(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<BoardOutcome> {
    let pairing = if rules.covers_all(board) { Pairing::new(rules, board, meter)? } else { None };
    let unmatched = pairing.and_then(|pairing| pairing.unmatched().next());
    Ok(unmatched.map_or(Outcome::GaveUp, |cell| Outcome::Impossible(NoTiling::near(cell))))
}

/// Where tilings are matchings, it finds one. Relabeling then makes that show the givens and the smallest symbols.
pub(super) fn tile(
    rules: &Tiling,
    board: &Board,
    pick: Pick,
    meter: &mut Meter,
) -> Result<BoardOutcome> {
    let in_force = rules.in_force(board);
    let (cover, givens) = (in_force.cover, in_force.givens);
    if !tilings_are_matchings(in_force) {
        return refute(rules, board, meter);
    }
    let Some(mut pairing) = Pairing::new(rules, board, meter)? else { return Ok(Outcome::GaveUp) };
    if cover == Coverage::All
        && let Some(cell) = pairing.unmatched().next()
    {
        Ok(Outcome::Impossible(NoTiling::near(cell)))
    } else if !givens && (pick == Pick::Any || rules.looks_uniform(in_force)) {
        if cover != Coverage::All && pick == Pick::Smallest {
            pairing.prefer_earlier(meter)?;
        }
        Ok(Outcome::Found(pairing.tiles(meter)?))
    } else if pairing.is_bipartite() {
        meter.try_method(Method::Relabeling, |meter| match pairing.relabeled(pick, meter)? {
            // The fullest packing that shows the givens may be no maximum matching.
            Err(_) if cover == Coverage::Most => Ok(Outcome::GaveUp),
            verdict => Ok(verdict.into()),
        })
    } else {
        Ok(Outcome::GaveUp)
    }
}

/// The number of tilings, or 2 if there are more, where they are the maximum matchings.
pub(super) fn count_to_two(
    rules: &Tiling,
    board: &Board,
    meter: &mut Meter,
) -> Result<Outcome<u8>> {
    let in_force = rules.in_force(board);
    if !tilings_are_matchings(in_force) || in_force.cover == Coverage::Some || in_force.givens {
        return Ok(Outcome::GaveUp);
    }
    let Some(pairing) = Pairing::new(rules, board, meter)? else { return Ok(Outcome::GaveUp) };
    if in_force.cover == Coverage::All && pairing.unmatched().next().is_some() {
        return Ok(Outcome::Impossible(()));
    }
    Ok(Outcome::Found(1 + u8::from(pairing.has_rival(meter)?)))
}
