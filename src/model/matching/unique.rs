//! Whether a maximum matching is the only one.
//!
//! A node with one neighbor must be matched to it, so the two can be peeled off. In a bipartite graph
//! whose perfect matching is the only one, that takes all nodes (Kotzig), in linear time. In other graphs
//! each pair that is left costs one search.

use super::{Graph, Matcher, NONE, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

impl Matcher {
    /// After [`Self::complete`]: whether another matching is as large.
    pub(crate) fn has_rival(
        mut self,
        graph: impl Graph,
        is_bipartite: bool,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.forget_labels();
        let nodes = 0..self.slots.len() as Node;
        meter.tick(8 * nodes.len())?;
        // A free node can take the place of any neighbor's mate.
        let is_free = |node| self.is_chosen(node) && self.mate(node).is_none();
        if nodes.clone().any(|node| is_free(node) && self.degree(graph, node) > 0) {
            return Ok(true);
        }
        for node in nodes.clone() {
            meter.tick(8)?;
            if self.is_chosen(node) && self.degree(graph, node) == 1 {
                self.peel(graph, node, meter)?;
            }
        }
        for node in nodes {
            if self.is_chosen(node) && self.mate(node).is_some() {
                if is_bipartite || self.has_other_mate(graph, node, meter)? {
                    return Ok(true);
                }
                self.peel(graph, node, meter)?;
            }
        }
        Ok(false)
    }

    fn is_chosen(&self, node: Node) -> bool {
        self.chosen[node as usize] == 1
    }

    fn degree(&self, graph: impl Graph, node: Node) -> usize {
        graph.around(node).filter(|&other| self.is_chosen(other)).count()
    }

    /// Takes off `first` and its mate, and then each pair of which a node has lost its other neighbors.
    fn peel(&mut self, graph: impl Graph, first: Node, meter: &mut Meter) -> Result<()> {
        let mut waiting = vec![first];
        while let Some(node) = waiting.pop() {
            let Some(mate) = self.mate(node).filter(|_| self.is_chosen(node)) else { continue };
            meter.tick(64)?;
            [node, mate].into_iter().for_each(|end| self.set_chosen(end, false));
            let near = graph.around(node).chain(graph.around(mate));
            waiting
                .extend(near.filter(|&near| self.is_chosen(near) && self.degree(graph, near) == 1));
        }
        Ok(())
    }

    /// Whether the edge from `node` to its mate lies on an alternating cycle. That is an augmenting path between
    /// the two, once they are unpaired and their edge is left out.
    fn has_other_mate(&mut self, graph: impl Graph, node: Node, meter: &mut Meter) -> Result<bool> {
        let mate = self.slots[node as usize].mate;
        (self.slots[node as usize].mate, self.slots[mate as usize].mate) = (NONE, NONE);
        let is_on_cycle = self.augment_from(graph, [mate, node], meter)?;
        if !is_on_cycle {
            self.pair(node, mate);
        }
        Ok(is_on_cycle)
    }
}
