//! The cells of a panel in the plane, as squares or as other polygons.

use super::fold::Fold;
use super::{CELL, Document, FAINT, INK, PAPER, POINTER};
use crate::grid::Offset;
use crate::render::font::Font;
use crate::render::picture::{Link, LinkKind, Mark, Paint, Panel, Square};
use crate::render::polygons::{Mosaic, Place, Side};
use crate::render::tints;

pub(super) const GRID_LINE: &str = "#c5cad0";

/// For a symbol that has been written in.
const PEN: &str = r##" fill="#12408f""##;

pub(super) fn color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The data of a path through `places`.
pub(super) fn path(places: &[Place]) -> String {
    let steps = places.iter().map(|[x, y]| format!("{x:.1} {y:.1}"));
    format!("M{}", Vec::from_iter(steps).join("L"))
}

/// The colors of a cell.
#[derive(PartialEq, serde::Serialize)]
pub(super) struct Ground {
    fill: String,
    stroke: String,
}

impl Ground {
    /// A gap has none.
    pub(super) fn of(square: &Square) -> Option<Self> {
        let fill = color(tints::channels(square.paint)?);
        let stroke = match (square.region, square.paint) {
            (Some(_), _) => fill.clone(),
            (None, Paint::Plain) => GRID_LINE.into(),
            (None, _) => PAPER.into(),
        };
        Some(Self { fill, stroke })
    }
}

/// The data of two paths: the outlines, and the seams between the cells of one region.
pub(super) fn sides(mosaic: &Mosaic<'_>) -> [String; 2] {
    [true, false].map(|is_outline| {
        let is_wanted = |side: &&Side| if is_outline { side.is_outlined } else { side.is_inner };
        mosaic.sides.iter().filter(is_wanted).map(|side| path(&side.ends)).collect()
    })
}

impl Document {
    pub(super) fn squares(&mut self, panel: &Panel, fold: Fold) {
        let viewport = panel.viewport;
        for (cell, square) in viewport.size.cells().zip(&panel.squares) {
            self.square_ground(fold.corner(cell), square);
        }
        let [heavy, light] = fold.outlines(panel);
        self.lines(&light, r#"stroke-width="1""#);
        self.outline(&heavy);
        for link in &panel.links {
            let [from, to] = [link.from, link.to].map(|cell| viewport.local(cell));
            let is_whole =
                viewport.contains(link.to) && from.col() / fold.cols == to.col() / fold.cols;
            if link.kind != LinkKind::Pair || link.from < link.to || !is_whole {
                self.link(fold.center(from), link, is_whole);
            }
        }
        for (cell, square) in viewport.size.cells().zip(&panel.squares) {
            self.face(fold.center(cell), square);
        }
    }

    pub(super) fn polygons(&mut self, mosaic: &Mosaic<'_>) {
        for polygon in &mosaic.polygons {
            self.ground(&format!(r#"path d="{}z""#, path(&polygon.corners)), polygon.square);
        }
        // The cells within a tile are not as plain to see as squares, so they get faint lines.
        let [outlines, seams] = sides(mosaic);
        self.lines(&seams, r#"stroke-width="0.8" opacity="0.25""#);
        self.lines(&outlines, r#"stroke-width="2.5" stroke-linecap="round""#);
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

    fn ground(&mut self, shape: &str, square: &Square) {
        if let Some(Ground { fill, stroke }) = Ground::of(square) {
            self.add(format!(r#"<{shape} fill="{fill}" stroke="{stroke}"/>"#));
        }
    }

    pub(super) fn square_ground(&mut self, [x, y]: [usize; 2], square: &Square) {
        self.ground(&format!(r#"rect x="{x}" y="{y}" width="{CELL}" height="{CELL}""#), square);
    }

    /// Draws the marks and the text of `square` around a center.
    pub(super) fn face(&mut self, [x, y]: [usize; 2], square: &Square) {
        match square.mark {
            // An outline does it more quietly.
            Mark::Pointed if square.region.is_some() => {}
            Mark::None => {}
            Mark::Given if square.is_for_writing() => {}
            Mark::Pointed | Mark::Framed => {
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
            _ if let Some(label) = &square.label => {
                let size = (12 * (CELL - 4)
                    / Font { size: 12, is_bold: false }.width(label).max(1))
                .min(12);
                self.text(x, y + size / 3, &format!(r#"font-size="{size}"{ink}"#), label);
            }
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
            _ if square.is_for_writing() => {
                let pen = if square.mark == Mark::None && !is_on_dark {
                    PEN
                } else if is_on_dark {
                    ink
                } else {
                    r#" font-weight="bold""#
                };
                // An asterisk is small, and stands high.
                let symbol = if square.text == "*" { "★" } else { &square.text };
                self.text(x, y + 7, &format!(r#"font-size="19"{pen}"#), symbol);
            }
            _ => self.text(x, y + 5, &format!(r#"font-weight="bold"{ink}"#), &square.text),
        }
    }

    /// Draws `link` from a cell's center, clear of the symbols. If it leaves the viewport or its line, it is a stub.
    pub(super) fn link(&mut self, [x, y]: [usize; 2], link: &Link, is_whole: bool) {
        const CLEARANCE: f64 = 9.0;
        let Offset { down, right } = link.from.offset_to(link.to);
        let (down, right, cell) = (f64::from(down), f64::from(right), CELL as f64);
        let steps = (down * down + right * right).sqrt();
        let point = |distance: f64| {
            let along = |place: usize, part: f64| place as f64 + part / steps * distance;
            format!("{:.1} {:.1}", along(x, right), along(y, down))
        };
        let end = if is_whole { steps * cell - CLEARANCE } else { cell / 2.0 };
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
