//! Maximum matching, and the nodes that every maximum matching covers.
//!
//! A first matching comes from [`Matcher::greedy`]. [`Matcher::complete`] then makes it maximum,
//! and leaves behind the Gallai-Edmonds labels. [`gallai_edmonds`] gets those labels by plainer means, and
//! [`GridMatcher`] gets them faster on the square grid.
//!
//! The matcher works on a chosen subset of a graph's nodes. That lets a grid with holes be a full
//! grid, in which all nodes have the same degree, so that the inner loops need not branch.

mod blossom;
mod earliest;
mod forest;
pub(crate) mod gallai_edmonds;
mod greedy;
mod grid;
mod hall;
mod labeled;
mod repair;
#[cfg(test)]
mod tests;
mod trees;
mod unique;

use petgraph::visit::{IntoNeighbors, NodeIndexable};

use blossom::Blossoms;
use forest::Label;
pub(crate) use grid::GridMatcher;
pub(crate) use labeled::{LabeledMatching, Matchings};

/// A node's index in its graph.
pub(crate) type Node = u32;
const NONE: Node = Node::MAX;

/// What the matcher asks of an undirected petgraph graph, with nodes as their indices. No node
/// may be its own neighbor.
pub(crate) trait Graph: IntoNeighbors + NodeIndexable {
    #[inline]
    fn around(self, node: Node) -> impl Iterator<Item = Node> {
        self.neighbors(self.from_index(node as usize)).map(move |id| self.to_index(id) as Node)
    }
}

impl<G: IntoNeighbors + NodeIndexable> Graph for G {}

/// All that the search knows about a node, side by side so that it costs one cache miss.
#[derive(Clone, Copy)]
struct Slot {
    mate: Node,
    label: Label,
}

/// Keeps its memory from one graph to the next.
#[derive(Clone, Default)]
pub(crate) struct Matcher {
    slots: Vec<Slot>,
    /// 1 for each node of the subset, else 0.
    chosen: Vec<u8>,
    blossoms: Blossoms,
    /// Nodes that wait their turn, in either algorithm.
    waiting: Selection,
    greedy: greedy::Scratch,
    forest: forest::Scratch,
}

impl Matcher {
    /// Starts over with nothing matched. `choose` sets a byte to 1 for each node of the subset.
    pub(crate) fn reset(&mut self, node_bound: usize, choose: impl FnOnce(&mut [u8])) {
        self.chosen.clear();
        self.chosen.resize(node_bound, 0);
        choose(&mut self.chosen);
        let label = |chosen| if chosen == 1 { Label::OUTSIDE } else { Label::ABSENT };
        self.slots.clear();
        self.slots
            .extend(self.chosen.iter().map(|&chosen| Slot { mate: NONE, label: label(chosen) }));
    }

    #[inline]
    fn pair(&mut self, one: Node, other: Node) {
        self.slots[one as usize].mate = other;
        self.slots[other as usize].mate = one;
    }

    pub(crate) fn mate(&self, node: Node) -> Option<Node> {
        Some(self.slots[node as usize].mate).filter(|&mate| mate != NONE)
    }

    /// After [`Self::complete`], for each node from `first` on: whether some maximum matching
    /// leaves it free.
    #[inline]
    pub(crate) fn avoidable(&self, first: Node) -> impl Iterator<Item = bool> {
        self.slots[first as usize..].iter().map(|slot| slot.label.is_even())
    }
}

/// A stack that is offered nodes and keeps some. Which ones is as good as random, so it always
/// stores and then counts, where a branch would be mispredicted.
#[derive(Clone, Default)]
struct Selection {
    nodes: Vec<Node>,
    len: usize,
}

impl Selection {
    /// So many offers need only one check for room.
    const FEW: usize = 64;

    /// Keeps the nodes that come with `true`.
    #[inline(always)]
    fn offer(&mut self, offers: impl Iterator<Item = (Node, bool)>) {
        match offers.size_hint() {
            (_, Some(..=Self::FEW)) => self.offer_few(offers),
            _ => offers.for_each(|offer| self.offer_few([offer].into_iter())),
        }
    }

    #[inline(always)]
    fn offer_few(&mut self, offers: impl Iterator<Item = (Node, bool)>) {
        if self.nodes.len() < self.len + Self::FEW {
            self.nodes.resize(2 * self.len + Self::FEW, NONE);
        }
        let (room, mut kept) = (&mut self.nodes[self.len..][..Self::FEW], 0);
        for (node, keep) in offers {
            room[kept % Self::FEW] = node;
            kept += usize::from(keep);
        }
        self.len += kept;
    }

    #[cold]
    fn drop_repeats(&mut self) {
        self.nodes.truncate(self.len);
        self.nodes.sort_unstable();
        self.nodes.dedup();
        self.len = self.nodes.len();
    }

    #[inline]
    fn push(&mut self, node: Node) {
        self.offer([(node, true)].into_iter());
    }

    #[inline]
    fn pop(&mut self) -> Option<Node> {
        self.len = self.len.checked_sub(1)?;
        Some(self.nodes[self.len])
    }

    /// Empties it, and returns what it held.
    #[inline]
    fn take(&mut self) -> &[Node] {
        &self.nodes[..std::mem::take(&mut self.len)]
    }
}
