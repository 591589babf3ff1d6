//! Quick ways to the graph of territories that [`textbook`](super::textbook) defines.

use rustc_hash::FxHashSet;

use super::Conquest;
use super::flood::Flood;
use super::runs::Runs;
use super::textbook::{check_connected, check_cycles};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Cell, Size};
use crate::model::game::{GameGraph, Territory};
use crate::model::partition::Partition;

/// The territories of the board last encoded. Keeps its memory from one board to the next.
pub(super) struct Territories<'a> {
    rules: &'a Conquest,
    size: Size,
    flood: Flood,
    runs: Runs,
    /// The territory of each run.
    of_run: Vec<u32>,
    position: GameGraph,
}

impl<'a> Territories<'a> {
    pub(super) fn new(rules: &'a Conquest) -> Self {
        let (size, flood, of_run, position) = Default::default();
        Self { rules, size, flood, runs: Runs::new(rules), of_run, position }
    }

    /// The starting position. Nodes are in row-major order, and a label is the index of the
    /// territory's first cell.
    pub(super) fn encode(&mut self, board: &Board, meter: &mut Meter) -> Result<&GameGraph> {
        self.size = board.size();
        self.position.clear();
        let is_surely_connected = match Flood::suits(self.size) {
            true => self.flood.encode(self.rules, board, &mut self.position),
            false => self.join_runs(board, meter)?,
        };
        if !is_surely_connected {
            check_connected(&self.position, self.size)?;
        }
        Ok(&self.position)
    }

    /// The node of the territory that holds `cell`.
    pub(super) fn of_cell(&self, cell: Cell) -> usize {
        let index = self.size.index(cell);
        match Flood::suits(self.size) {
            true => self.flood.of_cell(index),
            false => self.of_run[self.runs.of_cell(index)] as usize,
        }
    }

    /// Joins linked runs of one owner by union-find. Returns whether each territory but the first has an
    /// edge to an earlier one.
    fn join_runs(&mut self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let runs = self.runs.cut(board);
        let (owners, mut territories) = (&runs.owners[..], Partition::new(runs.owners.len()));
        runs.each_link(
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
        (self.of_run, count) = territories.into_numbers();

        let (mut borders, of_run) = (Borders::new(count), &self.of_run[..]);
        runs.each_link(
            meter,
            #[inline(always)]
            |one, other| borders.add(of_run[one], of_run[other]),
        )?;

        // Only now, within the limit on cycles, does the graph get its memory.
        for (run, &territory) in of_run.iter().enumerate() {
            if territory as usize == self.position.node_count() {
                meter.tick(4)?;
                self.position.add_node(Territory { owner: owners[run], label: runs.firsts[run] });
            }
        }
        for (earlier, later) in borders.iter() {
            meter.tick(4)?;
            self.position.add_edge(earlier.into(), later.into(), ());
        }
        Ok(borders.firsts().count() + 1 == count)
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
        check_cycles(self.others.len())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::family::conquest::textbook::graph_of_territories;
    use crate::grid::Offset;

    #[test]
    fn the_fast_paths_build_the_graph_of_the_textbook() {
        let mut random = Random::new(1);
        let offsets = [(0, 1), (0, 2), (1, -2), (1, -1), (1, 0), (1, 1), (2, 1)];
        for _ in 0..1000 {
            let links = offsets.into_iter().map(|(down, right)| Offset { down, right });
            let links = links.filter(|_| random.percent(50)).collect();
            let rules = Conquest { first: b'X', second: b'O', links };
            let rows = random.between(1, 5);
            let size = Size { rows, cols: random.between(1, 200 / rows) };
            let board = Board::from_fn(size, |_| random.percent(40));
            let spelled = |graph: &GameGraph| {
                let nodes: Vec<_> = graph.node_weights().map(|at| (at.owner, at.label)).collect();
                let edges = graph.raw_edges().iter().map(|edge| (edge.source(), edge.target()));
                let mut edges = Vec::from_iter(edges);
                edges.sort_unstable();
                (nodes, edges)
            };
            let (mut territories, meter) = (Territories::new(&rules), &mut Meter::default());
            let tuned = territories.encode(&board, meter).ok().map(spelled);
            let textbook = graph_of_territories(&rules, &board, meter).ok();
            assert_eq!(tuned, textbook.as_ref().map(spelled), "{rules:?} {board:?}");
            let Some((nodes, _)) = tuned else { continue };
            let cell = size.cell(random.below(size.area()));
            let first = rules.take(&mut board.clone(), cell, meter).unwrap()[0];
            assert_eq!(nodes[territories.of_cell(cell)].1 as usize, size.index(first));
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
