//! A panel's size on the page, and what stands around its cells: captions, rulers and names of layers.

use super::cards::CARD_WIDTH;
use super::fold::Fold;
use super::solid::Solid;
use super::{CELL, Document, FAINT, GAP};
use crate::grid::Cell;
use crate::render::font::Font;
use crate::render::picture::{Panel, Scale};
use crate::render::polygons::{Mosaic, Place};

const RULER: usize = 16;

/// The cells of a panel, in the units of [`CELL`].
pub(super) enum Body<'a> {
    Squares(&'a Panel, Fold),
    Polygons(Mosaic<'a>),
    Solid(Solid<'a>),
}

impl<'a> Body<'a> {
    pub(super) fn of(panel: &'a Panel) -> Self {
        let grid = panel.layout.grid;
        match grid.polygons {
            Some(polygons) => Self::Polygons(Mosaic::of(
                panel,
                polygons.in_squares.map(|unit| unit * CELL as f64),
            )),
            None if grid.has_layers && matches!(panel.scale, Scale::Solid | Scale::Piece) => {
                Self::Solid(Solid::of(panel))
            }
            None => Self::Squares(panel, Fold::of(panel)),
        }
    }

    pub(super) fn extent(&self) -> Place {
        match self {
            Self::Squares(_, fold) => fold.extent().map(|length| length as f64),
            Self::Polygons(mosaic) => mosaic.extent,
            Self::Solid(solid) => solid.extent,
        }
    }

    /// The numbers of the rows and of the columns, each with the place on the cells' edge that it stands at.
    pub(super) fn rulers(&self) -> [Vec<(usize, Place)>; 2] {
        match self {
            Self::Squares(panel, fold) => {
                let (corner, size) = (panel.viewport.corner, panel.viewport.size);
                let is_between_layers =
                    |col| panel.layout.layer_cols().is_some_and(|each| col % (each + 1) == each);
                let row = |cell: Cell| {
                    (corner.row() + cell.row() + 1, [0.0, fold.center(cell)[1] as f64])
                };
                let col = |cell: Cell| {
                    let place = [fold.center(cell)[0], fold.corner(cell)[1]];
                    (corner.col() + cell.col() + 1, place.map(|at| at as f64))
                };
                let cols = (0..size.cols).filter(|col| !is_between_layers(corner.col() + col));
                [
                    size.cells().filter(|cell| cell.col() % fold.cols == 0).map(row).collect(),
                    cols.map(|index| col(Cell::new(0, index))).collect(),
                ]
            }
            Self::Polygons(mosaic) => mosaic.rulers(),
            Self::Solid(_) => Default::default(),
        }
    }
}

/// The measures of a panel. Its squares are drawn `CELL` wide, and scaled to `cell`.
pub(super) struct Measures<'a> {
    body: Body<'a>,
    captions: Vec<String>,
    font: Font,
    cell: usize,
    /// From the panel's corner to that of its cells.
    left: usize,
    top: usize,
    pub width: usize,
    pub height: usize,
}

impl<'a> Measures<'a> {
    pub(super) fn of(panel: &'a Panel) -> Self {
        Self::beside(panel, None)
    }

    /// A flat piece has the scale of the `board`, if there is one, so that it can be cut out and laid on it.
    pub(super) fn beside(panel: &'a Panel, board: Option<&Measures<'_>>) -> Self {
        let (body, last_row) =
            (Body::of(panel), panel.viewport.corner.row() + panel.viewport.size.rows);
        let [cols, rows] = body.extent().map(|length| length / CELL as f64);
        let (font, captions) = (
            Font { size: 12, is_bold: matches!(panel.scale, Scale::Full | Scale::Card) },
            panel.captions(),
        );
        let unbroken = captions.iter().map(|caption| font.width(caption)).max().unwrap_or(0);
        let (cell, least_width) = match panel.scale {
            Scale::Piece => (
                if matches!(body, Body::Solid(_)) {
                    17
                } else {
                    board.map_or(13, |board| board.cell)
                },
                if unbroken == 0 { 0 } else { 96 },
            ),
            Scale::Card => (((CARD_WIDTH as f64 / cols) as usize).clamp(20, 44), 0),
            Scale::Thumbnail | Scale::Solid => {
                (if cols > 40.0 { 12 } else { 22 }, unbroken.min(180))
            }
            Scale::Full if cols > 40.0 => (20, 260),
            Scale::Full => (if cols.max(rows) > 8.0 { CELL } else { 44 }, 260),
        };
        let (left, rulers) = match panel.scale {
            Scale::Full => {
                (7 * last_row.to_string().len() + 8, 1 + usize::from(panel.layout.grid.has_layers))
            }
            Scale::Card => (0, usize::from(panel.layout.grid.has_layers)),
            _ => (0, 0),
        };
        let [across, down] = [cols, rows].map(|cells| (cells * cell as f64).ceil() as usize);
        let width = (left + across).max(least_width);
        let captions = Vec::from_iter(captions.iter().flat_map(|text| font.wrap(text, width)));
        let top = 18 * captions.len() + 4 + rulers * RULER;
        Self { body, captions, font, cell, left, top, width, height: top + down }
    }

    /// The area of the panel and of the gaps beside it.
    pub(super) fn room(&self) -> usize {
        (self.width + GAP) * (self.height + GAP)
    }

    fn scaled(&self, length: f64) -> usize {
        (length * self.cell as f64 / CELL as f64) as usize
    }
}

impl Document {
    pub(super) fn panel(&mut self, panel: &Panel, measures: &Measures<'_>, x: usize) {
        for (caption, line) in measures.captions.iter().zip(1..) {
            self.text(x, self.y + 18 * line - 4, &measures.font.attributes(), caption);
        }
        let (left, top) = (x + measures.left, self.y + measures.top);
        if panel.scale == Scale::Full {
            self.rulers(measures, left, top);
            self.layer_names(panel, measures, left, top - RULER);
        } else if panel.scale == Scale::Card {
            self.layer_names(panel, measures, left, top);
        }
        self.open_cells(left, top, measures.cell);
        match &measures.body {
            Body::Squares(panel, fold) => self.squares(panel, *fold),
            Body::Polygons(mosaic) => self.polygons(mosaic),
            Body::Solid(solid) => self.solid(solid),
        }
        self.add("</g>");
    }

    fn rulers(&mut self, measures: &Measures<'_>, left: usize, top: usize) {
        let [rows, cols] = measures.body.rulers();
        let room = 7 * cols.last().map_or(0, |last| last.0.to_string().len());
        self.add(format!(r#"<g font-size="10" fill="{FAINT}" text-anchor="middle">"#));
        let mut taken = 0..0;
        for (number, place) in cols {
            let [x, y] = place.map(|length| measures.scaled(length));
            if !taken.contains(&x) {
                self.text(left + x, top + y - 6, "", &number.to_string());
                taken = x..x + room;
            }
        }
        for (number, [_, y]) in rows {
            let y = top + measures.scaled(y) + 4;
            self.text(left - 6, y, r#"text-anchor="end""#, &number.to_string());
        }
        self.add("</g>");
    }

    fn layer_names(&mut self, panel: &Panel, measures: &Measures<'_>, left: usize, bottom: usize) {
        for (name, [x, _]) in layer_names(panel) {
            let style = r#"font-size="11" text-anchor="middle""#;
            self.text(left + measures.scaled(x), bottom - 6, style, &name);
        }
    }
}

/// The name of each layer, with the middle of its top edge.
pub(super) fn layer_names(panel: &Panel) -> Vec<(String, Place)> {
    let name = |layer: Panel| {
        let first = panel.viewport.local(layer.viewport.corner).col();
        (layer.caption, [((2 * first + layer.viewport.size.cols) * CELL / 2) as f64, 0.0])
    };
    panel.layers().into_iter().map(name).collect()
}
