//! The nodes that some maximum matching leaves free: the set D of the Gallai-Edmonds decomposition.
//! This is the plain search for them. It shares no code with [`Matcher`](super::Matcher), which it checks.
//!
//! Invariant: a node is *even* once an alternating path of even length is known to lead to it from a
//! free node. Flipping that path frees the node and keeps the matching's size.
//!
//! O(edges * log nodes).

use petgraph::graph::{NodeIndex, UnGraph};

use crate::base::error::{Error, Result};
use crate::base::work::Meter;

/// For each node, whether some maximum matching leaves it free. `mates` has each node's partner in one
/// such matching. It grows an alternating tree from each free node, and fails if `mates` is not maximum.
pub(crate) fn avoidable(
    graph: &UnGraph<(), ()>,
    mates: &[Option<usize>],
    meter: &mut Meter,
) -> Result<Vec<bool>> {
    let not_maximum = || Error::solver("petgraph's matching is not maximum");
    let mut even: Vec<bool> = mates.iter().map(Option::is_none).collect();
    let mut waiting: Vec<usize> = (0..mates.len()).filter(|&node| even[node]).collect();
    // An odd cycle is shrunk into its base, the node on it that is nearest to the root.
    let mut shrunk_into: Vec<usize> = (0..mates.len()).collect();
    // For an even node that joined a tree with its mate: the even node above, and the depth.
    let (mut above, mut depth) = (vec![None; mates.len()], vec![0; mates.len()]);
    while let Some(node) = waiting.pop() {
        for other in graph.neighbors(NodeIndex::new(node)).map(NodeIndex::index) {
            meter.tick(4)?;
            if let Some(mate) = mates[other].filter(|&mate| !even[other] && !even[mate]) {
                (even[mate], above[mate]) = (true, Some(node));
                depth[mate] = depth[base(&mut shrunk_into, node)] + 1;
                waiting.push(mate);
            }
            // Two even neighbors close an odd cycle, or else a path between two free nodes.
            while even[other] && base(&mut shrunk_into, node) != base(&mut shrunk_into, other) {
                let bases = [node, other].map(|end| base(&mut shrunk_into, end));
                let deeper = bases[usize::from(depth[bases[1]] > depth[bases[0]])];
                let (odd, parent) = mates[deeper].zip(above[deeper]).ok_or_else(not_maximum)?;
                (shrunk_into[deeper], shrunk_into[odd], even[odd]) = (parent, parent, true);
                waiting.push(odd);
            }
        }
    }
    Ok(even)
}

/// Follows `shrunk_into` to its end, and halves the way for the next time.
fn base(shrunk_into: &mut [usize], mut node: usize) -> usize {
    while shrunk_into[node] != node {
        shrunk_into[node] = shrunk_into[shrunk_into[node]];
        node = shrunk_into[node];
    }
    node
}
