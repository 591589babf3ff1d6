//! petgraph's `maximum_matching` (Gabow's algorithm), made safe to call.
//!
//! It recurses along augmenting paths and cannot be interrupted. So a graph that is not tiny gets
//! a thread with a stack to fit, which the caller stops waiting for when the budget ends.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use petgraph::algo::maximum_matching;
use petgraph::graph::UnGraph;

use super::{Matcher, Node};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;

/// Up to here the call takes a millisecond and fits any stack.
const TINY: usize = 400;
/// Several times what a frame takes in a debug build.
const STACK_PER_NODE: usize = 1024;

impl Matcher {
    /// Starts over with a maximum matching of all of `graph`.
    pub(crate) fn maximum(&mut self, graph: &UnGraph<(), ()>, meter: &mut Meter) -> Result<()> {
        let pairs = match graph.node_count() {
            ..=TINY => pairs(graph),
            _ => pairs_in_thread(graph.clone(), meter)?,
        };
        self.reset(graph.node_count(), |chosen| chosen.fill(1));
        pairs.into_iter().for_each(|(one, other)| self.pair(one, other));
        Ok(())
    }
}

fn pairs(graph: &UnGraph<(), ()>) -> Vec<(Node, Node)> {
    let matching = maximum_matching(graph);
    matching.edges().map(|(one, other)| (one.index() as Node, other.index() as Node)).collect()
}

fn pairs_in_thread(graph: UnGraph<(), ()>, meter: &Meter) -> Result<Vec<(Node, Node)>> {
    let (sender, receiver) = channel();
    thread::Builder::new()
        .stack_size((1 << 20) + STACK_PER_NODE * graph.node_count())
        .spawn(move || sender.send(pairs(&graph)))
        .map_err(|cause| Error::too_large(format!("no stack for petgraph's matcher: {cause}")))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(pairs) => return Ok(pairs),
            Err(RecvTimeoutError::Timeout) => meter.budget.check()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::solver("petgraph's matcher failed"));
            }
        }
    }
}
