//! The Karp-Sipser heuristic, for a first matching that is nearly maximum.
//!
//! A free node with one free neighbor is paired with it, which some maximum matching does too.
//! When there is no such node, the first free one takes its first free neighbor.
//!
//! Invariant: every free node with one free neighbor is waiting. O(edges).

use std::hint::select_unpredictable;

use super::{Graph, Matcher, NONE, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// For a free node, how many free neighbors it has; for any other, 0. A count that does not
    /// fit is too low, which only leaves more for [`Matcher::complete`] to do.
    choices: Vec<u8>,
}

impl Matcher {
    /// Matches what it can, straight after [`Self::reset`]. Only `nodes` may be in the subset.
    pub(crate) fn greedy(
        &mut self,
        graph: impl Graph,
        nodes: std::ops::Range<Node>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut choices = std::mem::take(&mut self.greedy.choices);
        choices.clear();
        choices.resize(self.slots.len(), 0);
        self.waiting.take();
        let mut ends = 0;
        for node in nodes.clone() {
            let chosen = |node: Node| usize::from(self.chosen[node as usize]);
            let degree = chosen(node) * graph.around(node).map(chosen).sum::<usize>();
            choices[node as usize] = degree.min(u8::MAX.into()) as u8;
            ends += degree;
            self.waiting.offer([(node, degree == 1)].into_iter());
            meter.tick(1)?;
        }
        meter.figures().edges += ends / 2;

        let mut unpressed = nodes;
        while let Some(node) =
            self.waiting.pop().or_else(|| unpressed.find(|&node| choices[node as usize] > 0))
        {
            if choices[node as usize] == 0 {
                continue;
            }
            meter.tick(1)?;
            let partner = graph.around(node).fold(NONE, |first, other| {
                select_unpredictable((first == NONE) & (choices[other as usize] > 0), other, first)
            });
            if partner == NONE {
                continue;
            }
            self.pair(node, partner);
            (choices[node as usize], choices[partner as usize]) = (0, 0);
            for taken in [node, partner] {
                self.waiting.offer(graph.around(taken).map(|other| {
                    choices[other as usize] = choices[other as usize].saturating_sub(1);
                    (other, choices[other as usize] == 1)
                }));
            }
        }
        self.greedy.choices = choices;
        Ok(())
    }
}
