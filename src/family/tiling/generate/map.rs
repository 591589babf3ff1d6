//! Random maps of connected regions.
//!
//! A path that winds through the rows is cut into regions. Cells then change sides along the borders, at random.

use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::grid::{Cell, Map, Offset, Size};

const SIDES: [Offset; 2] = [Offset { down: 0, right: 1 }, Offset { down: 1, right: 0 }];
/// The tries at a change, for each cell and each degree of stirring, and at most.
const CHANGES_PER_CELL: usize = 8;
const MOST_CHANGES: usize = 20_000;

/// A map whose regions keep their numbers of *counted* cells through every change.
#[derive(Clone)]
pub(crate) struct Regions {
    size: Size,
    pub(super) is_counted: Vec<bool>,
    /// The region of each cell.
    of: Vec<usize>,
}

impl Regions {
    /// Each region has `share` of the cells that are counted. The last has those that are left over, too.
    pub(super) fn random(
        size: Size,
        is_counted: Vec<bool>,
        share: usize,
        stirring: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (last, mut passed) =
            ((is_counted.iter().filter(|&&is| is).count() / share).max(1) - 1, 0);
        let mut regions = Self { size, is_counted, of: vec![0; size.area()] };
        for cell in size.cells() {
            let col = if cell.row() % 2 == 0 { cell.col() } else { size.cols - 1 - cell.col() };
            let index = size.index(Cell::new(cell.row(), col));
            regions.of[index] = (passed / share).min(last);
            passed += usize::from(regions.is_counted[index]);
        }
        for _ in 0..MOST_CHANGES.min(CHANGES_PER_CELL * size.area()) * stirring {
            regions.try_change(random, meter)?;
        }
        Ok(regions)
    }

    pub(crate) fn map(&self) -> Map {
        Map::of_numbers(self.size, self.of.iter().copied())
    }

    fn neighbors(&self, index: usize) -> impl Iterator<Item = usize> {
        let around = self.size.cell(index).around(&SIDES);
        around.filter(|&cell| self.size.contains(cell)).map(|cell| self.size.index(cell))
    }

    /// Moves a random cell to a region beside it, and if it is counted, one that is counted back. Returns false, and
    /// changes nothing, unless both regions stay connected.
    pub(crate) fn try_change(&mut self, random: &mut Random, meter: &mut Meter) -> Result<bool> {
        meter.tick(16)?;
        let index = random.below(self.size.area());
        let from = self.of[index];
        let beside =
            self.neighbors(index).map(|other| self.of[other]).filter(|&other| other != from);
        let Some(to) = random.pick(&Vec::from_iter(beside)) else { return Ok(false) };
        meter.tick(self.of.len())?;
        let mut changed = self.of.clone();
        changed[index] = to;
        if self.is_counted[index] {
            let can_go_back = |&other: &usize| {
                self.of[other] == to
                    && self.is_counted[other]
                    && self.neighbors(other).any(|near| changed[near] == from)
            };
            let Some(back) = random.pick(&Vec::from_iter((0..changed.len()).filter(can_go_back)))
            else {
                return Ok(false);
            };
            changed[back] = from;
        }
        let is_kept =
            self.is_connected(from, changed.clone()) && self.is_connected(to, changed.clone());
        if is_kept {
            self.of = changed;
        }
        Ok(is_kept)
    }

    /// Whether `region` has cells in the map `of`, and they hang together.
    fn is_connected(&self, region: usize, mut of: Vec<usize>) -> bool {
        let Some(first) = of.iter().position(|&own| own == region) else { return false };
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            if of[index] == region {
                of[index] = usize::MAX;
                waiting.extend(self.neighbors(index));
            }
        }
        !of.contains(&region)
    }
}
