//! Whether a board's tiling is its only one.

use crate::base::error::Result;
use crate::base::work::{BRIEF, Meter};
use crate::family::tiling::instance::Sameness;
use crate::family::tiling::question::{Tiler, Which};
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;
use crate::grid::Board;

pub(crate) enum Uniqueness {
    Unique,
    /// The others are its turns and mirror images.
    UpToSymmetry,
    Several,
    /// There are several, and the rules call that ambiguous. With another tiling, if one is found soon.
    Ambiguous(Option<Tiles>),
}

impl Tiling {
    /// For `known`, a tiling of `board`. Unless the answer `needs_unique`, it is only told for groups or a set of pieces,
    /// and where that is quick.
    pub(super) fn uniqueness(
        &self,
        board: &Board,
        known: &Tiles,
        needs_unique: bool,
        meter: &mut Meter,
    ) -> Result<Option<Uniqueness>> {
        let is_unique = |meter: &mut Meter| Ok(self.tuned().count_to_two(board, meter)? == 1);
        let is_piece_puzzle = self.has_counts()
            || !self.groupings.is_empty()
            || self.colors.is_empty() && !self.has_one_symbol();
        let is_unique = match needs_unique {
            true => Some(is_unique(meter)?),
            false if is_piece_puzzle => meter.attempt(BRIEF, is_unique)?,
            false => None,
        };
        Ok(match is_unique {
            None => None,
            Some(true) => Some(Uniqueness::Unique),
            Some(false) if needs_unique => {
                Some(Uniqueness::Ambiguous(self.other_tiling(board, known, meter)?))
            }
            Some(false) => {
                let distinct =
                    Which { sameness: Sameness::Symmetric, at_most: Some(2), ..Which::ALL };
                let classes =
                    meter.attempt(BRIEF, |meter| self.tuned().count(board, distinct, meter))?;
                Some(if classes == Some(1_u8.into()) {
                    Uniqueness::UpToSymmetry
                } else {
                    Uniqueness::Several
                })
            }
        })
    }

    fn other_tiling(
        &self,
        board: &Board,
        known: &Tiles,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let mut other = None;
        let mut visit = |tiles: Tiles| {
            other = Some(tiles).filter(|tiles| !tiles.iter().eq(known.iter()));
            Ok(other.is_none())
        };
        meter.attempt(meter.tuning.explain_work, |meter| {
            self.tuned().list(board, Sameness::Equal, &mut visit, meter)
        })?;
        Ok(other)
    }
}
