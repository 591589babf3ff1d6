//! Keys for the transposition table.
//!
//! A key spells out the whole graph, so positions with equal keys are the same game. Hashes only
//! choose the order of the nodes, such that isomorphic trees get one key, as do most other
//! isomorphic positions. Without that, an alternating row has exponentially many positions.
//!
//! The order comes from peeling off leaves, as in the test of trees by Aho, Hopcroft and Ullman, and
//! from color refinement on what is left. O(edges * log degree).

use petgraph::graph::NodeIndex;

use super::{GameGraph, Player};
use crate::model::lists::Lists;

const UNSEEN: u32 = u32::MAX;
/// Rounds of color refinement on the part of a graph that has cycles.
const ROUNDS: usize = 2;

/// Scratch space for making keys.
#[derive(Default)]
pub(super) struct Keys {
    neighbors: Lists,
    hashes: Vec<u64>,
    previous: Vec<u64>,
    /// Neighbors not yet peeled off, or 0 for a node that is.
    degrees: Vec<u32>,
    order: Vec<u32>,
    ranks: Vec<u32>,
    key: Vec<u8>,
}

impl Keys {
    pub(super) fn of(&mut self, position: &GameGraph, mover: Player) -> &[u8] {
        self.neighbors.clear();
        self.hashes.clear();
        for node in position.node_indices() {
            self.neighbors.push(position.neighbors(node).map(|other| other.index() as u32));
            self.hashes.push(1 + u64::from(position[node].owner == mover));
        }
        let start = self.hash_from_the_leaves().unwrap_or_else(|| self.refine_the_core());
        self.key.clear();
        self.key.push(u8::from(position[NodeIndex::new(start)].owner == mover));
        self.spell_from(start);
        &self.key
    }

    /// Peels off leaves layer by layer, folding each into the hash of its parent. Returns the
    /// center if nothing else is left, which means that the graph is a tree.
    fn hash_from_the_leaves(&mut self) -> Option<usize> {
        self.degrees.clear();
        self.degrees.extend(self.neighbors.iter().map(|list| list.len() as u32));
        let nodes = self.degrees.len();
        self.order.clear();
        self.order.extend((0..nodes as u32).filter(|&node| self.degrees[node as usize] <= 1));
        let mut peeled = 0;
        while peeled < self.order.len() {
            if nodes - peeled <= 2 {
                let centers = self.order[peeled..].iter().map(|&node| node as usize);
                return centers.min_by_key(|&node| self.hashes[node]);
            }
            for at in std::mem::replace(&mut peeled, self.order.len())..peeled {
                let leaf = self.order[at] as usize;
                self.degrees[leaf] = 0;
                for &parent in &self.neighbors[leaf] {
                    let degree = &mut self.degrees[parent as usize];
                    if *degree > 0 {
                        *degree -= 1;
                        self.hashes[parent as usize] =
                            self.hashes[parent as usize].wrapping_add(mix(self.hashes[leaf]));
                        self.order.extend((*degree == 1).then_some(parent));
                    }
                }
            }
        }
        None
    }

    /// Mixes each node's neighbors into its hash, and returns the core node with the least.
    fn refine_the_core(&mut self) -> usize {
        for _ in 0..ROUNDS {
            self.previous.clear();
            self.previous.extend(self.hashes.iter().map(|&hash| mix(hash)));
            for (hash, list) in self.hashes.iter_mut().zip(self.neighbors.iter()) {
                *hash = list
                    .iter()
                    .fold(*hash, |sum, &other| sum.wrapping_add(self.previous[other as usize]));
            }
        }
        let core = (0..self.degrees.len()).filter(|&node| self.degrees[node] > 0);
        core.min_by_key(|&node| self.hashes[node]).unwrap_or(0)
    }

    /// Numbers the nodes breadth first. For each it writes how many new nodes it leads to, and
    /// which later ones that are numbered already. The owners follow from that of `start`.
    fn spell_from(&mut self, start: usize) {
        self.ranks.clear();
        self.ranks.resize(self.hashes.len(), UNSEEN);
        self.ranks[start] = 0;
        self.order.clear();
        self.order.push(start as u32);
        for at in 0..self.ranks.len() {
            let known = self.order.len();
            let later = &mut self.previous;
            later.clear();
            for &other in &self.neighbors[self.order[at] as usize] {
                match self.ranks[other as usize] {
                    UNSEEN => self.order.push(other),
                    rank if rank as usize > at => later.push(rank.into()),
                    _ => {}
                }
            }
            self.order[known..].sort_unstable_by_key(|&node| self.hashes[node as usize]);
            for rank in known..self.order.len() {
                self.ranks[self.order[rank] as usize] = rank as u32;
            }
            // An even number ends the node's entry.
            later.sort_unstable();
            later.iter().for_each(|&rank| push_number(&mut self.key, 2 * rank + 1));
            push_number(&mut self.key, 2 * (self.order.len() - known) as u64);
        }
    }
}

fn mix(hash: u64) -> u64 {
    let spread = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Seven bits to a byte, the top bit saying that more follow.
fn push_number(key: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}
