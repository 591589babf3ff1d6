//! Boards for rules with groups. Chance hardly ever meets those, so the solver lays the tiles.

use super::map::Regions;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter};
use crate::family::Generated;
use crate::family::extremes::Extreme;
use crate::family::tiling::encode::{Matrix, Offered};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::refute::imbalance;
use crate::family::tiling::rules::{Rule, Tiling};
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
                let has_map = !self.has_regions()
                    || self.draw_map(&mut board, tries_left, random, meter)?.is_some();
                if has_map { self.any_at_random(&board, random, meter) } else { Ok(None) }
            })?;
            if let Some(tiles) = drawn.flatten() {
                return Ok(Some((board, tiles)));
            }
        }
        Ok(None)
    }

    pub(crate) fn any_at_random(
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
    /// they look like rows. There is none if the board has no tiling even without regions.
    pub(crate) fn draw_map(
        &self,
        board: &mut Board,
        stirring: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Regions>> {
        // The board has no map yet, so this draft meets all rules but the regions.
        let Some((grouping, draft)) = self.regions().zip(self.any_at_random(board, random, meter)?)
        else {
            return Ok(None);
        };
        let share = grouping.symbols.len().max(1) * grouping.least.max(1);
        let regions = Regions::random(
            board.size(),
            self.counted(board, &draft),
            share,
            stirring,
            random,
            meter,
        )?;
        board.set_map(regions.map());
        Ok(Some(regions))
    }

    /// `regions` with the cells counted that show a counted symbol under `tiles`.
    pub(crate) fn recount(&self, mut regions: Regions, board: &Board, tiles: &Tiles) -> Regions {
        regions.is_counted = self.counted(board, tiles);
        regions
    }

    fn counted(&self, board: &Board, tiles: &Tiles) -> Vec<bool> {
        let (grid, symbols) =
            (tiles.grid(self, board), self.regions().map_or(&[][..], |one| &one.symbols));
        board.cells().map(|cell| symbols.contains(&grid.get(cell))).collect()
    }
}
