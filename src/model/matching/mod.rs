//! Maximum matching, and the nodes that every maximum matching covers.
//!
//! A first matching comes from [`Matching::greedy`] or from petgraph. [`Forest::complete`] then
//! makes it maximum, and leaves behind the Gallai-Edmonds labels.

mod blossom;
mod forest;
mod gabow;
mod greedy;

use petgraph::visit::{IntoNeighbors, IntoNodeIdentifiers, NodeIndexable};

pub(crate) use forest::Forest;

/// A node's index in its graph.
type Node = u32;
const NONE: Node = Node::MAX;

/// What the matchers ask of an undirected petgraph graph, with nodes as their indices.
pub(crate) trait Graph: IntoNeighbors + IntoNodeIdentifiers + NodeIndexable {
    #[inline]
    fn nodes(self) -> impl Iterator<Item = Node> {
        self.node_identifiers().map(move |id| self.to_index(id) as Node)
    }

    #[inline]
    fn around(self, node: Node) -> impl Iterator<Item = Node> {
        self.neighbors(self.from_index(node as usize)).map(move |id| self.to_index(id) as Node)
    }
}

impl<G: IntoNeighbors + IntoNodeIdentifiers + NodeIndexable> Graph for G {}

/// Disjoint pairs of adjacent nodes.
#[derive(Default)]
pub(crate) struct Matching {
    mates: Vec<Node>,
}

impl Matching {
    /// Starts over, with `node_bound` free nodes.
    pub(crate) fn reset(&mut self, node_bound: usize) {
        self.mates.clear();
        self.mates.resize(node_bound, NONE);
    }

    #[inline]
    pub(crate) fn pair(&mut self, one: Node, other: Node) {
        self.mates[one as usize] = other;
        self.mates[other as usize] = one;
    }

    #[inline]
    pub(crate) fn mate(&self, node: Node) -> Option<Node> {
        Some(self.mates[node as usize]).filter(|&mate| mate != NONE)
    }
}
