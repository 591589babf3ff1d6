//! Cubes in an isometric view. Columns run to the lower right, rows to the lower left, and layers up.

use rustc_hash::FxHashMap;

use super::cells::{GRID_LINE, color, path};
use super::{CELL, Document};
use crate::grid::Point;
use crate::render::picture::{Panel, Scale, Square};
use crate::render::polygons::Place;
use crate::render::tints;

const ALONG_ROW: Point = Point { row: 0, layer: 0, col: 1, kind: 0 };
const ALONG_COL: Point = Point { row: 1, layer: 0, col: 0, kind: 0 };
const UP: Point = Point { row: 0, layer: 1, col: 0, kind: 0 };

/// A face that looks at the viewer: its direction, those of its sides, and how much light it gets.
type Face = (Point, [Point; 2], f64);

const FACES: [Face; 3] = [
    (UP, [ALONG_ROW, ALONG_COL], 1.0),
    (ALONG_COL, [ALONG_ROW, UP], 0.88),
    (ALONG_ROW, [ALONG_COL, UP], 0.76),
];

pub(super) struct Solid<'a> {
    cubes: FxHashMap<Point, &'a Square>,
    /// The cells of the lowest layer, which show where a cube stands. A piece by itself has none.
    floor: Vec<Point>,
    origin: Place,
    pub extent: Place,
}

/// Where the corner of a cube with the least coordinates is seen.
fn project(corner: Point) -> Place {
    let [row, col, layer] = [corner.row, corner.col, corner.layer].map(f64::from);
    [(col - row) * 0.75_f64.sqrt(), (col + row) / 2.0 - layer].map(|length| length * CELL as f64)
}

impl<'a> Solid<'a> {
    /// It leaves room for all cells of the panel, so that the views of a series line up.
    pub(super) fn of(panel: &'a Panel) -> Self {
        let cells = panel.drawn().map(|(cell, square)| (panel.layout.point(cell), square));
        let corners = cells.clone().flat_map(|(cube, _)| (panel.layout.grid.corners)(cube));
        let places = corners.map(|[col, row, layer]| project(Point { row, layer, col, kind: 0 }));
        let along = |axis: usize| places.clone().map(move |place| place[axis]);
        let origin = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
        let floor =
            cells.clone().filter(|(cube, _)| cube.layer == 0 && panel.scale == Scale::Solid);
        Self {
            floor: floor.map(|(cube, _)| cube).collect(),
            cubes: cells.filter(|(_, square)| square.region.is_some()).collect(),
            extent: [0, 1]
                .map(|axis| along(axis).map(|place| place - origin[axis]).fold(0.0, f64::max)),
            origin,
        }
    }

    /// The corners of the square that `sides` span from `start`, in order around it.
    fn square(&self, start: Point, [one, other]: [Point; 2]) -> [Place; 4] {
        let corners = [start, start + one, start + one + other, start + other].map(project);
        corners.map(|[x, y]| [x - self.origin[0], y - self.origin[1]])
    }

    /// Whether one of the nearest cubes in front hides the center of a face, where its symbol would be.
    fn hides(&self, cube: Point, (direction, [one, other], _): Face) -> bool {
        let toward_viewer = direction + one + other;
        let line = std::iter::successors(Some(cube + direction), |&at| Some(at + toward_viewer));
        let mut in_front = line.take(4).flat_map(|at| [at, at + one, at + other, at + one + other]);
        in_front.any(|at| self.cubes.contains_key(&at))
    }

    /// The region whose face in `direction` lies open at `cube`, if any.
    fn face(&self, cube: Point, direction: Point) -> Option<usize> {
        self.cubes.get(&cube).filter(|_| !self.cubes.contains_key(&(cube + direction)))?.region
    }
}

impl Document {
    pub(super) fn solid(&mut self, solid: &Solid<'_>) {
        for &cell in &solid.floor {
            let corners = solid.square(cell, [ALONG_ROW, ALONG_COL]);
            self.add(format!(
                r##"<path d="{}z" fill="#fff" stroke="{GRID_LINE}"/>"##,
                path(&corners)
            ));
        }
        // Nearer cubes are drawn later, over the others.
        let mut cubes = Vec::from_iter(solid.cubes.iter().map(|(&cube, &square)| (cube, square)));
        cubes.sort_unstable_by_key(|&(cube, _)| (cube.row + cube.col + cube.layer, cube));
        for (cube, square) in cubes {
            for face in FACES.into_iter().filter(|face| solid.face(cube, face.0).is_some()) {
                self.cube_face(solid, cube, square, face);
            }
        }
    }

    fn cube_face(
        &mut self,
        solid: &Solid<'_>,
        cube: Point,
        square: &Square,
        (direction, sides, light): Face,
    ) {
        let channels = tints::channels(square.paint).unwrap_or_default();
        let [fill, stroke] = [light, 0.8 * light]
            .map(|light| color(channels.map(|channel| (f64::from(channel) * light) as u8)));
        let corners = solid.square(cube + direction, sides);
        self.add(format!(
            r#"<path d="{}z" fill="{fill}" stroke="{stroke}" stroke-width="0.8"/>"#,
            path(&corners)
        ));
        // A side is an edge of the tile unless the tile's surface goes on flat beyond it.
        let beyond = [-sides[1], sides[0], sides[1], -sides[0]];
        let edges =
            (0..4).filter(|&side| solid.face(cube + beyond[side], direction) != square.region);
        let edges: String =
            edges.map(|side| path(&[corners[side], corners[(side + 1) % 4]])).collect();
        self.lines(&edges, r#"stroke-width="2" stroke-linecap="round""#);
        if !square.text.trim().is_empty() && !solid.hides(cube, (direction, sides, light)) {
            let center =
                [0, 1].map(|axis| corners[0][axis].midpoint(corners[2][axis]).round() as usize);
            self.face(center, &Square { goes_up: false, ..square.clone() });
        }
    }
}
