//! The board itself as a petgraph graph. No edge is stored: a move is an addition.

use petgraph::visit::{GraphBase, IntoNeighbors, IntoNodeIdentifiers, NodeIndexable};

use crate::board::{Board, Cell, Frame, Offset, spell_row};

#[derive(Default)]
pub(super) struct Lattice {
    pub frame: Frame,
    /// 1 for an open cell, by the frame's index.
    open: Vec<u8>,
    strides: Vec<i32>,
}

impl Lattice {
    pub(super) fn load(&mut self, board: &Board, moves: &[Offset]) {
        let moves = Offset::both_ways(moves).filter(|&offset| board.size().spans(offset));
        self.frame = Frame::new(board.size(), moves.clone());
        self.strides.clear();
        self.strides.extend(moves.map(|offset| self.frame.stride(offset) as i32));
        self.open.clear();
        self.open.resize(self.frame.len(), 0);
        for row in 0..board.rows() {
            let start = self.frame.index(Cell::new(row, 0));
            spell_row(board.row(row), [0, 1], &mut self.open[start..][..board.cols()]);
        }
    }
}

impl GraphBase for Lattice {
    type NodeId = u32;
    type EdgeId = (u32, u32);
}

impl NodeIndexable for Lattice {
    fn node_bound(&self) -> usize {
        self.open.len()
    }

    fn to_index(&self, node: u32) -> usize {
        node as usize
    }

    fn from_index(&self, index: usize) -> u32 {
        index as u32
    }
}

pub(super) struct OpenCells<'a> {
    open: &'a [u8],
    next: usize,
}

impl Iterator for OpenCells<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.next += self.open[self.next..].iter().position(|&open| open != 0)? + 1;
        Some(self.next as u32 - 1)
    }
}

impl<'a> IntoNodeIdentifiers for &'a Lattice {
    type NodeIdentifiers = OpenCells<'a>;

    fn node_identifiers(self) -> OpenCells<'a> {
        OpenCells { open: &self.open, next: 0 }
    }
}

pub(super) struct Moves<'a> {
    open: &'a [u8],
    strides: std::slice::Iter<'a, i32>,
    from: u32,
}

impl Iterator for Moves<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let mut targets =
            self.strides.by_ref().map(|&stride| self.from.wrapping_add_signed(stride));
        targets.find(|&to| self.open[to as usize] != 0)
    }
}

impl<'a> IntoNeighbors for &'a Lattice {
    type Neighbors = Moves<'a>;

    #[inline]
    fn neighbors(self, from: u32) -> Moves<'a> {
        Moves { open: &self.open, strides: self.strides.iter(), from }
    }
}
