//! The plan for a board on which tiles can lie in several ways.

use std::slice;

use super::{forced, matching};
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome};
use crate::family::Pick;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::question::{BoardTask, Task};
use crate::family::tiling::refute::{imbalance, is_out_of_stock};
use crate::family::tiling::rules::{Rule, Tiling};
use crate::family::tiling::solution::{BoardOutcome, NoTiling, Tiles, Verdict};
use crate::family::tiling::solve::{Colorer, Division, color_by_color};
use crate::grid::Board;

type Shortcut = fn(&Tiling, &Board, Pick, &mut Meter) -> Result<BoardOutcome>;

/// The methods that need no list of placements, in the order in which they are tried.
const SHORTCUTS: [(Method, Shortcut); 4] = [
    (Method::StockCount, |rules, board, _, _| match is_out_of_stock(rules, board) {
        true => Ok(Outcome::Impossible(NoTiling::WHOLE_BOARD)),
        false => Ok(Outcome::GaveUp),
    }),
    (Method::GroupCount, |rules, board, _, meter| match imbalance(rules, board, meter)? {
        Some(_) => Ok(Outcome::Impossible(NoTiling::WHOLE_BOARD)),
        None => Ok(Outcome::GaveUp),
    }),
    (Method::Matching, matching::tile),
    (Method::ColorByColor, |rules, board, _, meter| {
        color_by_color(
            rules,
            board,
            |rules, patch, meter| rules.tile(patch, Pick::Any, meter),
            meter,
        )
    }),
];

impl BoardTask<'_> {
    pub(super) async fn choose_tiles(self, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        let Self { rules, board, pick, first } = self;
        for (method, shortcut) in SHORTCUTS {
            let outcome = meter.try_method(method, |meter| shortcut(rules, board, pick, meter))?;
            if let Some(verdict) = outcome.verdict() {
                return Ok(verdict);
            }
        }
        let whole = match presolved(rules, board, meter)? {
            Ok(whole) => whole,
            Err(none) => return Ok(Err(none)),
        };
        // The parts are first solved as if the stock were endless, and together only if their tilings exceed it.
        if rules.in_force(board).are_local() {
            let is_ample = rules.stock.is_none_or(|stock| stock >= rules.most_tiles(board.count()));
            let first = &first.of_part(is_ample);
            let endless = BoardTask { rules: &rules.up_to(Rule::Colors), first, ..self };
            match endless.divide(&whole, meter).await? {
                Ok(tiles) if !rules.palette().affords(&tiles.colors) => {}
                verdict => return Ok(verdict),
            }
        }
        self.on(&whole).in_parts(slice::from_ref(&whole), Tiles::default(), meter).await
    }

    /// Colors the tiles of `whole` that are forced, and solves its other independent parts.
    async fn divide(self, whole: &Instance, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        let Division { mut forced, open } = Division::new(self.rules, whole, meter)?;
        if !forced.placements.is_empty()
            && !self.rules.colors.is_empty()
            && let Err(none) =
                forced::color(&mut Colorer::default(), self.rules, self.board, &mut forced, meter)?
        {
            return Ok(Err(none));
        }
        self.on(whole).in_parts(&open, forced, meter).await
    }
}

impl Task<'_> {
    /// Adds a tiling of each of `parts` to `tiles`.
    async fn in_parts(
        self,
        parts: &[Instance],
        mut tiles: Tiles,
        meter: &mut Meter,
    ) -> Result<Verdict<Tiles>> {
        for (index, instance) in parts.iter().enumerate() {
            meter.pause().await;
            let first = &self.first.of_part(index + 1 == parts.len());
            match (Task { instance, first, ..self }).race(self, meter).await? {
                Some(found) => tiles.extend(&found),
                None => return Ok(Err(NoTiling { near: instance.cells.first().copied() })),
            }
        }
        tiles.sort();
        Ok(Ok(tiles))
    }
}

/// The placements of `board` that the presolve leaves.
pub(super) fn presolved(
    rules: &Tiling,
    board: &Board,
    meter: &mut Meter,
) -> Result<Verdict<Instance>> {
    meter.begin(Method::Presolve);
    let instance = Instance::usable(rules, board, meter)?.presolved(meter)?;
    Ok(instance.inspect_err(|_| meter.win(Method::Presolve)))
}
