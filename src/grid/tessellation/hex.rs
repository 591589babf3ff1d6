//! Hexagons with a corner at the top. The cells of a row are two columns apart, and those of the next
//! row lie between them.
//!
//! ```text
//! . . .
//!  . . .
//! ```

use super::{Polygons, Tessellation, repeated};
use crate::grid::Point;

pub(super) static HEX: Tessellation = Tessellation {
    name: "hex",
    cell_name: "hexagon",
    has_layers: false,
    kinds: 1,
    kind_at: |row, col| ((row ^ col) & 1 == 0).then_some(0),
    corners: |Point { row, col, .. }| {
        let around = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]];
        around.map(|[right, down]| [col + right, 3 * row + down, 0]).into()
    },
    turns: 6,
    turn: |times, cell| repeated(sixth_turn, times, cell),
    axes: |cell| [cell.row, (cell.col - cell.row) / 2, 0],
    sweeps: SWEEPS,
    columns_per_side: 2,
    slant: 1,
    polygons: Some(Polygons { in_squares: [0.55, 0.3175], in_characters: [2.0, 2.0 / 3.0] }),
};

/// By the two slanted rows, by columns, and each of those and the rows from the other end.
pub(super) const SWEEPS: &[fn(Point) -> [i32; 3]] = &[
    |cell| [(cell.col - cell.row) >> 1, cell.row, cell.col],
    |cell| [(cell.col + cell.row + 1) >> 1, cell.row, cell.col],
    |cell| [cell.col, cell.row, 0],
    |cell| [-((cell.col - cell.row) >> 1), -cell.row, -cell.col],
    |cell| [-((cell.col + cell.row + 1) >> 1), -cell.row, -cell.col],
    |cell| [-cell.col, cell.row, 0],
    |cell| [-cell.row, -cell.col, 0],
];

fn sixth_turn(Point { row, col, .. }: Point) -> Point {
    Point::flat((col + row) / 2, (col - 3 * row) / 2)
}
