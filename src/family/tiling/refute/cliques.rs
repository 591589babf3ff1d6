//! Sets of tiles that all conflict with each other, and are too many for the colors.
//!
//! They are for rules with many colors and far-reaching conflicts, where SAT meets a pigeonhole formula.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{InForce, Tiling};
use crate::model::coloring::oversized_clique;
use crate::model::lists::Lists;

/// Whether conflicts are about colors, so that a clique can refute the rules.
pub(crate) fn suits_cliques(in_force: InForce) -> bool {
    let InForce { cover: _, optional: _, colors, conflicts, stock: _, counts: _, givens: _ } =
        in_force;
    colors && conflicts
}

/// Placements, by index, that every tiling has, that all conflict with each other, and that are one
/// more than the colors.
pub(crate) fn tile_clique(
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
