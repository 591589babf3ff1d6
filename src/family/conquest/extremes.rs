//! Kingdoms with the fewest territories, and with the most.
//!
//! The most are searched for: the best pattern with a small period is improved by hill climbing,
//! which flips one cell at a time and keeps each flip that loses no territory.

use std::cmp::Reverse;

use super::Conquest;
use super::encode::Territories;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::family::extremes::Extreme;
use crate::grid::{Board, Size};

/// The rows and columns after which a pattern repeats.
const PERIODS: [[usize; 2]; 3] = [[2, 2], [2, 3], [3, 2]];
/// Cells that the search may look at, beyond the patterns of the first period.
const CELLS_SEARCHED: usize = 1_000_000;
const FLIPS_PER_CELL: usize = 100;
/// How many boards with fewer territories are offered, in case the fullest one is too hard to solve.
const STAND_INS: usize = 8;

impl Conquest {
    pub(in crate::family) fn extremes(
        &self,
        size: Size,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Extreme>> {
        let boards = self.most_territories(size, random, meter)?;
        let swap = |board: &Board| Board::from_fn(size, |cell| !board.get(cell));
        let swapped = boards.iter().map(swap).collect();
        Ok(vec![
            Extreme { name: "most-territories", boards },
            Extreme::new("all-first-player", Board::filled(size, true)),
            Extreme::new("all-second-player", Board::filled(size, false)),
            Extreme { name: "most-territories-swapped", boards: swapped },
        ])
    }

    /// Boards with ever fewer territories.
    fn most_territories(
        &self,
        size: Size,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Board>> {
        let mut territories = Territories::new(self);
        let mut count = |board: &Board| -> Result<usize> {
            meter.tick(size.area())?;
            Ok(territories.encode(board, meter)?.node_count())
        };
        let (tries, mut found) = (CELLS_SEARCHED / size.area(), Vec::new());
        let patterns = PERIODS.into_iter().flat_map(|[rows, cols]| {
            // Swapping the owners changes nothing, so the last cell of a period stays clear.
            (0..1 << (rows * cols - 1)).map(move |bits: u32| (rows, cols, bits))
        });
        for (rows, cols, bits) in patterns.take(8 + tries) {
            let board = Board::from_fn(size, |cell| {
                bits >> (cell.row() % rows * cols + cell.col() % cols) & 1 == 1
            });
            found.push((count(&board)?, board));
        }
        found.sort_by_key(|&(count, _)| Reverse(count));

        let (mut most, mut board) = found[0].clone();
        for _ in 0..tries.min(FLIPS_PER_CELL * size.area()) {
            let cell = size.cell(random.below(size.area()));
            board.set(cell, !board.get(cell));
            match count(&board)? {
                now if now >= most => most = now,
                _ => board.set(cell, !board.get(cell)),
            }
        }
        found.insert(usize::from(most == found[0].0), (most, board));
        found.dedup_by_key(|&mut (count, _)| count);
        Ok(found.into_iter().take(1 + STAND_INS).map(|(_, board)| board).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::Family;
    use crate::rules::Rules;

    /// The territories under king moves, by merging the labels of neighbors.
    fn territories(size: Size, owner: impl Fn(usize) -> bool) -> usize {
        let near = |one, other| size.cell(one).distance(size.cell(other)) == 1;
        let mut labels = Vec::from_iter(0..size.area());
        for one in 0..size.area() {
            for other in (0..one).filter(|&other| near(one, other) && owner(one) == owner(other)) {
                let (old, new) = (labels[one], labels[other]);
                labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
            }
        }
        (0..size.area()).filter(|&cell| labels[cell] == cell).count()
    }

    #[test]
    fn the_search_finds_the_most_territories() {
        let rules = Rules::builtin("twokings").unwrap();
        let Family::Conquest(conquest) = &*rules.family else { panic!("it is a conquest") };
        for (rows, cols) in [(1, 1), (1, 9), (2, 5), (3, 3), (3, 4), (3, 5), (4, 4)] {
            let size = Size { rows, cols };
            let boards =
                conquest.most_territories(size, &mut Random::new(1), &mut Meter::default());
            let found = boards.unwrap().remove(0);
            let all = (0..1 << (size.area() - 1))
                .map(|bits| territories(size, |cell| bits >> cell & 1 == 1));
            assert_eq!(
                Some(territories(size, |cell| found.get(size.cell(cell)))),
                all.max(),
                "{size}"
            );
        }
    }
}
