//! The plan for counting and listing.

use std::cell::Cell;

use num_bigint::BigUint;

use super::Solver;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Scheduler};
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{Coverage, Tiling};
use crate::family::tiling::solution::{Tiles, Verdict};
use crate::family::tiling::solve::{BySat, Pairing};
use crate::family::{Pick, Settings, Strategy};
use crate::grid::Board;
use crate::model::cover::{Automorphism, Counting, Question};

impl Tiling {
    pub(crate) fn count_by(
        &self,
        counting: Counting,
        board: &Board,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        let Counting { distinct, at_most, share } = counting;
        if settings.strategy == Strategy::Textbook {
            let (mut found, most) = (0, at_most.unwrap_or(u64::MAX));
            let mut visit = |_| {
                found += 1;
                Ok(found < most.saturating_mul(share.of as u64))
            };
            self.enumerate(board, distinct, settings, &mut visit, meter)?;
            return Ok(share.out_of(found.into()).min(most.into()));
        }
        // Symmetry breaking needs a piece that is there once.
        let wants_symmetries =
            distinct || self.tiles.iter().any(|tile| (tile.least, tile.most) == (1, 1));
        let count = async |matrix: &Matrix, symmetries: &[Automorphism], meter: &mut Meter| {
            let question = Question { which: counting, symmetries, jobs: settings.threads() };
            matrix.cover.count(question, meter).await
        };
        Ok(self.with_matrix(board, wants_symmetries, count, &|| false, meter)?.unwrap_or_default())
    }

    /// Hands `visit` each tiling, or if `distinct` one of each class, for as long as it returns true.
    /// Their order depends on the strategy, and not on the number of threads.
    pub(crate) fn enumerate(
        &self,
        board: &Board,
        distinct: bool,
        settings: &Settings,
        visit: &mut dyn FnMut(Tiles) -> Result<bool>,
        meter: &mut Meter,
    ) -> Result<()> {
        if settings.strategy == Strategy::Textbook {
            let instance = &Instance::whole(self, board, meter)?;
            let symmetries =
                if distinct { instance.symmetries(self, board, meter)? } else { Vec::new() };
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
        self.with_matrix(board, distinct, list, &|| has_tiling.get(), meter).map(drop)
    }

    /// Runs `work` on the matrix of `board`, with its symmetries if they are wanted. Gives `None` if
    /// another method shows first that there is no tiling. The search for any tiling is pointless once
    /// `work` has met one, which `has_tiling` tells.
    fn with_matrix<T>(
        &self,
        board: &Board,
        wants_symmetries: bool,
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
            let symmetries =
                wants_symmetries.then(|| matrix.symmetries(board, meter)).transpose()?;
            Ok(Some(Ok(work(&matrix, &symmetries.unwrap_or_default(), meter).await?)))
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
