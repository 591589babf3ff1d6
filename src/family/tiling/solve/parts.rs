//! Sorts the independent parts of a board by what is left to decide in them.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;

#[derive(Default)]
pub(crate) struct Division {
    /// Tiles that are forced, and have the color of a given.
    pub settled: Tiles,
    /// Tiles that are forced, and still need colors. They are sorted.
    pub uncolored: Tiles,
    /// The parts that need a search, in reading order.
    pub open: Vec<Instance>,
}

impl Division {
    pub(crate) fn new(rules: &Tiling, whole: &Instance, meter: &mut Meter) -> Result<Self> {
        let mut division = Self::default();
        for (cells, placements) in whole.independent_parts(rules, meter)?.iter() {
            meter.tick(4 * cells.len())?;
            let has_given = cells.iter().any(|&cell| whole.given(cell as usize).is_some());
            if !whole.is_forced(cells) || has_given && placements.len() > 1 {
                division.open.push(whole.part(cells, placements, meter)?);
                continue;
            }
            for index in placements.iter().map(|&index| index as usize) {
                let tiles = if has_given { &mut division.settled } else { &mut division.uncolored };
                tiles.push(whole.placements[index], whole.given_color(rules, index).unwrap_or(0));
            }
        }
        division.uncolored.sort();
        Ok(division)
    }
}
