//! A fast path for the square grid with holes, in which a cell has four neighbors.
//!
//! It runs the algorithms of [`Matcher`](super::Matcher), Karp-Sipser and then Edmonds' forest, on
//! blocks of 8 by 8 cells with a word for each set of cells. The grid has no odd cycle, so there are
//! no blossoms.
//!
//! On random grids of 100x100 and 1000x1000 with holes, it takes 0.2 to 0.4 of the time.

mod block;
mod forest;
mod greedy;

use crate::base::error::Result;
use crate::base::work::Meter;
use block::{Agenda, Block, Blocks, SIDE, Way, next_to};

/// Keeps its memory from one grid to the next.
#[derive(Default)]
pub(crate) struct GridMatcher {
    blocks: Blocks,
    /// Blocks in which the trees may grow, and those whose turn it is.
    growing: Agenda,
    layer: Vec<u32>,
    /// Blocks in which a change may force others: pairs at first, and later the fall of a tree.
    unsettled: Agenda,
}

impl GridMatcher {
    /// Finds a maximum matching of the set bits of `rows`, none of which is past `cols`.
    pub(crate) fn maximize<'a>(
        &mut self,
        rows: impl ExactSizeIterator<Item = &'a [u64]>,
        cols: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        self.blocks.pitch = cols.div_ceil(SIDE) + 1;
        let len = (rows.len().div_ceil(SIDE) + 2) * self.blocks.pitch;
        self.blocks.list.clear();
        self.blocks.list.resize(len, Block::default());
        self.growing.reset(len);
        self.unsettled.reset(len);
        for (row, words) in rows.enumerate() {
            meter.tick(self.blocks.pitch)?;
            let band = self.band(row);
            for (blocks, word) in self.blocks.list[band].chunks_mut(8).zip(words) {
                for (block, byte) in blocks.iter_mut().zip(word.to_le_bytes()) {
                    block.open |= u64::from(byte) << (row % SIDE * SIDE);
                }
            }
        }
        for at in self.inner() {
            let open = self.blocks.list[at].open;
            let near = next_to(open, self.blocks.facing(at, |block| block.open));
            let edges = [Way::Right, Way::Down].map(|way| (open & near[way]).count_ones());
            meter.figures().edges += (edges[0] + edges[1]) as usize;
            self.blocks.list[at] = Block { open, free: open, were_free: open, ..Block::default() };
        }
        self.greedy(meter)?;
        self.complete(meter)
    }

    /// After [`Self::maximize`]: the cells of `row` that some maximum matching leaves free, as a
    /// byte for every eight.
    pub(crate) fn avoidable(&self, row: usize) -> impl Iterator<Item = u8> {
        let blocks = self.blocks.list[self.band(row)].iter();
        blocks.map(move |block| (block.even >> (row % SIDE * SIDE)) as u8)
    }

    /// The blocks that `row` runs through.
    fn band(&self, row: usize) -> std::ops::Range<usize> {
        let start = (row / SIDE + 1) * self.blocks.pitch;
        start..start + self.blocks.pitch - 1
    }

    /// All blocks but the margins above and below.
    fn inner(&self) -> std::ops::Range<usize> {
        self.blocks.pitch..self.blocks.list.len() - self.blocks.pitch
    }
}
