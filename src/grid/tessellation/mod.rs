//! The grids that a tiling can have. Each is one value in a file of its own, listed in [`ALL`].
//!
//! A grid says where a picture has cells, what their corners are, and how they turn. Neighbors, symmetries
//! and drawings follow from that.

mod cube;
mod hex;
mod square;
mod triangle;

use std::fmt;
use std::hash::{Hash, Hasher};

pub(crate) use square::SQUARE;

use super::Point;

/// The default comes first.
pub(crate) static ALL: [&Tessellation; 4] = [&SQUARE, &hex::HEX, &triangle::TRIANGLE, &cube::CUBE];

/// Right, down and up, in whole units of the grid's own choice.
pub(crate) type Corner = [i32; 3];

pub(crate) struct Tessellation {
    /// The value of `tiling.grid`.
    pub name: &'static str,
    /// One cell, in a sentence.
    pub cell_name: &'static str,
    /// Whether a picture is several layers, side by side.
    pub has_layers: bool,
    /// How many [kinds](Point::kind) of cell it has.
    pub kinds: i32,
    /// The kind of the cell in a row and a column, counted from a picture's first symbol, if one can be there.
    pub(super) kind_at: fn(i32, i32) -> Option<i32>,
    /// The corners of a cell. On a flat grid, they go around it.
    pub corners: fn(Point) -> Vec<Corner>,
    /// The number of turns, and turn number `k` of a cell. Number 0 is the identity.
    turns: usize,
    turn: fn(usize, Point) -> Point,
    /// Coordinates that take every whole value, for periodic colorings. On a flat grid the last is the kind.
    pub axes: fn(Point) -> [i32; 3],
    /// Sort keys for the orders that are worth sweeping a board in, besides reading order.
    pub sweeps: &'static [fn(Point) -> [i32; 3]],
    /// In the board that `--size` stands for: the picture's columns for each column of the size, and by how
    /// many each row starts further right.
    pub columns_per_side: usize,
    pub slant: isize,
    /// How to draw its cells, unless they look like squares.
    pub polygons: Option<Polygons>,
}

/// The length of a [`Corner`]'s units in a drawing, to the right and down.
#[derive(Clone, Copy)]
pub(crate) struct Polygons {
    /// In SVG, where a square cell has a side of 1.
    pub in_squares: [f64; 2],
    /// In a terminal.
    pub in_characters: [f64; 2],
}

/// What two cells must share to be neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Contact {
    /// A side, or on cubes a face.
    Edge,
    /// Any point.
    Corner,
}

/// The left-right mirror image or not, and then a turn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub is_mirrored: bool,
    turn: usize,
}

impl Tessellation {
    /// Whether a step is the same offset everywhere in every picture.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.kinds == 1 && !self.has_layers
    }

    /// Whether a row of a picture has no need of spaces between its cells.
    pub(crate) fn cells_adjoin_in_rows(&self) -> bool {
        !self.has_layers && self.point(0, 0, 1).is_some()
    }

    pub(crate) fn point(&self, row: i32, layer: i32, col: i32) -> Option<Point> {
        Some(Point { row, layer, col, kind: (self.kind_at)(row, col)? })
    }

    /// The cells around the first symbol, as far as a neighbor can be from a cell there.
    fn nearby(&self) -> impl Iterator<Item = Point> {
        let layers = i32::from(self.has_layers);
        let rows = (-1..=1).flat_map(move |row| (-layers..=layers).map(move |layer| (row, layer)));
        rows.flat_map(move |(row, layer)| {
            (-3..=3).filter_map(move |col| self.point(row, layer, col))
        })
    }

    /// Some cell of `kind`.
    pub(crate) fn sample(&self, kind: i32) -> Point {
        let mut first_row = (0..self.kinds).filter_map(|col| self.point(0, 0, col));
        first_row.find(|point| point.kind == kind).unwrap_or_default()
    }

    /// The steps to the later neighbors of a cell, sorted.
    pub(crate) fn neighbors(&self, contact: Contact) -> Vec<Point> {
        let least_shared = match contact {
            Contact::Corner => 1,
            Contact::Edge if self.has_layers => 4,
            Contact::Edge => 2,
        };
        let mut steps = Vec::new();
        for cell in (0..self.kinds).map(|kind| self.sample(kind)) {
            let own = (self.corners)(cell);
            let shared = |other| (self.corners)(other).iter().filter(|at| own.contains(at)).count();
            let later = self.nearby().filter(|&other| other > cell);
            steps.extend(later.filter(|&other| shared(other) >= least_shared).map(|to| to - cell));
        }
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// On a flat grid: the step across each side of a cell of `kind`. A side goes from the corner with its
    /// index to the next one.
    pub(crate) fn across_sides(&self, kind: i32) -> Vec<Point> {
        let cell = self.sample(kind);
        let corners = (self.corners)(cell);
        let across = |side: usize| {
            let ends = [corners[side], corners[(side + 1) % corners.len()]];
            let shares =
                |&other: &Point| ends.iter().all(|end| (self.corners)(other).contains(end));
            self.nearby().filter(|&other| other != cell).find(shares).map(|other| other - cell)
        };
        (0..corners.len()).filter_map(across).collect()
    }

    /// The identity first, then the other turns if they `rotate`, and then the same for the mirror image.
    pub(crate) fn symmetries(&self, rotate: bool, reflect: bool) -> Vec<Symmetry> {
        let turns = 0..if rotate { self.turns } else { 1 };
        let mirrors = [false, true].into_iter().take(1 + usize::from(reflect));
        let with_turns =
            |is_mirrored| turns.clone().map(move |turn| Symmetry { is_mirrored, turn });
        mirrors.flat_map(with_turns).collect()
    }

    /// The image of a cell. It is not for steps.
    pub(crate) fn image(&self, symmetry: Symmetry, cell: Point) -> Point {
        let col = if symmetry.is_mirrored { -cell.col } else { cell.col };
        (self.turn)(symmetry.turn, Point { col, ..cell })
    }

    /// Whether `symmetry` maps any two cells that are one of `steps` apart to two such cells.
    pub(crate) fn keeps(&self, symmetry: Symmetry, steps: &[Point]) -> bool {
        let pairs = (0..self.kinds).flat_map(|kind| {
            let from = self.sample(kind);
            steps.iter().map(move |&step| [from, from + step])
        });
        pairs.filter(|&[_, to]| self.point(to.row, to.layer, to.col) == Some(to)).all(|pair| {
            let [from, to] = pair.map(|cell| self.image(symmetry, cell));
            Point::both_ways(steps).any(|step| from + step == to)
        })
    }
}

/// `cell` after `turn` has been applied so many `times`.
fn repeated(turn: fn(Point) -> Point, times: usize, cell: Point) -> Point {
    (0..times).fold(cell, |cell, _| turn(cell))
}

impl PartialEq for Tessellation {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Tessellation {}

impl Hash for Tessellation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Tessellation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    #[test]
    fn each_grid_has_its_neighbors_and_its_different_symmetries_keep_them() {
        let known = [([4, 8], 8), ([6, 6], 12), ([3, 12], 12), ([6, 26], 48)];
        for (grid, (neighbors, symmetries)) in ALL.into_iter().zip(known) {
            let all = grid.symmetries(true, true);
            let images = |&one| Vec::from_iter(grid.nearby().map(|cell| grid.image(one, cell)));
            assert_eq!(all.iter().map(images).collect::<FxHashSet<_>>().len(), symmetries);
            for (contact, count) in [Contact::Edge, Contact::Corner].into_iter().zip(neighbors) {
                let steps = grid.neighbors(contact);
                let reached =
                    Point::both_ways(&steps).filter(|&to| grid.nearby().any(|at| at == to));
                assert_eq!(reached.count(), count, "{grid:?}");
                assert!(all.iter().all(|&symmetry| grid.keeps(symmetry, &steps)), "{grid:?}");
            }
        }
    }
}
