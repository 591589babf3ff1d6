//! Hall's argument that a graph has no perfect matching: some nodes have fewer neighbors than they are.

use super::{Graph, Matcher, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

/// So many free nodes are tried for the smallest set.
const ROOTS: usize = 8;

impl Matcher {
    /// After [`Self::complete`]: an independent set with one more node than it has neighbors. Without
    /// any one of its nodes, the rest can be matched. Gives -1 for each of its nodes, 1 for each
    /// neighbor, and 0 for all others. A graph that is not bipartite may have no such set.
    pub(crate) fn hall_set(&self, graph: impl Graph, meter: &mut Meter) -> Result<Option<Vec<i8>>> {
        let is_free = |&node: &Node| self.chosen[node as usize] == 1 && self.mate(node).is_none();
        let mut smallest = (usize::MAX, None);
        for root in (0..self.slots.len() as Node).filter(is_free).take(ROOTS) {
            // The even nodes of the alternating tree from `root` are such a set, unless two are neighbors.
            let (mut signs, mut even, mut next) = (vec![0; self.slots.len()], vec![root], 0);
            signs[root as usize] = -1;
            'tree: while next < even.len() && even.len() < smallest.0 {
                for other in graph.around(even[next]) {
                    meter.tick(4)?;
                    match (signs[other as usize], self.mate(other)) {
                        (-1, _) => break 'tree,
                        (0, Some(mate)) => {
                            (signs[other as usize], signs[mate as usize]) = (1, -1);
                            even.push(mate);
                        }
                        _ => {}
                    }
                }
                next += 1;
            }
            if next == even.len() && next < smallest.0 {
                smallest = (next, Some(signs));
            }
        }
        Ok(smallest.1)
    }
}
