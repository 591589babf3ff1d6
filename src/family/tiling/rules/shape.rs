//! A tile in one orientation, and where it fits.

use std::fmt;

use crate::grid::{Board, Cell, Layout, Point, Symmetry, Tessellation};

/// A shape on the board. The order is that of the anchors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Placement {
    /// The first cell that it covers, in row-major order.
    pub anchor: Cell,
    /// An index into the rules' shapes.
    pub shape: u32,
}

impl Placement {
    /// The one of the `sorted` tiles that starts at `anchor`. There must be one.
    pub(crate) fn starting_at(anchor: Cell, sorted: &[Self]) -> Self {
        sorted[sorted.partition_point(|tile| tile.anchor < anchor)]
    }

    /// A name without spaces, such as `tile(r2c5,shape1)`.
    pub(crate) fn name(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "tile({},shape{})", self.anchor.name(), self.shape + 1))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// The steps from the anchor, in reading order.
    pub cells: Vec<Point>,
    /// The kind of cell that the anchor lies on.
    pub kind: i32,
    /// The symbol that each of those cells shows. Empty where tiles show colors.
    pub shown: Vec<u8>,
    /// An index into the rules' tiles.
    pub tile: u32,
}

impl Shape {
    /// `cells` are sorted, and not empty.
    pub(super) fn new(cells: &[Point], shown: Vec<u8>) -> Self {
        let steps = cells.iter().map(|&cell| cell - cells[0]).collect();
        Self { cells: steps, kind: cells[0].kind, shown, tile: 0 }
    }

    /// All that tells it from another shape of its tile.
    pub(crate) fn look(&self) -> (i32, Vec<Point>, Vec<u8>) {
        (self.kind, self.cells.clone(), self.shown.clone())
    }

    /// Its cells, somewhere on `grid`.
    pub(crate) fn points(&self, grid: &Tessellation) -> impl Iterator<Item = Point> + Clone {
        let anchor = grid.sample(self.kind);
        self.cells.iter().map(move |&step| anchor + step)
    }

    /// Its image, in which the symbols have moved with their cells.
    pub(crate) fn turned(&self, grid: &Tessellation, symmetry: Symmetry) -> Self {
        let mut images =
            Vec::from_iter(self.points(grid).map(|at| grid.image(symmetry, at)).zip(0..));
        images.sort_unstable();
        let shown =
            images.iter().filter_map(|&(_, index): &(_, usize)| self.shown.get(index).copied());
        let cells = Vec::from_iter(images.iter().map(|image| image.0));
        Self { tile: self.tile, ..Self::new(&cells, shown.collect()) }
    }

    /// How many values `along` takes from the first of its cells to the last.
    pub(crate) fn span(&self, grid: &Tessellation, along: impl Fn(Point) -> i32 + Clone) -> usize {
        let places = self.points(grid).map(along);
        places.clone().max().zip(places.min()).map_or(0, |(last, first)| last - first + 1) as usize
    }

    /// The smallest board whose open cells it covers.
    pub(crate) fn picture(&self, grid: &'static Tessellation) -> Board {
        Board::around(grid, &Vec::from_iter(self.points(grid)))
    }

    /// Whether `steps`, in either direction, lead from each of its cells to each other.
    pub(crate) fn is_connected_by(&self, steps: &[Point]) -> bool {
        let (mut is_reached, mut waiting) = (vec![false; self.cells.len()], vec![0]);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                let near = Point::both_ways(steps).map(|step| self.cells[index] + step);
                waiting.extend(near.filter_map(|other| self.cells.binary_search(&other).ok()));
            }
        }
        !is_reached.contains(&false)
    }

    /// Whether the grid lets it start at `anchor`, a cell of the board: that is of its kind, and no step
    /// leaves a layer through its side.
    #[inline]
    pub(crate) fn can_start(&self, layout: Layout, anchor: Cell) -> bool {
        layout.grid.is_uniform()
            || layout.point(anchor).kind == self.kind
                && self.cells.iter().all(|&step| layout.step(anchor, step).is_some())
    }

    /// Whether all its cells are set on `board` when its anchor is at `anchor`.
    #[inline]
    pub(crate) fn fits(&self, board: &Board, anchor: Cell) -> bool {
        let layout = board.layout();
        self.cells.iter().all(|&step| board.get(anchor.step(layout.offset(step))))
            && self.can_start(layout, anchor)
    }
}
