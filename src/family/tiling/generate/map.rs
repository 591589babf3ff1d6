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

struct Regions<'a> {
    size: Size,
    is_counted: &'a [bool],
    /// The region of each cell.
    of: Vec<usize>,
}

/// A map in which each region has `share` of the cells that are counted. The last has those that are left over, too.
pub(super) fn random_map(
    size: Size,
    is_counted: &[bool],
    share: usize,
    stirring: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Map> {
    let mut regions = Regions { size, is_counted, of: vec![0; size.area()] };
    let (last, mut passed) = ((is_counted.iter().filter(|&&is| is).count() / share).max(1) - 1, 0);
    for cell in size.cells() {
        let col = if cell.row() % 2 == 0 { cell.col() } else { size.cols - 1 - cell.col() };
        let index = size.index(Cell::new(cell.row(), col));
        regions.of[index] = (passed / share).min(last);
        passed += usize::from(is_counted[index]);
    }
    for _ in 0..MOST_CHANGES.min(CHANGES_PER_CELL * size.area()) * stirring {
        meter.tick(16)?;
        regions.try_change(random.below(size.area()), random, meter)?;
    }
    Ok(Map::of_numbers(size, regions.of.into_iter()))
}

impl Regions<'_> {
    fn neighbors(&self, index: usize) -> impl Iterator<Item = usize> {
        let around = self.size.cell(index).around(&SIDES);
        around.filter(|&cell| self.size.contains(cell)).map(|cell| self.size.index(cell))
    }

    /// Moves the cell `index` to a region beside it, and if it is counted, one that is counted back. Both regions stay connected.
    fn try_change(&mut self, index: usize, random: &mut Random, meter: &mut Meter) -> Result<()> {
        let from = self.of[index];
        let beside =
            self.neighbors(index).map(|other| self.of[other]).filter(|&other| other != from);
        let Some(to) = random.pick(&Vec::from_iter(beside)) else { return Ok(()) };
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
                return Ok(());
            };
            changed[back] = from;
        }
        if self.is_connected(from, changed.clone()) && self.is_connected(to, changed.clone()) {
            self.of = changed;
        }
        Ok(())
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
