//! Graphs of at most 64 nodes: ever stronger inference on each connected part, and SAT last.
//!
//! Invariant: each part without a stuck node has its smallest coloring. Parts do not affect each
//! other.
//!
//! Most graphs take one pass, O(nodes * colors) word operations. A part on which that fails gets a short
//! search, a propagation and then probing for each edge, and only then a formula. On sparse graphs of two dozen
//! nodes this fast path takes a twentieth of the time of [`smallest`](super::smallest).

use super::clique::oversized_clique;
use super::formula::ColorFormula;
use super::inference::{Domains, Neighbors, Nodes};
use super::{Color, Colorability, Palette};
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::model::lists::Lists;

pub(crate) struct SmallGraph {
    len: usize,
    neighbors: Neighbors,
}

impl Default for SmallGraph {
    fn default() -> Self {
        Self { len: 0, neighbors: [0; 64] }
    }
}

impl SmallGraph {
    pub(crate) const CAPACITY: usize = 64;

    /// Makes it `len` nodes without edges. Returns a word for each, which is to get a bit for each of its neighbors.
    #[inline]
    pub(crate) fn reset(&mut self, len: usize) -> &mut [u64] {
        self.len = len;
        self.neighbors[..len].fill(0);
        &mut self.neighbors[..len]
    }

    /// Makes it a copy of `graph`.
    pub(crate) fn set(&mut self, graph: &Lists) {
        for (word, neighbors) in self.reset(graph.len()).iter_mut().zip(graph.iter()) {
            *word = neighbors.iter().fold(0, |bits, other| bits | 1 << other);
        }
    }

    pub(crate) fn edges(&self) -> usize {
        self.neighbors[..self.len].iter().map(|nodes| nodes.count_ones() as usize).sum::<usize>()
            / 2
    }

    pub(super) fn neighbors(&self) -> &Neighbors {
        &self.neighbors
    }

    pub(super) fn nodes(&self) -> Nodes {
        Nodes::MAX.unbounded_shr((Self::CAPACITY - self.len) as u32)
    }

    /// Puts the smallest coloring with `colors` colors, of unlimited stock, in `coloring`.
    pub(crate) fn smallest(
        &self,
        colors: usize,
        coloring: &mut Vec<Color>,
        meter: &mut Meter,
    ) -> Result<Colorability> {
        coloring.resize(self.len, 0);
        // With few colors the domains fit in registers.
        match colors {
            ..=3 => self.color_parts::<3>(colors, coloring, meter),
            _ => self.color_parts::<{ limits::COLORS }>(colors, coloring, meter),
        }
    }

    fn color_parts<const K: usize>(
        &self,
        colors: usize,
        coloring: &mut [Color],
        meter: &mut Meter,
    ) -> Result<Colorability> {
        let mut stuck =
            Domains::<K>::new(self.nodes(), colors).first_fit(&self.neighbors, coloring);
        while let Some(node) = Ones(stuck).next() {
            let part = self.part_around(node);
            stuck &= !part;
            if !self.color_part::<K>(part, colors, coloring, meter)? {
                return Ok(Colorability::Uncolorable(node));
            }
        }
        Ok(Colorability::Colored)
    }

    /// Returns false if `part` has no coloring.
    #[inline(never)]
    fn color_part<const K: usize>(
        &self,
        part: Nodes,
        colors: usize,
        coloring: &mut [Color],
        meter: &mut Meter,
    ) -> Result<bool> {
        let (graph, start) = (&self.neighbors, Domains::<K>::new(part, colors));
        let search = |mut retries| start.search(graph, &Some, &mut retries);
        let mut done = search(meter.tuning.first_retries);
        if done.is_none() {
            if colors == 1 || self.has_uncolorable_edge(start, false) {
                return Ok(false);
            }
            done = search(meter.tuning.later_retries);
        }
        if done.is_none() && self.has_uncolorable_edge(start, true) {
            return Ok(false);
        }
        match done {
            Some(done) => done.read(part, coloring),
            None => return self.ask_solver(part, colors, coloring, meter),
        }
        Ok(true)
    }

    fn part_around(&self, node: usize) -> Nodes {
        let (mut part, mut frontier) = (0, 1 << node);
        while frontier != 0 {
            part |= frontier;
            frontier =
                Ones(frontier).fold(0, |reached, node| reached | self.neighbors[node]) & !part;
        }
        part
    }

    /// Colors are interchangeable, so the ends of any one edge may be given the first two. With
    /// three colors, propagation from there refutes four mutual neighbors, odd wheels, and every
    /// chain of diamonds that forces two neighbors to be equal.
    fn has_uncolorable_edge<const K: usize>(&self, start: Domains<K>, probing: bool) -> bool {
        let graph = &self.neighbors;
        let core = start.core(graph);
        Ones(core).any(|node| {
            let Some(first) = start.with(graph, node, 0) else { return true };
            Ones(graph[node] & core & Nodes::MAX << node).any(|other| {
                first
                    .with(graph, other, 1)
                    .is_none_or(|both| probing && both.probed(graph).is_none())
            })
        })
    }

    /// Colors `part` by SAT queries. Returns false if it has no coloring.
    #[cold]
    fn ask_solver(
        &self,
        part: Nodes,
        colors: usize,
        coloring: &mut [Color],
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut graph = Lists::default();
        for node in Ones(part) {
            graph.push(
                Ones(self.neighbors[node]).map(|other| (part & ((1 << other) - 1)).count_ones()),
            );
        }
        if oversized_clique(&graph, colors, meter)?.is_some() {
            return Ok(false);
        }
        let found = ColorFormula::smallest(&graph, Palette { colors, stock: None }, &[], meter)?;
        Ones(part).zip(found.iter().flatten()).for_each(|(node, &color)| coloring[node] = color);
        Ok(found.is_some())
    }
}
