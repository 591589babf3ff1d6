//! Tiles of two cells, which are the edges of a matching.
//!
//! It is a fast path for the square grid: the graph is implicit, so boards may have millions of cells.

use crate::base::bits::spell_row;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::rules::{Coverage, Placement, Shape, Tiling};
use crate::family::tiling::solution::{NoTiling, Tiles, Verdict};
use crate::grid::{Board, Cell, Frame, Lattice, Offset};
use crate::model::coloring::Color;
use crate::model::matching::{LabeledMatching, Matcher, Matchings, Node};

/// A maximum matching of the open cells by the usable tiles.
pub(crate) struct Pairing<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    /// The usable shapes that are no larger than the board, with their indices.
    shapes: Vec<(&'a Shape, u32)>,
    frame: Frame,
    graph: Lattice<Vec<i32>>,
    matcher: Matcher,
}

impl<'a> Pairing<'a> {
    /// Gives `None` unless all usable tiles have two cells.
    pub(crate) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        if rules.areas() != [2, 2] {
            return Ok(None);
        }
        let shapes: Vec<_> =
            rules.usable_shapes().filter(|(shape, _)| board.size().spans(shape.cells[1])).collect();
        let mut offsets: Vec<Offset> = shapes.iter().map(|(shape, _)| shape.cells[1]).collect();
        offsets.sort_unstable();
        offsets.dedup();
        if offsets.len() > crate::base::limits::OFFSETS {
            return Ok(None);
        }
        let frame = Frame::new(board.size(), offsets.iter().copied());
        let strides = Offset::both_ways(&offsets).map(|offset| frame.stride(offset) as i32);
        let (graph, mut matcher) = (Lattice::new(frame, strides.collect()), Matcher::default());
        let row_start = |row| frame.index(Cell::new(row, 0));
        matcher.reset(frame.len(), |open| {
            for row in 0..board.rows() {
                spell_row(board.row(row), [0, 1], &mut open[row_start(row)..][..board.cols()]);
            }
        });
        meter.figures().nodes += board.count();
        matcher.greedy(&graph, row_start(0) as Node..row_start(board.rows()) as Node, meter)?;
        matcher.complete(&graph, meter)?;
        Ok(Some(Self { rules, board, shapes, frame, graph, matcher }))
    }

    /// Changes to the maximum matching whose cells come first in reading order.
    pub(crate) fn prefer_earlier(&mut self, meter: &mut Meter) -> Result<()> {
        self.matcher.prefer_earlier(&self.graph, meter)
    }

    fn node(&self, cell: Cell) -> Node {
        self.frame.index(cell) as Node
    }

    pub(crate) fn unmatched(&self) -> impl Iterator<Item = Cell> {
        self.board.set_cells().filter(|&cell| self.matcher.mate(self.node(cell)).is_none())
    }

    /// Whether stripes or a checkerboard give the two cells of every tile different colors.
    pub(crate) fn is_bipartite(&self) -> bool {
        let offsets = self.shapes.iter().map(|(shape, _)| shape.cells[1]);
        [(1, 1), (1, 0), (0, 1)].into_iter().any(|(rows, cols)| {
            offsets.clone().all(|offset| (rows * offset.down + cols * offset.right) % 2 != 0)
        })
    }

    /// The matching as tiles of the first color.
    pub(crate) fn tiles(&self, meter: &mut Meter) -> Result<Tiles> {
        let mut tiles = Tiles::default();
        for anchor in self.board.set_cells() {
            meter.tick(self.shapes.len())?;
            let node = self.node(anchor);
            let stride = self.matcher.mate(node).map(|mate| mate as isize - node as isize);
            let leads_to_mate =
                |(shape, _): &&(&Shape, u32)| Some(self.frame.stride(shape.cells[1])) == stride;
            if let Some(&(_, shape)) = self.shapes.iter().find(leads_to_mate) {
                tiles.push(Placement { anchor, shape }, 0);
            }
        }
        Ok(tiles)
    }

    /// A tiling that shows the givens, and the smallest symbols if `pick` asks for them. The matching
    /// must be bipartite, and perfect if the rules cover all cells.
    pub(crate) fn relabeled(&self, pick: Pick, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        let Self { rules, board, .. } = *self;
        // Each shape in each color is an edge, seen from its anchor and then from its other cell.
        let (mut edges, mut kinds) = (Vec::new(), Vec::new());
        for &(shape, index) in &self.shapes {
            for color in 0..rules.palette().colors as Color {
                let stride = self.frame.stride(shape.cells[1]) as i32;
                let [first, second] = [0, 1].map(|cell| rules.shows(shape, cell, color));
                edges.extend([(stride, [first, second]), (-stride, [second, first])]);
                kinds.extend([Some((index, color)), None]);
            }
        }
        let edges_at = |node: Node| {
            edges.iter().map(move |&(stride, labels)| (node.wrapping_add_signed(stride), labels))
        };
        let among = if rules.cover == Coverage::Some { Matchings::All } else { Matchings::Maximum };
        let mut matching = LabeledMatching::new(&self.matcher, among, edges_at);
        for given in board.givens() {
            if !matching.require(self.node(given.cell), given.symbol, meter)? {
                return Ok(Err(NoTiling::near(given.cell)));
            }
        }
        for cell in board.set_cells().filter(|_| pick == Pick::Smallest) {
            matching.require_first(self.node(cell), &rules.symbols, meter)?;
        }
        let mut tiles = Tiles::default();
        for anchor in board.set_cells() {
            meter.tick(edges.len())?;
            if let Some((shape, color)) =
                matching.edge_to_mate(self.node(anchor)).and_then(|edge| kinds[edge])
            {
                tiles.push(Placement { anchor, shape }, color);
            }
        }
        Ok(Ok(tiles))
    }

    /// A [Hall set](Matcher::hall_set) in reading order: -1 for each of its cells, and 1 for each cell
    /// that can share a tile with one of them.
    pub(crate) fn hall_set(&self, meter: &mut Meter) -> Result<Option<Vec<(Cell, i64)>>> {
        let Some(signs) = self.matcher.hall_set(&self.graph, meter)? else { return Ok(None) };
        meter.tick(2 * self.board.count())?;
        let signed =
            self.board.set_cells().map(|cell| (cell, i64::from(signs[self.frame.index(cell)])));
        Ok(Some(signed.filter(|&(_, sign)| sign != 0).collect()))
    }
}
