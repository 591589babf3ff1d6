//! Cubes. A picture shows the layers side by side, from the bottom one, each as seen from above.
//!
//! ```text
//! ... ...
//! ... .#.
//! ```

use super::square::quarter_turn;
use super::{Tessellation, repeated};
use crate::grid::Point;

pub(super) static CUBE: Tessellation = Tessellation {
    name: "cube",
    cell_name: "cube",
    has_layers: true,
    kinds: 1,
    kind_at: |_, _| Some(0),
    corners: |Point { row, layer, col, .. }| {
        (0..8).map(|bits| [col + (bits & 1), row + (bits >> 1 & 1), layer + (bits >> 2)]).collect()
    },
    turns: 24,
    turn: |number, cell| repeated(quarter_turn, number % 4, with_face_on_top(number / 4, cell)),
    axes: |cell| [cell.row, cell.col, cell.layer],
    sweeps: &[
        |cell| [cell.row, cell.col, cell.layer],
        |cell| [cell.col, cell.row, cell.layer],
        |cell| [cell.col, cell.layer, cell.row],
        |cell| [cell.layer, cell.row, cell.col],
        |cell| [cell.layer, cell.col, cell.row],
        |cell| [-cell.row, -cell.layer, -cell.col],
        |cell| [-cell.col, -cell.row, -cell.layer],
        |cell| [-cell.layer, -cell.row, -cell.col],
    ],
    columns_per_side: 1,
    slant: 0,
    polygons: None,
};

/// A turn that brings one of the six faces of a cube to the top.
fn with_face_on_top(face: usize, cell: Point) -> Point {
    let about_a_row = |cell: Point| Point { row: cell.layer, layer: -cell.row, ..cell };
    let about_a_column = |cell: Point| Point { col: cell.layer, layer: -cell.col, ..cell };
    match face {
        0..4 => repeated(about_a_row, face, cell),
        4 => about_a_column(cell),
        _ => repeated(about_a_column, 3, cell),
    }
}
