//! Edmonds' forest on blocks.
//!
//! Every free cell is the even root of a tree. A matched neighbor of an even cell joins as odd, and
//! its mate as even. Two even neighbors differ in color, so they are in different trees and close an
//! augmenting path. That is flipped, its two trees fall, and their neighbors grow into the room.
//!
//! Invariant: in a block that is not growing, no cell can join a tree, and no two even cells have
//! become neighbors. So when none grows the matching is maximum, and the even cells are those that
//! some maximum matching misses.
//!
//! O(free cells * cells) at worst, and near-linear on random grids.

use super::GridMatcher;
use super::block::{Block, ByWay, Cells, WAYS, Way, each_way, next_to};
use crate::base::error::Result;
use crate::base::work::Meter;

/// The cells of one color of a chessboard.
const DARK: Cells = 0xaa55_aa55_aa55_aa55;

/// One cell: its block, and its bit.
#[derive(Clone, Copy)]
struct Spot {
    at: usize,
    cell: Cells,
}

impl GridMatcher {
    /// Makes the matching maximum.
    pub(super) fn complete(&mut self, meter: &mut Meter) -> Result<()> {
        for at in self.inner() {
            let block = &mut self.blocks.list[at];
            block.even = block.free;
            let roots = block.free;
            self.growing.offer(at, roots != 0);
            self.growing.offer_beside(&self.blocks, at, roots);
        }
        let mut layer = std::mem::take(&mut self.layer);
        while self.growing.move_to(&mut layer) {
            for &at in &layer {
                meter.tick(16)?;
                let at = self.growing.release(at);
                let meetings = self.grow(at);
                if meetings.union() != 0 {
                    meter.figures().augmentations += 1;
                    self.augment(at, meetings, meter)?;
                }
            }
        }
        self.layer = layer;
        Ok(())
    }

    /// Grows the trees as far as they go in one block. Returns its even cells that have an even
    /// neighbor that way.
    #[inline(always)]
    fn grow(&mut self, at: usize) -> ByWay<Cells> {
        let facing_even = self.blocks.facing(at, |block| block.even);
        let facing_odd = self.blocks.facing(at, |block| block.odd);
        let facing_open = self.blocks.facing(at, |block| block.open);
        let block = &mut self.blocks.list[at];
        let Block { open, mate, mut parent, mut even, mut odd, .. } = *block;
        even |= each_way(|way| mate[way] & facing_odd[way]).union();
        let near_even = loop {
            let near_even = next_to(even, facing_even);
            let mut joining = near_even.union() & open & !(even | odd);
            if joining == 0 {
                break near_even;
            }
            let mut unplaced = joining;
            each_way(|way| {
                parent[way] |= unplaced & near_even[way];
                unplaced &= !near_even[way];
            });
            let mates = each_way(|way| way.inside(joining & mate[way])).union();
            // Where both cells of a pair would join as odd, the dark one is even.
            joining &= !(mates & DARK);
            odd |= joining;
            even |= mates & !joining;
        };
        let (new_even, new_odd) = (even & !block.even, odd & !block.odd);
        (block.even, block.odd, block.parent) = (even, odd, each_way(|way| parent[way] & odd));
        let reasons = each_way(|way| {
            new_even & facing_open[way] & !(facing_odd[way] | facing_even[way])
                | new_odd & mate[way] & way.rim()
        });
        self.growing.offer_around(&self.blocks, at, reasons);
        each_way(|way| even & near_even[way])
    }

    /// Flips the path from root to root through one of the `meetings`, and fells both trees.
    #[inline(never)]
    fn augment(&mut self, at: usize, meetings: ByWay<Cells>, meter: &mut Meter) -> Result<()> {
        let cell = 1 << meetings.union().trailing_zeros();
        let (end, way) = (Spot { at, cell }, way_of(cell, meetings));
        self.flip(end, way);
        self.flip(self.step(end, way), way.back());
        while let Some(at) = self.unsettled.pop() {
            meter.tick(16)?;
            self.prune(at);
        }
        Ok(())
    }

    /// Gives `even` the neighbor `way` as its mate, and repairs the matching along its path to the
    /// root. The cells of that path leave the tree.
    fn flip(&mut self, mut even: Spot, mut way: Way) {
        loop {
            let block = &self.blocks.list[even.at];
            let (is_root, old_way) = (block.free & even.cell != 0, way_of(even.cell, block.mate));
            self.turn(even, way);
            if is_root {
                return;
            }
            let odd = self.step(even, old_way);
            let up = way_of(odd.cell, self.blocks.list[odd.at].parent);
            self.turn(odd, up);
            (even, way) = (self.step(odd, up), up.back());
        }
    }

    /// Turns a cell toward a new mate, and takes away its label.
    #[inline(always)]
    fn turn(&mut self, Spot { at, cell }: Spot, way: Way) {
        let block = &mut self.blocks.list[at];
        block.mate = each_way(|way| block.mate[way] & !cell);
        block.mate[way] |= cell;
        block.free &= !cell;
        block.even &= !cell;
        block.odd &= !cell;
        self.unsettled.offer(at, true);
        self.unsettled.offer_beside(&self.blocks, at, cell);
        self.growing.offer(at, true);
    }

    #[inline(always)]
    fn step(&self, Spot { at, cell }: Spot, way: Way) -> Spot {
        match way.inside(cell) {
            0 => Spot { at: self.blocks.beside(at, way), cell: way.across(cell) },
            cell => Spot { at, cell },
        }
    }

    /// Takes the labels from the cells of one block that are cut off from their roots.
    #[inline(always)]
    fn prune(&mut self, at: usize) {
        let facing_even = self.blocks.facing(at, |block| block.even);
        let facing_odd = self.blocks.facing(at, |block| block.odd);
        let block = &mut self.blocks.list[at];
        let Block { free, mate, parent, mut even, mut odd, .. } = *block;
        loop {
            let near_even = next_to(even, facing_even);
            odd &= each_way(|way| parent[way] & near_even[way]).union();
            let near_odd = next_to(odd, facing_odd);
            let kept = even & (free | each_way(|way| mate[way] & near_odd[way]).union());
            if std::mem::replace(&mut even, kept) == kept {
                break;
            }
        }
        let (lost_even, lost_odd) = (block.even & !even, block.odd & !odd);
        (block.even, block.odd, block.parent) = (even, odd, each_way(|way| parent[way] & odd));
        let facing_child = each_way(|way| {
            way.back().across(self.blocks.list[self.blocks.beside(at, way)].parent[way.back()])
        });
        let reasons =
            each_way(|way| lost_even & facing_child[way] | lost_odd & mate[way] & way.rim());
        self.unsettled.offer_around(&self.blocks, at, reasons);
        self.growing.offer(at, lost_even | lost_odd != 0);
    }
}

/// The first way whose set has `cell`, or any if none has.
#[inline(always)]
fn way_of(cell: Cells, sets: ByWay<Cells>) -> Way {
    let has = each_way(|way| u32::from(sets[way] & cell != 0) << way as u32).0;
    WAYS[(has[0] | has[1] | has[2] | has[3]).trailing_zeros() as usize % 4]
}
