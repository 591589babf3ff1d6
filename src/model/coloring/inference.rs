//! Propagation and probing on a graph of at most 64 nodes, with a word for each set of nodes.
//!
//! Invariant: a node loses a color only if no coloring with the choices made so far gives it that
//! color.
//!
//! A pass takes O(nodes * colors) word operations. Probing costs a propagation for each node that
//! has two colors left, and starts again whenever it drops one.

use std::hint::select_unpredictable;

use super::{Color, ColorSet};
use crate::base::bits::Ones;

/// A bit for each node.
pub(super) type Nodes = u64;
pub(super) type Neighbors = [Nodes; 64];

/// The colors that each node can still take. `K` is at least the number of colors.
#[derive(Clone, Copy)]
pub(super) struct Domains<const K: usize> {
    /// For each color, the nodes that have it or can take it.
    can: [Nodes; K],
    /// The nodes whose color has not been propagated.
    open: Nodes,
}

impl<const K: usize> Domains<K> {
    pub(super) fn new(nodes: Nodes, colors: usize) -> Self {
        Self {
            can: std::array::from_fn(|color| if color < colors { nodes } else { 0 }),
            open: nodes,
        }
    }

    /// Node `i` can take the colors in `lists[i]`. `None` if propagation refutes that.
    pub(super) fn listed(graph: &Neighbors, lists: &[ColorSet]) -> Option<Self> {
        let mut domains = Self::new(0, 0);
        for (node, list) in lists.iter().enumerate() {
            domains.open |= 1 << node;
            for (color, can) in domains.can.iter_mut().enumerate() {
                *can |= Nodes::from(list >> color & 1) << node;
            }
        }
        domains.propagated(graph)
    }

    /// Writes the color of each node, after a pass has completed.
    #[inline]
    pub(super) fn read(&self, nodes: Nodes, coloring: &mut [Color]) {
        for node in Ones(nodes) {
            let colors = self
                .can
                .iter()
                .zip(0..)
                .map(|(can, color): (_, Color)| (can >> node & 1) as Color * color);
            coloring[node] = colors.sum();
        }
    }

    /// The open nodes with at least one, two and three colors left.
    #[inline]
    fn choices(&self) -> [Nodes; 3] {
        let (mut one, mut two, mut three) = (0, 0, 0);
        for can in self.can {
            three |= two & can;
            two |= one & can;
            one |= can;
        }
        [one, two, three].map(|nodes| nodes & self.open)
    }

    /// Takes each color that is a node's last from its neighbors. `None` if a node runs out.
    #[inline]
    fn propagated(mut self, graph: &Neighbors) -> Option<Self> {
        loop {
            let [one, two, _] = self.choices();
            if one != self.open {
                return None;
            }
            if one == two {
                return Some(self);
            }
            let node = (one & !two).trailing_zeros() as usize % 64;
            self.open &= !(1 << node);
            for can in &mut self.can {
                *can &= !(graph[node] & (*can >> node & 1).wrapping_neg());
            }
        }
    }

    #[inline]
    pub(super) fn with(mut self, graph: &Neighbors, node: usize, color: usize) -> Option<Self> {
        self.open &= !(1 << node);
        for (other, can) in self.can.iter_mut().enumerate() {
            *can &= !(if other == color { graph[node % 64] } else { 1 << node });
        }
        self.propagated(graph)
    }

    fn without(mut self, graph: &Neighbors, node: usize, color: usize) -> Option<Self> {
        self.can[color] &= !(1 << node);
        self.propagated(graph)
    }

    /// The open nodes left after peeling off those with more colors than open neighbors, which can
    /// always be colored last.
    pub(super) fn core(&self, graph: &Neighbors) -> Nodes {
        let mut core = self.open;
        let mut suspects = core;
        while let Some(node) = Ones(suspects).next() {
            suspects &= suspects - 1;
            let colors = self.can.iter().map(|can| (can >> node & 1) as u32).sum();
            if (graph[node] & core).count_ones() < colors {
                core &= !(1 << node);
                suspects |= graph[node] & core;
            }
        }
        core
    }

    /// Failed-literal probing: drops each color of a two-color node that propagation refutes.
    pub(super) fn probed(mut self, graph: &Neighbors) -> Option<Self> {
        'again: loop {
            let [_, two, three] = self.choices();
            let suspects = two & !three;
            let mut untried = self.can.map(|can| can & suspects);
            for color in 0..K {
                while let Some(node) = Ones(untried[color]).next() {
                    let Some(trial) = self.with(graph, node, color) else {
                        self = self.without(graph, node, color)?;
                        continue 'again;
                    };
                    // What a trial implies cannot fail either.
                    (0..K).for_each(|color| untried[color] &= trial.open | !trial.can[color]);
                }
            }
            return Some(self);
        }
    }

    /// Gives each node its smallest color left, those with one color first and the others in order.
    /// Returns the nodes that had none. A part without such a node has its smallest coloring.
    ///
    /// It is [`Self::search`] without second tries, and so without a branch to mispredict. That saves up to
    /// a sixth of the time on sparse graphs of two dozen nodes.
    #[inline]
    pub(super) fn first_fit(mut self, graph: &Neighbors, coloring: &mut [Color]) -> Nodes {
        let mut stuck = 0;
        while self.open != 0 {
            let [_, two, _] = self.choices();
            let pressed = self.open & !two;
            let next = select_unpredictable(pressed != 0, pressed, self.open);
            let node = next.trailing_zeros() as usize % 64;
            // The node, for as long as it has no color.
            let mut wanting = next & next.wrapping_neg();
            self.open ^= wanting;
            let mut color = 0;
            for can in &mut self.can {
                let takes = *can & wanting;
                *can &= !select_unpredictable(takes != 0, graph[node], 0);
                wanting ^= takes;
                color += Color::from(wanting != 0);
            }
            coloring[node] = color;
            stuck |= wanting;
        }
        stuck
    }

    /// Gives each node in turn its smallest color that propagation, and then `infer`, do not refute. At a dead end it
    /// backtracks, for as long as it has `retries`. If it completes, that is the smallest coloring.
    pub(super) fn search(
        mut self,
        graph: &Neighbors,
        infer: &impl Fn(Self) -> Option<Self>,
        retries: &mut u32,
    ) -> Option<Self> {
        while let Some(node) = Ones(self.open).next() {
            let color = self.can.iter().position(|can| can >> node & 1 == 1)?;
            if let Some(next) = self.with(graph, node, color).and_then(infer) {
                if let Some(done) = next.search(graph, infer, retries) {
                    return Some(done);
                }
                *retries = retries.checked_sub(1)?;
            }
            self = self.without(graph, node, color)?;
        }
        Some(self)
    }
}
