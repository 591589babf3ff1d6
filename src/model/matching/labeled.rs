//! A matching of a bipartite graph, in which each edge gives a label to each of its ends.
//!
//! Invariant: every node of which a label is required is matched, and has that label. To ask whether a
//! node can have a label, take its pair apart. If the matching must stay maximum, look for an augmenting
//! path from one of the two. That search goes from both in turn, so a "no" mostly costs
//! about as much as the smaller side. If one of the two is then still free and needs a label, an
//! alternating path passes that on to a node that needs none (Mendelsohn and Dulmage).

use super::{Matcher, NONE, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

/// In place of a label, for a node of which none is required.
const ANYTHING: u8 = 0;
/// In place of a mate, for a node that is not part of the graph. A free one has `NONE`.
const ABSENT: Node = NONE - 1;
/// The nodes that the first search may reach. Each later one may reach twice as many.
const FIRST_SEARCH: usize = 16;

/// Which matchings count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Matchings {
    Maximum,
    All,
}

pub(crate) struct LabeledMatching<F> {
    /// Gives the edges at a node: the other end, and the labels of this end and of that one.
    edges_at: F,
    among: Matchings,
    mates: Vec<Node>,
    required: Vec<u8>,
    /// Whether some maximum matching leaves a node free, as long as no labels are required.
    is_avoidable: Vec<bool>,
    /// The mates that nodes had before the current question, in the order of their changes.
    former_mates: Vec<(Node, Node)>,
    /// During a search, for each node at an even distance: the one two before it.
    parents: Vec<Node>,
    reached: Vec<Node>,
}

impl<F: Fn(Node) -> I, I: ExactSizeIterator<Item = (Node, [u8; 2])>> LabeledMatching<F> {
    /// `start` must have been [completed](Matcher::complete).
    pub(crate) fn new(start: &Matcher, among: Matchings, edges_at: F) -> Self {
        let slots = start.slots.iter().zip(&start.chosen);
        let mates = Vec::from_iter(
            slots.map(|(slot, &chosen)| if chosen == 1 { slot.mate } else { ABSENT }),
        );
        let (required, parents) = (vec![ANYTHING; mates.len()], vec![NONE; mates.len()]);
        Self {
            edges_at,
            among,
            mates,
            required,
            is_avoidable: start.avoidable(0).collect(),
            former_mates: Vec::new(),
            parents,
            reached: Vec::new(),
        }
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
        meter.tick((self.edges_at)(node).len())?;
        self.required[node as usize] = label;
        self.former_mates.clear();
        let can = self.edge_to_mate(node).is_some()
            || self.has_edge(node) && self.rematch(node, meter)?;
        if !can {
            self.required[node as usize] = ANYTHING;
            self.former_mates
                .iter()
                .rev()
                .for_each(|&(node, mate)| self.mates[node as usize] = mate);
        }
        Ok(can)
    }

    /// Restores the invariant, which only `node` breaks. Returns false if that is impossible.
    fn rematch(&mut self, node: Node, meter: &mut Meter) -> Result<bool> {
        let mate = self.mates[node as usize];
        if mate != NONE {
            if self.required[mate as usize] != ANYTHING && !self.has_edge(mate) {
                return Ok(false);
            }
            self.set_mate(node, NONE);
            self.set_mate(mate, NONE);
            if self.among != Matchings::All && !self.augment([node, mate], meter)? {
                return Ok(false);
            }
        }
        for end in [node, mate].into_iter().filter(|&end| end != NONE) {
            let is_wanting =
                self.mates[end as usize] == NONE && self.required[end as usize] != ANYTHING;
            if is_wanting && self.search(end, true, usize::MAX, meter)? != Some(true) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether an augmenting path starts at one of `ends`, which it then flips.
    fn augment(&mut self, mut ends: [Node; 2], meter: &mut Meter) -> Result<bool> {
        let mut most = FIRST_SEARCH;
        loop {
            match self.search(ends[0], false, most, meter)? {
                None => ends.reverse(),
                // A path from the other end may lead to a third free node, and leave this end free.
                Some(false) if self.is_avoidable[ends[0] as usize] => {
                    return Ok(self.search(ends[1], false, usize::MAX, meter)? == Some(true));
                }
                Some(verdict) => return Ok(verdict),
            }
            most *= 2;
        }
    }

    fn has_edge(&self, node: Node) -> bool {
        (self.edges_at)(node).any(|edge| self.allows(node, edge))
    }

    fn allows(&self, node: Node, (other, labels): (Node, [u8; 2])) -> bool {
        let suits = |node: Node, label| [ANYTHING, label].contains(&self.required[node as usize]);
        self.mates[other as usize] != ABSENT && suits(node, labels[0]) && suits(other, labels[1])
    }

    /// Whether an alternating path leads from the free `root` to a free node, or if it `may_free` one,
    /// to a node that needs no label. It flips that path. Gives `None` if that takes a look at more than
    /// `most` nodes.
    fn search(
        &mut self,
        root: Node,
        may_free: bool,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        self.reached.drain(..).for_each(|node| self.parents[node as usize] = NONE);
        self.parents[root as usize] = root;
        self.reached.push(root);
        for next in 0..most {
            let Some(&even) = self.reached.get(next) else { return Ok(Some(false)) };
            let edges = (self.edges_at)(even);
            meter.tick(edges.len())?;
            for edge @ (odd, _) in edges {
                if !self.allows(even, edge) {
                    continue;
                }
                let mate = self.mates[odd as usize];
                if mate == NONE || may_free && self.required[mate as usize] == ANYTHING {
                    self.flip(even, odd, root);
                    return Ok(Some(true));
                } else if self.parents[mate as usize] == NONE {
                    self.parents[mate as usize] = even;
                    self.reached.push(mate);
                }
            }
        }
        Ok(None)
    }

    fn flip(&mut self, mut even: Node, mut odd: Node, root: Node) {
        if self.mates[odd as usize] != NONE {
            self.set_mate(self.mates[odd as usize], NONE);
        }
        loop {
            let freed = self.set_mate(even, odd);
            self.set_mate(odd, even);
            if even == root {
                return;
            }
            (even, odd) = (self.parents[even as usize], freed);
        }
    }

    /// Returns the former mate.
    fn set_mate(&mut self, node: Node, mate: Node) -> Node {
        let former = std::mem::replace(&mut self.mates[node as usize], mate);
        self.former_mates.push((node, former));
        former
    }
}
