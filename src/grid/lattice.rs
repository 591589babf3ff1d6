//! A board's frame as a petgraph graph. No edge is stored: a node's neighbor is its index plus a stride.
//!
//! Every cell is a node, blocked or not; the matcher is told which ones count.

use petgraph::visit::{GraphBase, IntoNeighbors, NodeIndexable};

use super::Frame;

/// What to add to a node's index to reach each of its neighbors.
pub(crate) trait Strides {
    fn of(&self, node: u32) -> &[i32];
}

/// The same at every node.
impl<S: AsRef<[i32]>> Strides for S {
    #[inline]
    fn of(&self, _: u32) -> &[i32] {
        self.as_ref()
    }
}

/// `S` holds the stride of each offset. Nodes in the margin must not be asked for neighbors.
pub(crate) struct Lattice<S> {
    nodes: usize,
    strides: S,
}

impl<S> Lattice<S> {
    pub(crate) fn new(frame: Frame, strides: S) -> Self {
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

pub(crate) struct Adjacent<'a> {
    strides: std::slice::Iter<'a, i32>,
    from: u32,
}

impl Iterator for Adjacent<'_> {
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

impl<'a, S: Strides> IntoNeighbors for &'a Lattice<S> {
    type Neighbors = Adjacent<'a>;

    #[inline]
    fn neighbors(self, from: u32) -> Adjacent<'a> {
        Adjacent { strides: self.strides.of(from).iter(), from }
    }
}
