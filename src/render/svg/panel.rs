//! A panel's size on the page, and what stands around its cells: captions, rulers and names of layers.

use super::cards::CARD_WIDTH;
use super::solid::Solid;
use super::{CELL, Document, FAINT, GAP};
use crate::render::font::Font;
use crate::render::picture::{Panel, Scale};
use crate::render::polygons::{Mosaic, Place};

const RULER: usize = 16;

/// The cells of a panel, in the units of [`CELL`].
enum Body<'a> {
    Squares(&'a Panel),
    Polygons(Mosaic<'a>),
    Solid(Solid<'a>),
}

impl<'a> Body<'a> {
    fn of(panel: &'a Panel) -> Self {
        let grid = panel.layout.grid;
        match grid.polygons {
            Some(polygons) => Self::Polygons(Mosaic::of(
                panel,
                polygons.in_squares.map(|unit| unit * CELL as f64),
            )),
            None if grid.has_layers && matches!(panel.scale, Scale::Solid | Scale::Piece) => {
                Self::Solid(Solid::of(panel))
            }
            None => Self::Squares(panel),
        }
    }

    fn extent(&self) -> Place {
        match self {
            Self::Squares(panel) => [panel.viewport.size.cols, panel.viewport.size.rows]
                .map(|cells| (cells * CELL) as f64),
            Self::Polygons(mosaic) => mosaic.extent,
            Self::Solid(solid) => solid.extent,
        }
    }

    /// The numbers of the rows and of the columns, each with its place.
    fn rulers(&self) -> [Vec<(usize, f64)>; 2] {
        match self {
            Self::Squares(panel) => {
                let (corner, size) = (panel.viewport.corner, panel.viewport.size);
                let mark = |first: usize, index: usize| {
                    (first + index + 1, (index * CELL + CELL / 2) as f64)
                };
                let is_between_layers =
                    |col| panel.layout.layer_cols().is_some_and(|each| col % (each + 1) == each);
                let cols = (0..size.cols).filter(|col| !is_between_layers(corner.col() + col));
                [
                    (0..size.rows).map(|row| mark(corner.row(), row)).collect(),
                    cols.map(|col| mark(corner.col(), col)).collect(),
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
                if matches!(body, Body::Solid(_)) { 17 } else { 13 },
                if unbroken == 0 { 0 } else { 96 },
            ),
            Scale::Card => (((CARD_WIDTH as f64 / cols) as usize).clamp(20, 56), 0),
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

    /// The width without the room that is kept for captions.
    #[cfg(feature = "page")]
    pub(super) fn tight_width(&self) -> usize {
        self.left + self.scaled(self.body.extent()[0].ceil())
    }

    /// The corners of each cell of a flat `panel`, as they lie when it is drawn at the origin.
    #[cfg(feature = "page")]
    pub(super) fn corners(&self, panel: &Panel) -> Vec<Vec<Place>> {
        let scale = self.cell as f64 / CELL as f64;
        let moved = |[x, y]: Place| [self.left as f64 + x * scale, self.top as f64 + y * scale];
        if let Body::Polygons(mosaic) = &self.body {
            let polygons = mosaic.polygons.iter();
            return polygons.map(|one| one.corners.iter().copied().map(moved).collect()).collect();
        }
        let square = |(cell, _)| {
            let cell = panel.viewport.local(cell);
            let corner =
                |[x, y]: [usize; 2]| [cell.col() + x, cell.row() + y].map(|at| (at * CELL) as f64);
            [[0, 0], [1, 0], [1, 1], [0, 1]].map(corner).map(moved).into()
        };
        panel.drawn().map(square).collect()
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
            Body::Squares(panel) => self.squares(panel),
            Body::Polygons(mosaic) => self.polygons(mosaic),
            Body::Solid(solid) => self.solid(solid),
        }
        self.add("</g>");
    }

    fn rulers(&mut self, measures: &Measures<'_>, left: usize, top: usize) {
        let [rows, cols] = measures.body.rulers();
        let (room, mut free) = (7 * cols.last().map_or(0, |last| last.0.to_string().len()), 0);
        self.add(format!(r#"<g font-size="10" fill="{FAINT}" text-anchor="middle">"#));
        for (number, place) in cols {
            let x = left + measures.scaled(place);
            if x >= free {
                self.text(x, top - 6, "", &number.to_string());
                free = x + room;
            }
        }
        for (number, place) in rows {
            self.text(
                left - 6,
                top + measures.scaled(place) + 4,
                r#"text-anchor="end""#,
                &number.to_string(),
            );
        }
        self.add("</g>");
    }

    fn layer_names(&mut self, panel: &Panel, measures: &Measures<'_>, left: usize, bottom: usize) {
        for layer in panel.layers() {
            let first = panel.viewport.local(layer.viewport.corner).col();
            let x = left + (2 * first + layer.viewport.size.cols) * measures.cell / 2;
            self.text(x, bottom - 6, r#"font-size="11" text-anchor="middle""#, &layer.caption);
        }
    }
}
