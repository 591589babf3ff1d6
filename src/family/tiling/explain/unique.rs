//! Whether a board's tiling is its only one.

use std::num::NonZeroUsize;

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Settings;
use crate::family::tiling::instance::Sameness;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;
use crate::grid::Board;

pub(crate) enum Uniqueness {
    Unique,
    /// With another tiling, if one is found soon.
    Ambiguous(Option<Tiles>),
}

impl Tiling {
    /// `known` is a tiling of `board`.
    pub(super) fn uniqueness(
        &self,
        board: &Board,
        known: &Tiles,
        meter: &mut Meter,
    ) -> Result<Uniqueness> {
        // On one thread, the same tiling is found within the same work on every machine.
        let settings = &Settings { jobs: Some(NonZeroUsize::MIN), ..Settings::default() };
        if self.count_to_two(board, settings, meter)? == 1 {
            return Ok(Uniqueness::Unique);
        }
        let mut other = None;
        let mut visit = |tiles: Tiles| {
            other = Some(tiles).filter(|tiles| !tiles.iter().eq(known.iter()));
            Ok(other.is_none())
        };
        meter.attempt(meter.tuning.explain_work, |meter| {
            self.enumerate(board, Sameness::Equal, settings, &mut visit, meter)
        })?;
        Ok(Uniqueness::Ambiguous(other))
    }
}
