//! The cells of a panel in the plane, as squares or as other polygons.

use super::{CELL, Document, FAINT, INK, PAPER, POINTER};
use crate::grid::{Cell, Offset};
use crate::render::picture::{LEFT, Link, LinkKind, Mark, Paint, Panel, Square, UP};
use crate::render::polygons::{Mosaic, Place};
use crate::render::tints;

pub(super) const GRID_LINE: &str = "#c5cad0";

pub(super) fn color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The data of a path through `places`.
pub(super) fn path(places: &[Place]) -> String {
    let steps = places.iter().map(|[x, y]| format!("{x:.1} {y:.1}"));
    format!("M{}", Vec::from_iter(steps).join("L"))
}

/// The attributes that fill and border the cell of `square`. A gap has none.
fn ground(square: &Square) -> Option<String> {
    let fill = color(tints::channels(square.paint)?);
    let stroke = match (square.region, square.paint) {
        (Some(_), _) => &fill,
        (None, Paint::Plain) => GRID_LINE,
        (None, _) => PAPER,
    };
    Some(format!(r#"fill="{fill}" stroke="{stroke}""#))
}

impl Document {
    pub(super) fn squares(&mut self, panel: &Panel) {
        let size = panel.viewport.size;
        for (cell, square) in size.cells().zip(&panel.squares) {
            self.square_ground(cell, square);
        }
        let mut outline = String::new();
        for cell in
            (0..=size.rows).flat_map(|row| (0..=size.cols).map(move |col| Cell::new(row, col)))
        {
            for (_, direction) in [(UP, 'h'), (LEFT, 'v')]
                .into_iter()
                .filter(|&(side, _)| panel.is_outlined(cell, side))
            {
                outline +=
                    &format!("M{} {}{direction}{CELL}", cell.col() * CELL, cell.row() * CELL);
            }
        }
        self.outline(&outline);
        for link in &panel.links {
            let is_inside = panel.viewport.contains(link.to);
            if link.kind != LinkKind::Pair || link.from < link.to || !is_inside {
                self.link(panel.viewport.local(link.from), link, is_inside);
            }
        }
        for (cell, square) in size.cells().zip(&panel.squares) {
            self.face([cell.col(), cell.row()].map(|place| place * CELL + CELL / 2), square);
        }
    }

    pub(super) fn polygons(&mut self, mosaic: &Mosaic<'_>) {
        for polygon in &mosaic.polygons {
            let ground = ground(polygon.square).unwrap_or_default();
            self.add(format!(r#"<path d="{}z" {ground}/>"#, path(&polygon.corners)));
        }
        // The cells within a tile are not as plain to see as squares, so they get faint lines.
        let sides = |is_outlined: bool| -> String {
            let own = mosaic
                .sides
                .iter()
                .filter(|side| if is_outlined { side.is_outlined } else { side.is_inner });
            own.map(|side| path(&side.ends)).collect()
        };
        self.lines(&sides(false), r#"stroke-width="0.8" opacity="0.25""#);
        self.lines(&sides(true), r#"stroke-width="2.5" stroke-linecap="round""#);
        for polygon in &mosaic.polygons {
            self.face(polygon.center.map(|place| place.round() as usize), polygon.square);
        }
    }

    pub(super) fn lines(&mut self, path: &str, attributes: &str) {
        if !path.is_empty() {
            self.add(format!(r#"<path d="{path}" fill="none" stroke="{INK}" {attributes}/>"#));
        }
    }

    pub(super) fn outline(&mut self, path: &str) {
        self.lines(path, r#"stroke-width="2.5" stroke-linecap="square""#);
    }

    pub(super) fn square_ground(&mut self, cell: Cell, square: &Square) {
        if let Some(ground) = ground(square) {
            let (x, y) = (cell.col() * CELL, cell.row() * CELL);
            self.add(format!(r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" {ground}/>"#));
        }
    }

    /// Draws the marks and the text of `square` around a center.
    pub(super) fn face(&mut self, [x, y]: [usize; 2], square: &Square) {
        match square.mark {
            // An outline does it more quietly.
            Mark::Pointed if square.region.is_some() => {}
            Mark::None => {}
            Mark::Pointed => {
                let (left, top) = (x - 12, y - 12);
                self.add(format!(r#"<rect x="{left}" y="{top}" width="24" height="24" rx="3" fill="none" stroke="{POINTER}" stroke-width="2.5"/>"#));
            }
            Mark::Given => self.add(format!(r##"<rect x="{}" y="{}" width="20" height="20" rx="5" fill="#fff" fill-opacity="0.6" stroke="{INK}" stroke-width="1.2"/>"##, x - 10, y - 10)),
            Mark::Asked => self.add(format!(r##"<circle cx="{x}" cy="{y}" r="12" fill="#fff" stroke="{INK}" stroke-width="2.5"/>"##)),
        }
        let is_on_dark = tints::is_dark(square.paint) && square.mark == Mark::None;
        let ink = if is_on_dark { r##" fill="#fff""## } else { "" };
        if square.goes_up {
            self.add(format!(r#"<path d="M{} {}h8l-4 -7z"{ink}/>"#, x + 5, y - 6));
        }
        match square.paint {
            _ if square.text == " " => {}
            Paint::Blocked => {
                self.text(x, y + 4, &format!(r#"font-size="11" fill="{FAINT}""#), &square.text)
            }
            _ if square.text.len() > 1 => self.text(
                x,
                y + 4,
                &format!(r#"font-size="12" font-weight="bold"{ink}"#),
                &square.text,
            ),
            _ => self.text(x, y + 5, &format!(r#"font-weight="bold"{ink}"#), &square.text),
        }
    }

    /// Draws `link` from the cell `from`, clear of the symbols. If it leaves the viewport, it is a stub.
    pub(super) fn link(&mut self, from: Cell, link: &Link, is_inside: bool) {
        const CLEARANCE: f64 = 9.0;
        let Offset { down, right } = link.from.offset_to(link.to);
        let (down, right, cell) = (f64::from(down), f64::from(right), CELL as f64);
        let steps = (down * down + right * right).sqrt();
        let point = |distance: f64| {
            let along =
                |place: usize, part: f64| (place as f64 + 0.5) * cell + part / steps * distance;
            format!("{:.1} {:.1}", along(from.col(), right), along(from.row(), down))
        };
        let end = if is_inside { steps * cell - CLEARANCE } else { cell / 2.0 };
        let style = match link.kind {
            LinkKind::Pair if steps > 1.5 => {
                r#"stroke-width="2" stroke-linecap="round" opacity="0.7""#
            }
            LinkKind::Pair => r#"stroke-width="4" stroke-linecap="round""#,
            LinkKind::WinnerMoves => r#"stroke-width="2" marker-end="url(#head)""#,
            LinkKind::LoserMoves => {
                r#"stroke-width="1.4" stroke-dasharray="2 2" marker-end="url(#head)""#
            }
        };
        self.add(format!(
            r#"<path d="M{}L{}" stroke="{INK}" {style}/>"#,
            point(CLEARANCE),
            point(end)
        ));
    }
}
