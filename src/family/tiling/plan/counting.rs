//! The plan for counting and listing.

use std::cell::Cell;

use num_bigint::BigUint;

use super::Solver;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Scheduler};
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::{Instance, Permutation, Sameness};
use crate::family::tiling::rules::{Coverage, TileSet, Tiling};
use crate::family::tiling::solution::{Tiles, Verdict};
use crate::family::tiling::solve::{BySat, Pairing};
use crate::family::{Pick, Settings, Strategy};
use crate::grid::Board;
use crate::model::cover::{Automorphism, Counting, Question, Share};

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

impl Tiling {
    pub(crate) fn count_by(
        &self,
        Which { sameness, at_most, share }: Which,
        board: &Board,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        if settings.strategy == Strategy::Textbook {
            let (mut found, most) = (0, at_most.unwrap_or(u64::MAX));
            let mut visit = |_| {
                found += 1;
                Ok(found < most.saturating_mul(share.of as u64))
            };
            self.enumerate(board, sameness, settings, &mut visit, meter)?;
            return Ok(share.out_of(found.into()).min(most.into()));
        }
        if (sameness, at_most) == (Sameness::Equal, Some(2))
            && share == Share::WHOLE
            && let Some(count) =
                meter.try_method(Method::Matching, |meter| self.matchings_to_two(board, meter))?
        {
            return Ok(count.into());
        }
        let counting = Counting { distinct: sameness != Sameness::Equal, at_most, share };
        // Symmetry breaking needs a piece that is there once.
        let has_single = self.tiles.iter().any(|tile| (tile.least, tile.most) == (1, 1));
        let sameness =
            if !counting.distinct && has_single { Sameness::Symmetric } else { sameness };
        let count = async |matrix: &Matrix, symmetries: &[Automorphism], meter: &mut Meter| {
            let question = Question { which: counting, symmetries, jobs: settings.threads() };
            matrix.cover.count(question, meter).await
        };
        Ok(self.with_matrix(board, sameness, count, &|| false, meter)?.unwrap_or_default())
    }

    /// The number of tilings, or 2 if there are more.
    pub(crate) fn count_to_two(
        &self,
        board: &Board,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<u8> {
        let count =
            self.count_by(Which { at_most: Some(2), ..Which::ALL }, board, settings, meter)?;
        Ok(count.try_into().unwrap_or(2))
    }

    /// The same, if the tilings are the maximum matchings of the board.
    fn matchings_to_two(&self, board: &Board, meter: &mut Meter) -> Result<Option<u8>> {
        if !self.has_only_shapes() || self.cover == Coverage::Some || !board.givens().is_empty() {
            return Ok(None);
        }
        let Some(pairing) = Pairing::new(self, board, meter)? else { return Ok(None) };
        Ok(Some(match self.cover == Coverage::All && pairing.unmatched().next().is_some() {
            true => 0,
            false => 1 + u8::from(pairing.has_rival(meter)?),
        }))
    }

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
                let settings = Settings::on_one_thread();
                self.enumerate(board, Sameness::Equal, &settings, &mut visit, meter)?;
            }
            Ok(has_more)
        })?;
        Ok(found == Some(true))
    }

    /// Hands `visit` one tiling of each class, for as long as it returns true.
    /// Their order depends on the strategy, and not on the number of threads.
    pub(crate) fn enumerate(
        &self,
        board: &Board,
        sameness: Sameness,
        settings: &Settings,
        visit: &mut dyn FnMut(Tiles) -> Result<bool>,
        meter: &mut Meter,
    ) -> Result<()> {
        if settings.strategy == Strategy::Textbook {
            let instance = &Instance::whole(self, board, meter)?;
            let symmetries = instance.symmetries(self, sameness, meter)?;
            meter.begin(Method::Sat);
            return BySat { rules: self, instance, settings, on_tiling: &|| () }.each(
                &symmetries,
                visit,
                meter,
            );
        }
        let has_tiling = Cell::new(false);
        let list = async |matrix: &Matrix, symmetries: &[Automorphism], meter: &mut Meter| {
            let mut visit = |options: &[u32]| {
                has_tiling.set(true);
                visit(matrix.decode(options))
            };
            matrix.cover.each(symmetries, settings.threads(), &mut visit, meter).await
        };
        self.with_matrix(board, sameness, list, &|| has_tiling.get(), meter).map(drop)
    }

    /// Runs `work` on the matrix of `board`, with the symmetries of `sameness`. Gives `None` if
    /// another method shows first that there is no tiling. The search for any tiling is pointless once
    /// `work` has met one, which `has_tiling` tells.
    fn with_matrix<T>(
        &self,
        board: &Board,
        sameness: Sameness,
        work: impl AsyncFnOnce(&Matrix, &[Automorphism], &mut Meter) -> Result<T>,
        has_tiling: &dyn Fn() -> bool,
        meter: &mut Meter,
    ) -> Result<Option<T>> {
        let unmatched = |meter: &mut Meter| {
            Ok(Pairing::new(self, board, meter)?.and_then(|pairing| pairing.unmatched().next()))
        };
        if self.cover == Coverage::All && meter.try_method(Method::Matching, unmatched)?.is_some() {
            return Ok(None);
        }
        let on_matrix = async |meter: &mut Meter| {
            let instance = match self.presolved(board, meter)? {
                Ok(instance) => instance,
                Err(none) => return Ok(Some(Err(none))),
            };
            meter.begin(Method::ExactCover);
            let matrix = Matrix::new(self, &instance, Offered::EveryColor, meter)?;
            let symmetries = matrix.symmetries(sameness, meter)?;
            Ok(Some(Ok(work(&matrix, &symmetries, meter).await?)))
        };
        // If it finds a tiling, it gives up.
        let any_tiling = async |meter: &mut Meter| {
            let none = match Solver::default().by_forced_tiles(self, board, meter)? {
                Some(verdict) => verdict.err(),
                None => self.choose_tiles(board, Pick::Any, &|| (), meter).await?.err(),
            };
            Ok(none.map(Err))
        };
        let (tuning, mut race) = (meter.tuning, Scheduler::new(meter));
        race.add(None, on_matrix).tickets(tuning.counting_tickets);
        race.add(Method::AnyTiling, any_tiling)
            .tickets_by(|| (!has_tiling()).into())
            .after(tuning.any_tiling_delay)
            .at_most(tuning.any_tiling_work.of(board.count()));
        meter.run(async |_| race.answer().await).map(Verdict::ok)
    }
}
