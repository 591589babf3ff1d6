//! Whether it changes a count of distinct tilings that twins may be exchanged.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::{Instance, Permutation, Sameness};
use crate::family::tiling::question::Tiler;
use crate::family::tiling::rules::{TileSet, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::grid::Board;

impl Tiling {
    /// Whether fewer tilings of `board` are distinct if twins may be exchanged, as far as a short search shows.
    /// That is so if some tiling then has more images.
    pub(crate) fn twins_matter(&self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let found = meter.attempt(meter.tuning.optional_work, |meter| {
            if !TileSet::new(self, true, meter)?.has_twins() {
                return Ok(false);
            }
            let instance = &Instance::whole(self, board, meter)?;
            let with = instance.symmetries(self, Sameness::WithTwins, meter)?;
            let without = instance.symmetries(self, Sameness::Symmetric, meter)?;
            let images = |tiles: &Tiles, group: &[Permutation]| {
                let keeps = |symmetry: &&_| instance.image(tiles, symmetry).iter().eq(tiles.iter());
                (1 + group.len()) / (1 + group.iter().filter(keeps).count())
            };
            let mut has_more = false;
            if with.len() > without.len() {
                let mut visit = |tiles: Tiles| {
                    has_more = images(&tiles, &with) > images(&tiles, &without);
                    Ok(!has_more)
                };
                self.tuned().list(board, Sameness::Equal, &mut visit, meter)?;
            }
            Ok(has_more)
        })?;
        Ok(found == Some(true))
    }
}
