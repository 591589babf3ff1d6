//! Sets of tiles that all conflict with each other, and are too many for the colors.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::model::coloring::oversized_clique;
use crate::model::lists::Lists;

/// Placements, by index, that every tiling has, that all conflict with each other, and that are one
/// more than the colors.
pub(super) fn tile_clique(
    rules: &Tiling,
    instance: &Instance,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>> {
    let needs_it = |&cell: &u32| {
        instance.covering[cell as usize].len() == 1 && !instance.may_stay_uncovered(cell as usize)
    };
    let is_forced = |index: usize| instance.members[index].iter().any(needs_it);
    let (mut graph, mut near) = (Lists::default(), Vec::new());
    for index in 0..instance.placements.len() {
        meter.tick(if is_forced(index) {
            instance.touching(rules, index, &mut near)
        } else {
            4
        })?;
        graph.push(near.drain(..).filter(|&other| is_forced(other as usize)));
    }
    oversized_clique(&graph, rules.colors.len(), meter)
}
