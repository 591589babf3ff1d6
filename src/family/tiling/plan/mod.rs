//! The tuned strategy: which methods a question meets, and in what order. `docs/methods.md` describes each method.
//!
//! | Question | File | Methods |
//! |---|---|---|
//! | A tiling in which no tile has a choice, as in ABCD | [`forced`] | Forced tiles, and then the small coloring or recoloring |
//! | A tiling under groups, or their number, if they are few | This one | The kept matrix |
//! | Any other tiling | [`board`] | The stock count, the group count, the [`matching`] and color by color. Then the presolve divides the board into parts |
//! | A tiling of one part | [`part`] | A race of [`sat`], exact cover and tiles first, which weights join |
//! | A packing whose best so far is wanted | [`best_so_far`] | A race of all that and an approximation |
//! | How many tilings, and all of them | [`counting`] | A race of exact cover and a search for any tiling. Tiles first joins a count |
//! | Why there is none | [`arguments`] | Periodic weights, Hall's set and the linear relaxation |
//!
//! The methods are in `solve/`. Exact cover, which `solve/cover.rs` calls, has races of its own in `model/cover/plan/`.

mod arguments;
mod best_so_far;
mod board;
mod counting;
mod forced;
mod matching;
mod part;
mod sat;

use forced::ForcedPlan;
use num_bigint::BigUint;

use super::advice::advising;
use super::encode::{Form, Matrix};
use super::instance::Sameness;
use super::question::{BoardTask, Task, Tiler, Visitor, Which};
use super::rules::{Coverage, Tiling};
use super::solution::{BestSoFar, BoardOutcome, Tiles, Verdict};
use super::solve::{Encoded, KeptMatrix, Record};
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter, Method, Outcome};
use crate::family::{Pick, Settings};
use crate::grid::Board;
use crate::model::cover::Share;

/// Keeps its memory from one board to the next.
pub(crate) struct Tuned<'a> {
    rules: &'a Tiling,
    settings: Settings,
    forced: ForcedPlan,
    kept: KeptMatrix,
    best_so_far: Option<BestSoFar>,
}

impl<'a> Tuned<'a> {
    pub(crate) fn new(rules: &'a Tiling, settings: Settings) -> Self {
        let (forced, kept, best_so_far) = Default::default();
        Self { rules, settings, forced, kept, best_so_far }
    }

    /// What the method that keeps its memory makes of `board`.
    #[inline]
    fn by_kept_method(
        &mut self,
        board: &Board,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<BoardOutcome> {
        let Self { rules, forced, kept, .. } = self;
        match rules.groupings.is_empty() {
            true => forced.tile(rules, board, meter),
            false => {
                meter.try_method(Method::KeptMatrix, |meter| kept.tile(rules, board, pick, meter))
            }
        }
    }
}

impl Tiler for Tuned<'_> {
    fn tile(&mut self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        advising(meter, |first, meter| {
            let task = BoardTask { rules: self.rules, board, pick, first };
            if let Some(program) = self.settings.sat_solver.as_deref() {
                // An outside solver gets the complete formula, and no other method runs.
                let ask = |task: Task, most, meter: &mut Meter| {
                    Encoded::new(task, Form::Complete, most, meter)?.by_program(program, meter)
                };
                task.by_bisection(&ask, meter)
            } else if let Some(verdict) = self.by_kept_method(board, pick, meter)?.verdict() {
                Ok(verdict)
            } else if self.settings.best_so_far && self.rules.cover == Coverage::Most {
                let record = Record::new(self.rules, board, meter);
                let verdict = meter.run(async |meter| task.keeping_best(&record, meter).await);
                self.best_so_far = record.take().filter(|_| verdict.is_err());
                verdict
            } else {
                meter.run(async |meter| task.choose_tiles(meter).await)
            }
        })
    }

    fn count(&mut self, board: &Board, which: Which, meter: &mut Meter) -> Result<BigUint> {
        let (rules, jobs) = (self.rules, self.settings.threads());
        let Which { sameness, at_most, share } = which;
        let by_matching = |meter: &mut Meter| matching::count_to_two(rules, board, meter);
        if (sameness, at_most, share) == (Sameness::Equal, Some(2), Share::WHOLE)
            && let Some(verdict) = meter.try_method(Method::Matching, by_matching)?.verdict()
        {
            return Ok(verdict.unwrap_or(0).into());
        }
        let by_listing = |meter: &mut Meter| {
            self.kept.tilings(rules, board, at_most, meter).map(Outcome::of_heuristic)
        };
        if (sameness, share) == (Sameness::Equal, Share::WHOLE)
            && let Some(few) = meter.try_method(Method::KeptMatrix, by_listing)?.found()
        {
            return Ok(few.len().into());
        }
        let count = async |matrix: &Matrix, meter: &mut Meter| {
            counting::count(matrix, which, jobs, meter).await
        };
        Ok(counting::race(rules, board, count, &FirstAnswer::default(), meter)?.unwrap_or_default())
    }

    fn list(
        &self,
        board: &Board,
        sameness: Sameness,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()> {
        let first = &FirstAnswer::default();
        let list = async |matrix: &Matrix, meter: &mut Meter| {
            let (symmetries, own_meter) = (&matrix.symmetries(sameness, meter)?, meter.clone());
            let mut visit = |options: &[u32]| {
                first.announce(&own_meter);
                visit(matrix.decode(options))
            };
            matrix.cover.each(symmetries, self.settings.threads(), &mut visit, meter).await
        };
        counting::race(self.rules, board, list, first, meter).map(drop)
    }

    fn take_best_so_far(&mut self) -> Option<BestSoFar> {
        self.best_so_far.take()
    }
}

impl Tiling {
    /// The tuned strategy on one thread, where it always takes the same steps.
    pub(crate) fn tuned(&self) -> Tuned<'_> {
        Tuned::new(self, Settings::on_one_thread())
    }

    /// A sorted tiling of one board, by the tuned strategy.
    pub(super) fn tile(
        &self,
        board: &Board,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        self.tuned().tile(board, pick, meter)
    }
}
