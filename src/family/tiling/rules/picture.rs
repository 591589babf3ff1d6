//! The pictures of one form of a tile: its `shape`, and its `paint`.

use toml::Spanned;

use crate::base::limits;
use crate::family::values::{Checked, Symbols, flaw};
use crate::grid::{Drawing, Point, SQUARE, Tessellation};

pub(super) type Rows = Spanned<Vec<Spanned<String>>>;

const CELL: u8 = b'#';
const GAP: u8 = b'.';

/// The cells of `shape`, in reading order.
pub(super) fn cells(shape: &Rows, grid: &'static Tessellation) -> Checked<Vec<Point>> {
    let (rows, is_rectangle) = (shape.get_ref(), grid == &SQUARE);
    let width = rows.first().map_or(0, |row| row.get_ref().len());
    for row in rows {
        let is_allowed =
            |symbol: &char| matches!(symbol, '#' | '.') || !is_rectangle && *symbol == ' ';
        let (stray, length) =
            (row.get_ref().chars().find(|symbol| !is_allowed(symbol)), row.get_ref().len());
        if let Some(stray) = stray {
            let name = if stray == '\t' { "a tab".into() } else { format!("{stray:?}") };
            let rule = "a shape is drawn with `#` for a cell and `.` for a gap";
            return flaw(row, format!("{rule}, not {name}"));
        } else if is_rectangle && length != width {
            let fault = format!("this row has length {length}, the first has {width}");
            return flaw(row, format!("the shape is ragged: {fault}; pad with `.`"));
        }
    }
    let drawing = Drawing::new(grid, rows.iter().map(|row| row.get_ref().clone().into()).collect())
        .or_else(|fault| flaw(&rows[fault.row], fault.message))?;
    let cells = drawing.symbols().filter(|&(_, symbol)| symbol == CELL);
    let cells = Vec::from_iter(cells.map(|(cell, _)| drawing.layout.point(cell)));
    // The area is tested first, since the other test builds a board of that area.
    if drawing.size().area() > limits::SHAPE_CELLS
        || drawing.board([GAP, CELL], None).dimensions().longest() > limits::SHAPE_SIDE
    {
        let sides = if grid.has_layers { "rows, columns or layers" } else { "rows or columns" };
        return flaw(
            shape,
            format!("the shape exceeds the limit of {} {sides}", limits::SHAPE_SIDE),
        );
    } else if cells.is_empty() {
        return flaw(shape, "the shape is empty: it needs at least one `#`");
    }
    Ok(cells)
}

/// The symbol of each cell of `shape`, in reading order. None may be one of `inputs`.
pub(super) fn painted(
    paint: &Rows,
    shape: &Rows,
    grid: &Tessellation,
    inputs: &Symbols,
) -> Checked<Vec<u8>> {
    let (rows, mut shown) = (shape.get_ref(), Vec::new());
    if paint.get_ref().len() != rows.len() {
        return flaw(paint, "`paint` must have as many rows as `shape`");
    }
    for (row, drawn) in paint.get_ref().iter().zip(rows) {
        // On squares, a space in `paint` stands on a gap. Elsewhere the spaces of the two need not agree.
        let [symbols, places] = [row, drawn].map(|text| match grid == &SQUARE {
            true => text.get_ref().clone(),
            false => text.get_ref().replace(' ', ""),
        });
        if symbols.chars().count() != places.len() {
            return flaw(row, "this row of `paint` must be as long as its row of `shape`");
        }
        for (symbol, place) in symbols.chars().zip(places.bytes()) {
            if place == CELL {
                shown.push(inputs.clone().one("paint", &Spanned::new(row.span(), symbol.into()))?);
            } else if !matches!(symbol, '.' | ' ') {
                let fault = format!("{symbol:?} is painted on a gap of the shape; write `.` there");
                return flaw(row, fault);
            }
        }
    }
    Ok(shown)
}
