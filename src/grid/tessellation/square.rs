//! Squares.

use super::{Tessellation, repeated};
use crate::grid::Point;

pub(crate) static SQUARE: Tessellation = Tessellation {
    name: "square",
    cell_name: "square",
    has_layers: false,
    kinds: 1,
    kind_at: |_, _| Some(0),
    corners: |Point { row, col, .. }| {
        vec![[col, row, 0], [col + 1, row, 0], [col + 1, row + 1, 0], [col, row + 1, 0]]
    },
    turns: 4,
    turn: |times, cell| repeated(quarter_turn, times, cell),
    axes: |cell| [cell.row, cell.col, 0],
    sweeps: &[
        |cell| [cell.col, cell.row, 0],
        |cell| [-cell.row, -cell.col, 0],
        |cell| [-cell.col, cell.row, 0],
    ],
    columns_per_side: 1,
    slant: 0,
    polygons: None,
};

pub(super) fn quarter_turn(cell: Point) -> Point {
    Point { row: cell.col, col: -cell.row, ..cell }
}
