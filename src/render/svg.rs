//! A picture as one self-contained SVG.
//!
//! It brings its own light background, so it reads the same on any page.

use super::font::Font;
use super::picture::{LEFT, Link, LinkKind, Mark, Paint, Panel, Picture, Scale, Sign, Square, UP};
use super::tints;
use crate::base::error::one_line;
use crate::grid::{Cell, Offset};

const PAPER: &str = "#fcfcfa";
const INK: &str = "#1c2128";
const FAINT: &str = "#59626d";
const POINTER: &str = "#b3261e";

const MARGIN: usize = 24;
const GAP: usize = 20;
const LINE: usize = 20;
const CELL: usize = 32;
/// Rows of panels wrap here, unless one panel is wider or there are very many.
const USUAL_WIDTH: usize = 1060;
const LEAST_WIDTH: usize = 620;

const TITLE: Font = Font { size: 19, is_bold: true };
const STORY: Font = Font { size: 14, is_bold: false };
const LEGEND: Font = Font { size: 13, is_bold: false };

pub(crate) fn svg(picture: &Picture) -> String {
    let rows = || picture.rows.iter().chain([&picture.pieces]);
    // A picture with much in it grows in both directions, since librsvg refuses a side above 32,767.
    let room = |panel| Measures::of(panel).room();
    let row_width = USUAL_WIDTH.max(rows().flatten().map(room).sum::<usize>().isqrt());
    let text_width = LEAST_WIDTH.max((TITLE.width(&picture.title) * LINE).isqrt());
    let shelves: Vec<_> = rows().flat_map(|row| shelves(row, row_width)).collect();
    let width = shelves.iter().map(|shelf| length(shelf)).fold(text_width, usize::max);
    let mut document = Document { body: String::new(), y: MARGIN };

    document.paragraph(&picture.title, TITLE, width, 26);
    for sentence in &picture.story {
        document.y += 4;
        document.paragraph(sentence, STORY, width, LINE);
    }
    for shelf in &shelves {
        document.y += GAP * 3 / 4;
        let mut x = MARGIN;
        for (panel, measures) in shelf {
            document.panel(panel, measures, x);
            x += measures.width + GAP;
        }
        document.y += shelf.iter().map(|(_, measures)| measures.height).max().unwrap_or(0);
    }
    if !picture.legend.is_empty() {
        document.y += GAP;
        document.legend(&picture.legend, width);
    }

    let (width, height, body) = (width + 2 * MARGIN, document.y + MARGIN - 6, document.body);
    let (title, story) = (escape(&picture.title), escape(&picture.story.join(" ")));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" fill="{INK}">
<title>{title}</title>
<desc>{story}</desc>
<defs><marker id="head" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>
<rect x="0.5" y="0.5" width="{}" height="{}" rx="10" fill="{PAPER}" stroke="#c5cad0"/>
{body}</svg>
"##,
        width - 1,
        height - 1
    )
}

/// Breaks a row of panels into lines of at most `width`.
fn shelves(row: &[Panel], width: usize) -> Vec<Vec<(&Panel, Measures)>> {
    let mut shelves: Vec<Vec<_>> = Vec::new();
    for (panel, measures) in row.iter().map(|panel| (panel, Measures::of(panel))) {
        match shelves.last_mut() {
            Some(shelf) if length(shelf) + GAP + measures.width <= width => {
                shelf.push((panel, measures))
            }
            _ => shelves.push(vec![(panel, measures)]),
        }
    }
    shelves
}

fn length(shelf: &[(&Panel, Measures)]) -> usize {
    shelf.iter().map(|(_, measures)| measures.width + GAP).sum::<usize>() - GAP
}

fn escape(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The measures of a panel. Its squares are drawn `CELL` wide, and scaled to `cell`.
struct Measures {
    captions: Vec<String>,
    font: Font,
    cell: usize,
    /// From the panel's corner to that of its squares.
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Measures {
    fn of(panel: &Panel) -> Self {
        let (size, last_row) =
            (panel.viewport.size, panel.viewport.corner.row() + panel.viewport.size.rows);
        let (font, captions) =
            (Font { size: 12, is_bold: panel.scale == Scale::Full }, panel.captions());
        let unbroken = captions.iter().map(|caption| font.width(caption)).max().unwrap_or(0);
        let (cell, least_width) = match panel.scale {
            Scale::Piece => (13, 96),
            Scale::Thumbnail => (if size.cols > 40 { 12 } else { 22 }, unbroken.min(180)),
            Scale::Full if size.cols > 40 => (20, 260),
            Scale::Full => (if size.cols.max(size.rows) > 8 { CELL } else { 44 }, 260),
        };
        let (left, ruler) = if panel.scale == Scale::Full {
            (7 * last_row.to_string().len() + 8, 16)
        } else {
            (0, 0)
        };
        let width = (left + size.cols * cell).max(least_width);
        let captions = Vec::from_iter(captions.iter().flat_map(|text| font.wrap(text, width)));
        let top = 18 * captions.len() + 4 + ruler;
        Self { captions, font, cell, left, top, width, height: top + size.rows * cell }
    }

    /// The area of the panel and of the gaps beside it.
    fn room(&self) -> usize {
        (self.width + GAP) * (self.height + GAP)
    }
}

struct Document {
    body: String,
    /// Where the free space begins.
    y: usize,
}

impl Document {
    fn add(&mut self, element: impl AsRef<str>) {
        self.body += element.as_ref();
        self.body.push('\n');
    }

    fn text(&mut self, x: usize, y: usize, attributes: &str, text: &str) {
        let gap = if attributes.is_empty() { "" } else { " " };
        self.add(format!(r#"<text x="{x}" y="{y}"{gap}{attributes}>{}</text>"#, escape(text)));
    }

    fn paragraph(&mut self, text: &str, font: Font, width: usize, line_height: usize) {
        for line in font.wrap(text, width) {
            self.y += line_height;
            self.text(MARGIN, self.y - 6, &font.attributes(), &line);
        }
    }

    fn panel(&mut self, panel: &Panel, measures: &Measures, x: usize) {
        for (caption, line) in measures.captions.iter().zip(1..) {
            self.text(x, self.y + 18 * line - 4, &measures.font.attributes(), caption);
        }
        let (left, top, size) = (x + measures.left, self.y + measures.top, panel.viewport.size);
        if panel.scale == Scale::Full {
            self.rulers(panel, left, top, measures.cell);
        }
        self.open_squares(left, top, measures.cell);
        for (cell, square) in size.cells().zip(&panel.squares) {
            self.ground(cell, square);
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
            self.face(cell, square);
        }
        self.add("</g>");
    }

    fn outline(&mut self, path: &str) {
        if !path.is_empty() {
            self.add(format!(r#"<path d="{path}" fill="none" stroke="{INK}" stroke-width="2.5" stroke-linecap="square"/>"#));
        }
    }

    fn open_squares(&mut self, left: usize, top: usize, cell: usize) {
        let scale = cell as f64 / CELL as f64;
        self.add(format!(r#"<g transform="translate({left} {top}) scale({scale})" text-anchor="middle" font-size="15">"#));
    }

    fn rulers(&mut self, panel: &Panel, left: usize, top: usize, cell: usize) {
        let (corner, size) = (panel.viewport.corner, panel.viewport.size);
        let every = (7 * (corner.col() + size.cols).to_string().len()).div_ceil(cell);
        self.add(format!(r#"<g font-size="10" fill="{FAINT}" text-anchor="middle">"#));
        for col in (0..size.cols).step_by(every) {
            self.text(
                left + col * cell + cell / 2,
                top - 6,
                "",
                &(corner.col() + col + 1).to_string(),
            );
        }
        for row in 0..size.rows {
            self.text(
                left - 6,
                top + row * cell + cell / 2 + 4,
                r#"text-anchor="end""#,
                &(corner.row() + row + 1).to_string(),
            );
        }
        self.add("</g>");
    }

    fn ground(&mut self, cell: Cell, square: &Square) {
        let fill = match square.paint {
            Paint::Plain => "#fff",
            Paint::Blocked => tints::BLOCKED,
            Paint::Gap => return,
            Paint::Tint(tint) => tints::svg(tint),
        };
        let stroke = match (square.region, square.paint) {
            (Some(_), _) => fill,
            (None, Paint::Plain) => "#c5cad0",
            (None, _) => PAPER,
        };
        let (x, y) = (cell.col() * CELL, cell.row() * CELL);
        self.add(format!(r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="{stroke}"/>"#));
    }

    fn face(&mut self, cell: Cell, square: &Square) {
        let (x, y) = (cell.col() * CELL + CELL / 2, cell.row() * CELL + CELL / 2);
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
        match square.paint {
            Paint::Gap => {}
            Paint::Blocked => {
                self.text(x, y + 4, &format!(r#"font-size="11" fill="{FAINT}""#), &square.text)
            }
            _ if square.text.len() > 1 => {
                self.text(x, y + 4, r#"font-size="12" font-weight="bold""#, &square.text)
            }
            _ => self.text(x, y + 5, r#"font-weight="bold""#, &square.text),
        }
    }

    /// Draws `link` from the cell `from`, clear of the symbols. If it leaves the viewport, it is a stub.
    fn link(&mut self, from: Cell, link: &Link, is_inside: bool) {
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

    fn legend(&mut self, keys: &[(Sign, String)], width: usize) {
        const SIGN: usize = 22;
        let mut x = 0;
        for (sign, meaning) in keys {
            let length = SIGN + 8 + LEGEND.width(meaning);
            if x > 0 && x + length > width {
                (x, self.y) = (0, self.y + SIGN + 6);
            }
            let (origin, next) = (Cell::default(), Cell::new(0, 1));
            match sign {
                Sign::Square(square) => {
                    self.open_squares(MARGIN + x, self.y, SIGN);
                    self.ground(origin, square);
                    if square.region.is_some() {
                        self.outline(&format!("M0 0h{CELL}v{CELL}H0z"));
                    }
                    self.face(origin, square);
                }
                Sign::Link(kind) => {
                    self.open_squares(MARGIN + x - 20, self.y - 4, CELL);
                    self.link(origin, &Link { from: origin, to: next, kind: *kind }, true);
                }
            }
            self.add("</g>");
            self.text(MARGIN + x + SIGN + 8, self.y + 16, &LEGEND.attributes(), meaning);
            x += length + GAP;
        }
        self.y += SIGN + 6;
    }
}
