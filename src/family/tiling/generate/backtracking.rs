//! A board on which plain backtracking takes exponential time: many free choices, and the contradiction last.
//!
//! A search in reading order colors the lone tiles first, fails in the last corner, and then tries that
//! corner again for each coloring of the lone tiles.

use rustc_hash::FxHashSet;

use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter};
use crate::family::tiling::rules::{Rule, Tiling};
use crate::family::{Generated, Pick};
use crate::grid::{Board, Cell, Contact, Dimensions};

impl Tiling {
    pub(super) fn backtracking_trap(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        if self.colors.len() < 2 || !self.suits_chance() {
            return Ok(Generated::Miss(self.planted(size, random, meter)?.board()));
        }
        let open = size.board(true);
        let corner = meter.attempt(BRIEF, |meter| self.uncolorable_corner(&open, random, meter))?;
        // Some rules can color any tiles. The contradiction is then one cell that no tile covers.
        let corner = corner.flatten().unwrap_or_else(|| vec![last_cell(&open)]);

        // Packed in one color, no two tiles conflict, so the color of each is a free choice.
        let mut lone = self.up_to(Rule::Colors).in_one_color();
        lone.conflicts.extend(self.grid.neighbors(Contact::Edge));
        lone.tiles.iter_mut().for_each(|tile| tile.least = 0);
        let near = corner
            .iter()
            .flat_map(|&cell| open.layout().around(cell, &lone.conflicts).chain([cell]));
        let near = FxHashSet::from_iter(near);
        let mut board = lone
            .densest(&open.with_cells(|cell| !near.contains(&cell)), true, random, meter)?
            .board();
        let has_choices = board.count() > 0;
        corner.into_iter().for_each(|cell| board.set(cell, true));
        let verdict = meter.attempt(BRIEF, |meter| self.tile(&board, Pick::Any, meter))?;
        let is_trap = has_choices && matches!(verdict, Some(Err(_)));
        Ok(if is_trap { Generated::Hit(board) } else { Generated::Miss(board) })
    }

    /// The cells of the smallest uncolorable board that is found, moved to the end of the `open` one.
    fn uncolorable_corner(
        &self,
        open: &Board,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>> {
        let (size, end) = (open.dimensions(), last_cell(open));
        for side in (2..=size.longest() / 2).filter(|_| !self.conflicts.is_empty()) {
            let small = size.map(|_, length| length.min(side));
            if let Generated::Hit(corner) = self.trap(small, false, random, meter)? {
                let point = |cell| corner.layout().point(cell);
                let last = point(last_cell(&corner));
                let moved = |cell| end.step(open.layout().offset(point(cell) - last));
                return Ok(Some(
                    corner.set_cells().map(moved).filter(|&cell| open.has(cell)).collect(),
                ));
            }
        }
        Ok(None)
    }
}

fn last_cell(board: &Board) -> Cell {
    board.cells().last().unwrap_or_default()
}
