//! The four grids in Euclidean space. A cell is the set of its corners, and a turn is a matrix.

use std::f64::consts::TAU;

type Vector = [f64; 3];
pub type Matrix = [Vector; 3];

/// The corners of one cell. Its sides have the length 1.
#[derive(Clone, Debug)]
pub struct Solid(Vec<Vector>);

/// A cell in hundredths, sorted, so that equal cells are equal.
pub type Key = Vec<[i64; 3]>;

const MIRROR: Matrix = [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

fn apply(matrix: &Matrix, vector: Vector) -> Vector {
    matrix.map(|row| (0..3).map(|axis| row[axis] * vector[axis]).sum())
}

fn product(one: &Matrix, other: &Matrix) -> Matrix {
    one.map(|row| [0, 1, 2].map(|col| (0..3).map(|axis| row[axis] * other[axis][col]).sum()))
}

fn about_z(share: f64) -> Matrix {
    let (sin, cos) = (TAU * share).sin_cos();
    [[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]]
}

/// All products of the turns of `grid`, and of the left-right mirror image, as far as they are asked for.
pub fn motions(grid: &str, rotate: bool, reflect: bool) -> Vec<Matrix> {
    let about_x = [[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]];
    let mut steps = match grid {
        _ if !rotate => vec![],
        "square" => vec![about_z(0.25)],
        "cube" => vec![about_z(0.25), about_x],
        _ => vec![about_z(1.0 / 6.0)],
    };
    steps.extend(reflect.then_some(MIRROR));
    let (mut all, mut done) = (vec![about_z(0.0)], 0);
    while done < all.len() {
        for next in Vec::from_iter(steps.iter().map(|step| product(step, &all[done]))) {
            if all.iter().all(|known| known.map(rounded) != next.map(rounded)) {
                all.push(next);
            }
        }
        done += 1;
    }
    all
}

fn rounded(vector: Vector) -> [i64; 3] {
    vector.map(|length| (length * 100.0 + 0.123).round() as i64)
}

/// Each symbol of `picture` with its row, its column and its cell, in reading order.
pub fn cells(grid: &str, picture: &[String]) -> Vec<((usize, usize), char, Solid)> {
    let first = picture[0].find(|symbol| symbol != ' ').unwrap();
    let pitch = picture[0].find(' ').unwrap_or(picture[0].len()) + 1;
    let regular = |[x, y]: [f64; 2], corners: usize, radius: f64, start: f64| {
        let angles = (0..corners).map(|corner| TAU * (start + corner as f64 / corners as f64));
        Solid(
            angles.map(|angle| [x + radius * angle.cos(), y + radius * angle.sin(), 0.0]).collect(),
        )
    };
    let (root, mut found) = (3_f64.sqrt(), Vec::new());
    for (row, text) in picture.iter().enumerate() {
        for (col, symbol) in text.char_indices().filter(|&(_, symbol)| symbol != ' ') {
            let (x, y) = (col as f64, row as f64);
            let solid = match grid {
                "square" => regular([x, y], 4, 0.5_f64.sqrt(), 0.125),
                "hex" => regular([x * root / 2.0, y * 1.5], 6, 1.0, 0.25),
                "triangle" if (row + col + first) % 2 == 0 => {
                    regular([x / 2.0, (y + 2.0 / 3.0) * root / 2.0], 3, 1.0 / root, 0.75)
                }
                "triangle" => regular([x / 2.0, (y + 1.0 / 3.0) * root / 2.0], 3, 1.0 / root, 0.25),
                _ => {
                    let base = regular([(col % pitch) as f64, y], 4, 0.5_f64.sqrt(), 0.125).0;
                    let heights = [0, 1].map(|top| (col / pitch + top) as f64);
                    Solid(base.iter().flat_map(|&[x, y, _]| heights.map(|z| [x, y, z])).collect())
                }
            };
            found.push(((row, col), symbol, solid));
        }
    }
    found
}

/// The mean of all their corners.
pub fn center<'a>(solids: impl Iterator<Item = &'a Solid>) -> Vector {
    let corners = Vec::from_iter(solids.flat_map(|solid| &solid.0));
    [0, 1, 2]
        .map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / corners.len() as f64)
}

impl Solid {
    pub fn center(&self) -> Vector {
        center([self].into_iter())
    }

    /// This cell after `from` has been moved to the origin, `motion` applied, and the origin moved to `to`.
    pub fn moved(&self, from: Vector, motion: &Matrix, to: Vector) -> Self {
        let one = |corner: &Vector| {
            let turned = apply(motion, [0, 1, 2].map(|axis| corner[axis] - from[axis]));
            [0, 1, 2].map(|axis| turned[axis] + to[axis])
        };
        Self(self.0.iter().map(one).collect())
    }

    pub fn key(&self) -> Key {
        let mut corners = Vec::from_iter(self.0.iter().copied().map(rounded));
        corners.sort_unstable();
        corners
    }

    /// Whether the two share a side or a face, or with `at_corners` any point.
    pub fn touches(&self, other: &Self, at_corners: bool) -> bool {
        let (one, other) = (self.center(), other.center());
        let square: f64 = (0..3).map(|axis| (one[axis] - other[axis]).powi(2)).sum();
        let [by_side, by_corner] = match self.0.len() {
            3 => [1.0 / 3.0, 4.0 / 3.0],
            4 => [1.0, 2.0],
            6 => [3.0, 3.0],
            _ => [1.0, 3.0],
        };
        square < 0.01 + if at_corners { by_corner } else { by_side }
    }
}
