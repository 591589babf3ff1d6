//! Where the squares of a panel lie. A long, flat panel is folded into several lines, as text is.

use super::CELL;
use crate::grid::{Cell, Size};
use crate::render::picture::{LEFT, Outlines, Panel, Scale, UP};

/// The columns in one line of a folded panel, and the most that a panel has without being folded.
const LINE: usize = 20;
const UNFOLDED: usize = 30;
/// A panel with more rows is easier to read in one piece.
const FLAT: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Fold {
    size: Size,
    /// The columns in one line.
    pub cols: usize,
}

impl Fold {
    /// Cards and pieces are cut out or copied, so they keep their shapes.
    pub(super) fn of(panel: &Panel) -> Self {
        let size = panel.viewport.size;
        let may_fold =
            matches!(panel.scale, Scale::Full | Scale::Thumbnail) && !panel.layout.grid.has_layers;
        let folds = may_fold && size.rows <= FLAT && size.cols > UNFOLDED;
        Self { size, cols: if folds { LINE } else { size.cols.max(1) } }
    }

    /// The top left corner of a cell of the viewport. Between two lines there is room for a ruler.
    pub(super) fn corner(self, cell: Cell) -> [usize; 2] {
        let row = cell.col() / self.cols * (self.size.rows + 1) + cell.row();
        [cell.col() % self.cols * CELL, row * CELL]
    }

    pub(super) fn center(self, cell: Cell) -> [usize; 2] {
        self.corner(cell).map(|at| at + CELL / 2)
    }

    pub(super) fn extent(self) -> [usize; 2] {
        let below = Cell::new(self.size.rows, self.size.cols.saturating_sub(1));
        [self.cols * CELL, self.corner(below)[1]]
    }

    /// The data of two paths: the heavy outlines of `panel`, and the light ones of regions among groups.
    pub(super) fn outlines(self, panel: &Panel) -> [String; 2] {
        match panel.outlines() {
            Some(Outlines::OfGroups) => {
                [Outlines::OfGroups, Outlines::OfRegions].map(|which| self.path(panel, which))
            }
            _ => [self.path(panel, Outlines::OfRegions), String::new()],
        }
    }

    /// A side at a fold is drawn in both lines.
    fn path(self, panel: &Panel, which: Outlines) -> String {
        let (Size { rows, cols }, mut path) = (self.size, String::new());
        for cell in (0..=rows).flat_map(|row| (0..=cols).map(move |col| Cell::new(row, col))) {
            let [x, y] = self.corner(cell);
            if panel.is_outlined(cell, UP, which) {
                path += &format!("M{x} {y}h{CELL}");
            }
            if panel.is_outlined(cell, LEFT, which) {
                if x == 0 && cell.col() > 0 {
                    let [left, top] = self.corner(cell.step(LEFT));
                    path += &format!("M{} {top}v{CELL}", left + CELL);
                }
                if x > 0 || cell.col() < cols {
                    path += &format!("M{x} {y}v{CELL}");
                }
            }
        }
        path
    }
}
