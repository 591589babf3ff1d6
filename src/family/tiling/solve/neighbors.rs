//! Finds the conflicts among at most 64 tiles of one shape, from their anchors alone.
//!
//! Whether two such tiles conflict depends only on the offset between their anchors, and those offsets are a few
//! rectangles. For ABCD's plus there are three. With a bit for each tile, the tiles in a range of rows are the difference of
//! two prefix sums, and so are those in a range of columns. A rectangle thus takes four loads, whatever its area.

use std::collections::BTreeSet;

use crate::family::tiling::rules::{Placement, Tiling};
use crate::grid::{Point, Size};
use crate::model::coloring::SmallGraph;

/// The most rows and columns of a board, and of an offset.
const SIDE: usize = 64;
/// With more cells in a shape, its offsets take long to list.
const MOST_CELLS: usize = 32;

/// Half-open ranges of offsets, with [`Neighbors::reach`] added.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rectangle {
    rows: [u8; 2],
    cols: [u8; 2],
}

pub(super) struct Neighbors {
    /// They hold the offsets at which tiles conflict or overlap.
    rectangles: Vec<Rectangle>,
    /// No offset goes farther.
    reach: usize,
    /// At `n + reach`, the tiles whose anchors lie before row `n`, and before column `n`.
    before: Box<[[u64; 4 * SIDE]; 2]>,
}

impl Neighbors {
    /// Gives `None` unless the rules have one small shape, on a [uniform](crate::grid::Tessellation::is_uniform) grid.
    pub(super) fn new(rules: &Tiling) -> Option<Self> {
        let [shape] = &rules.shapes[..] else { return None };
        if shape.cells.len() > MOST_CELLS || !rules.grid.is_uniform() {
            return None;
        }
        let steps = Point::both_ways(&rules.conflicts).chain([Point::default()]);
        let reached = steps.flat_map(|step| shape.cells.iter().map(move |&cell| cell + step));
        let offsets = reached.flat_map(|to| shape.cells.iter().map(move |&cell| to - cell));
        // Each call of the library comes here anew, so the set of offsets is a word for each row, and no tree.
        let (mut rows, mut reach) = ([0_u128; 2 * SIDE + 1], 0);
        let place = |offset: i32| (offset + SIDE as i32) as usize;
        for Point { row, col, .. } in offsets {
            let length = row.abs().max(col.abs());
            if length < SIDE as i32 {
                rows[place(row)] |= 1 << place(col);
                reach = reach.max(length);
            }
        }

        // Each run of offsets in a row is stretched as far up and down as it can be.
        let has = |row, col| rows[place(row)].unbounded_shr(place(col) as u32) & 1 == 1;
        let all = (-reach..=reach).flat_map(|row| (-reach..=reach).map(move |col| (row, col)));
        let mut rectangles = BTreeSet::new();
        for (row, left) in all.filter(|&(row, col)| has(row, col) && !has(row, col - 1)) {
            let right = (left..).find(|&col| !has(row, col))?;
            let lacks = |&row: &i32| !(left..right).all(|col| has(row, col));
            let (top, bottom) = ((-reach - 1..row).rfind(lacks)? + 1, (row..).find(lacks)?);
            let [rows, cols] =
                [[top, bottom], [left, right]].map(|ends| ends.map(|end| (end + reach) as u8));
            rectangles.insert(Rectangle { rows, cols });
        }
        let before = Box::new([[0; 4 * SIDE]; 2]);
        Some(Self { rectangles: rectangles.into_iter().collect(), reach: reach as usize, before })
    }

    pub(super) fn suits(size: Size) -> bool {
        size.rows.max(size.cols) <= SIDE
    }

    /// Makes `graph` that of the `tiles` on a board of `size`, which must [suit](Self::suits).
    #[inline]
    pub(super) fn link(&mut self, tiles: &[Placement], size: Size, graph: &mut SmallGraph) {
        let (reach, [rows, cols]) = (self.reach % SIDE, &mut *self.before);
        let used = reach + 1..=2 * reach + size.rows.max(size.cols);
        rows[used.clone()].fill(0);
        cols[used.clone()].fill(0);
        // The remainders change nothing, but spare a check of each index.
        let anchors = tiles.iter().map(|tile| [tile.anchor.row() % SIDE, tile.anchor.col() % SIDE]);
        for ([row, col], tile) in anchors.clone().zip(0..) {
            rows[reach + 1 + row] |= 1 << tile;
            cols[reach + 1 + col] |= 1 << tile;
        }
        let mut sums = [0; 2];
        for (row, col) in rows[used.clone()].iter_mut().zip(&mut cols[used]) {
            sums = [sums[0] | *row, sums[1] | *col];
            [*row, *col] = sums;
        }
        let neighbors = graph.reset(tiles.len());
        for rectangle in &self.rectangles {
            let [[top, bottom], [left, right]] = [rectangle.rows, rectangle.cols]
                .map(|ends| ends.map(|end| usize::from(end) % (2 * SIDE)));
            for ([row, col], own) in anchors.clone().zip(&mut *neighbors) {
                *own |=
                    (rows[row + top] ^ rows[row + bottom]) & (cols[col + left] ^ cols[col + right]);
            }
        }
        neighbors.iter_mut().zip(0..).for_each(|(own, tile)| *own &= !(1 << tile));
    }
}
