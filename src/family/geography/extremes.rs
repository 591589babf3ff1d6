//! Fields with the longest game, the fewest moves, the longest corridor and the most regions.

use super::Geography;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::extremes::Extreme;
use crate::grid::{Board, Cell, Given, Size};

/// Orders in which a corridor sweeps a field: by rows, by columns, by diagonals, and in a spiral.
const SWEEPS: [fn(Cell, Size) -> usize; 4] = [
    |cell, _| cell.row(),
    |cell, _| cell.col(),
    |cell, _| cell.row() + cell.col(),
    |cell, size| {
        let to_edge = |place: usize, length: usize| place.min(length - 1 - place);
        to_edge(cell.row(), size.rows).min(to_edge(cell.col(), size.cols))
    },
];

/// How often a corridor may enter a cell that it has backed out of.
const ENTRIES: u8 = 4;

impl Geography {
    pub(in crate::family) fn extremes(
        &self,
        size: Size,
        meter: &mut Meter,
    ) -> Result<Vec<Extreme>> {
        let mut longest = Vec::new();
        for sweep in SWEEPS {
            let corridor = self.corridor(size, sweep, meter)?;
            if corridor.len() > longest.len() {
                longest = corridor;
            }
        }
        let mut corridor = Board::filled(size, false);
        longest.into_iter().for_each(|cell| corridor.set(cell, true));
        let mut extremes = vec![
            Extreme::all_open(size),
            Extreme::new("longest-corridor", corridor),
            Extreme::all_blocked(size),
            Extreme::new("most-regions", self.lone_cells(size, meter)?),
        ];
        if let Some(symbol) = self.start {
            // The corridor begins in this corner too.
            let cell = Cell::default();
            for field in extremes.iter_mut().flat_map(|extreme| &mut extreme.boards) {
                field.set(cell, true);
                *field = field.clone().with_givens(vec![Given { cell, symbol }]);
            }
        }
        Ok(extremes)
    }

    /// A long path without shortcuts, from the first cell. A depth-first search always steps to the
    /// cell that comes first in the `sweep`, among those that touch the path only at its tip.
    /// O(cells × moves²).
    fn corridor(
        &self,
        size: Size,
        sweep: fn(Cell, Size) -> usize,
        meter: &mut Meter,
    ) -> Result<Vec<Cell>> {
        let around = |cell: Cell| cell.around(&self.moves).filter(|&next| size.contains(next));
        let rank = |cell: Cell| (sweep(cell, size), cell.col(), cell.row());
        // A cell of the path touches itself twice, so that it is never entered again.
        let touches = |cell: Cell| around(cell).chain([cell; 2]).map(|near| size.index(near));
        let (mut touched, mut entries) = (vec![0_u16; size.area()], vec![0; size.area()]);
        // The first `shared` cells of the longest path are those of the current one.
        let (mut path, mut longest, mut shared) = (Vec::new(), Vec::new(), 0);
        let mut next = Some(Cell::default());
        loop {
            meter.tick(16 * self.moves.len())?;
            let mut left = None;
            if let Some(cell) = next {
                path.push(cell);
                entries[size.index(cell)] += 1;
                touches(cell).for_each(|near| touched[near] += 1);
            } else if let Some(cell) = path.pop() {
                touches(cell).for_each(|near| touched[near] -= 1);
                (left, shared) = (Some(rank(cell)), shared.min(path.len()));
            }
            if path.len() > longest.len() {
                longest.truncate(shared);
                longest.extend_from_slice(&path[shared..]);
                shared = path.len();
            }
            let Some(&tip) = path.last() else { return Ok(longest) };
            let is_free = |index: usize| touched[index] == 1 && entries[index] < ENTRIES;
            next = around(tip)
                .filter(|&cell| Some(rank(cell)) > left && is_free(size.index(cell)))
                .min_by_key(|&cell| rank(cell));
        }
    }

    /// Opens each cell, in reading order, that no move joins to an open one.
    fn lone_cells(&self, size: Size, meter: &mut Meter) -> Result<Board> {
        let mut field = Board::filled(size, false);
        for cell in size.cells() {
            meter.tick(2 * self.moves.len())?;
            let is_alone = cell.around(&self.moves).all(|near| !field.get(near));
            field.set(cell, is_alone);
        }
        Ok(field)
    }
}
