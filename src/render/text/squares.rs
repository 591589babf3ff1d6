//! A panel of squares in characters, with box-drawing lines for outlines.

use anstyle::Style;

use super::{Line, arrow, column_ruler, spell, style};
use crate::grid::{Cell, Offset};
use crate::render::picture::{LEFT, LinkKind, Outlines, Panel, Square, UP};

/// By the bits up, down, left and right.
const JUNCTIONS: [char; 16] =
    [' ', '╶', '╴', '─', '╷', '┌', '┐', '┬', '╵', '└', '┘', '┴', '│', '├', '┤', '┼'];

/// The squares under their column numbers and beside their row numbers.
pub(super) fn grid(panel: &Panel, outlines: Option<Outlines>, jumps: &[Offset]) -> Vec<Line> {
    let (corner, size) = (panel.viewport.corner, panel.viewport.size);
    let (margin, pitch) =
        ((corner.row() + size.rows).to_string().len() + 1, if outlines.is_some() { 4 } else { 3 });
    let mut arrows = vec![None; size.area()];
    for link in panel.links.iter().filter(|link| link.kind == LinkKind::Pair) {
        arrows[size.index(panel.viewport.local(link.from))] =
            Some(arrow(link.from.offset_to(link.to), jumps));
    }

    let symbol_of = |col| (corner.col() + col + 1, margin + col * pitch + pitch - 2);
    let mut lines = vec![column_ruler((0..size.cols).map(symbol_of))];
    for row in 0..=size.rows {
        lines.extend(outlines.map(|which| outlines_above(panel, which, row, margin)));
        if row == size.rows {
            break;
        }
        let mut line = Line::default();
        line.push(&format!("{:>1$} ", corner.row() + row + 1, margin - 1), Style::new().dimmed());
        for cell in (0..=size.cols).map(|col| Cell::new(row, col)) {
            let square = panel.square(cell, Offset::default());
            if let Some(which) = outlines {
                let is_outlined = panel.is_outlined(cell, LEFT, which);
                line.push(
                    if is_outlined { "│" } else { " " },
                    fill(square.filter(|_| !is_outlined)),
                );
            }
            if let Some(square) = square {
                line.push(&spell(square, arrows[size.index(cell)]), style(square));
            }
        }
        lines.push(line);
    }
    lines
}

/// The style of the gaps inside the region of `square`.
fn fill(square: Option<&Square>) -> Style {
    Style::new().bg_color(
        square
            .filter(|square| square.region.is_some() || square.group.is_some())
            .and_then(|square| style(square).get_bg_color()),
    )
}

fn outlines_above(panel: &Panel, which: Outlines, row: usize, margin: usize) -> Line {
    let mut line = Line::plain(&" ".repeat(margin));
    for cell in (0..=panel.viewport.size.cols).map(|col| Cell::new(row, col)) {
        let square = panel.square(cell, Offset::default());
        let arms = [(cell.step(UP), LEFT), (cell, LEFT), (cell.step(LEFT), UP), (cell, UP)]
            .map(|(cell, side)| panel.is_outlined(cell, side, which));
        let junction = arms.iter().fold(0, |bits, &arm| bits << 1 | usize::from(arm));
        line.push(&JUNCTIONS[junction].to_string(), fill(square.filter(|_| junction == 0)));
        line.push(if arms[3] { "───" } else { "   " }, fill(square.filter(|_| !arms[3])));
    }
    line
}
