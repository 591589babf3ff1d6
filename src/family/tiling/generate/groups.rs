//! Boards for rules with groups. Chance hardly ever meets those, so the solver lays the tiles.

use super::map::random_map;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter};
use crate::family::Generated;
use crate::family::extremes::Extreme;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::refute::imbalance;
use crate::family::tiling::rules::{Rule, Split, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::family::tiling::solve::random_tiling;
use crate::grid::{Board, Dimensions, Map};

/// The boards that are tried in search of one with a tiling. Each is plainer than the one before.
const TRIES: usize = 6;

impl Tiling {
    /// A board of `size` that has a tiling, with some of its symbols as givens.
    pub(super) fn planted_in_groups(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        Ok(match self.solvable(size, random, meter)? {
            // Boards without a map differ only in their givens.
            Some((board, tiles))
                if self.givens && (board.map().is_none() || random.percent(60)) =>
            {
                Generated::Hit(self.with_some_givens(board, &tiles, random))
            }
            Some((board, _)) => Generated::Hit(board),
            None => Generated::Miss(self.with_plain_map(size.board(true))),
        })
    }

    pub(super) fn extremes_in_groups(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Extreme>> {
        let mut extremes = vec![Extreme::new("all-open", self.with_plain_map(size.board(true)))];
        if let Some((board, tiles)) = self.solvable(size, random, meter)?.filter(|_| self.givens) {
            extremes.push(self.most_givens(board, &tiles));
        }
        Ok(extremes)
    }

    /// `board` with a region for each row, if the rules need a map.
    pub(crate) fn with_plain_map(&self, mut board: Board) -> Board {
        if self.has_regions() {
            board.set_map(Map::of_numbers(
                board.size(),
                board.size().cells().map(|cell| cell.row()),
            ));
        }
        board
    }

    /// A random board without givens, and a random tiling of it.
    fn solvable(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<(Board, Tiles)>> {
        for tries_left in (0..TRIES).rev() {
            let mut board = size.board(true);
            if (self.has_blocked || self.optional.is_some()) && tries_left >= TRIES / 2 {
                let planted = self.up_to(Rule::Stock).planted(size, random, meter)?;
                board = planted.board().with_givens(Vec::new());
            }
            let drawn = meter.attempt(2 * BRIEF, |meter| {
                let has_map =
                    !self.has_regions() || self.draw_map(&mut board, tries_left, random, meter)?;
                if has_map { self.any_at_random(&board, random, meter) } else { Ok(None) }
            })?;
            if let Some(tiles) = drawn.flatten() {
                return Ok(Some((board, tiles)));
            }
        }
        Ok(None)
    }

    fn any_at_random(
        &self,
        board: &Board,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        if imbalance(self, board, meter)?.is_some() {
            return Ok(None);
        }
        let instance = Instance::usable(self, board, meter)?;
        random_tiling(&Matrix::new(self, &instance, Offered::EveryColor, meter)?, random, meter)
    }

    /// Gives `board` a map whose regions each have as many counted symbols of some tiling as they need. The more `stirring`, the less
    /// they look like rows. Returns false if there is no tiling even without regions.
    fn draw_map(
        &self,
        board: &mut Board,
        stirring: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let regions =
            self.groupings.iter().find(|grouping| matches!(grouping.split, Split::Regions));
        // The board has no map yet, so this draft meets all rules but the regions.
        let Some((regions, draft)) = regions.zip(self.any_at_random(board, random, meter)?) else {
            return Ok(false);
        };
        let grid = draft.grid(self, board);
        let is_counted =
            Vec::from_iter(board.cells().map(|cell| regions.symbols.contains(&grid.get(cell))));
        let share = regions.symbols.len().max(1) * regions.least.max(1);
        board.set_map(random_map(board.size(), &is_counted, share, stirring, random, meter)?);
        Ok(true)
    }
}
