//! Squares of 8 by 8 cells, with a word for each set of cells in one.

use std::ops::{Index, IndexMut};

/// A bit for each cell of a block, in row-major order.
pub(super) type Cells = u64;

pub(super) const SIDE: usize = 8;
pub(super) const TOP_ROW: Cells = 0xff;
const LEFT_COLUMN: Cells = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Right,
    Down,
    Left,
    Up,
}

pub(super) const WAYS: [Way; 4] = [Way::Right, Way::Down, Way::Left, Way::Up];

impl Way {
    #[inline(always)]
    pub(super) fn back(self) -> Self {
        WAYS[self as usize ^ 2]
    }

    /// The cells from which a step this way leaves the block.
    #[inline(always)]
    pub(super) fn rim(self) -> Cells {
        [LEFT_COLUMN << 7, TOP_ROW << 56, LEFT_COLUMN, TOP_ROW][self as usize]
    }

    /// Where a step this way takes those of `cells` that stay in the block.
    #[inline(always)]
    pub(super) fn inside(self, cells: Cells) -> Cells {
        (cells & !self.rim()).rotate_left([1, 8, 63, 56][self as usize])
    }

    /// Where it takes the others, in the next block.
    #[inline(always)]
    pub(super) fn across(self, cells: Cells) -> Cells {
        (cells & self.rim()).rotate_left([57, 8, 7, 56][self as usize])
    }
}

/// Calls `make` for each way. Unlike `array::map`, it is always unrolled.
#[inline(always)]
pub(super) fn each_way<T>(mut make: impl FnMut(Way) -> T) -> ByWay<T> {
    ByWay([make(Way::Right), make(Way::Down), make(Way::Left), make(Way::Up)])
}

#[derive(Clone, Copy, Default)]
pub(super) struct ByWay<T>(pub [T; 4]);

impl ByWay<Cells> {
    #[inline(always)]
    pub(super) fn union(self) -> Cells {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }
}

impl<T> Index<Way> for ByWay<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, way: Way) -> &T {
        &self.0[way as usize]
    }
}

impl<T> IndexMut<Way> for ByWay<T> {
    #[inline(always)]
    fn index_mut(&mut self, way: Way) -> &mut T {
        &mut self.0[way as usize]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub open: Cells,
    /// The open cells without a mate.
    pub free: Cells,
    /// Those that were free when the block was last settled.
    pub were_free: Cells,
    /// The labels of the alternating trees.
    pub even: Cells,
    pub odd: Cells,
    /// The cells whose mate lies that way.
    pub mate: ByWay<Cells>,
    /// The odd cells whose parent lies that way.
    pub parent: ByWay<Cells>,
}

/// The blocks in row-major order, inside a margin of empty ones.
#[derive(Default)]
pub(super) struct Blocks {
    pub list: Vec<Block>,
    /// From a block to the one below.
    pub pitch: usize,
}

impl Blocks {
    #[inline(always)]
    pub(super) fn beside(&self, at: usize, way: Way) -> usize {
        [at + 1, at + self.pitch, at - 1, at - self.pitch][way as usize]
    }

    /// The cells of the block `at` whose neighbor that way is in another block, and in its `set`.
    #[inline(always)]
    pub(super) fn facing(&self, at: usize, set: impl Fn(&Block) -> Cells) -> ByWay<Cells> {
        each_way(
            #[inline(always)]
            |way| way.back().across(set(&self.list[self.beside(at, way)])),
        )
    }
}

/// The cells whose neighbor that way is among `cells`, or is what they are `facing`.
#[inline(always)]
pub(super) fn next_to(cells: Cells, facing: ByWay<Cells>) -> ByWay<Cells> {
    each_way(|way| way.back().inside(cells) | facing[way])
}

/// The blocks that wait to be looked at, each once.
#[derive(Default)]
pub(super) struct Agenda {
    /// The first `len` wait. There is room for all blocks and one more.
    waiting: Vec<u32>,
    len: usize,
    is_waiting: Vec<bool>,
}

impl Agenda {
    pub(super) fn reset(&mut self, blocks: usize) {
        self.len = 0;
        self.waiting.resize(blocks + 1, 0);
        self.is_waiting.clear();
        self.is_waiting.resize(blocks, false);
    }

    /// Adds the block `at` if `is_due`. That is as good as random, so it does not branch.
    #[inline(always)]
    pub(super) fn offer(&mut self, at: usize, is_due: bool) {
        let (was_waiting, len) = (self.is_waiting[at], self.len);
        self.is_waiting[at] = was_waiting | is_due;
        self.waiting[len] = at as u32;
        self.len = len + usize::from(is_due & !was_waiting);
    }

    /// Adds each block beside `at` for which `reasons` has a cell.
    #[inline(always)]
    pub(super) fn offer_around(&mut self, blocks: &Blocks, at: usize, reasons: ByWay<Cells>) {
        each_way(
            #[inline(always)]
            |way| self.offer(blocks.beside(at, way), reasons[way] != 0),
        );
    }

    /// Adds each block beside `at` that has an open neighbor of one of `cells`.
    #[inline(always)]
    pub(super) fn offer_beside(&mut self, blocks: &Blocks, at: usize, cells: Cells) {
        let facing = blocks.facing(at, |block| block.open);
        self.offer_around(blocks, at, each_way(|way| cells & facing[way]));
    }

    /// The block that was added last.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.release(self.waiting[self.len]))
    }

    /// Moves all blocks to `layer`, where they wait until each is released. Returns false if there
    /// are none.
    pub(super) fn move_to(&mut self, layer: &mut Vec<u32>) -> bool {
        layer.clear();
        layer.extend(&self.waiting[..std::mem::take(&mut self.len)]);
        !layer.is_empty()
    }

    #[inline(always)]
    pub(super) fn release(&mut self, at: u32) -> usize {
        self.is_waiting[at as usize] = false;
        at as usize
    }
}
