//! Tiles of two cells, which are the edges of a matching.
//!
//! It is a fast path: the graph is implicit, so boards may have millions of cells.

use rustc_hash::FxHashMap;

use crate::base::bits::spell_row;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::rules::{Coverage, InForce, Placement, Shape, Tiling};
use crate::family::tiling::solution::{NoTiling, Tiles, Verdict};
use crate::grid::{Board, Cell, Frame, Lattice, Layout, Offset, Strides};
use crate::model::coloring::Color;
use crate::model::matching::{LabeledMatching, Matcher, Matchings, Node};

/// The strides from each node to the cells that can share a tile with it.
struct Partners {
    lists: Vec<Vec<i32>>,
    /// Which of them each node has. On a uniform grid it is empty, and all have the first.
    list_of: Vec<u32>,
}

impl Strides for Partners {
    #[inline]
    fn of(&self, node: u32) -> &[i32] {
        &self.lists[self.list_of.get(node as usize).map_or(0, |&list| list as usize)]
    }
}

impl Partners {
    fn by_cell(
        shapes: &[(&Shape, u32)],
        board: &Board,
        frame: Frame,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut partners = Self { lists: vec![Vec::new()], list_of: vec![0; frame.len()] };
        let (layout, mut numbers, mut strides) = (board.layout(), FxHashMap::default(), Vec::new());
        for cell in board.set_cells() {
            meter.tick(16 * shapes.len())?;
            strides.clear();
            for (shape, _) in shapes {
                let stride = frame.stride(layout.offset(shape.cells[1])) as i32;
                let ends = [stride, -stride].into_iter().enumerate();
                strides.extend(
                    ends.filter(|&(end, _)| can_end(shape, end, layout, cell)).map(|end| end.1),
                );
            }
            strides.sort_unstable();
            strides.dedup();
            if !numbers.contains_key(&strides) {
                numbers.insert(strides.clone(), partners.lists.len() as u32);
                partners.lists.push(strides.clone());
            }
            partners.list_of[frame.index(cell)] = numbers[&strides];
        }
        Ok(partners)
    }
}

/// Whether the grid lets cell number `end` of `shape` lie on `cell`.
fn can_end(shape: &Shape, end: usize, layout: Layout, cell: Cell) -> bool {
    layout.step(cell, -shape.cells[end]).is_some_and(|anchor| shape.can_start(layout, anchor))
}

/// A maximum matching of the open cells by the usable tiles.
pub(crate) struct Pairing<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    /// The usable shapes that are no larger than the board, with their indices.
    shapes: Vec<(&'a Shape, u32)>,
    frame: Frame,
    graph: Lattice<Partners>,
    matcher: Matcher,
}

impl<'a> Pairing<'a> {
    /// Gives `None` unless all usable tiles have two cells, and no cell is optional. The matching follows
    /// from the shapes alone, so it may still break the other rules.
    pub(crate) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let InForce {
            cover: _,
            optional,
            colors: _,
            conflicts: _,
            stock: _,
            counts: _,
            groups: _,
            givens: _,
        } = rules.in_force(board);
        if optional || rules.areas() != [2, 2] {
            return Ok(None);
        }
        let offset = |shape: &Shape| board.layout().offset(shape.cells[1]);
        let shapes = Vec::from_iter(
            rules.usable_shapes().filter(|(shape, _)| board.size().spans(offset(shape))),
        );
        let mut offsets: Vec<Offset> = shapes.iter().map(|(shape, _)| offset(shape)).collect();
        offsets.sort_unstable();
        offsets.dedup();
        if offsets.len() > crate::base::limits::OFFSETS {
            return Ok(None);
        }
        let frame = Frame::new(board.size(), offsets.iter().copied());
        let strides = Offset::both_ways(&offsets).map(|offset| frame.stride(offset) as i32);
        let partners = match rules.grid.is_uniform() {
            true => Partners { lists: vec![strides.collect()], list_of: Vec::new() },
            false => Partners::by_cell(&shapes, board, frame, meter)?,
        };
        let mut matcher = Matcher::default();
        let row_start = |row| frame.index(Cell::new(row, 0));
        matcher.reset(frame.len(), |open| {
            for row in 0..board.rows() {
                spell_row(board.row(row), [0, 1], &mut open[row_start(row)..][..board.cols()]);
            }
        });
        meter.figures().nodes += board.count();
        let cells = row_start(0) as Node..row_start(board.rows()) as Node;
        // The greedy pass is most of the work, and is quicker if it need not look up each node's list.
        let same_everywhere = partners.list_of.is_empty().then(|| partners.lists[0].clone());
        let graph = Lattice::new(frame, partners);
        match same_everywhere {
            Some(strides) => matcher.greedy(&Lattice::new(frame, &strides[..]), cells, meter)?,
            None => matcher.greedy(&graph, cells, meter)?,
        }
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
        let steps = self.shapes.iter().map(|(shape, _)| shape.cells[1]);
        // Each of the four bits picks a coordinate. The parity of their sum is the color.
        (1..16).any(|coordinates: i32| {
            steps.clone().all(|step| {
                let parts = [step.row, step.col, step.layer, step.kind].into_iter().zip(0..);
                parts.map(|(part, bit)| part * (coordinates >> bit & 1)).sum::<i32>() % 2 != 0
            })
        })
    }

    fn stride(&self, shape: &Shape) -> i32 {
        self.frame.stride(self.board.layout().offset(shape.cells[1])) as i32
    }

    /// The shapes that lie on `anchor` and on its mate, if that comes later.
    fn shapes_to_mate(&self, anchor: Cell) -> impl Iterator<Item = u32> {
        let node = self.node(anchor);
        let stride = self.matcher.mate(node).map(|mate| mate.wrapping_sub(node) as i32);
        let shapes = self.shapes.iter().filter(move |(shape, _)| {
            Some(self.stride(shape)) == stride && shape.can_start(self.board.layout(), anchor)
        });
        shapes.map(|&(_, index)| index)
    }

    /// Whether there are several ways to lay as many tiles, in any colors.
    pub(crate) fn has_rival(self, meter: &mut Meter) -> Result<bool> {
        for anchor in self.board.set_cells() {
            meter.tick(self.shapes.len())?;
            if self.shapes_to_mate(anchor).count() * self.rules.palette().colors > 1 {
                return Ok(true);
            }
        }
        let is_bipartite = self.is_bipartite();
        self.matcher.has_rival(&self.graph, is_bipartite, meter)
    }

    /// The matching as tiles of the first color.
    pub(crate) fn tiles(&self, meter: &mut Meter) -> Result<Tiles> {
        let mut tiles = Tiles::default();
        for anchor in self.board.set_cells() {
            meter.tick(self.shapes.len())?;
            if let Some(shape) = self.shapes_to_mate(anchor).next() {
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
                let stride = self.stride(shape);
                let [first, second] = [0, 1].map(|cell| rules.shows(shape, cell, color));
                edges.extend([
                    (shape, 0, stride, [first, second]),
                    (shape, 1, -stride, [second, first]),
                ]);
                kinds.extend([Some((index, color)), None]);
            }
        }
        let edges_at = |node: Node| {
            edges.iter().map(move |&(shape, end, stride, labels)| {
                let exists = rules.grid.is_uniform()
                    || can_end(shape, end, board.layout(), self.frame.cell(node as usize));
                // Node 0 is in the frame's margin, and so no part of the graph.
                (if exists { node.wrapping_add_signed(stride) } else { 0 }, labels)
            })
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
        let mut signed = Vec::new();
        for cell in self.board.set_cells() {
            meter.tick(2)?;
            let sign = i64::from(signs[self.frame.index(cell)]);
            signed.extend((sign != 0).then_some((cell, sign)));
        }
        Ok(Some(signed))
    }
}
