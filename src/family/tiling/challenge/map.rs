//! Draws a map that needs no given, by hill climbing.
//!
//! One cell at a time changes its region, so that one solution stays. A change is kept unless it leaves more doubt once
//! a person's rules are used up, or lets easier rules than the wished ones finish the board.

use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::tiling::generate::Regions;
use crate::family::tiling::partly_tiled::PartlyTiled;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::Tiles;
use crate::grid::Board;
use crate::model::cover::deduce::Level;

/// Up to so many random maps are climbed from, with so much work in all.
const STARTS: usize = 12;
const WORK: Steps = 60 * BRIEF;
/// One climb tries so many changes for each cell of the board.
const CHANGES_PER_CELL: usize = 40;

impl Tiling {
    /// `board` with a new map. Under rules with one symbol, the map alone has exactly one solution, of that `level`.
    /// If none is found and no level is asked for, any map with a solution will do, since givens can make up for it.
    pub(super) fn with_new_map(
        &self,
        board: &Board,
        level: Option<Level>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Board> {
        let (end, mut solvable) = (meter.steps() + WORK, None);
        for stirring in (1..=3).rev().cycle().take(STARTS) {
            let mut board = board.without_map();
            let Some(regions) = self.draw_map(&mut board, stirring, random, meter)? else { break };
            let Some(solution) = self.any_at_random(&board, random, meter)? else { continue };
            let regions = self.recount(regions, &board, &solution);
            // With several symbols, a change would lose the solution, and no map could tell them apart anyway.
            let is_done = self.symbols.len() > 1
                || self.climb(&mut board, regions, &solution, level, random, meter)?;
            solvable = (is_done || level.is_none() && self.givens).then_some(board);
            if is_done || meter.steps() > end {
                break;
            }
        }
        let size = board.dimensions();
        let kind = level.map(|level| format!("{} ", level.name())).unwrap_or_default();
        solvable.ok_or_else(|| {
            Error::input(format!(
                "no {kind}map of {size} was found that has exactly one {}",
                self.noun()
            ))
        })
    }

    /// Changes the map of `board`, which is that of `regions`. Returns whether it has reached the `level`.
    fn climb(
        &self,
        board: &mut Board,
        mut regions: Regions,
        solution: &Tiles,
        level: Option<Level>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (mut least_doubt, end) = (u32::MAX, meter.steps() + WORK / 2);
        for _ in 0..CHANGES_PER_CELL * board.size().area() {
            let mut changed = regions.clone();
            if meter.steps() > end {
                break;
            } else if !changed.try_change(random, meter)? {
                continue;
            }
            let mut other = board.clone();
            other.set_map(changed.map());
            let position = PartlyTiled { rules: self, board: &other, laid: &Tiles::default() };
            let (reached, doubt) =
                position.level(solution, level.unwrap_or(Level::Medium), meter)?;
            if doubt <= least_doubt && level.is_none_or(|level| reached >= level) {
                (regions, *board, least_doubt) = (changed, other, doubt);
                if reached < Level::Search {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
