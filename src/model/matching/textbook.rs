//! The model as one would teach it: petgraph's `maximum_matching` (Gabow's algorithm), and then
//! the Gallai-Edmonds labels. It shares no code with [`Matcher`](super::Matcher), which it checks.
//!
//! Invariant of the labeling: a node is *even* once an alternating path of even length is known to
//! lead to it from a free node. Flipping that path frees the node and keeps the matching's size.
//!
//! The matching takes O(nodes * edges), and the labeling O(edges * log nodes).

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::base::error::{Error, Result};
use crate::base::work::Meter;

/// Up to so many nodes, petgraph's call takes a millisecond and fits any stack.
const TINY: usize = 400;
/// Several times what a frame of that call takes in a debug build.
const STACK_PER_NODE: usize = 1024;

/// For each node, the node that it is matched to.
type Mates = Vec<Option<usize>>;

/// For each node, whether some maximum matching leaves it free.
pub(crate) fn avoidable(graph: &UnGraph<(), ()>, meter: &mut Meter) -> Result<Vec<bool>> {
    let mates = match graph.node_count() {
        ..=TINY => mates(graph),
        _ => mates_in_thread(graph.clone(), meter)?,
    };
    even_nodes(graph, &mates, meter)
}

/// Grows an alternating tree from each free node. Fails if the matching is not maximum.
pub(super) fn even_nodes(
    graph: &UnGraph<(), ()>,
    mates: &Mates,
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

fn mates(graph: &UnGraph<(), ()>) -> Mates {
    let matching = maximum_matching(graph);
    graph.node_indices().map(|node| matching.mate(node).map(NodeIndex::index)).collect()
}

/// petgraph's call recurses along augmenting paths and cannot be interrupted. So it gets a thread
/// with a stack to fit, which the caller stops waiting for when the budget ends.
fn mates_in_thread(graph: UnGraph<(), ()>, meter: &Meter) -> Result<Mates> {
    let (sender, receiver) = channel();
    thread::Builder::new()
        .stack_size((1 << 20) + STACK_PER_NODE * graph.node_count())
        .spawn(move || sender.send(mates(&graph)))
        .map_err(|cause| Error::too_large(format!("no stack for petgraph's matcher: {cause}")))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(mates) => return Ok(mates),
            Err(RecvTimeoutError::Timeout) => meter.budget.check()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::solver("petgraph's matcher failed"));
            }
        }
    }
}
