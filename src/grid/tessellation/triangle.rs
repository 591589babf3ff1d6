//! Triangles. The first symbol of a picture points up, and they alternate along rows and down columns.
//!
//! ```text
//!  .
//! ...
//! ```

use super::{Polygons, Tessellation, hex, repeated};
use crate::grid::Point;

/// The kind of a triangle that points up. The others are of kind 1.
const UP: i32 = 0;

pub(super) static TRIANGLE: Tessellation = Tessellation {
    name: "triangle",
    cell_name: "triangle",
    has_layers: false,
    kinds: 2,
    kind_at: |row, col| Some((row ^ col) & 1),
    corners: |Point { row, col, kind, .. }| {
        let (tip, base) = if kind == UP { (row, row + 1) } else { (row + 1, row) };
        vec![[col, tip, 0], [col + 1, base, 0], [col - 1, base, 0]]
    },
    turns: 6,
    turn: |times, cell| repeated(sixth_turn, times, cell),
    axes: |cell| [cell.row, (cell.col - cell.row) >> 1, cell.kind],
    sweeps: hex::SWEEPS,
    columns_per_side: 2,
    slant: -1,
    polygons: Some(Polygons { in_squares: [0.85, 1.472], in_characters: [3.0, 3.0] }),
};

/// It turns the cell's center about the tip of the first symbol. A center lies two thirds of a row down
/// if the triangle points up, and else one third.
fn sixth_turn(Point { row, col, kind, .. }: Point) -> Point {
    let thirds = 3 * row + 2 - kind;
    let (thirds, col) = ((3 * col + thirds) / 2, (col - thirds) / 2);
    Point { row: thirds.div_euclid(3), layer: 0, col, kind: 1 - kind }
}
