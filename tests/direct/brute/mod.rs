//! Exhaustive search straight from the rules, for any parameters, on boards of at most 128 cells.

pub mod conquest;
pub mod geography;
pub mod grids;
pub mod groups;
pub mod pieces;
pub mod reasoning;
pub mod space;
pub mod tiling;

/// A bit for each cell, in row-major order.
pub type Cells = u128;
/// Rows down and columns right.
pub type Step = (i32, i32);

pub fn each(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub rows: usize,
    pub cols: usize,
}

impl Rect {
    pub fn of(board: &[String]) -> Self {
        assert!(board.len() * board[0].len() <= 128, "too large for brute force");
        Self { rows: board.len(), cols: board[0].len() }
    }

    pub fn all(self) -> Cells {
        Cells::MAX >> (128 - self.rows * self.cols)
    }

    pub fn step(self, cell: usize, (down, right): Step) -> Option<usize> {
        let row =
            (cell / self.cols).checked_add_signed(down as isize).filter(|&row| row < self.rows)?;
        let col =
            (cell % self.cols).checked_add_signed(right as isize).filter(|&col| col < self.cols)?;
        Some(row * self.cols + col)
    }

    /// For each cell, those that are one of `steps` away, forward or backward.
    pub fn reach(self, steps: &[Step]) -> Vec<Cells> {
        let both_ways = || steps.iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]);
        let from = |cell| {
            both_ways().filter_map(|step| self.step(cell, step)).fold(0, |set, to| set | 1 << to)
        };
        (0..self.rows * self.cols).map(from).collect()
    }

    pub fn draw(self, symbol: impl FnMut(usize) -> char) -> Vec<String> {
        let symbols: Vec<char> = (0..self.rows * self.cols).map(symbol).collect();
        symbols.chunks(self.cols).map(String::from_iter).collect()
    }
}

pub fn holding(board: &[String], symbol: char) -> Cells {
    board
        .concat()
        .chars()
        .enumerate()
        .fold(0, |set, (cell, found)| set | Cells::from(found == symbol) << cell)
}
