//! The three questions about a board, which each strategy answers in its own way.

use std::panic::{RefUnwindSafe, UnwindSafe};

use num_bigint::BigUint;

use super::instance::{Instance, Sameness};
use super::rules::Tiling;
use super::solution::{BestSoFar, Tiles, Verdict};
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter};
use crate::family::Pick;
use crate::grid::Board;
use crate::model::cover::Share;

/// A strategy for one set of rules.
pub(crate) trait Tiler: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// A sorted tiling of `board`.
    fn tile(&mut self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<Verdict<Tiles>>;

    fn count(&mut self, board: &Board, which: Which, meter: &mut Meter) -> Result<BigUint>;

    /// Hands `visit` one tiling of each class, for as long as it returns true. Their order depends on the
    /// strategy, and not on the number of threads.
    fn list(
        &self,
        board: &Board,
        sameness: Sameness,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()>;

    /// The number of tilings, or 2 if there are more.
    fn count_to_two(&mut self, board: &Board, meter: &mut Meter) -> Result<u8> {
        let count = self.count(board, Which { at_most: Some(2), ..Which::ALL }, meter)?;
        Ok(count.try_into().unwrap_or(2))
    }

    /// After an error of [`Self::tile`]: the fullest packing so far, if the settings ask for it.
    fn take_best_so_far(&mut self) -> Option<BestSoFar> {
        None
    }
}

pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Tiles) -> Result<bool>;

/// Which tilings are counted.
#[derive(Clone, Copy)]
pub(crate) struct Which {
    pub sameness: Sameness,
    /// The count stops here.
    pub at_most: Option<u64>,
    pub share: Share,
}

impl Which {
    pub(crate) const ALL: Self =
        Self { sameness: Sameness::Equal, at_most: None, share: Share::WHOLE };
}

/// What a method is asked for: a tiling of a board, or of one part of it.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub rules: &'a Tiling,
    pub instance: &'a Instance,
    pub pick: Pick,
    /// It hears of some tiling, before the method goes on to the smallest.
    pub first: &'a FirstAnswer<'a>,
}

/// A [`Task`] for a whole board, before its placements have been listed.
#[derive(Clone, Copy)]
pub(super) struct BoardTask<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    pub pick: Pick,
    pub first: &'a FirstAnswer<'a>,
}

impl<'a> BoardTask<'a> {
    pub(super) fn on(self, instance: &'a Instance) -> Task<'a> {
        Task { rules: self.rules, instance, pick: self.pick, first: self.first }
    }
}
