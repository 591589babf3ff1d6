//! The cells of a panel as polygons in the plane, for grids whose cells are not squares.

use super::picture::{Outlines, Paint, Panel, Square};
use crate::grid::Cell;

/// To the right and down.
pub(super) type Place = [f64; 2];

pub(super) struct Polygon<'a> {
    pub cell: Cell,
    pub square: &'a Square,
    pub corners: Vec<Place>,
    pub center: Place,
}

pub(super) struct Side {
    pub ends: [Place; 2],
    pub is_outlined: bool,
    /// Whether one region lies on both of its sides.
    pub is_inner: bool,
}

/// The polygons are moved so that they touch the top and the left edge.
pub(super) struct Mosaic<'a> {
    pub polygons: Vec<Polygon<'a>>,
    /// Each once.
    pub sides: Vec<Side>,
    /// The farthest that a corner lies in each direction.
    pub extent: Place,
}

impl<'a> Mosaic<'a> {
    /// `unit` is the length of the grid's own units.
    pub(super) fn of(panel: &'a Panel, unit: Place) -> Self {
        let (layout, grid) = (panel.layout, panel.layout.grid);
        let all = || panel.drawn().flat_map(|(cell, _)| (grid.corners)(layout.point(cell)));
        let origin = [0, 1].map(|axis| all().map(|corner| corner[axis]).min().unwrap_or(0));
        let place = |corner: [i32; 3]| {
            [0, 1].map(|axis| f64::from(corner[axis] - origin[axis]) * unit[axis])
        };
        let across = Vec::from_iter((0..grid.kinds).map(|kind| grid.across_sides(kind)));
        let (mut polygons, mut sides) = (Vec::new(), Vec::new());
        for (cell, square) in panel.drawn() {
            let (point, local) = (layout.point(cell), panel.viewport.local(cell));
            let corners = Vec::from_iter((grid.corners)(point).into_iter().map(place));
            for (side, &step) in across[point.kind as usize].iter().enumerate() {
                let offset = layout.offset(step);
                let other = panel.square(local, offset).filter(|other| other.paint != Paint::Gap);
                if other.is_none() || point < point + step {
                    let ends = [corners[side], corners[(side + 1) % corners.len()]];
                    let is_outlined = panel.is_outlined(local, offset, Outlines::OfRegions);
                    sides.push(Side {
                        ends,
                        is_outlined,
                        is_inner: square.region.is_some() && !is_outlined,
                    });
                }
            }
            let mean = |axis| {
                corners.iter().map(|corner: &Place| corner[axis]).sum::<f64>()
                    / corners.len() as f64
            };
            polygons.push(Polygon { cell, square, center: [0, 1].map(mean), corners });
        }
        let extent = [0, 1].map(|axis| all().map(|corner| place(corner)[axis]).fold(0.0, f64::max));
        Self { polygons, sides, extent }
    }

    /// Where to write the number of each row that has a cell, and of each such column, in order.
    pub(super) fn rulers(&self) -> [Vec<(usize, Place)>; 2] {
        let rows = self.polygons.iter().map(|polygon| {
            let heights = polygon.corners.iter().map(|corner| corner[1]);
            let (top, bottom) =
                (heights.clone().fold(f64::MAX, f64::min), heights.fold(0.0, f64::max));
            (polygon.cell.row() + 1, [0.0, top.midpoint(bottom)])
        });
        let cols =
            self.polygons.iter().map(|polygon| (polygon.cell.col() + 1, [polygon.center[0], 0.0]));
        [rows.collect(), cols.collect()].map(|mut ruler: Vec<_>| {
            ruler.sort_by_key(|mark| mark.0);
            ruler.dedup_by_key(|mark| mark.0);
            ruler
        })
    }
}
