//! Edmonds' algorithm, with all alternating trees growing at once.
//!
//! Every free node is the root of a tree. A tree's *even* nodes are those that an alternating path
//! of even length reaches from the root. An edge between even nodes of two trees closes an
//! augmenting path; only those two trees are then felled, and their neighbors grow into the room.
//! An edge between even nodes of one tree closes an odd cycle, a blossom. That is how the search
//! finds out that a graph is not bipartite: on one that is, the blossom code never runs.
//!
//! Invariant: an even node that is not waiting has only odd neighbors, besides those in its
//! own blossom. So when none waits the matching is maximum, and the even nodes are those
//! that some maximum matching misses: the set D of the Gallai-Edmonds decomposition.
//!
//! O(nodes * edges) at worst, and near-linear on grids. Nothing recurses.

use super::blossom::Turn;
use super::trees::{Tree, Trees};
use super::{Graph, Matcher, NONE, Node, Selection};
use crate::base::error::Result;
use crate::base::work::Meter;

/// So many nodes have their neighbors fetched together, which overlaps the cache misses.
const FETCHED: usize = 32;

/// A node's parity, and with it the tree of an even node or the parent of an odd one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(u32);

impl Label {
    /// In no tree.
    pub(super) const OUTSIDE: Self = Self(u32::MAX);
    /// Not in the subset. Like an odd node, it is passed over.
    pub(super) const ABSENT: Self = Self(u32::MAX - 2);

    fn even(tree: Tree) -> Self {
        Self(tree << 1)
    }

    fn odd(parent: Node) -> Self {
        Self(parent << 1 | 1)
    }

    pub(super) fn is_even(self) -> bool {
        self.0 & 1 == 0
    }

    fn tree(self) -> Tree {
        self.0 >> 1
    }

    pub(super) fn parent(self) -> Node {
        self.0 >> 1
    }
}

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// Lists the nodes that joined as odd. Their mates and the root are the rest.
    trees: Trees,
    /// The even nodes whose turn it is.
    layer: Selection,
    /// The neighbors of the node being scanned that are not odd.
    leads: Selection,
    /// Pending steps of an augmentation.
    flips: Vec<(Node, Node)>,
    /// The nodes that joined the trees being felled as odd.
    felled: Vec<Node>,
}

impl Matcher {
    /// Makes the matching maximum.
    pub(crate) fn complete(&mut self, graph: impl Graph, meter: &mut Meter) -> Result<()> {
        self.blossoms.clear();
        self.forest.trees.clear();
        let (mut layer, mut leads) =
            (std::mem::take(&mut self.forest.layer), std::mem::take(&mut self.forest.leads));
        self.waiting.take();
        for (slots, first) in self.slots.chunks(64).zip((0..).step_by(64)) {
            let is_free =
                slots.iter().map(|slot| (slot.mate == NONE) & (slot.label == Label::OUTSIDE));
            self.waiting.offer((first..).zip(is_free));
        }
        for &root in &self.waiting.nodes[..self.waiting.len] {
            self.slots[root as usize].label = Label::even(self.forest.trees.plant(root));
        }
        while self.waiting.len > 0 {
            std::mem::swap(&mut layer, &mut self.waiting);
            for nodes in layer.take().chunks(FETCHED) {
                meter.tick(4 * FETCHED)?;
                let near = nodes.iter().flat_map(|&node| graph.around(node));
                std::hint::black_box(
                    near.fold(0, |sum, other| sum ^ self.slots[other as usize].mate),
                );
                for &node in nodes {
                    if self.slots[node as usize].label.is_even() {
                        leads.offer(graph.around(node).map(|other| {
                            let label = self.slots[other as usize].label;
                            (other, (label == Label::OUTSIDE) | label.is_even())
                        }));
                        self.follow(graph, node, leads.take(), meter);
                    }
                }
            }
        }
        (self.forest.layer, self.forest.leads) = (layer, leads);
        Ok(())
    }

    /// Grows the tree of the free `root` alone, and augments the matching if that reaches another free node.
    /// The edge from `root` to `barred` is not used. No node may be in a tree before, and none is afterward. The cost is that of the tree.
    pub(super) fn augment_from(
        &mut self,
        graph: impl Graph,
        [root, barred]: [Node; 2],
        meter: &mut Meter,
    ) -> Result<bool> {
        self.forest.trees.clear();
        self.waiting.take();
        let tree = self.forest.trees.plant(root);
        self.slots[root as usize].label = Label::even(tree);
        self.waiting.push(root);
        let outcome = self.grow_to_a_free_node(graph, [root, barred], meter);
        if !matches!(outcome, Ok(true)) {
            let Scratch { trees, felled, .. } = &mut self.forest;
            felled.clear();
            trees.fell(tree, felled);
            self.slots[root as usize].label = Label::OUTSIDE;
            for &odd in felled.iter() {
                let even = self.slots[odd as usize].mate;
                [odd, even]
                    .into_iter()
                    .for_each(|node| self.slots[node as usize].label = Label::OUTSIDE);
            }
            self.blossoms.release(felled);
        }
        outcome
    }

    fn grow_to_a_free_node(
        &mut self,
        graph: impl Graph,
        barred: [Node; 2],
        meter: &mut Meter,
    ) -> Result<bool> {
        let (mut layer, mut leads) = (Selection::default(), Vec::new());
        while self.waiting.len > 0 {
            std::mem::swap(&mut layer, &mut self.waiting);
            for &node in layer.take() {
                leads.clear();
                leads.extend(graph.around(node).filter(|&other| [node, other] != barred));
                meter.tick(2 * leads.len())?;
                let is_free = |&other: &Node| {
                    self.mate(other).is_none() && self.slots[other as usize].label == Label::OUTSIDE
                };
                if let Some(free) = leads.iter().copied().find(is_free) {
                    self.slots[free as usize].label = Label::even(self.forest.trees.plant(free));
                    self.follow(graph, node, &[free], meter);
                    return Ok(true);
                }
                self.follow(graph, node, &leads, meter);
            }
        }
        Ok(false)
    }

    /// Follows the edges from the even `node` to `leads`.
    #[inline]
    fn follow(&mut self, graph: impl Graph, node: Node, leads: &[Node], meter: &mut Meter) {
        let own = self.slots[node as usize].label;
        for &other in leads {
            let (label, mate) = (self.slots[other as usize].label, self.slots[other as usize].mate);
            if label == Label::OUTSIDE {
                self.slots[other as usize].label = Label::odd(node);
                self.slots[mate as usize].label = own;
                self.forest.trees.add(own.tree(), other);
                self.waiting.push(mate);
            } else if label == own {
                let shrunk = self.blossoms.shrink([node, other], &mut self.slots, |odd, slot| {
                    slot.label = own;
                    self.waiting.push(odd);
                });
                meter.figures().blossoms += usize::from(shrunk);
            } else if label.is_even() {
                meter.figures().augmentations += 1;
                return self.augment(graph, [node, other]);
            }
        }
    }

    /// Flips the path from root to root through `edge`, and fells both trees.
    #[inline(never)]
    fn augment(&mut self, graph: impl Graph, edge: [Node; 2]) {
        let Scratch { trees, felled, flips, .. } = &mut self.forest;
        felled.clear();
        let roots = edge.map(|end| trees.fell(self.slots[end as usize].label.tree(), felled));
        // The flip needs the labels of odd nodes, and changes the mates that lead to the even ones.
        for &odd in felled.iter() {
            let even = self.slots[odd as usize].mate;
            self.slots[even as usize].label = Label::OUTSIDE;
        }
        flips.extend([(edge[0], edge[1]), (edge[1], edge[0])]);
        while let Some((even, new_mate)) = self.forest.flips.pop() {
            self.flip(even, new_mate);
        }
        for &node in self.forest.felled.iter().chain(&roots) {
            self.slots[node as usize].label = Label::OUTSIDE;
        }
        self.blossoms.release(&self.forest.felled);
        for &odd in &self.forest.felled {
            self.waiting.offer(
                graph.around(odd).map(|other| (other, self.slots[other as usize].label.is_even())),
            );
        }
        // In a dense graph, the same nodes are offered over and over.
        if self.waiting.len > 2 * self.slots.len() {
            self.waiting.drop_repeats();
        }
    }

    /// Gives `even` a new mate, and repairs the matching along its path to the root.
    fn flip(&mut self, mut even: Node, mut new_mate: Node) {
        loop {
            let old_mate = std::mem::replace(&mut self.slots[even as usize].mate, new_mate);
            if old_mate == NONE || self.slots[old_mate as usize].mate != even {
                return;
            }
            if let Some(Turn { bridge: [one, other], .. }) = self.blossoms.turn(even) {
                // Its path runs around a blossom: down one side, over the bridge, up the other.
                return self.forest.flips.extend([(one, other), (other, one)]);
            }
            let parent = self
                .blossoms
                .turn(old_mate)
                .map_or(self.slots[old_mate as usize].label.parent(), |turn| turn.parent);
            (even, new_mate) = (parent, old_mate);
            self.slots[old_mate as usize].mate = even;
        }
    }
}
