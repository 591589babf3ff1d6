//! The rules as a graph: a node for each territory, and an edge where two are linked.
//!
//! [`by_the_rules`] builds it for any board, in O(cells * links) by union-find. `flood` and `runs`
//! are fast paths to the same graph.

use petgraph::graph::NodeIndex;
use petgraph::visit::Bfs;
use rustc_hash::FxHashSet;

use super::Conquest;
use super::flood::Flood;
use super::runs::{self, Runs};
use super::segments::{Segments, SingleCells};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::Strategy;
use crate::grid::{Board, Cell, Size};
use crate::model::game::{GameGraph, Territory};
use crate::model::partition::Partition;

/// Adds the territories and their edges to the empty `position`, and gives the territory of each
/// segment. Returns whether each territory but the first has an edge to an earlier one.
fn by_the_rules(
    segments: &impl Segments,
    position: &mut GameGraph,
    of_segment: &mut Vec<u32>,
    meter: &mut Meter,
) -> Result<bool> {
    // Linked segments of one owner are in one territory.
    let owners = segments.owners();
    let mut territories = Partition::new(owners.len());
    segments.each_link(
        meter,
        #[inline(always)]
        |one, other| {
            if owners[one] == owners[other] {
                territories.join(one as u32, other as u32);
            }
            Ok(())
        },
    )?;
    let count;
    (*of_segment, count) = territories.into_numbers();

    // Every other link is a border between two territories.
    let (mut borders, of_segment) = (Borders::new(count), &of_segment[..]);
    segments.each_link(
        meter,
        #[inline(always)]
        |one, other| borders.add(of_segment[one], of_segment[other]),
    )?;

    // Only now, within the limit on cycles, does the graph get its memory.
    for (segment, &territory) in of_segment.iter().enumerate() {
        if territory as usize == position.node_count() {
            meter.tick(4)?;
            position.add_node(Territory {
                owner: owners[segment],
                label: segments.first_cell(segment),
            });
        }
    }
    for (earlier, later) in borders.iter() {
        meter.tick(4)?;
        position.add_edge(earlier.into(), later.into(), ());
    }
    Ok(borders.firsts().count() + 1 == count)
}

/// The territories of the board last encoded. Keeps its memory from one board to the next.
pub(super) struct Territories<'a> {
    rules: &'a Conquest,
    strategy: Strategy,
    size: Size,
    construction: Construction,
    flood: Flood,
    runs: Runs,
    /// The territory of each cell or run.
    of_segment: Vec<u32>,
    position: GameGraph,
}

/// How a graph is built.
#[derive(Clone, Copy)]
enum Construction {
    Cells,
    Runs,
    Row,
    Flood,
}

impl<'a> Territories<'a> {
    pub(super) fn new(rules: &'a Conquest) -> Self {
        Self::with_strategy(rules, Strategy::Tuned)
    }

    pub(super) fn with_strategy(rules: &'a Conquest, strategy: Strategy) -> Self {
        Self {
            rules,
            strategy,
            size: Size::default(),
            construction: Construction::Cells,
            flood: Flood::default(),
            runs: Runs::new(rules),
            of_segment: Vec::new(),
            position: GameGraph::default(),
        }
    }

    /// The starting position. Nodes are in row-major order, and a label is the index of the
    /// territory's first cell.
    pub(super) fn encode(&mut self, board: &Board, meter: &mut Meter) -> Result<&GameGraph> {
        self.size = board.size();
        self.construction = match self.strategy {
            Strategy::Tuned if runs::is_path(self.rules, self.size) => Construction::Row,
            Strategy::Tuned if Flood::suits(self.size) => Construction::Flood,
            Strategy::Tuned if Runs::suit(self.rules, board) => Construction::Runs,
            _ => Construction::Cells,
        };
        let Self { rules, position, of_segment, .. } = self;
        position.clear();
        let is_surely_connected = match self.construction {
            Construction::Cells => {
                by_the_rules(&SingleCells::new(rules, board), position, of_segment, meter)?
            }
            Construction::Runs => by_the_rules(self.runs.cut(board), position, of_segment, meter)?,
            Construction::Row => runs::encode_row(board, position, meter).map(|()| true)?,
            Construction::Flood => self.flood.encode(rules, board, position),
        };
        if !is_surely_connected {
            check_connected(position, self.size)?;
        }
        Ok(position)
    }

    /// The node of the territory that holds `cell`.
    pub(super) fn of_cell(&self, cell: Cell) -> usize {
        let (index, nodes) = (self.size.index(cell), self.position.raw_nodes());
        match self.construction {
            Construction::Cells => self.of_segment[index] as usize,
            Construction::Runs => self.of_segment[self.runs.of_cell(index)] as usize,
            Construction::Row => {
                nodes.partition_point(|node| node.weight.label as usize <= index) - 1
            }
            Construction::Flood => self.flood.of_cell(index),
        }
    }
}

/// Pairs of territories, each pair once.
struct Borders {
    /// For each territory, the first earlier one found beside it, or else itself. These borders
    /// close no cycle, and most territories have no other.
    first: Vec<u32>,
    others: FxHashSet<(u32, u32)>,
}

impl Borders {
    fn new(territories: usize) -> Self {
        Self { first: (0..territories as u32).collect(), others: FxHashSet::default() }
    }

    /// Does nothing if the two are the same.
    #[inline(always)]
    fn add(&mut self, one: u32, other: u32) -> Result<()> {
        let (earlier, later) = (one.min(other), one.max(other));
        let first = &mut self.first[later as usize];
        if (earlier == later) | (earlier == *first) {
            return Ok(());
        }
        if *first == later {
            *first = earlier;
            return Ok(());
        }
        self.add_other(earlier, later)
    }

    fn add_other(&mut self, earlier: u32, later: u32) -> Result<()> {
        self.others.insert((earlier, later));
        let cycles = self.others.len();
        limits::check(cycles, limits::CYCLES, "the graph of territories", "independent cycles")
    }

    fn firsts(&self) -> impl Iterator<Item = (u32, u32)> {
        self.first.iter().copied().zip(0..).filter(|(earlier, later)| earlier != later)
    }

    /// The earlier territory and the later, in an order that is the same on every platform.
    fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut others: Vec<_> = self.others.iter().copied().collect();
        others.sort_unstable();
        self.firsts().chain(others)
    }
}

fn check_connected(position: &GameGraph, size: Size) -> Result<()> {
    let mut search = Bfs::new(position, NodeIndex::new(0));
    while search.next(position).is_some() {}
    match position.node_indices().find(|node| !search.discovered[node.index()]) {
        None => Ok(()),
        Some(apart) => Err(Error::input(format!(
            "the `links` do not connect this {size} board: no chain of them leads from (1,1) to {}, so \
             the players could take parts back and forth for ever",
            size.cell(position[apart].label as usize)
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::grid::Offset;

    #[test]
    fn the_fast_paths_build_the_graph_of_the_rules() {
        let mut random = Random::new(1);
        let offsets = [(0, 1), (0, 2), (1, -2), (1, -1), (1, 0), (1, 1), (2, 1)];
        for _ in 0..1000 {
            let links = offsets.into_iter().map(|(down, right)| Offset { down, right });
            let links = links.filter(|_| random.percent(50)).collect();
            let rules = Conquest { first: b'X', second: b'O', links };
            let rows = random.between(1, 5);
            let size = Size { rows, cols: random.between(1, 200 / rows) };
            let board = Board::from_fn(size, |_| random.percent(40));
            let [tuned, textbook] = [Strategy::Tuned, Strategy::Textbook].map(|strategy| {
                let mut territories = Territories::with_strategy(&rules, strategy);
                let graph = territories.encode(&board, &mut Meter::default()).ok()?;
                let nodes: Vec<_> = graph.node_weights().map(|at| (at.owner, at.label)).collect();
                let mut edges: Vec<_> =
                    graph.raw_edges().iter().map(|edge| (edge.source(), edge.target())).collect();
                edges.sort_unstable();
                let cells: Vec<_> = size.cells().map(|cell| territories.of_cell(cell)).collect();
                Some((nodes, edges, cells))
            });
            assert_eq!(tuned, textbook, "{rules:?} {board:?}");
        }
    }

    #[test]
    fn too_many_cycles_are_refused_before_the_graph_takes_memory() {
        let links = vec![Offset { down: 0, right: 1 }, Offset { down: 1, right: 0 }];
        let rules = Conquest { first: b'X', second: b'O', links };
        let size = Size { rows: 1416, cols: 1416 };
        let board = Board::from_fn(size, |cell| (cell.row() + cell.col()) % 2 == 0);
        let mut territories = Territories::new(&rules);
        let error = territories.encode(&board, &mut Meter::default()).unwrap_err();
        assert!(error.to_string().contains("2,000,000 independent cycles"), "{error}");
        assert_eq!(territories.position.capacity(), (0, 0));
    }
}
