//! The tuned strategy: which methods a question meets, and in what order. `docs/methods.md` describes each method.
//!
//! | Question | File | Methods |
//! |---|---|---|
//! | A tiling in which no tile has a choice, as in ABCD | [`forced`] | Forced tiles, and then the small coloring or recoloring |
//! | Any other tiling | [`board`] | The stock count, the [`matching`] and color by color. Then the presolve divides the board into parts |
//! | A tiling of one part | [`part`] | A race of [`sat`], exact cover and tiles first, which weights and cliques join |
//! | A packing whose best so far is wanted | [`best_so_far`] | A race of all that and an approximation |
//! | How many tilings, and all of them | [`counting`] | A race of exact cover and a search for any tiling |
//! | Why there is none | [`arguments`] | Periodic weights, Hall's set and the linear relaxation |
//!
//! Exact cover has races of its own, in `model/cover/plan/`.

mod arguments;
mod best_so_far;
mod board;
mod counting;
mod forced;
mod matching;
mod part;
mod sat;

use board::BoardTask;
use forced::ForcedPlan;
use num_bigint::BigUint;

use super::instance::Sameness;
use super::question::{Tiler, Visitor, Which};
use super::rules::{Coverage, Tiling};
use super::solution::{BestSoFar, Tiles, Verdict};
use super::solve::{Record, advising};
use crate::base::error::Result;
use crate::base::work::{FirstAnswer, Meter};
use crate::family::{Pick, Settings};
use crate::grid::Board;

/// Keeps its memory from one board to the next.
pub(crate) struct Tuned<'a> {
    rules: &'a Tiling,
    settings: Settings,
    forced: ForcedPlan,
    best_so_far: Option<BestSoFar>,
}

impl<'a> Tuned<'a> {
    pub(crate) fn new(rules: &'a Tiling, settings: Settings) -> Self {
        Self { rules, settings, forced: ForcedPlan::default(), best_so_far: None }
    }
}

impl Tiler for Tuned<'_> {
    fn tile(
        &mut self,
        board: &Board,
        pick: Pick,
        first: &FirstAnswer,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let task = BoardTask { rules: self.rules, board, pick, first };
        if let Some(program) = &self.settings.sat_solver {
            task.by_outside_solver(program.as_ref(), meter)
        } else if let Some(verdict) = self.forced.tile(self.rules, board, meter)?.verdict() {
            Ok(verdict)
        } else if self.settings.best_so_far && self.rules.cover == Coverage::Most {
            let record = Record::new(self.rules, board, meter);
            let verdict = meter.run(async |meter| task.keeping_best(&record, meter).await);
            self.best_so_far = record.take().filter(|_| verdict.is_err());
            verdict
        } else {
            meter.run(async |meter| task.choose_tiles(meter).await)
        }
    }

    fn count(&self, board: &Board, which: Which, meter: &mut Meter) -> Result<BigUint> {
        counting::count(self.rules, board, which, self.settings.threads(), meter)
    }

    fn list(
        &self,
        board: &Board,
        sameness: Sameness,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()> {
        counting::list(self.rules, board, sameness, self.settings.threads(), visit, meter)
    }

    fn take_best_so_far(&mut self) -> Option<BestSoFar> {
        self.best_so_far.take()
    }
}

impl Tiling {
    /// The tuned strategy on one thread, where it always takes the same steps.
    pub(super) fn tuned(&self) -> Tuned<'_> {
        Tuned::new(self, Settings::on_one_thread())
    }

    /// A sorted tiling of one board, by the tuned strategy.
    pub(super) fn tile(
        &self,
        board: &Board,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        advising(meter, |first, meter| self.tuned().tile(board, pick, first, meter))
    }
}
