//! Lays the tiles without regard to conflicts, and colors them afterward.
//!
//! Exact cover is much better than SAT at laying awkward pieces, and with enough colors almost any tiling
//! has a coloring. On a flat board without givens or a stock, four colors always do for connected tiles that
//! conflict across edges.

use super::by_cover;
use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::family::Pick;
use crate::family::tiling::question::Task;
use crate::family::tiling::rules::{Coverage, InForce, Rule};
use crate::family::tiling::solution::Tiles;

/// Some tiling for `task`, whatever it picks. `color` solves the task in which only the laid tiles are left.
/// It gives up if those have no coloring, or if none is found soon.
pub(crate) async fn tiles_first(
    task: Task<'_>,
    color: impl Fn(Task, &mut Meter) -> Result<Option<Tiles>>,
    meter: &mut Meter,
) -> Result<Outcome<Tiles>> {
    let (Task { rules, instance, .. }, any) = (task, Task { pick: Pick::Any, ..task });
    let InForce { cover, optional: _, colors, conflicts, stock: _, counts: _, givens: _ } =
        instance.in_force(rules);
    if cover == Coverage::Most || !(colors && conflicts) {
        return Ok(Outcome::GaveUp);
    }
    let tiles = match by_cover(Task { rules: &rules.up_to(Rule::Counts), ..any }, meter).await? {
        Outcome::Found(tiles) => tiles,
        other => return Ok(other),
    };
    let laid = Vec::from_iter(tiles.placements.iter().map(|&tile| instance.index_of(tile) as u32));
    let instance = &instance.with_only(&laid, meter)?;
    let color =
        async |meter: &mut Meter| color(Task { instance, ..any }, meter).map(Outcome::of_heuristic);
    meter.within(meter.tuning.hard_board.of(instance.size(rules)), color).await
}
