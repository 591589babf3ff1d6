//! A board's frame as a petgraph graph. No edge is stored: a move is an addition.
//!
//! Every cell is a node, blocked or not; the matcher is told which ones count.

use petgraph::visit::{GraphBase, IntoNeighbors, NodeIndexable};

use crate::grid::Frame;

/// `S` holds what each move adds to a node. Nodes in the margin must not be asked for neighbors.
pub(in crate::family) struct Lattice<S> {
    nodes: usize,
    strides: S,
}

impl<S> Lattice<S> {
    pub(in crate::family) fn new(frame: Frame, strides: S) -> Self {
        Self { nodes: frame.len(), strides }
    }
}

impl<S> GraphBase for Lattice<S> {
    type NodeId = u32;
    type EdgeId = (u32, u32);
}

impl<S> NodeIndexable for Lattice<S> {
    fn node_bound(&self) -> usize {
        self.nodes
    }

    fn to_index(&self, node: u32) -> usize {
        node as usize
    }

    fn from_index(&self, index: usize) -> u32 {
        index as u32
    }
}

pub(in crate::family) struct Moves<'a> {
    strides: std::slice::Iter<'a, i32>,
    from: u32,
}

impl Iterator for Moves<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.strides.next().map(|&stride| self.from.wrapping_add_signed(stride))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.strides.size_hint()
    }
}

impl<'a, S: AsRef<[i32]>> IntoNeighbors for &'a Lattice<S> {
    type Neighbors = Moves<'a>;

    #[inline]
    fn neighbors(self, from: u32) -> Moves<'a> {
        Moves { strides: self.strides.as_ref().iter(), from }
    }
}
