//! Kingdoms with the fewest territories, with the most, and with the longest game that the first player loses.
//!
//! The last two are searched for: the best pattern with a small period is improved by hill climbing,
//! which flips one cell at a time and keeps each flip that does not lower the score.

use std::cmp::Reverse;

use super::Conquest;
use super::territories::Territories;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::family::extremes::Extreme;
use crate::grid::{Board, Size};
use crate::model::game::{Player, count};

/// The rows and columns after which a pattern repeats.
const PERIODS: [[usize; 2]; 3] = [[2, 2], [2, 3], [3, 2]];
/// Cells that the search may look at, beyond the patterns of the first period.
const CELLS_SEARCHED: usize = 1_000_000;
const FLIPS_PER_CELL: usize = 100;
/// How many boards with a lower score are offered, in case the best one is too hard to solve.
const STAND_INS: usize = 8;

fn territories([first, second]: [usize; 2]) -> usize {
    first + second
}

/// A search of the game must try every move of the player who loses, so it takes longest where the first
/// player has many territories, and is just behind. So the score counts the second player's territories, up to one more than
/// the first has, and a defeat breaks a tie.
fn defeat([first, second]: [usize; 2]) -> usize {
    2 * second.min(first + 1) + usize::from(first < second)
}

impl Conquest {
    pub(in crate::family) fn extremes(
        &self,
        size: Size,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Extreme>> {
        let boards = self.best(size, territories, random, meter)?;
        let defeats = Extreme::first_of("longest-defeat", self.best(size, defeat, random, meter)?);
        let swap = |board: &Board| Board::from_fn(size, |cell| !board.get(cell));
        let swapped = boards.iter().map(swap).collect();
        Ok(vec![
            Extreme::first_of("most-territories", boards),
            Extreme::new("all-first-player", Board::filled(size, true)),
            Extreme::new("all-second-player", Board::filled(size, false)),
            Extreme::first_of("most-territories-swapped", swapped),
            Extreme { is_trap: true, ..defeats },
        ])
    }

    /// Boards with an ever lower `score` for the territories of the first and of the second player.
    fn best(
        &self,
        size: Size,
        score: fn([usize; 2]) -> usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Board>> {
        let mut territories = Territories::new(self);
        let mut score = |board: &Board| -> Result<usize> {
            meter.tick(size.area())?;
            let position = territories.encode(board, meter)?;
            Ok(score([Player::First, Player::Second].map(|player| count(position, player))))
        };
        let (tries, mut found) = (CELLS_SEARCHED / size.area(), Vec::new());
        let patterns = PERIODS.into_iter().flat_map(|[rows, cols]| {
            // Swapping the owners changes nothing, so the last cell of a period stays clear.
            (0..1 << (rows * cols - 1)).map(move |bits: u32| (rows, cols, bits))
        });
        for (rows, cols, bits) in patterns.take(8 + tries) {
            // With the owners swapped in the lower half, each player has a share of the small territories.
            for swapped_from in [size.rows, size.rows / 2] {
                let board = Board::from_fn(size, |cell| {
                    (bits >> (cell.row() % rows * cols + cell.col() % cols) & 1 == 1)
                        != (cell.row() >= swapped_from)
                });
                found.push((score(&board)?, board));
            }
        }
        found.sort_by_key(|&(score, _)| Reverse(score));

        let (mut most, mut board) = found[0].clone();
        for _ in 0..tries.min(FLIPS_PER_CELL * size.area()) {
            let cell = size.cell(random.below(size.area()));
            board.set(cell, !board.get(cell));
            match score(&board)? {
                now if now >= most => most = now,
                _ => board.set(cell, !board.get(cell)),
            }
        }
        found.insert(usize::from(most == found[0].0), (most, board));
        found.dedup_by_key(|&mut (score, _)| score);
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
                conquest.best(size, super::territories, &mut Random::new(1), &mut Meter::default());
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
