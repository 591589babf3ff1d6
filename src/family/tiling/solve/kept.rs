//! A short search in an exact cover matrix that is kept from one board to the next.
//!
//! Puzzles with groups come by the thousand, differ only in their givens, and have one solution or few. Building the matrix
//! would take many times as long as searching it. A board with another size, map or blocked cell gets a new one.

use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::family::Pick;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{Coverage, InForce, Placement, Tiling};
use crate::family::tiling::solution::{BoardOutcome, NoTiling, Tiles};
use crate::grid::{Board, Cell};
use crate::model::coloring::Color;
use crate::model::cover::BitSearch;

#[derive(Default)]
pub(crate) struct KeptMatrix(Option<Kept>);

struct Kept {
    /// Without givens.
    board: Board,
    cells: Vec<Cell>,
    /// The tile of each option that is one. They are sorted.
    tiles: Vec<(Placement, Color)>,
    /// The size of the matrix.
    size: usize,
    search: BitSearch,
}

impl Kept {
    fn new(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<Self> {
        let board = board.clone().with_givens(Vec::new());
        let instance = Instance::whole(rules, &board, meter)?;
        let matrix = Matrix::new(rules, &instance, Offered::EveryColor, meter)?;
        let Matrix { cover, tiles, .. } = &matrix;
        let is_gap = |option: u32| option as usize >= tiles.len() && cover.is_gap(option);
        let search =
            BitSearch::new(cover, is_gap, |option, cell| matrix.label(option, cell), meter)?;
        let tiles =
            tiles.iter().map(|&(index, color)| (instance.placements[index as usize], color));
        let (tiles, size) = (tiles.collect(), cover.options.total());
        Ok(Self { board, cells: instance.cells, tiles, size, search })
    }
}

impl KeptMatrix {
    /// The smallest tiling is found by comparing all, so it gives up if they are many.
    pub(crate) fn tile(
        &mut self,
        rules: &Tiling,
        board: &Board,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<BoardOutcome> {
        let enough = (pick == Pick::Any).then_some(1);
        let Some(all) = self.tilings(rules, board, enough, meter)? else {
            return Ok(Outcome::GaveUp);
        };
        let ranks = |tiles: &Tiles| {
            let grid = tiles.grid(rules, board);
            Vec::from_iter(board.set_cells().map(|cell| rules.rank(grid.get(cell))))
        };
        // Most boards have one tiling, which is then compared with nothing.
        let smallest = all.into_iter().min_by(|one, other| ranks(one).cmp(&ranks(other)));
        Ok(smallest.ok_or(NoTiling::WHOLE_BOARD).into())
    }

    /// All tilings of `board`, or `enough` of them. It gives `None` if that would be more than a few, or take long.
    pub(crate) fn tilings(
        &mut self,
        rules: &Tiling,
        board: &Board,
        enough: Option<u64>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Tiles>>> {
        let InForce {
            cover,
            optional: _,
            colors: _,
            conflicts: _,
            stock: _,
            counts: _,
            groups,
            givens: _,
        } = rules.in_force(board);
        let (tuning, area) = (meter.tuning, board.size().area());
        if !groups || cover == Coverage::Most || area > tuning.largest_kept_board {
            return Ok(None);
        }
        if self.0.as_ref().is_none_or(|kept| kept.board.all_but_givens() != board.all_but_givens())
        {
            self.0 = meter.attempt(u64::MAX, |meter| Kept::new(rules, board, meter))?;
        }
        let Some(Kept { cells, tiles, size, search, .. }) = &mut self.0 else { return Ok(None) };
        let givens = board.givens().iter().map(|given| (given.cell.rank(cells), given.symbol));
        let most = enough.unwrap_or(u64::MAX).min(tuning.few_tilings + 1);
        let search = |meter: &mut Meter| search.solutions(givens, most as usize, meter);
        let found = meter.attempt(tuning.kept_matrix_work.of(*size), search)?;
        let decode = |mut options: Vec<u32>| {
            options.sort_unstable();
            options.iter().filter_map(|&option| tiles.get(option as usize).copied()).collect()
        };
        let found = found.filter(|found| found.len() as u64 <= tuning.few_tilings);
        Ok(found.map(|found| found.into_iter().map(decode).collect()))
    }
}
