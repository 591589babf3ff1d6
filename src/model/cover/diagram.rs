//! All cheapest solutions as the paths of a layered decision diagram.
//!
//! The nodes of a layer are the different frontiers before one step of a sweep, and an edge is a
//! move, or passes a covered place. Only edges on a cheapest path from the first node to the last
//! are kept. Time and memory are linear in the number of edges, and so is the smallest labeling.

use super::Cover;
use super::sweep::Sweep;
use super::table::Table;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// The memory for a diagram that is being built.
const BYTES: usize = 256 << 20;
/// The option of an edge that passes a covered place.
const PASS: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    option: u32,
}

/// A diagram under construction.
pub(super) struct Builder<'a> {
    cover: &'a Cover,
    sweep: Sweep,
    step: usize,
    /// The frontiers of this layer and the next.
    layers: [Table; 2],
    /// The number of this layer's first node, and how many of its nodes have their edges.
    first: usize,
    done: usize,
    /// For each node, the cost of the cheapest way to it.
    costs: Vec<u32>,
    edges: Vec<Edge>,
}

/// Every edge lies on a path from node 0 to the last node. Edges are sorted by where they start.
pub(super) struct Diagram {
    nodes: usize,
    edges: Vec<Edge>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(cover: &'a Cover, meter: &mut Meter) -> Result<Self> {
        let sweep = cover.narrowest_sweep(meter)?;
        let mut layers = [(); 2].map(|()| Table::new(sweep.start.len()));
        layers[0].insert(&sweep.start);
        Ok(Self {
            cover,
            sweep,
            step: 0,
            layers,
            first: 0,
            done: 0,
            costs: vec![0],
            edges: Vec::new(),
        })
    }

    /// Gives `None` if the diagram needs too much memory. After an error from `meter`, another call
    /// goes on where this one stopped.
    pub(super) fn finish(&mut self, meter: &mut Meter) -> Result<Option<Diagram>> {
        let mut after = self.sweep.start.clone();
        while let Some(step) = self.sweep.steps.get(self.step) {
            let [now, next] = &mut self.layers;
            let (moves, first_next) = (self.sweep.moves(step), self.first + now.len());
            while self.done < now.len() {
                meter.tick(6 + moves.len() / 4 + after.len())?;
                if 12 * self.edges.len() + 8 * self.costs.len() + now.bytes() + next.bytes() > BYTES
                {
                    return Ok(None);
                }
                let (from, frontier) = (self.first + self.done, now.key(self.done));
                let mut follow = |chosen| {
                    after.iter_mut().zip(frontier).for_each(|(word, before)| *word = *before);
                    if !self.sweep.advance(step, chosen, &mut after) {
                        return;
                    }
                    let option = chosen.map_or(PASS, |chosen| chosen.option);
                    let cost = self.costs[from] + u32::from(self.cover.is_costly(option));
                    let to = first_next + next.insert(&after);
                    if to == self.costs.len() {
                        self.costs.push(cost);
                    }
                    if cost <= self.costs[to] {
                        self.costs[to] = cost;
                        self.edges.push(Edge { from: from as u32, to: to as u32, option });
                    }
                };
                if step.is_covered(frontier) {
                    follow(None);
                } else {
                    let fitting = moves.iter().filter(|next| self.sweep.fits(next, frontier));
                    fitting.for_each(|chosen| follow(Some(chosen)));
                }
                self.done += 1;
            }
            now.clear();
            self.layers.swap(0, 1);
            (self.step, self.first, self.done) = (self.step + 1, first_next, 0);
        }
        Ok(Some(self.cheapest_paths()))
    }

    fn cheapest_paths(&mut self) -> Diagram {
        if self.layers[0].len() == 0 {
            return Diagram { nodes: 0, edges: Vec::new() };
        }
        // The nodes that are kept get numbers from the back, which start at 1.
        let mut numbers = vec![0; self.costs.len()];
        numbers[self.first] = 1;
        let (mut nodes, mut edges) = (1, std::mem::take(&mut self.edges));
        edges.reverse();
        edges.retain(|&Edge { from, to, option }| {
            let cost = self.costs[from as usize] + u32::from(self.cover.is_costly(option));
            let is_kept = numbers[to as usize] != 0 && cost == self.costs[to as usize];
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
        Diagram { nodes: nodes as usize, edges }
    }
}

impl Diagram {
    /// The options along the first path whose edges all pass `is_kept`, where no edge that passes
    /// leads to a dead end.
    fn path(&self, is_kept: impl Fn(usize) -> bool) -> Option<Vec<u32>> {
        let (mut node, mut options) = (0, Vec::new());
        for (index, edge) in self.edges.iter().enumerate() {
            if edge.from == node && is_kept(index) {
                node = edge.to;
                options.extend((edge.option != PASS).then_some(edge.option));
            }
        }
        (self.nodes > 0).then_some(options)
    }

    pub(super) fn any(&self) -> Option<Vec<u32>> {
        self.path(|_| true)
    }

    /// Place by place, deletes the edges whose option shows more than the smallest label that is
    /// left, and then the edges that are on no path any more.
    pub(super) fn smallest(
        &self,
        cover: &Cover,
        label: &dyn Fn(u32, u32) -> u8,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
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
        for place in 0..cover.places as u32 {
            let options = holders[place as usize].iter().copied();
            let options = options.filter(|&option| uses_left[option as usize] > 0);
            let least = options.clone().map(|option| label(option, place)).min();
            for option in options.filter(|&option| Some(label(option, place)) != least) {
                doomed.extend(&uses[option as usize]);
            }
            meter.tick(holders[place as usize].len())?;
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
        Self { diagram, path: Vec::new(), is_over: diagram.nodes == 0 }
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
