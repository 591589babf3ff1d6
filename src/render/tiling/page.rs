//! The board that a person draws on or solves, on the web page.

use super::scene::Scene;
use crate::family::tiling::Tiles;
use crate::grid::Cell;
use crate::render::picture::{Mark, Panel, Viewport};

impl Scene<'_> {
    /// With `tiles` on it. Each cell has its label or the name of its region, unless a piece lies there.
    pub(crate) fn to_solve(self, tiles: &Tiles, crosses: &[Cell]) -> Panel {
        let (rules, viewport) = (self.rules, Viewport::whole(self.board.size()));
        let mut panel = self.panel("", viewport, &self.laid(tiles, viewport));
        let has_pattern = rules.has_pattern(self.board);
        for (cell, square) in viewport.cells().zip(&mut panel.squares) {
            if square.region.is_none() {
                let region = self.board.map().and_then(|map| map.get(cell));
                let is_shown = square.is_for_writing() || self.board.given(cell).is_none();
                square.label = region
                    .filter(|_| is_shown)
                    .map(|name| char::from(name).into())
                    .or(square.label.take());
            }
            // A pattern is the board's own look.
            if has_pattern {
                square.mark = Mark::None;
            }
            if crosses.contains(&cell) {
                square.text = "×".into();
            }
        }
        panel
    }

    /// Labels show through the `tiles`, since a person chooses cells by them.
    pub(crate) fn to_draw_on(self, tiles: &Tiles) -> Panel {
        let mut panel = self.to_solve(tiles, &[]);
        for (cell, square) in panel.viewport.cells().zip(&mut panel.squares) {
            let label =
                self.rules.label(self.board, cell).filter(|_| self.board.given(cell).is_none());
            square.label = label.map(String::from).or(square.label.take());
        }
        panel
    }
}
