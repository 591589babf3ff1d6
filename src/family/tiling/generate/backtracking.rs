//! A board on which plain backtracking takes exponential time: many free choices, and the contradiction last.
//!
//! A search in reading order colors the lone tiles first, fails in the last corner, and then tries that
//! corner again for each coloring of the lone tiles.

use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter};
use crate::family::tiling::rules::{Placement, Tiling};
use crate::family::{Generated, Pick, attempts};
use crate::grid::{Board, Cell, Contact, Dimensions};

/// How many ways of laying the lone tiles are compared.
const PACKINGS: usize = 200;

impl Tiling {
    pub(super) fn backtracking_trap(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        if self.colors.len() < 2 {
            return Ok(Generated::Miss(self.planted(size, random, meter)?.board()));
        }
        let open = size.board(true);
        let corner = meter.attempt(BRIEF, |meter| self.uncolorable_corner(&open, random, meter))?;
        // Some rules can color any tiles. The contradiction is then one cell that no tile covers.
        let corner = corner.flatten().unwrap_or_else(|| vec![last_cell(&open)]);

        let (mut board, mut most) = (Board::empty(), 0);
        for attempt in 0..attempts(size.picture()).min(PACKINGS) {
            let skipped = if attempt == 0 { 0 } else { random.below(50) };
            let (packed, choices) =
                self.with_lone_tiles(&open, &corner, || random.percent(skipped), meter)?;
            if attempt == 0 || choices > most {
                (board, most) = (packed, choices);
            }
        }
        let verdict = meter.attempt(BRIEF, |meter| self.tile(&board, Pick::Any, meter))?;
        let is_trap = matches!(verdict, Some(Err(_))) && most > 0;
        Ok(if is_trap { Generated::Hit(board) } else { Generated::Miss(board) })
    }

    /// The board of the `corner` and of lone tiles, laid in reading order but where a place `is_skipped`.
    /// With it comes the number of those tiles.
    fn with_lone_tiles(
        &self,
        open: &Board,
        corner: &[Cell],
        mut is_skipped: impl FnMut() -> bool,
        meter: &mut Meter,
    ) -> Result<(Board, usize)> {
        let (layout, apart) =
            (open.layout(), [self.conflicts.clone(), self.grid.neighbors(Contact::Edge)].concat());
        let (mut board, mut room) = (open.with_cells(|_| false), open.clone());
        let mut take = |cell: Cell, room: &mut Board| {
            board.set(cell, true);
            let near = layout.around(cell, &apart).filter(|&near| open.has(near));
            near.chain([cell]).for_each(|near| room.set(near, false));
        };
        corner.iter().for_each(|&cell| take(cell, &mut room));
        let (mut shapes, mut uses) =
            (Vec::from_iter(self.usable_shapes()), vec![0; self.tiles.len()]);
        shapes.sort_by_key(|(shape, _)| shape.cells.len());
        for (shape, index) in shapes {
            let tile = shape.tile as usize;
            for anchor in open.cells() {
                meter.tick(8 + apart.len())?;
                if uses[tile] < self.tiles[tile].most && shape.fits(&room, anchor) && !is_skipped()
                {
                    uses[tile] += 1;
                    self.cells(Placement { anchor, shape: index }, layout)
                        .for_each(|cell| take(cell, &mut room));
                }
            }
        }
        Ok((board, uses.iter().sum()))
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
