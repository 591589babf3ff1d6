//! A perfect matching of a bipartite graph, in which each edge gives a label to each of its ends.
//!
//! Invariant: every node has the label that is required of it. To ask whether a node can have a label,
//! take its pair apart and look for an augmenting path between the two. The search goes from both ends
//! in turn, so a "no" costs about as much as the smaller side.

use super::{Matcher, NONE, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

/// In place of a label, for a node of which none is required.
const ANYTHING: u8 = 0;
/// The nodes that the first search may reach. Each later one may reach twice as many.
const FIRST_SEARCH: usize = 16;

pub(crate) struct LabeledMatching<F> {
    /// Gives the edges at a node: the other end, and the labels of this end and of that one.
    edges_at: F,
    /// `NONE` for a node that is not part of the graph.
    mates: Vec<Node>,
    required: Vec<u8>,
    /// During a search, for each node at an even distance: the one two before it.
    parents: Vec<Node>,
    reached: Vec<Node>,
}

impl<F: Fn(Node) -> I, I: ExactSizeIterator<Item = (Node, [u8; 2])>> LabeledMatching<F> {
    pub(crate) fn new(perfect: &Matcher, edges_at: F) -> Self {
        let mates: Vec<Node> = perfect.slots.iter().map(|slot| slot.mate).collect();
        let (required, parents) = (vec![ANYTHING; mates.len()], vec![NONE; mates.len()]);
        Self { edges_at, mates, required, parents, reached: Vec::new() }
    }

    /// The index of the first edge at `node` that leads to its mate and has the required labels.
    pub(crate) fn edge_to_mate(&self, node: Node) -> Option<usize> {
        (self.edges_at)(node)
            .position(|edge| edge.0 == self.mates[node as usize] && self.allows(node, edge))
    }

    /// Requires the first of `labels` that `node` can have, unless one is required already.
    pub(crate) fn require_first(
        &mut self,
        node: Node,
        labels: &[u8],
        meter: &mut Meter,
    ) -> Result<()> {
        for &label in labels {
            if self.required[node as usize] != ANYTHING || self.require(node, label, meter)? {
                break;
            }
        }
        Ok(())
    }

    /// Gives `node` the `label` for good. Returns false, and changes nothing, if it cannot have it.
    pub(crate) fn require(&mut self, node: Node, label: u8, meter: &mut Meter) -> Result<bool> {
        let degree = (self.edges_at)(node).len();
        meter.tick(degree)?;
        self.required[node as usize] = label;
        let (mut ends, mut most) = ([node, self.mates[node as usize]], FIRST_SEARCH);
        let mut verdict = self.edge_to_mate(node).map(|_| true);
        while verdict.is_none() {
            verdict = self.augment(ends, most);
            meter.tick(degree * self.reached.len())?;
            self.reached.drain(..).for_each(|node| self.parents[node as usize] = NONE);
            ends.reverse();
            most *= 2;
        }
        if verdict == Some(false) {
            self.required[node as usize] = ANYTHING;
        }
        Ok(verdict == Some(true))
    }

    fn allows(&self, node: Node, (other, labels): (Node, [u8; 2])) -> bool {
        let suits = |node: Node, label| [ANYTHING, label].contains(&self.required[node as usize]);
        self.mates[other as usize] != NONE && suits(node, labels[0]) && suits(other, labels[1])
    }

    /// Whether an augmenting path joins the two, which it then flips. Gives `None` if that takes a look
    /// at more than `most` nodes.
    fn augment(&mut self, [root, target]: [Node; 2], most: usize) -> Option<bool> {
        self.parents[root as usize] = root;
        self.reached.push(root);
        for next in 0..most {
            let Some(&even) = self.reached.get(next) else { return Some(false) };
            for edge @ (odd, _) in (self.edges_at)(even) {
                if !self.allows(even, edge) {
                    continue;
                } else if odd == target {
                    self.flip(even, odd, root);
                    return Some(true);
                }
                let mate = self.mates[odd as usize];
                if self.parents[mate as usize] == NONE {
                    self.parents[mate as usize] = even;
                    self.reached.push(mate);
                }
            }
        }
        None
    }

    fn flip(&mut self, mut even: Node, mut odd: Node, root: Node) {
        loop {
            let freed = std::mem::replace(&mut self.mates[even as usize], odd);
            self.mates[odd as usize] = even;
            if even == root {
                return;
            }
            (even, odd) = (self.parents[even as usize], freed);
        }
    }
}
