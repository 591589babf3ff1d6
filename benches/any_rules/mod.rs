//! Random rules with every key, on all four grids, each with a board of up to 100 cells.

use fastrand::Rng;

use crate::direct::brute::grids::{Piece, Rules};
use crate::direct::brute::space::cells;
use crate::support::boards::Rows;
use crate::support::grids::{GRIDS, file};

/// The picture of an open board. For triangles, `cols` counts those that point up and down.
fn open(grid: &str, [rows, cols, layers]: [usize; 3]) -> Rows {
    let row = |row| match grid {
        "hex" => " ".repeat(row % 2) + &vec!["."; cols].join(" "),
        "cube" => vec![".".repeat(cols); layers].join(" "),
        _ => ".".repeat(cols),
    };
    (0..rows).map(row).collect()
}

/// A connected shape of so many cells, with `symbol` in each.
fn shape(rng: &mut Rng, grid: &str, size: usize, symbol: fn(&mut Rng) -> char) -> Rows {
    let mut picture = open(grid, [4, 5, 2]);
    let mut free = cells(grid, &picture);
    let mut own = vec![free.swap_remove(rng.usize(..free.len()))];
    while own.len() < size {
        let next = rng.usize(..free.len());
        if own.iter().any(|cell| cell.2.touches(&free[next].2, false)) {
            own.push(free.swap_remove(next));
        }
    }
    for ((row, col), ..) in own {
        picture[row].replace_range(col..=col, &symbol(rng).to_string());
    }
    picture
}

fn piece(rng: &mut Rng, grid: &str, name: char, may_be_painted: bool) -> Piece {
    let is_painted = may_be_painted && rng.usize(..5) == 0;
    let symbol = |rng: &mut Rng| rng.choice(['b', 'w']).unwrap();
    let forms = if !is_painted && rng.usize(..5) == 0 { 2 } else { 1 };
    let mut form = |_| {
        let size = [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6][rng.usize(..12)];
        shape(rng, grid, size, if is_painted { symbol } else { |_| '#' })
    };
    let forms = (0..forms).map(&mut form).collect();
    let some = rng.usize(1..=8);
    let count = (rng.usize(..3) == 0)
        .then(|| [(some, some), (0, some), (1, some), (some, 99)][rng.usize(..4)]);
    Piece { name, forms, rotate: rng.usize(..5) > 0, reflect: rng.bool(), count }
}

/// A rule file, and a board for it.
pub fn case(seed: u64) -> (String, Rows) {
    let rng = &mut Rng::with_seed(seed);
    let grid = GRIDS[seed as usize % 4];
    let colors = ["", "", "", "X", "XY", "XYZ", "WXYZ"][rng.usize(..7)];
    let names = "ABCD".chars().take(rng.usize(1..=4));
    let pieces = Vec::from_iter(names.map(|name| piece(rng, grid, name, colors.is_empty())));
    let conflicts =
        [None, Some("edge"), Some("corner")][rng.usize(..3)].filter(|_| !colors.is_empty());
    let cover = ["all", "all", "most", "most", "some"][rng.usize(..5)];
    let mut text = file(&Rules { grid, pieces: pieces.clone(), colors, conflicts, cover }, "");
    if !colors.is_empty() && rng.usize(..3) == 0 {
        text += &format!("stock-per-color = {}\n", rng.usize(1..=12));
    }

    let sides = match grid {
        "cube" => [rng.usize(2..=4), rng.usize(3..=5), rng.usize(2..=5)],
        _ => [rng.usize(4..=10), rng.usize(4..=10), 1],
    };
    let names = pieces.iter().map(|piece| if piece.is_painted() { '.' } else { piece.name });
    let shown = Vec::from_iter(
        if colors.is_empty() { String::from_iter(names) } else { colors.into() }.chars(),
    );
    let [blocked, optional, given] =
        [0.1, 0.4, 0.04].map(|share| share * f64::from(rng.usize(..3) == 0));
    let mut symbol = |symbol| match symbol {
        '.' if rng.f64() < blocked => '#',
        '.' if rng.f64() < optional => '?',
        '.' if rng.f64() < given => shown[rng.usize(..shown.len())],
        other => other,
    };
    (text, open(grid, sides).iter().map(|row| row.chars().map(&mut symbol).collect()).collect())
}
