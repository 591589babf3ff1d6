//! The game on a tree, which counting decides. `docs/models.md` has the proof.
//!
//! Invariant: a mover with at least as many nodes as the enemy can move so that it stays that way.
//! The verdict takes O(nodes), and a whole game O(nodes * log nodes).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{GameGraph, Player};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::partition::Partition;

/// The mover wins a tree of so many `nodes` exactly when his `own` are at least half of them.
pub(crate) fn wins_tree(own: usize, nodes: usize) -> bool {
    2 * own >= nodes
}

/// Whether the mover wins by taking a node of `degree`, where he has `own` of the tree's nodes. He loses
/// `degree - 1` of those, and the enemy one.
pub(super) fn move_wins(tree: &GameGraph, own: usize, degree: usize) -> bool {
    own + 1 - degree > tree.node_count() - own - 1
}

/// Plays to the end, each player taking an enemy node of least degree, which keeps a win. Appends
/// the labels of the nodes taken to `line`. O(n log n).
pub(super) fn play_out(
    tree: &GameGraph,
    mut mover: Player,
    line: &mut Vec<u32>,
    meter: &mut Meter,
) -> Result<()> {
    let mut merged = Partition::new(tree.node_count());
    let mut territories: Vec<_> = tree.node_weights().copied().collect();
    // Contraction in a tree leaves the degree of every other node as it was. An entry here may be
    // a node that has been merged since, or the node's own part.
    let mut neighbors = Vec::<Vec<u32>>::new();
    for node in tree.node_indices() {
        meter.tick(16)?;
        neighbors.push(tree.neighbors(node).map(|other| other.index() as u32).collect());
    }
    let mut degrees: Vec<usize> = neighbors.iter().map(Vec::len).collect();
    let mut by_degree = [BinaryHeap::new(), BinaryHeap::new()];
    for (node, territory) in territories.iter().enumerate() {
        by_degree[territory.owner as usize].push(Reverse((degrees[node], node)));
    }
    while let Some(Reverse((degree, taken))) = by_degree[mover.enemy() as usize].pop() {
        meter.tick(16)?;
        if merged.find(taken as u32) as usize != taken
            || degrees[taken] != degree
            || territories[taken].owner == mover
        {
            continue;
        }
        if degree == 0 {
            break;
        }
        let mut label = territories[taken].label;
        line.push(label);
        let (mut outer, mut new_degree) = (Vec::new(), 0);
        for entry in std::mem::take(&mut neighbors[taken]) {
            let ally = merged.find(entry);
            if ally != merged.find(taken as u32) {
                let mut theirs = std::mem::take(&mut neighbors[ally as usize]);
                if theirs.len() > outer.len() {
                    std::mem::swap(&mut theirs, &mut outer);
                }
                outer.append(&mut theirs);
                label = label.min(territories[ally as usize].label);
                new_degree += degrees[ally as usize] - 1;
                merged.join(ally, taken as u32);
            }
        }
        let whole = merged.find(taken as u32) as usize;
        (neighbors[whole], degrees[whole]) = (outer, new_degree);
        (territories[whole].owner, territories[whole].label) = (mover, label);
        by_degree[mover as usize].push(Reverse((new_degree, whole)));
        mover = mover.enemy();
    }
    Ok(())
}
