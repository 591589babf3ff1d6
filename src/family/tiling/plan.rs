//! Which methods a board meets, and in what order. `docs/models.md` gives the same list.
//!
//! **A tiling**, for `solve` and all that builds on it. The first method that settles the board ends it.
//!
//! 1. *Forced tiles*, in reading order. If all are forced and none is given, they are colored: up to 64
//!    by the *small coloring*, and more by *recoloring* (`solve/coloring.rs`).
//! 2. The *stock count*.
//! 3. For tiles of two cells, a *matching*, with *relabeling* for givens and the smallest symbols.
//! 4. *Color by color*, for a full cover with a stock, and no conflicts, counts or givens.
//! 5. The *presolve* drops placements. Without counts, it divides the board into independent parts, and
//!    those whose tiles are all forced are colored as in step 1.
//! 6. Each other part goes to *SAT* if there are conflicts (`solve/sat.rs`), and else to *exact cover*
//!    (`model/cover/plan/`). With conflicts and either counts or `cover = "most"`, the two take turns.
//!    Both find some tiling, and then ask cell by cell for a smaller symbol.
//! 7. Once that has proved hard, refuters take turns with it: *weights*, a *look-ahead* at the later
//!    parts, and with conflicts *cliques of tiles* and *cliques of cells*.
//!
//! **Counting and listing** use the matching and the presolve, and then exact cover. If that takes long,
//! a search for *any tiling*, as above, takes turns with it, since it can show that there is none.
//!
//! **An explanation** of an impossible board solves it under ever more of the rules, to find the first
//! that fails (`explain/blame.rs`). Its counting arguments are periodic weights, and Hall's set.
//!
//! The textbook strategy and an outside SAT solver get the complete formula, and none of the above.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::slice;

use num_bigint::BigUint;

use super::encode::{Matrix, Offered};
use super::instance::Instance;
use super::refute::{Weights, cell_clique, is_out_of_stock, tile_clique};
use super::rules::{Coverage, Rule, Tiling};
use super::solution::{NoTiling, Tiles, Verdict};
use super::solve::{
    BySat, Colorer, Division, Forced, ForcedTiles, OnTiling, Pairing, advising, by_cover,
    color_by_color,
};
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Scheduler};
use crate::family::{Pick, Settings, Strategy};
use crate::grid::Board;
use crate::model::cover::{Automorphism, Counting, Question};

/// Keeps its memory from one board to the next.
#[derive(Default)]
pub(crate) struct Solver {
    forced: ForcedTiles,
    colorer: Colorer,
    /// The tiling of the last board, sorted, if it has one.
    pub tiles: Tiles,
}

impl Solver {
    /// Finds a tiling of `board`, and leaves it in `self.tiles`.
    pub(crate) fn tile(
        &mut self,
        rules: &Tiling,
        board: &Board,
        pick: Pick,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Verdict<()>> {
        let found = if settings.strategy == Strategy::Textbook || settings.sat_solver.is_some() {
            let instance = &Instance::whole(rules, board, meter)?;
            meter.begin(Method::Sat);
            let found = advising(meter, |on_tiling, meter| {
                BySat { rules, instance, settings, on_tiling }.solve(pick, meter)
            })?;
            meter.win(Method::Sat);
            found.ok_or(NoTiling::WHOLE_BOARD)
        } else if let Some(verdict) = self.by_forced_tiles(rules, board, meter)? {
            return Ok(verdict);
        } else {
            advising(meter, |on_tiling, meter| {
                meter.run(async |meter| rules.choose_tiles(board, pick, on_tiling, meter).await)
            })?
        };
        Ok(found.map(|tiles| self.tiles = tiles))
    }

    /// Step 1. The coloring takes colors to be interchangeable, which they are not with givens.
    fn by_forced_tiles(
        &mut self,
        rules: &Tiling,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Verdict<()>>> {
        if rules.cover != Coverage::All || !meter.tries(Method::ForcedTiles) {
            return Ok(None);
        }
        let Self { forced, colorer, tiles } = self;
        tiles.clear();
        let none = match forced.run(rules, board, &mut tiles.placements, meter)? {
            Forced::Stuck(cell) => NoTiling::near(cell),
            Forced::Covered if rules.miscounted(&tiles.placements).is_some() => {
                NoTiling::WHOLE_BOARD
            }
            Forced::Covered if board.givens().is_empty() => {
                return colorer.color(rules, board.size(), tiles, meter).map(Some);
            }
            Forced::Covered | Forced::Choice => return Ok(None),
        };
        meter.win(Method::ForcedTiles);
        Ok(Some(Err(none)))
    }
}

impl Tiling {
    /// A sorted tiling of one board, by the tuned strategy.
    pub(super) fn tile(
        &self,
        board: &Board,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let mut solver = Solver::default();
        Ok(solver.tile(self, board, pick, &Settings::default(), meter)?.map(|()| solver.tiles))
    }

    /// Steps 2 to 7, for a board on which tiles can lie in several ways.
    async fn choose_tiles(
        &self,
        board: &Board,
        pick: Pick,
        on_tiling: OnTiling<'_>,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let stock =
            |_: &mut Meter| Ok(is_out_of_stock(self, board).then_some(NoTiling::WHOLE_BOARD));
        if let Some(none) = meter.try_method(Method::StockCount, stock)? {
            return Ok(Err(none));
        }
        if let Some(verdict) = self.by_matching(board, pick, meter)? {
            return Ok(verdict);
        }
        let any =
            |rules: &Self, patch: &Board, meter: &mut Meter| rules.tile(patch, Pick::Any, meter);
        let by_color = |meter: &mut Meter| color_by_color(self, board, any, meter);
        if let Some(tiles) = meter.try_method(Method::ColorByColor, by_color)? {
            return Ok(Ok(tiles));
        }
        let whole = match self.presolved(board, meter)? {
            Ok(whole) => whole,
            Err(none) => return Ok(Err(none)),
        };
        // With counts, no part can be solved alone. With a stock the parts are first solved as if it
        // were endless, and together only if their tilings exceed it.
        if !self.has_counts() {
            let rules = &self.up_to(Rule::Colors);
            let Division { mut settled, mut uncolored, open } =
                Division::new(rules, &whole, meter)?;
            if !uncolored.placements.is_empty()
                && let Err(none) =
                    Colorer::default().color(rules, board.size(), &mut uncolored, meter)?
            {
                return Ok(Err(none));
            }
            settled.extend(&uncolored);
            let is_ample = self.stock.is_none_or(|stock| stock >= self.most_tiles(board.count()));
            let on_tiling = if is_ample { on_tiling } else { &|| () };
            match rules.tile_parts(&open, settled, pick, on_tiling, meter).await? {
                Ok(tiles) if !self.palette().affords(&tiles.colors) => {}
                verdict => return Ok(verdict),
            }
        }
        self.tile_parts(slice::from_ref(&whole), Tiles::default(), pick, on_tiling, meter).await
    }

    /// Step 3. A board without a perfect matching has no tiling, whatever the other rules. Without
    /// conflicts, counts and a stock, the matching is the answer.
    fn by_matching(
        &self,
        board: &Board,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Option<Verdict<Tiles>>> {
        let covers_all = self.cover == Coverage::All;
        let has_only_shapes =
            self.conflicts.is_empty() && self.stock.is_none() && !self.has_counts();
        let needs_labels =
            !board.givens().is_empty() || pick == Pick::Smallest && !self.looks_uniform(false);
        if !(covers_all || has_only_shapes && !needs_labels) {
            return Ok(None);
        }
        meter.try_method(Method::Matching, |meter| {
            let Some(mut pairing) = Pairing::new(self, board, meter)? else { return Ok(None) };
            if covers_all && let Some(cell) = pairing.unmatched().next() {
                Ok(Some(Err(NoTiling::near(cell))))
            } else if has_only_shapes && !needs_labels {
                if !covers_all && pick == Pick::Smallest {
                    pairing.prefer_earlier(meter)?;
                }
                Ok(Some(Ok(pairing.tiles(meter)?)))
            } else if has_only_shapes && pairing.is_bipartite() {
                meter.try_method(Method::Relabeling, |meter| {
                    pairing.relabeled(pick, meter).map(Some)
                })
            } else {
                Ok(None)
            }
        })
    }

    /// Step 5.
    fn presolved(&self, board: &Board, meter: &mut Meter) -> Result<Verdict<Instance>> {
        meter.begin(Method::Presolve);
        let instance = Instance::usable(self, board, meter)?.presolved(meter)?;
        Ok(instance.inspect_err(|_| meter.win(Method::Presolve)))
    }

    /// Steps 6 and 7. Adds a tiling of each of `parts` to `tiles`.
    async fn tile_parts(
        &self,
        parts: &[Instance],
        mut tiles: Tiles,
        pick: Pick,
        on_tiling: OnTiling<'_>,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        let (tuning, solved) = (meter.tuning, Cell::new(0));
        let untiled = RefCell::new(BTreeSet::from_iter(0..parts.len()));
        let has_tiling = |index: usize| {
            untiled.borrow_mut().remove(&index);
            if pick == Pick::Smallest && untiled.borrow().is_empty() {
                on_tiling();
            }
        };
        let none = |part: &Instance| Some(Err(NoTiling { near: part.cells.first().copied() }));
        let solve = async |meter: &mut Meter| {
            for (index, part) in parts.iter().enumerate() {
                meter.pause().await;
                let Some(found) = self.tile_part(part, pick, &|| has_tiling(index), meter).await?
                else {
                    return Ok(none(part));
                };
                tiles.extend(&found);
                has_tiling(index);
                solved.set(index + 1);
            }
            tiles.sort();
            Ok(Some(Ok(std::mem::take(&mut tiles))))
        };
        let refute = async |method, meter: &mut Meter| {
            for (index, part) in parts.iter().enumerate() {
                meter.pause().await;
                let is_open = index >= solved.get() + usize::from(method == Method::LookAhead);
                if is_open && self.refutes(method, part, &|| has_tiling(index), meter).await? {
                    return Ok(none(part));
                }
            }
            Ok(None)
        };
        let of_colors = [Method::TileCliques, Method::CellCliques];
        let of_colors = of_colors.into_iter().filter(|_| !self.conflicts.is_empty());
        let hard = tuning.hard_board.of(parts.iter().map(|part| part.size(self)).sum());

        let (mut race, refute) = (Scheduler::new(meter), &refute);
        race.add(None, solve);
        for method in [Method::Weights].into_iter().chain(of_colors).chain([Method::LookAhead]) {
            race.add(method, async move |meter| refute(method, meter).await).after(hard);
        }
        race.answer().await
    }

    /// Step 6. SAT learns from the local contradictions of conflicts, and is poor at counting pieces.
    async fn tile_part(
        &self,
        instance: &Instance,
        pick: Pick,
        on_tiling: OnTiling<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let tilings_look_alike =
            self.cover == Coverage::All && self.looks_uniform(instance.has_givens());
        let (tuning, pick) = (meter.tuning, if tilings_look_alike { Pick::Any } else { pick });
        let settings = &Settings::default();
        let sat = BySat { rules: self, instance, settings, on_tiling };
        let cover = async |meter: &mut Meter| {
            by_cover(self, instance, pick, on_tiling, meter).await.map(Some)
        };
        let needs_counting = self.has_counts() || self.cover == Coverage::Most;
        let mut race = Scheduler::new(meter);
        if !self.conflicts.is_empty() || !tuning.uses(Method::ExactCover) {
            race.add(Method::Sat, async |meter| sat.solve(pick, meter).map(Some));
        }
        if self.conflicts.is_empty() || needs_counting || !tuning.uses(Method::Sat) {
            race.add(Method::ExactCover, cover).after(tuning.hard_board.of(instance.size(self)));
        }
        race.answer().await
    }

    /// Step 7. Whether `method` shows that `part` has no tiling.
    async fn refutes(
        &self,
        method: Method,
        part: &Instance,
        on_tiling: OnTiling<'_>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let tuning = meter.tuning;
        Ok(match method {
            Method::Weights => Weights::find(self, part, false, meter).await?.is_some(),
            Method::TileCliques => tile_clique(self, part, meter)?.is_some(),
            Method::CellCliques => cell_clique(self, part, meter)?.is_some(),
            // The look-ahead is for a part that plainly has no tiling, behind one that is hard.
            _ => {
                let any =
                    async |meter: &mut Meter| self.tile_part(part, Pick::Any, &|| (), meter).await;
                let work = tuning.look_ahead_work.of(part.size(self));
                let found = meter.within(work, any).await?;
                found.is_some_and(|tiles| tiles.inspect(|_| on_tiling()).is_none())
            }
        })
    }
}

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

    /// The simplest periodic weights that refute `board`, if some are found soon. It first tries with all
    /// tiles, which gives the plainer argument, and then without those whose count is 0.
    pub(super) fn periodic_weights(
        &self,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Weights>> {
        let has_unused = self.tiles.iter().any(|tile| tile.most == 0);
        meter.try_method(Method::Weights, |meter| {
            for instance in &[Instance::whole, Instance::usable][..1 + usize::from(has_unused)] {
                let find = async |meter: &mut Meter| {
                    Weights::find(self, &instance(self, board, meter)?, true, meter).await
                };
                let found = meter
                    .run(async |meter| meter.within(2 * meter.tuning.explain_work, find).await);
                if let Some(Some(weights)) = found? {
                    return Ok(Some(weights));
                }
            }
            Ok(None)
        })
    }

    /// For tiles of two cells that must cover `board`: the weights of a Hall set, if it has one.
    pub(super) fn hall_weights(&self, board: &Board, meter: &mut Meter) -> Result<Option<Weights>> {
        meter.try_method(Method::Matching, |meter| {
            let Some(pairing) = Pairing::new(self, board, meter)? else { return Ok(None) };
            Ok(pairing.hall_set(meter)?.map(|cells| Weights::of_hall_set(self, cells)))
        })
    }

    /// Whether one of those two arguments refutes `board`, colors and givens aside.
    pub(crate) fn has_weights(&self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let (rules, board) = (self.relaxed(Rule::Counts), &board.clone().with_givens(Vec::new()));
        Ok(rules.periodic_weights(board, meter)?.is_some()
            || self.cover == Coverage::All && rules.hall_weights(board, meter)?.is_some())
    }
}
