//! Two fast paths by *runs*: neighbors in a row that have one owner. If the rules link such neighbors, a run
//! lies in one territory, and can stand for all its cells. Under other rules, each cell is a run by itself.
//!
//! - [`Runs`] joins runs in place of cells, in O(cells + runs * links). A random board of 20x20 or 1000x1000 is then
//!   solved in a third to a half of the time.
//! - [`in_path`] is for a single row, whose runs are its territories. It counts them a word at a time.

use super::Conquest;
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Offset, Size};
use crate::model::game::Player;

const NEXT_IN_ROW: Offset = Offset { down: 0, right: 1 };

/// For each word of a row, the cells at which a run starts. Those in `always` start one whatever their owner.
fn starts(board: &Board, row: usize, always: u64) -> impl Iterator<Item = u64> {
    let words = board.row(row);
    let mut carry = !words[0] & 1;
    words.iter().enumerate().map(move |(at, &word)| {
        let in_row = u64::MAX >> (64 * at + 64).saturating_sub(board.cols());
        (word ^ (word << 1 | std::mem::replace(&mut carry, word >> 63)) | always) & in_row
    })
}

/// The number of territories, if the graph of `board` is a path because it has one row, and only neighbors are linked.
#[inline]
pub(super) fn in_path(rules: &Conquest, board: &Board) -> Option<usize> {
    let links = rules.links.iter().filter(|&&link| board.size().spans(link));
    (board.rows() == 1 && links.eq(&[NEXT_IN_ROW]))
        .then(|| starts(board, 0, 0).map(|starts| starts.count_ones() as usize).sum())
}

/// Links that go equally far down, to consecutive columns.
#[derive(Clone, Copy)]
struct LinkRange {
    down: usize,
    leftmost: isize,
    rightmost: isize,
}

/// A board cut into runs. Keeps its memory from one board to the next.
#[derive(Default)]
pub(super) struct Runs {
    size: Size,
    /// The links other than `NEXT_IN_ROW`.
    ranges: Vec<LinkRange>,
    /// All bits if the rules lack `NEXT_IN_ROW`, and else none.
    always_start: u64,
    /// The row-major index of each run's first cell, and then the number of cells.
    pub firsts: Vec<u32>,
    pub owners: Vec<Player>,
    of_cell: Vec<u32>,
}

impl Runs {
    pub(super) fn new(rules: &Conquest) -> Self {
        let mut ranges: Vec<LinkRange> = Vec::new();
        for link in rules.links.iter().filter(|&&link| link != NEXT_IN_ROW) {
            let (down, right) = (link.down as usize, link.right as isize);
            match ranges.last_mut() {
                Some(range) if range.down == down && range.rightmost + 1 == right => {
                    range.rightmost = right
                }
                _ => ranges.push(LinkRange { down, leftmost: right, rightmost: right }),
            }
        }
        let always_start = if rules.links.contains(&NEXT_IN_ROW) { 0 } else { u64::MAX };
        Self { ranges, always_start, ..Self::default() }
    }

    pub(super) fn cut(&mut self, board: &Board) -> &Self {
        self.size = board.size();
        self.firsts.clear();
        self.owners.clear();
        for row in 0..board.rows() {
            for (at, (starts, word)) in
                starts(board, row, self.always_start).zip(board.row(row)).enumerate()
            {
                for bit in Ones(starts) {
                    self.firsts.push((row * board.cols() + 64 * at + bit) as u32);
                    self.owners.push([Player::Second, Player::First][(word >> bit & 1) as usize]);
                }
            }
        }
        self.of_cell.clear();
        self.of_cell.resize(self.size.area(), 0);
        self.firsts[1..].iter().for_each(|&first| self.of_cell[first as usize] = 1);
        let mut sum = 0;
        for entry in &mut self.of_cell {
            sum += *entry;
            *entry = sum;
        }
        self.firsts.push(self.size.area() as u32);
        self
    }

    /// The run that holds the cell with this row-major index.
    pub(super) fn of_cell(&self, index: usize) -> usize {
        self.of_cell[index] as usize
    }

    /// Calls `linked` for every two runs that a link joins.
    #[inline]
    pub(super) fn each_link(
        &self,
        meter: &mut Meter,
        mut linked: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let Size { rows, cols } = self.size;
        let (mut row, mut row_start) = (0, 0);
        for (run, ends) in self.firsts.windows(2).enumerate() {
            meter.tick(1 + self.ranges.len())?;
            let (first, end) = (ends[0] as usize - row_start, ends[1] as usize - row_start);
            for range in self.ranges.iter().filter(|range| row + range.down < rows) {
                let left = first.saturating_add_signed(range.leftmost);
                let right = end.saturating_add_signed(range.rightmost).min(cols);
                if left < right {
                    let below = &self.of_cell[row_start + range.down * cols..];
                    for other in below[left] as usize..below[right - 1] as usize + 1 {
                        linked(run, other)?;
                    }
                }
            }
            if end == cols {
                (row, row_start) = (row + 1, row_start + cols);
            } else if self.always_start == 0 {
                linked(run, run + 1)?;
            }
        }
        Ok(())
    }
}
