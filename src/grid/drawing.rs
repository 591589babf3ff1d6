//! Boards and shapes as pictures in text, in which a space is no cell.

use super::{Board, Cell, Given, Grid, Layout, Map, Point, Size, Tessellation};
use crate::base::error::counted;

/// Stand-ins for a board's clear and set cells, which no symbol can be.
const BITS: [u8; 2] = [0, 1];

/// A picture without common indentation and trailing spaces, and with one space between layers.
pub(crate) struct Drawing {
    pub layout: Layout,
    rows: Vec<Vec<u8>>,
}

/// Why a picture is none of its grid. The place is in the rows as they were typed, from 0.
pub(crate) struct Misdrawn {
    pub row: usize,
    pub col: usize,
    pub message: String,
}

fn indentation(row: &[u8]) -> Option<usize> {
    row.iter().position(|&symbol| symbol != b' ')
}

impl Drawing {
    pub(crate) fn new(
        grid: &'static Tessellation,
        mut rows: Vec<Vec<u8>>,
    ) -> Result<Self, Misdrawn> {
        rows.iter_mut().for_each(|row| row.truncate(row.trim_ascii_end().len()));
        if grid.has_layers {
            return Self::of_layers(grid, &rows);
        }
        let margin = rows.iter().filter_map(|row| indentation(row)).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| drop(row.drain(..margin.min(row.len()))));
        // Only a shape can begin with empty rows.
        let skipped = rows.iter().take_while(|row| row.is_empty()).count();
        rows.drain(..skipped);
        let first_col = rows.first().and_then(|row| indentation(row)).unwrap_or(0);
        let drawing = Self { layout: Layout::flat(grid, first_col), rows };
        let stray = drawing.symbols().find(|&(cell, _)| drawing.layout.point_at(cell).is_none());
        let Some((cell, _)) = stray else { return Ok(drawing) };
        let message = format!(
            "this {} lies between columns: the cells of a row are {} columns apart, and those of \
             the next row lie between them",
            grid.cell_name, grid.columns_per_side
        );
        Err(Misdrawn { row: skipped + cell.row(), col: margin + cell.col(), message })
    }

    fn of_layers(grid: &'static Tessellation, typed: &[Vec<u8>]) -> Result<Self, Misdrawn> {
        let (mut rows, mut expected) = (Vec::new(), None);
        for (row, text) in typed.iter().enumerate() {
            let fail = |col, fault: String| {
                let message = format!("the layers must be of equal size, but {fault}");
                Err(Misdrawn { row, col, message })
            };
            let words = text.split(|&symbol| symbol == b' ').scan(0, |next, word| {
                Some((std::mem::replace(next, *next + word.len() + 1), word))
            });
            let (starts, words): (Vec<usize>, Vec<&[u8]>) =
                words.filter(|(_, word)| !word.is_empty()).unzip();
            let (layers, cols) =
                *expected.get_or_insert((words.len(), words.first().map_or(0, |word| word.len())));
            if let Some(layer) = words.iter().position(|word| word.len() != cols) {
                let (found, number) = (counted(words[layer].len(), "cell"), layer + 1);
                let fault = format!("layer {number} has {found} in this row, and not {cols}");
                return fail(starts[layer], fault);
            } else if words.len() != layers {
                let fault =
                    format!("this row has {}, and not {layers}", counted(words.len(), "layer"));
                return fail(starts.get(layers).copied().unwrap_or(text.len()), fault);
            }
            rows.push(words.join(&b' '));
        }
        Ok(Self { layout: Layout::in_layers(grid, expected.map_or(0, |sizes| sizes.1)), rows })
    }

    pub(crate) fn size(&self) -> Size {
        Size { rows: self.rows.len(), cols: self.rows.iter().map(Vec::len).max().unwrap_or(0) }
    }

    /// All but the spaces, in reading order.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.rows.iter().enumerate().flat_map(|(row, text)| {
            let symbols = text.iter().enumerate().filter(|&(_, &symbol)| symbol != b' ');
            symbols.map(move |(col, &symbol)| (Cell::new(row, col), symbol))
        })
    }

    /// The board whose clear and set cells are `symbols`. Any other is a given, unless it is `optional`.
    pub(crate) fn board(&self, symbols: [u8; 2], optional: Option<u8>) -> Board {
        let at = |cell: Cell| self.rows[cell.row()].get(cell.col()).copied().unwrap_or(b' ');
        let others = self.symbols().filter(|(_, symbol)| !symbols.contains(symbol));
        let givens = others.map(|(cell, symbol)| Given { cell, symbol }).collect();
        let outline = Board::outlined(self.size(), self.layout, |cell| at(cell) != b' ');
        let mut board = outline.with_cells(|cell| at(cell) != symbols[0]).with_givens(givens);
        board.make_optional(optional);
        board
    }
}

impl Board {
    /// The smallest board whose set cells are the `points`, which are sorted and not empty.
    pub(crate) fn around(grid: &'static Tessellation, points: &[Point]) -> Self {
        let span = |along: fn(&Point) -> i32| {
            let places = points.iter().map(along);
            places.clone().min().unwrap_or(0)..=places.max().unwrap_or(0)
        };
        let (rows, layers, cols) = (span(|at| at.row), span(|at| at.layer), span(|at| at.col));
        // A picture starts with a cell of kind 0.
        let corner = grid.point(*rows.start(), 0, *cols.start());
        let cols = cols.start() - corner.map_or(0, |corner| corner.kind)..=*cols.end();
        let symbol = |point| BITS[usize::from(points.binary_search(&point).is_ok())];
        let row = |row| {
            let layer = |layer| {
                let cells =
                    cols.clone().map(|col| grid.point(row, layer, col).map_or(b' ', symbol));
                Vec::from_iter(cells)
            };
            Vec::from_iter(layers.clone().map(layer)).join(&b' ')
        };
        let drawing = Drawing::new(grid, rows.map(row).collect());
        drawing.map_or(Self::empty(), |drawing| drawing.board(BITS, None))
    }

    /// This board with only the places of its picture that `stay`. The others go if it `closes_up`, and
    /// else become spaces. Gives `None` if that is no picture of a board.
    fn redrawn(&self, stays: impl Fn(Cell) -> bool, closes_up: bool) -> Option<Self> {
        let grid = Grid::of_board(self, BITS);
        let row = |row| {
            let cells = (0..self.cols()).map(|col| Cell::new(row, col));
            let symbol =
                |cell| stays(cell).then(|| grid.get(cell)).or((!closes_up).then_some(b' '));
            Some(Vec::from_iter(cells.filter_map(symbol))).filter(|row| !row.is_empty())
        };
        let rows = Vec::from_iter((0..self.rows()).filter_map(row));
        if rows.is_empty() || rows.iter().any(|row| indentation(row).is_none()) {
            return None;
        }
        let optional = self.optional().first().map(|optional| optional.symbol);
        Some(Drawing::new(self.layout().grid, rows).ok()?.board(BITS, optional))
    }

    /// This board without whole rows and columns of its picture: the places that are `taken`.
    pub(crate) fn cut(&self, is_taken: impl Fn(Cell) -> bool) -> Option<Self> {
        let mut board = self.redrawn(|cell| !is_taken(cell), true)?;
        if let Some(map) = self.map() {
            let kept = map.size().cells().zip(map.symbols()).filter(|&(cell, _)| !is_taken(cell));
            board.set_map(Map::new(board.size(), kept.map(|(_, &symbol)| symbol).collect()));
        }
        Some(board)
    }

    /// This board without the clear cells at the two ends of each row, if it has no clear row.
    pub(crate) fn trimmed(&self) -> Option<Self> {
        let span = |row| {
            let mut set = (0..self.cols()).filter(|&col| self.get(Cell::new(row, col)));
            Some(set.clone().next()?..=set.next_back()?)
        };
        let spans: Vec<_> = (0..self.rows()).map(span).collect::<Option<_>>()?;
        self.redrawn(|cell| spans[cell.row()].contains(&cell.col()), false)
    }
}
