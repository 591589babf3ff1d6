//! The plan for tiles that have no choice of place. What is left is to color a graph.

use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome};
use crate::family::tiling::rules::{InForce, Tiling};
use crate::family::tiling::solution::{BoardOutcome, NoTiling, Tiles, Verdict};
use crate::family::tiling::solve::{Colorer, Forced, ForcedTiles};
use crate::grid::Board;

/// Keeps its memory from one board to the next.
#[derive(Default)]
pub(super) struct ForcedPlan {
    forced: ForcedTiles,
    colorer: Colorer,
    tiles: Tiles,
}

impl ForcedPlan {
    /// The smallest tiling. It gives up at the first tile that has a choice.
    pub(super) fn tile(
        &mut self,
        rules: &Tiling,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<BoardOutcome> {
        if !meter.tries(Method::ForcedTiles) {
            return Ok(Outcome::GaveUp);
        }
        // The coloring sees to the stock, and to conflicts and givens that are about colors.
        let InForce { cover: _, optional: _, colors, conflicts, stock: _, counts, groups, givens } =
            rules.in_force(board);
        let Self { forced, colorer, tiles } = self;
        tiles.clear();
        let none = match forced.run(rules, board, &mut tiles.placements, meter)? {
            Forced::Stuck(cell) => NoTiling::near(cell),
            Forced::Covered if counts && rules.miscounted(&tiles.placements).is_some() => {
                NoTiling::WHOLE_BOARD
            }
            Forced::Covered if !groups && (colors || !givens && !conflicts) => {
                return Ok(color(colorer, rules, board, tiles, meter)?
                    .map(|()| tiles.clone())
                    .into());
            }
            Forced::Covered | Forced::Choice => return Ok(Outcome::GaveUp),
        };
        meter.win(Method::ForcedTiles);
        Ok(Outcome::Impossible(none))
    }
}

/// Gives the sorted `tiles` their smallest colors: by the small coloring if it can, and else by recoloring.
pub(super) fn color(
    colorer: &mut Colorer,
    rules: &Tiling,
    board: &Board,
    tiles: &mut Tiles,
    meter: &mut Meter,
) -> Result<Verdict<()>> {
    let InForce {
        cover: _,
        optional: _,
        colors,
        conflicts: _,
        stock: _,
        counts: _,
        groups: _,
        givens,
    } = rules.in_force(board);
    let given_colors = if colors && givens { board.givens() } else { &[] };
    meter.figures().nodes += tiles.placements.len();
    if tiles.placements.len() <= meter.tuning.few_tiles
        && given_colors.is_empty()
        && meter.tries(Method::SmallColoring)
        && let Some(verdict) = colorer.color_few(rules, board, tiles, meter)?.verdict()
    {
        meter.win(Method::SmallColoring);
        return Ok(verdict);
    }
    meter.begin(Method::Recoloring);
    colorer
        .color(rules, board, given_colors, tiles, meter)
        .inspect(|_| meter.win(Method::Recoloring))
}
