//! The contraction game.
//!
//! Each node of a connected graph belongs to one of two players, and every edge joins nodes of
//! different players. A move takes any enemy node and contracts it with all its neighbors. The
//! owner of the last node wins.

mod key;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

pub(crate) use search::Search;
pub(crate) use tree::wins_tree;

/// One of the two sides of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The one who makes the first move.
    First,
    /// The other one.
    Second,
}

impl Player {
    /// "first" or "second".
    pub(crate) fn ordinal(self) -> &'static str {
        ["first", "second"][self as usize]
    }

    pub(crate) fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Territory {
    pub owner: Player,
    /// The caller's name for the node. A contracted node gets the least of those that it merges.
    pub label: u32,
}

pub(crate) type GameGraph = UnGraph<Territory, ()>;

pub(crate) fn is_tree(position: &GameGraph) -> bool {
    position.edge_count() + 1 == position.node_count()
}

pub(crate) fn count(position: &GameGraph, player: Player) -> usize {
    position.node_weights().filter(|node| node.owner == player).count()
}

/// The position after `taken` is taken. O(nodes + edges).
fn take(position: &GameGraph, taken: NodeIndex) -> GameGraph {
    const MERGED: u32 = 0;
    let mut next = GameGraph::with_capacity(position.node_count(), position.edge_count());
    let label = position
        .neighbors(taken)
        .fold(position[taken].label, |least, node| least.min(position[node].label));
    next.add_node(Territory { owner: position[taken].owner.enemy(), label });
    // For each old node: its new index, and whether it has its edge to the merged node yet.
    let mut fate = vec![(u32::MAX, false); position.node_count()];
    for node in position.neighbors(taken).chain([taken]) {
        fate[node.index()].0 = MERGED;
    }
    for node in position.node_indices() {
        if fate[node.index()].0 != MERGED {
            fate[node.index()].0 = next.add_node(position[node]).index() as u32;
        }
    }
    for edge in position.edge_references() {
        let (mut near, mut far) = (edge.source().index(), edge.target().index());
        if fate[far].0 == MERGED {
            std::mem::swap(&mut near, &mut far);
        }
        let repeated = fate[near].0 == MERGED && std::mem::replace(&mut fate[far].1, true);
        if fate[far].0 != MERGED && !repeated {
            next.add_edge(fate[near].0.into(), fate[far].0.into(), ());
        }
    }
    next
}
