//! Sets of equal weight that conflict in a bipartite graph, as knights do. By König's theorem, a
//! maximum matching gives a largest independent set.

use petgraph::graph::UnGraph;

use super::Packing;
use super::score::Score;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::matching::{Graph, Matcher};

impl Packing {
    /// Settles `score` and returns true, if this connected packing is of that kind.
    pub(crate) fn by_matching(&self, score: &Score, meter: &mut Meter) -> Result<bool> {
        let (sets, items) = (self.weights.len(), self.sets.items());
        if self.sets.options.total() != 2 * items
            || self.weights.iter().any(|&weight| weight != 1)
            || !self.has_only_cliques()
        {
            return Ok(false);
        }
        meter.tick(16 * (sets + items))?;
        let mut graph = UnGraph::<(), ()>::with_capacity(sets, items);
        (0..sets).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(
            self.sets.options.inverse(items).iter().map(|ends| (ends[0], ends[1])),
        );
        let Some(sides) = sides(&graph, sets) else { return Ok(false) };

        let mut matcher = Matcher::default();
        matcher.reset(sets, |chosen| chosen.fill(1));
        matcher.greedy(&graph, 0..sets as u32, meter)?;
        matcher.complete(&graph, meter)?;
        // The avoidable nodes are independent. Those that are not their neighbors are matched among
        // themselves, so one side has half of them.
        let is_avoidable = Vec::from_iter(matcher.avoidable(0));
        let is_taken = |&set: &u32| {
            is_avoidable[set as usize]
                || sides[set as usize]
                    && !graph.around(set).any(|other| is_avoidable[other as usize])
        };
        let taken = self.sets.all_options().filter(is_taken);
        let weight = self.weight(taken.clone());
        score.offer(weight, taken);
        score.limit(weight);
        Ok(true)
    }
}

/// The side of each node of a connected graph, unless it has an odd cycle.
fn sides(graph: impl Graph, nodes: usize) -> Option<Vec<bool>> {
    let (mut sides, mut waiting) = (vec![None; nodes], vec![(0, true)]);
    while let Some((node, side)) = waiting.pop() {
        match sides[node as usize].replace(side) {
            None => waiting.extend(graph.around(node).map(|other| (other, !side))),
            Some(earlier) if earlier != side => return None,
            Some(_) => {}
        }
    }
    sides.into_iter().collect()
}
