//! All cheapest solutions as the paths of a layered decision diagram.
//!
//! It is for narrow boards. It proves the least cost, and answers all label queries at once.
//!
//! The nodes of a layer are the different frontiers before one level of a sweep, and an edge is a
//! move, or passes a covered primary item. Only edges on a cheapest path from the first node to the last
//! are kept. Time and memory are linear in the number of edges, and so is the smallest labeling.

use super::frontier::{FrontierSet, Sweep};
use super::matrix::Cover;
use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::model::lists::Lists;

/// The option of an edge that passes a covered primary item.
const PASS: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    option: u32,
}

/// Every edge lies on a path from node 0 to the last node. Edges are sorted by where they start.
pub(super) struct Diagram {
    nodes: usize,
    edges: Vec<Edge>,
}

impl Diagram {
    /// It gives up if the diagram needs too much memory.
    pub(super) async fn new(cover: &Cover, meter: &mut Meter) -> Result<Outcome<Self>> {
        let cover = &*cover.with_spare_area();
        let sweep = Sweep::new(cover, &cover.narrowest(meter)?.primaries, meter)?;
        let [mut now, mut next] = [(); 2].map(|()| FrontierSet::new(sweep.start.len()));
        now.insert(&sweep.start);
        // For each node, the cost of the cheapest way to it. The nodes of `now` start at `first`.
        let (mut costs, mut first) = (vec![0], 0);
        let (mut edges, mut after) = (Vec::new(), sweep.start.clone());
        for level in &sweep.levels {
            let first_next = first + now.len();
            for from in first..first_next {
                meter.pause().await;
                if 12 * edges.len() + 8 * costs.len() + now.bytes() + next.bytes()
                    > meter.tuning.diagram_bytes
                {
                    return Ok(Outcome::GaveUp);
                }
                let add_edge = |option: Option<u32>, after: &[u64]| {
                    let option = option.unwrap_or(PASS);
                    let cost = costs[from] + u32::from(cover.is_costly(option));
                    let to = first_next + next.insert(after);
                    if to == costs.len() {
                        costs.push(cost);
                    }
                    if cost <= costs[to] {
                        costs[to] = cost;
                        edges.push(Edge { from: from as u32, to: to as u32, option });
                    }
                    Ok(())
                };
                sweep.successors(level, now.key(from - first), &mut after, meter, add_edge)?;
            }
            now.clear();
            (now, next, first) = (next, now, first_next);
        }
        meter.tick(edges.len())?;
        let has_path = now.len() > 0;
        Ok(Outcome::of_search(has_path.then(|| Self::of_cheapest_paths(cover, edges, &costs))))
    }

    /// Keeps the `edges` that lie on a cheapest path to the last node.
    fn of_cheapest_paths(cover: &Cover, mut edges: Vec<Edge>, costs: &[u32]) -> Self {
        // The nodes that are kept get numbers from the back, which start at 1.
        let (mut numbers, mut nodes) = (vec![0; costs.len()], 1);
        numbers[costs.len() - 1] = 1;
        edges.reverse();
        edges.retain(|&Edge { from, to, option }| {
            let cost = costs[from as usize] + u32::from(cover.is_costly(option));
            let is_kept = numbers[to as usize] != 0 && cost == costs[to as usize];
            if is_kept && numbers[from as usize] == 0 {
                nodes += 1;
                numbers[from as usize] = nodes;
            }
            is_kept
        });
        edges.reverse();
        edges.shrink_to_fit();
        for Edge { from, to, .. } in &mut edges {
            (*from, *to) = (nodes - numbers[*from as usize], nodes - numbers[*to as usize]);
        }
        Self { nodes: nodes as usize, edges }
    }

    /// The options along the first path of edges that are kept. Every kept edge must be on such a path.
    fn path(&self, is_kept: impl Fn(usize) -> bool) -> Vec<u32> {
        let (mut node, mut options) = (0, Vec::new());
        for (index, edge) in self.edges.iter().enumerate() {
            if edge.from == node && is_kept(index) {
                node = edge.to;
                options.extend((edge.option != PASS).then_some(edge.option));
            }
        }
        options
    }

    pub(super) fn any(&self) -> Vec<u32> {
        self.path(|_| true)
    }

    /// The solution with the smallest labels. For each primary item in turn, it deletes the edges whose
    /// option has a larger label than the least that is left, and then those that are on no path.
    pub(super) fn smallest(
        &self,
        cover: &Cover,
        label: &dyn Fn(u32, u32) -> u8,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        meter.tick(8 * self.edges.len())?;
        let edges = self.edges.iter().zip(0..);
        let leaving = Lists::grouped(self.nodes, edges.clone().map(|(edge, at)| (edge.from, at)));
        let entering = Lists::grouped(self.nodes, edges.clone().map(|(edge, at)| (edge.to, at)));
        let moves = edges.filter(|(edge, _)| edge.option != PASS);
        let uses = Lists::grouped(cover.options.len(), moves.map(|(edge, at)| (edge.option, at)));
        let lengths =
            |lists: &Lists| lists.iter().map(|list| list.len() as u32).collect::<Vec<_>>();
        let [mut exits, mut entries, mut uses_left] = [&leaving, &entering, &uses].map(lengths);
        let holders = cover.options.inverse(cover.items());
        let (mut is_kept, mut doomed) = (vec![true; self.edges.len()], Vec::<u32>::new());
        for primary in 0..cover.primaries as u32 {
            let options = holders[primary as usize].iter().copied();
            let options = options.filter(|&option| uses_left[option as usize] > 0);
            let least = options.clone().map(|option| label(option, primary)).min();
            for option in options.filter(|&option| Some(label(option, primary)) != least) {
                doomed.extend(&uses[option as usize]);
            }
            meter.tick(holders[primary as usize].len())?;
            while let Some(index) = doomed.pop() {
                if !std::mem::take(&mut is_kept[index as usize]) {
                    continue;
                }
                meter.tick(4)?;
                let Edge { from, to, option } = self.edges[index as usize];
                if option != PASS {
                    uses_left[option as usize] -= 1;
                }
                exits[from as usize] -= 1;
                if exits[from as usize] == 0 {
                    doomed.extend(&entering[from as usize]);
                }
                entries[to as usize] -= 1;
                if entries[to as usize] == 0 {
                    doomed.extend(&leaving[to as usize]);
                }
            }
        }
        Ok(self.path(|index| is_kept[index]))
    }
}

/// The paths of a diagram, one after another.
pub(super) struct Paths<'a> {
    diagram: &'a Diagram,
    /// The edges of the last path. It is empty before the first one.
    path: Vec<usize>,
    is_over: bool,
}

impl<'a> Paths<'a> {
    pub(super) fn new(diagram: &'a Diagram) -> Self {
        Self { diagram, path: Vec::new(), is_over: false }
    }
}

impl Iterator for Paths<'_> {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        if self.is_over {
            return None;
        }
        let edges = &self.diagram.edges;
        let has_sibling =
            |&at: &usize| edges.get(at + 1).is_some_and(|next| next.from == edges[at].from);
        if let Some(turn) = self.path.iter().rposition(has_sibling) {
            self.path.truncate(turn + 1);
            self.path[turn] += 1;
        }
        let mut node = self.path.last().map_or(0, |&at| edges[at].to);
        while node as usize + 1 < self.diagram.nodes {
            let at = edges.partition_point(|edge| edge.from < node);
            self.path.push(at);
            node = edges[at].to;
        }
        self.is_over = !self.path.iter().any(has_sibling);
        Some(
            self.path.iter().map(|&at| edges[at].option).filter(|&option| option != PASS).collect(),
        )
    }
}
