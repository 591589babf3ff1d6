//! Seeded boards, and judge input made from them.

use fastrand::Rng;

pub type Rows = Vec<String>;

pub fn draw(rows: usize, cols: usize, mut symbol: impl FnMut(usize, usize) -> char) -> Rows {
    (0..rows).map(|row| (0..cols).map(|col| symbol(row, col)).collect()).collect()
}

/// Each cell is `symbols[1]` with the chance `density`.
pub fn noise(rng: &mut Rng, rows: usize, cols: usize, symbols: [char; 2], density: f64) -> Rows {
    draw(rows, cols, |_, _| symbols[usize::from(rng.f64() < density)])
}

/// An open square less two opposite corners.
pub fn mutilated(side: usize) -> Rows {
    draw(side, side, |row, col| if row == col && row % (side - 1) == 0 { 'A' } else { '.' })
}

pub fn checkerboard(side: usize) -> Rows {
    draw(side, side, |row, col| if (row + col) % 2 == 0 { 'X' } else { 'O' })
}

/// Which pluses a wall is made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Pluses {
    /// As many as fit, colorable or not.
    Packed,
    /// Only those that a hidden coloring has a color for.
    Planted,
    /// Planted, at the places of a perfect tiling of the plane.
    Lattice,
}

/// A tileable ABCD wall. `fill` is the share of the places that is tried.
pub fn wall(rng: &mut Rng, side: usize, pluses: Pluses, fill: f64) -> Rows {
    let phase = rng.usize(..5);
    let mut centers: Vec<(usize, usize)> =
        (2..side).flat_map(|row| (2..side).map(move |col| (row, col))).collect();
    centers.retain(|&(row, col)| pluses != Pluses::Lattice || (row + 2 * col) % 5 == phase);
    rng.shuffle(&mut centers);
    centers.truncate((centers.len() as f64 * fill).round() as usize);
    // A bit for the hidden color, inside a margin of one.
    let mut paint = vec![vec![0_u8; side + 2]; side + 2];
    for (row, col) in centers {
        let cells = [(row - 1, col), (row, col - 1), (row, col), (row, col + 1), (row + 1, col)];
        if cells.iter().any(|&(row, col)| paint[row][col] != 0) {
            continue;
        }
        let around = cells.iter().flat_map(|&(row, col)| {
            paint[row - 1..=row + 1].iter().flat_map(move |line| &line[col - 1..=col + 1])
        });
        let taken =
            if pluses == Pluses::Packed { 0 } else { around.fold(0, |taken, color| taken | color) };
        if let Some(color) =
            rng.choice([1, 2, 4].into_iter().filter(|color| taken & color == 0).collect::<Vec<_>>())
        {
            cells.iter().for_each(|&(row, col)| paint[row][col] = color);
        }
    }
    draw(side, side, |row, col| if paint[row + 1][col + 1] == 0 { 'A' } else { '.' })
}

/// A wall of any judge size: colorable, only tileable, or one cell off.
pub fn mixed_wall(rng: &mut Rng) -> Rows {
    let (side, fill) = (rng.usize(1..=15), [0.1, 0.3, 1.0][rng.usize(..3)]);
    let pluses = if rng.bool() { Pluses::Planted } else { Pluses::Packed };
    let mut wall = wall(rng, side, pluses, fill);
    if rng.usize(..5) == 0 {
        let (row, col) = (&mut wall[rng.usize(..side)], rng.usize(..side));
        row.replace_range(col..=col, if &row[col..=col] == "A" { "." } else { "A" });
    }
    wall
}

/// Judge input for a built-in puzzle, or for a rule file that is framed like it.
pub fn input(puzzle: &str, boards: &[Rows]) -> String {
    if puzzle == "sudoku" {
        return boards.iter().map(|board| board.concat() + "\n").collect();
    }
    let case = |board: &Rows| match puzzle {
        "abcd" | "triviador" => format!("{}\n{}\n", board[0].len(), board.join("\n")),
        _ => format!("{} {}\n{}\n", board.len(), board[0].len(), board.join("\n")),
    };
    let cases: String = boards.iter().map(case).collect();
    if puzzle.ends_with("trail") { cases + "0 0\n" } else { format!("{}\n{cases}", boards.len()) }
}
