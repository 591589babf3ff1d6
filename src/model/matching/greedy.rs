//! The Karp-Sipser heuristic, for a first matching that is nearly maximum.
//!
//! A free node with one free neighbor is paired with it, which some maximum matching does too.
//! When there is no such node, the first free one takes its first free neighbor. O(edges).

use super::{Graph, Matching, NONE, Node};
use crate::error::Result;
use crate::meter::Meter;

impl Matching {
    /// Replaces this matching. Degrees must be below 65,536.
    pub(crate) fn greedy(&mut self, graph: impl Graph, meter: &mut Meter) -> Result<()> {
        self.reset(graph.node_bound());
        // Free neighbors of a free node; 0 once it is matched.
        let mut choices = vec![0_u16; graph.node_bound()];
        let mut pressed: Vec<Node> = Vec::new();
        for node in graph.nodes() {
            let degree = graph.around(node).count();
            meter.tick(1)?;
            meter.stats.nodes += 1;
            choices[node as usize] = degree as u16;
            if degree == 1 {
                pressed.push(node);
            }
        }
        let mut unpressed = graph.nodes();
        while let Some(node) = pressed.pop().or_else(|| unpressed.next()) {
            if choices[node as usize] == 0 {
                continue;
            }
            meter.tick(1)?;
            let Some(partner) =
                graph.around(node).find(|&other| self.mates[other as usize] == NONE)
            else {
                continue;
            };
            self.pair(node, partner);
            (choices[node as usize], choices[partner as usize]) = (0, 0);
            for taken in [node, partner] {
                for other in graph.around(taken) {
                    let left = &mut choices[other as usize];
                    *left = left.saturating_sub(1);
                    if *left == 1 {
                        pressed.push(other);
                    }
                }
            }
        }
        Ok(())
    }
}
