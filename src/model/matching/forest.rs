//! Edmonds' algorithm, with all alternating trees growing at once.
//!
//! Every free node is the root of a tree. A tree's *even* nodes are those that an alternating path
//! of even length reaches from the root. An edge between even nodes of two trees closes an
//! augmenting path; only those two trees are then felled, and their neighbors grow into the room.
//! An edge between even nodes of one tree closes an odd cycle, a blossom. That is how the search
//! finds out that a graph is not bipartite: on one that is, the blossom code never runs.
//!
//! Invariant: an even node that is not in the queue has only odd neighbors, besides those in its
//! own blossom. So when the queue is empty the matching is maximum, and the even nodes are those
//! that some maximum matching misses: the set D of the Gallai-Edmonds decomposition.
//!
//! O(nodes * edges) at worst, and near-linear on grids. Nothing recurses.

use std::collections::VecDeque;

use super::blossom::Blossoms;
use super::{Graph, Matching, NONE, Node};
use crate::error::Result;
use crate::meter::Meter;

/// A node's tree and parity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(u32);

impl Label {
    const OUTSIDE: Self = Self(u32::MAX);

    fn even(root: Node) -> Self {
        Self(root << 1)
    }

    fn odd(root: Node) -> Self {
        Self(root << 1 | 1)
    }

    fn is_even(self) -> bool {
        self.0 & 1 == 0
    }

    fn root(self) -> Node {
        self.0 >> 1
    }
}

#[derive(Default)]
pub(crate) struct Forest {
    labels: Vec<Label>,
    /// For a node that joined its tree as odd: the even node that it hangs from. For one that
    /// joined as even, the root included: the next odd node in a list of all that the tree has.
    links: Vec<Node>,
    queue: VecDeque<Node>,
    blossoms: Blossoms,
    /// Pending steps of an augmentation.
    flips: Vec<(Node, Node)>,
    /// The nodes that joined the trees being felled as odd.
    felled: Vec<Node>,
}

impl Forest {
    /// After [`Self::complete`]: whether some maximum matching leaves `node` free.
    #[inline]
    pub(crate) fn is_avoidable(&self, node: Node) -> bool {
        self.labels[node as usize].is_even()
    }

    /// Makes `matching` maximum.
    pub(crate) fn complete(
        &mut self,
        graph: impl Graph,
        matching: &mut Matching,
        meter: &mut Meter,
    ) -> Result<()> {
        self.labels.clear();
        self.labels.resize(graph.node_bound(), Label::OUTSIDE);
        self.links.resize(graph.node_bound(), NONE);
        self.blossoms.clear();
        self.queue.clear();
        for root in graph.nodes().filter(|&node| matching.mate(node).is_none()) {
            self.labels[root as usize] = Label::even(root);
            self.links[root as usize] = NONE;
            self.queue.push_back(root);
        }
        while let Some(node) = self.queue.pop_front() {
            if self.labels[node as usize].is_even() {
                meter.tick(1)?;
                self.scan(graph, node, matching, meter);
            }
        }
        Ok(())
    }

    #[inline]
    fn scan(&mut self, graph: impl Graph, node: Node, matching: &mut Matching, meter: &mut Meter) {
        let root = self.labels[node as usize].root();
        for other in graph.around(node) {
            let label = self.labels[other as usize];
            if label == Label::OUTSIDE {
                let mate = matching.mates[other as usize];
                self.labels[other as usize] = Label::odd(root);
                self.labels[mate as usize] = Label::even(root);
                self.links[other as usize] = node;
                self.links[mate as usize] =
                    std::mem::replace(&mut self.links[root as usize], other);
                self.queue.push_back(mate);
            } else if label == Label::even(root) {
                let shrunk =
                    self.blossoms.shrink([node, other], &matching.mates, &self.links, |odd| {
                        self.labels[odd as usize] = label;
                        self.queue.push_back(odd);
                    });
                meter.stats.blossoms += usize::from(shrunk);
            } else if label.is_even() {
                meter.stats.augmentations += 1;
                return self.augment(graph, [node, other], matching);
            }
        }
    }

    /// Flips the path from root to root through `edge`, and fells both trees.
    fn augment(&mut self, graph: impl Graph, edge: [Node; 2], matching: &mut Matching) {
        self.felled.clear();
        for end in edge {
            // The list of a tree's nodes runs through the old mates, so walk it before the flip.
            let mut even = self.labels[end as usize].root();
            loop {
                self.labels[even as usize] = Label::OUTSIDE;
                let odd = self.links[even as usize];
                if odd == NONE {
                    break;
                }
                self.labels[odd as usize] = Label::OUTSIDE;
                self.felled.push(odd);
                even = matching.mates[odd as usize];
            }
        }
        self.flips.extend([(edge[0], edge[1]), (edge[1], edge[0])]);
        while let Some((even, new_mate)) = self.flips.pop() {
            self.flip(even, new_mate, &mut matching.mates);
        }
        self.blossoms.release(&self.felled);
        for &odd in &self.felled {
            let waiting = graph.around(odd).filter(|&other| self.labels[other as usize].is_even());
            self.queue.extend(waiting);
        }
    }

    /// Gives `even` a new mate, and repairs the matching along its path to the root.
    fn flip(&mut self, mut even: Node, mut new_mate: Node, mates: &mut [Node]) {
        loop {
            let old_mate = std::mem::replace(&mut mates[even as usize], new_mate);
            if old_mate == NONE || mates[old_mate as usize] != even {
                return;
            }
            if let Some([one, other]) = self.blossoms.bridge(even) {
                // Its path runs around a blossom: down one side, over the bridge, up the other.
                return self.flips.extend([(one, other), (other, one)]);
            }
            (even, new_mate) = (self.links[old_mate as usize], old_mate);
            mates[old_mate as usize] = even;
        }
    }
}
