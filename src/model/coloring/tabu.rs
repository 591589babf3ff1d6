//! Tabu search on partial colorings (PartialCol, by Blöchliger and Zufferey), as a quick repair.
//!
//! A node without a color takes the one that the fewest of its neighbors have, and these lose
//! theirs. For a few moves they may not take it back. That pushes a conflict through the graph until
//! it meets some slack. This can only find a coloring; it never shows that there is none.
//!
//! Invariant: the colored nodes are properly colored. A step costs O(degree + colors).
//!
//! It is for large graphs with four or more colors, where a change spreads past any small window.

use super::{Color, ColorSet, UNCOLORED};
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// The least and the most moves for which a lost color is barred.
const BARRED_FOR: (usize, usize) = (2, 7);

/// A color that a node may not take back before the move `until`.
struct Bar {
    node: u32,
    color: Color,
    until: usize,
}

pub(super) struct TabuSearch {
    /// Only breaks ties, and the same way in every run.
    random: Random,
    uncolored: Vec<u32>,
    bars: Vec<Bar>,
    /// Each color that a node has lost, in order.
    lost: Vec<(u32, Color)>,
}

impl TabuSearch {
    pub(super) fn new() -> Self {
        Self { random: Random::new(0), uncolored: Vec::new(), bars: Vec::new(), lost: Vec::new() }
    }

    /// Tries for `steps` to give `start` a color that it is allowed, and leave no other node
    /// without its own. Returns false, with `colors` as they were, if that fails.
    pub(super) fn recolor(
        &mut self,
        graph: &Lists,
        allowed: &[ColorSet],
        colors: &mut [Color],
        start: usize,
        mut steps: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.uncolored.clear();
        self.bars.clear();
        self.lost.clear();
        self.uncolor(start as u32, colors);
        for now in 0.. {
            if self.uncolored.is_empty() {
                return Ok(true);
            }
            let Some(left) = steps.checked_sub(self.uncolored.len()) else { break };
            steps = left;
            self.bars.retain(|bar| bar.until > now);
            let Some((place, color)) = self.best_move(graph, allowed, colors, meter)? else {
                break;
            };
            let node = self.uncolored.swap_remove(place) as usize;
            for &other in &graph[node] {
                if colors[other as usize] == color {
                    self.uncolor(other, colors);
                    let until = now + self.random.between(BARRED_FOR.0, BARRED_FOR.1);
                    self.bars.push(Bar { node: other, color, until });
                }
            }
            colors[node] = color;
        }
        self.lost.iter().rev().for_each(|&(node, color)| colors[node as usize] = color);
        Ok(false)
    }

    fn uncolor(&mut self, node: u32, colors: &mut [Color]) {
        self.lost.push((node, std::mem::replace(&mut colors[node as usize], UNCOLORED)));
        self.uncolored.push(node);
    }

    /// A place in `uncolored`, and the color for that node.
    fn best_move(
        &mut self,
        graph: &Lists,
        allowed: &[ColorSet],
        colors: &[Color],
        meter: &mut Meter,
    ) -> Result<Option<(usize, Color)>> {
        let (mut best, mut least) = (None, usize::MAX);
        for (place, &node) in self.uncolored.iter().enumerate() {
            let neighbors = &graph[node as usize];
            meter.tick(8 + neighbors.len())?;
            let mut harm = [0_u32; UNCOLORED as usize + 1];
            neighbors.iter().for_each(|&other| harm[usize::from(colors[other as usize])] += 1);
            // A barred color that no neighbor has does no harm.
            for bar in self.bars.iter().filter(|bar| bar.node == node) {
                let harm = &mut harm[usize::from(bar.color)];
                *harm += if *harm > 0 { neighbors.len() as u32 } else { 0 };
            }
            for color in Ones(allowed[node as usize].into()) {
                let rank = (harm[color] as usize).saturating_mul(256) | self.random.below(256);
                if rank < least {
                    (best, least) = (Some((place, color as Color)), rank);
                }
            }
        }
        Ok(best)
    }
}
