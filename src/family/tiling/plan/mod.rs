//! Which methods a board meets, and in what order. `docs/models.md` gives the same list.
//!
//! **A tiling**, for `solve` and all that builds on it. The first method that settles the board ends it.
//!
//! 1. *Forced tiles*, in reading order. If all are forced, they are colored: up to 64 by the *small
//!    coloring*, and more, or with givens, by *recoloring* (`solve/coloring.rs`).
//! 2. The *stock count*.
//! 3. For tiles of two cells, a *matching*, with *relabeling* for givens and the smallest symbols.
//! 4. *Color by color*, for a full cover with a stock, and no conflicts, counts or givens.
//! 5. The *presolve* drops placements. Without counts, it divides the board into independent parts, and
//!    those whose tiles are all forced are colored as in step 1.
//! 6. Each other part goes to *SAT* if there are conflicts (`solve/sat.rs`), and else to *exact cover*
//!    (`model/cover/plan/`). Both find some tiling, and then ask cell by cell for a smaller symbol. Exact cover
//!    joins SAT if there are counts or `cover = "most"`, and SAT joins exact cover until a tiling is known.
//!    Until then, *tiles first* also joins a slow SAT: it lays the tiles without conflicts, and colors them.
//! 7. Once that has proved hard, refuters take turns with it: *weights*, a *look-ahead* at the later
//!    parts, and with conflicts *cliques of tiles* and *cliques of cells*.
//!
//! With `cover = "most"`, an approximation takes turns with steps 2 to 7, if the fullest [`packing`] so far
//! is wanted or the progress is watched.
//!
//! **Counting and listing** ([`counting`]) use the matching and the presolve, and then exact cover. If that
//! takes long, a search for *any tiling*, as above, takes turns with it, since it can show that there is none.
//!
//! **An explanation** of an impossible board solves it under ever more of the rules, to find the first
//! that fails (`explain/blame.rs`). Its counting [`arguments`] are periodic weights and Hall's set, and failing
//! those, weights from the linear relaxation.
//!
//! The textbook strategy and an outside SAT solver get the complete formula, and none of the above.

mod arguments;
mod counting;
mod packing;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::slice;

pub(crate) use counting::Which;

use super::instance::Instance;
use super::refute::{Weights, cell_clique, is_out_of_stock, tile_clique};
use super::rules::{Coverage, Rule, Tiling};
use super::solution::{NoTiling, Tiles, Verdict};
use super::solve::{
    BestSoFar, BySat, Colorer, Division, Forced, ForcedTiles, OnTiling, Pairing, advising,
    by_cover, color_by_color, tiles_first,
};
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Scheduler, Steps};
use crate::family::{Pick, Settings};
use crate::grid::Board;

/// Keeps its memory from one board to the next.
#[derive(Default)]
pub(crate) struct Solver {
    forced: ForcedTiles,
    colorer: Colorer,
    /// The tiling of the last board, sorted, if it has one.
    pub tiles: Tiles,
    /// After an error, the fullest packing of that board so far, if the settings ask for it.
    pub best_so_far: Option<BestSoFar>,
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
        let found = if !settings.is_tuned() {
            let instance = &Instance::whole(rules, board, meter)?;
            meter.begin(Method::Sat);
            let found = advising(meter, |on_tiling, meter| {
                BySat { rules, instance, settings, on_tiling }.solve(pick, meter)
            })?;
            meter.win(Method::Sat);
            found.ok_or(NoTiling::WHOLE_BOARD)
        } else if let Some(verdict) = self.by_forced_tiles(rules, board, meter)? {
            return Ok(verdict);
        } else if rules.cover == Coverage::Most
            && (settings.best_so_far || meter.budget.is_observed())
        {
            self.pack(rules, board, pick, settings.best_so_far, meter)?
        } else {
            advising(meter, |on_tiling, meter| {
                meter.run(async |meter| rules.choose_tiles(board, pick, on_tiling, meter).await)
            })?
        };
        Ok(found.map(|tiles| self.tiles = tiles))
    }

    /// Step 1. Givens that are no colors say which tile lies where, and are left to the presolve.
    fn by_forced_tiles(
        &mut self,
        rules: &Tiling,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Option<Verdict<()>>> {
        if !rules.covers_all(board) || !meter.tries(Method::ForcedTiles) {
            return Ok(None);
        }
        let Self { forced, colorer, tiles, .. } = self;
        tiles.clear();
        let none = match forced.run(rules, board, &mut tiles.placements, meter)? {
            Forced::Stuck(cell) => NoTiling::near(cell),
            Forced::Covered if rules.miscounted(&tiles.placements).is_some() => {
                NoTiling::WHOLE_BOARD
            }
            Forced::Covered if board.givens().is_empty() || !rules.colors.is_empty() => {
                return colorer.color(rules, board, tiles, meter).map(Some);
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
            let Division { mut forced, open } = Division::new(rules, &whole, meter)?;
            if !forced.placements.is_empty()
                && let Err(none) = Colorer::default().color(rules, board, &mut forced, meter)?
            {
                return Ok(Err(none));
            }
            let is_ample = self.stock.is_none_or(|stock| stock >= self.most_tiles(board.count()));
            let on_tiling = if is_ample { on_tiling } else { &|| () };
            match rules.tile_parts(&open, forced, pick, on_tiling, meter).await? {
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
        let has_only_shapes = self.has_only_shapes();
        let needs_labels =
            !board.givens().is_empty() || pick == Pick::Smallest && !self.looks_uniform(false);
        // The fullest packing that shows the givens may be no maximum matching.
        let may_shrink = self.cover == Coverage::Most && !board.givens().is_empty();
        if !(covers_all || has_only_shapes) {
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
                    let verdict = pairing.relabeled(pick, meter)?;
                    Ok((verdict.is_ok() || !may_shrink).then_some(verdict))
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
        let may_fail = self.cover == Coverage::All
            || self.has_counts()
            || parts.iter().any(Instance::has_givens);
        let refuters = [Method::Weights].into_iter().chain(of_colors).filter(|_| may_fail);
        for method in refuters.chain([Method::LookAhead]) {
            race.add(method, async move |meter| refute(method, meter).await).after(hard);
        }
        race.answer().await
    }

    /// Step 6. SAT learns from the local contradictions of conflicts. It is poor at counting pieces, and
    /// the poorer the larger they are.
    async fn tile_part(
        &self,
        instance: &Instance,
        pick: Pick,
        on_tiling: OnTiling<'_>,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let tilings_look_alike =
            instance.is_all_covered() && self.looks_uniform(instance.has_givens());
        let (tuning, pick) = (meter.tuning, if tilings_look_alike { Pick::Any } else { pick });
        let (settings, has_tiling) = (&Settings::default(), Cell::new(false));
        let on_tiling = &|| {
            has_tiling.set(true);
            on_tiling();
        };
        let sat = BySat { rules: self, instance, settings, on_tiling };
        let cover = async |meter: &mut Meter| {
            by_cover(self, instance, pick, on_tiling, meter).await.map(Some)
        };
        let (size, mut race) = (instance.size(self), Scheduler::new(meter));
        let is_packing = self.cover == Coverage::Most;
        if !self.conflicts.is_empty() || !tuning.uses(Method::ExactCover) {
            race.add(Method::Sat, async |meter| sat.solve(pick, meter).map(Some)).blocking();
            let tiles_first = async |meter: &mut Meter| {
                let found = tiles_first(self, instance, meter).await?;
                found.iter().flatten().for_each(|_| on_tiling());
                Ok(found.filter(|found| found.is_none() || pick == Pick::Any))
            };
            if !is_packing && !self.conflicts.is_empty() {
                race.add(Method::TilesFirst, tiles_first)
                    .tickets_by(|| (!has_tiling.get()).into())
                    .after(tuning.hard_board.of(size))
                    .at_most(if pick == Pick::Any {
                        Steps::MAX
                    } else {
                        tuning.any_tiling_work.of(instance.cells.len())
                    });
            }
            if is_packing {
                race.add(Method::ExactCover, cover).tickets(tuning.exact_packing_tickets);
            } else if self.has_counts() || !tuning.uses(Method::Sat) {
                race.add(Method::ExactCover, cover).after(tuning.hard_board.of(size));
            }
            return race.answer().await;
        }
        let favor = self.areas()[1].pow(2) as u64 * if self.has_counts() { 4 } else { 1 };
        race.add(Method::ExactCover, cover).tickets(favor);
        // The smallest tiling is left to exact cover, whose hard queries have a SAT solver of their own.
        let any = async |meter: &mut Meter| {
            let found = sat.solve(Pick::Any, meter)?;
            Ok((found.is_none() || pick == Pick::Any).then_some(found))
        };
        if !is_packing && size <= tuning.largest_for_sat {
            race.add(Method::Sat, any)
                .tickets_by(|| if has_tiling.get() { 0 } else { tuning.sat_tickets })
                .after(tuning.sat_delay.of(size))
                .blocking();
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
