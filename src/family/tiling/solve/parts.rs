//! Sorts the independent parts of a board by what is left to decide in them.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{InForce, Tiling};
use crate::family::tiling::solution::Tiles;

#[derive(Default)]
pub(crate) struct Division {
    /// Tiles that are forced, and still need colors. They are sorted.
    pub forced: Tiles,
    /// The parts that need a search. The smallest comes first, since it is the quickest to fail.
    pub open: Vec<Instance>,
}

impl Division {
    pub(crate) fn new(rules: &Tiling, whole: &Instance, meter: &mut Meter) -> Result<Self> {
        let InForce {
            cover: _,
            optional: _,
            colors,
            conflicts,
            stock: _,
            counts: _,
            groups: _,
            givens: _,
        } = whole.in_force(rules);
        // A coloring cannot tell whether tiles that show symbols of their own conflict.
        let (mut division, can_color) = (Self::default(), colors || !conflicts);
        for (cells, placements) in whole.independent_parts(rules, meter)?.iter() {
            meter.tick(4 * cells.len())?;
            if whole.is_forced(cells) && (can_color || placements.len() < 2) {
                placements
                    .iter()
                    .for_each(|&index| division.forced.push(whole.placements[index as usize], 0));
            } else {
                division.open.push(whole.part(cells, placements, meter)?);
            }
        }
        division.forced.sort();
        division.open.sort_by_key(|part| part.placements.len());
        Ok(division)
    }
}
