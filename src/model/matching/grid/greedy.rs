//! The Karp-Sipser heuristic on blocks, for a first matching that is nearly maximum.
//!
//! All free cells of a block that have one free neighbor are paired with it at once. When no block
//! has such a cell, the free cells of the next row are paired from left to right.
//!
//! Invariant: a block that has such a cell is unsettled. A block is looked at a few times for each
//! pair made in or beside it, so this takes O(cells).

use super::GridMatcher;
use super::block::{Block, ByWay, Cells, SIDE, TOP_ROW, Way, each_way, next_to};
use crate::base::error::Result;
use crate::base::work::Meter;

/// For the free cells of a row: the left one of each pair, when they are paired from the left.
const PAIRED: [u8; 256] = {
    let (mut table, mut row) = ([0; 256], 0);
    while row < 256 {
        let (mut rest, mut col) = (row, 0);
        while col < SIDE {
            if rest >> col & 3 == 3 {
                table[row] |= 1 << col;
                rest &= !(3 << col);
            }
            col += 1;
        }
        row += 1;
    }
    table
};

impl GridMatcher {
    pub(super) fn greedy(&mut self, meter: &mut Meter) -> Result<()> {
        self.inner().rev().for_each(|at| self.unsettled.offer(at, true));
        self.settle_all(meter)?;
        // Going by whole rows of the grid leaves half as many augmenting paths as going by blocks.
        for row in 0..self.inner().len() / self.blocks.pitch * SIDE {
            let shift = row % SIDE * SIDE;
            for at in self.band(row) {
                meter.tick(4)?;
                let free = self.blocks.list[at].free >> shift & TOP_ROW;
                let lefts = Cells::from(PAIRED[free as usize]);
                // The last cell, if it is left over, may have a partner in the next block.
                let chosen = lefts | free & !(lefts << 1) & Way::Right.rim();
                if chosen != 0 {
                    self.settle(at, chosen << shift);
                }
            }
            self.settle_all(meter)?;
        }
        Ok(())
    }

    #[inline]
    fn settle_all(&mut self, meter: &mut Meter) -> Result<()> {
        while let Some(at) = self.unsettled.pop() {
            meter.tick(16)?;
            self.settle(at, 0);
        }
        Ok(())
    }

    /// Pairs the `chosen` cells of a block to the right, and then all of its cells that have no
    /// choice.
    fn settle(&mut self, at: usize, chosen: Cells) {
        let Block { mut free, were_free, .. } = self.blocks.list[at];
        let facing = self.blocks.facing(at, |block| block.free);
        // The cells that have taken their neighbor that way.
        let mut takers = ByWay::<Cells>::default();
        let mut take = |way: Way, cells: Cells, free: &mut Cells| {
            let cells = cells & *free & (way.back().inside(*free) | facing[way]);
            *free &= !(cells | way.inside(cells));
            takers[way] |= cells;
        };
        take(Way::Right, chosen, &mut free);
        loop {
            let ByWay([right, down, left, up]) = next_to(free, facing);
            let forced = free & (right ^ down ^ left ^ up) & !(right & down | left & up);
            if forced == 0 {
                break;
            }
            each_way(|way| take(way, forced, &mut free));
        }
        if free == were_free {
            return;
        }
        let block = &mut self.blocks.list[at];
        (block.free, block.were_free) = (free, free);
        block.mate =
            each_way(|way| block.mate[way] | takers[way] | way.back().inside(takers[way.back()]));
        each_way(
            #[inline(always)]
            |way| {
                let (next, taken) = (self.blocks.beside(at, way), way.across(takers[way]));
                self.blocks.list[next].free &= !taken;
                self.blocks.list[next].mate[way.back()] |= taken;
                self.unsettled.offer(next, facing[way] & were_free & !free != 0);
            },
        );
    }
}
