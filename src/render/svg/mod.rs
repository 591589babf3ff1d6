//! A picture as one self-contained SVG.
//!
//! It brings its own light background, so it reads the same on any page.

pub(crate) mod booklet;
#[cfg(feature = "page")]
pub(crate) mod canvas;
mod cards;
mod cells;
mod fold;
#[cfg(feature = "page")]
pub(crate) mod graph;
mod panel;
#[cfg(feature = "page")]
pub(crate) mod parts;
mod solid;

use cells::GRID_LINE;
use panel::Measures;

use super::font::Font;
use super::picture::{Link, Panel, Picture, Sign};
use crate::base::error::one_line;
use crate::grid::Cell;

const PAPER: &str = "#fcfcfa";
const INK: &str = "#1c2128";
const FAINT: &str = "#59626d";
const POINTER: &str = "#b3261e";

const ARROWHEAD: &str = r#"<defs><marker id="head" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>"#;

/// The side of a sign in the legend.
const SIGN: usize = 22;
/// Outlines reach this far beyond a panel.
const BLEED: usize = 2;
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
    let rows = || picture.rows.iter().chain([&picture.solids, &picture.pieces]);
    // A picture with much in it grows in both directions, since librsvg refuses a side above 32,767.
    let room = |panel| Measures::of(panel).room();
    let row_width = USUAL_WIDTH.max(rows().flatten().map(room).sum::<usize>().isqrt());
    let text_width = LEAST_WIDTH.max((TITLE.width(&picture.title) * LINE).isqrt());
    let shelves: Vec<_> = rows().flat_map(|row| shelves(row, None, row_width)).collect();
    let cards = cards::Deck::of(&picture.cards);
    let width = shelves.iter().map(length).fold(text_width.max(cards.width()), usize::max);
    let mut document = Document { body: String::new(), y: MARGIN };

    document.paragraph(&picture.title, TITLE, width, 26);
    for sentence in &picture.story {
        document.y += 4;
        document.paragraph(sentence, STORY, width, LINE);
    }
    shelves.iter().for_each(|shelf| document.shelf(shelf, MARGIN));
    document.deck(&cards);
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
{ARROWHEAD}
<rect x="0.5" y="0.5" width="{}" height="{}" rx="10" fill="{PAPER}" stroke="{GRID_LINE}"/>
{body}</svg>
"##,
        width - 1,
        height - 1
    )
}

/// A sign of a legend as an SVG of its own.
pub(crate) fn sign(sign: &Sign) -> String {
    let mut document = Document::blank();
    // A link starts left of its sign, so that is drawn to the right and moved back.
    document.add(format!(r#"<g transform="translate(-{SIGN} -{SIGN})">"#));
    document.y = SIGN;
    document.sign(sign, SIGN);
    document.add("</g>");
    document.inline([SIGN; 2], r#"aria-hidden="true""#)
}

/// Panels side by side.
type Shelf<'a> = Vec<(&'a Panel, Measures<'a>)>;

/// Breaks a row of panels into lines of at most `width`. They may be the pieces for a `board`.
fn shelves<'a>(row: &'a [Panel], board: Option<&Measures<'_>>, width: usize) -> Vec<Shelf<'a>> {
    let mut shelves: Vec<Vec<_>> = Vec::new();
    for (panel, measures) in row.iter().map(|panel| (panel, Measures::beside(panel, board))) {
        match shelves.last_mut() {
            Some(shelf) if length(shelf) + GAP + measures.width <= width => {
                shelf.push((panel, measures))
            }
            _ => shelves.push(vec![(panel, measures)]),
        }
    }
    shelves
}

/// With the gap above it.
fn height(shelf: &Shelf<'_>) -> usize {
    GAP * 3 / 4 + shelf.iter().map(|(_, measures)| measures.height).max().unwrap_or(0)
}

fn length(shelf: &Shelf<'_>) -> usize {
    shelf.iter().map(|(_, measures)| measures.width + GAP).sum::<usize>() - GAP
}

fn escape(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

struct Document {
    body: String,
    /// Where the free space begins.
    y: usize,
}

impl Document {
    fn blank() -> Self {
        Self { body: String::new(), y: 0 }
    }

    /// An SVG without a background. `role` is the attributes that tell a screen reader what it is.
    fn inline(self, [width, height]: [usize; 2], role: &str) -> String {
        let (width, height, body) = (width + 2 * BLEED, height + 2 * BLEED, self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{BLEED} -{BLEED} {width} {height}" fill="{INK}" {role}>{body}</svg>"#
        )
    }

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

    fn shelf(&mut self, shelf: &Shelf<'_>, mut x: usize) {
        let bottom = self.y + height(shelf);
        self.y += GAP * 3 / 4;
        for (panel, measures) in shelf {
            self.panel(panel, measures, x);
            x += measures.width + GAP;
        }
        self.y = bottom;
    }

    /// Opens a group in which a square cell is `CELL` wide, and shows `cell` wide.
    fn open_cells(&mut self, left: usize, top: usize, cell: usize) {
        let scale = cell as f64 / CELL as f64;
        self.add(format!(r#"<g transform="translate({left} {top}) scale({scale})" text-anchor="middle" font-size="15">"#));
    }

    fn sign(&mut self, sign: &Sign, left: usize) {
        let (origin, next) = (Cell::default(), Cell::new(0, 1));
        match sign {
            Sign::Square(square) => {
                self.open_cells(left, self.y, SIGN);
                self.square_ground([0, 0], square);
                if square.region.is_some() {
                    self.outline(&format!("M0 0h{CELL}v{CELL}H0z"));
                }
                self.face([CELL / 2; 2], square);
            }
            Sign::Link(kind) => {
                self.open_cells(left - 20, self.y - 4, CELL);
                self.link([CELL / 2; 2], &Link { from: origin, to: next, kind: *kind }, true);
            }
        }
        self.add("</g>");
    }

    fn legend(&mut self, keys: &[(Sign, String)], width: usize) {
        let mut x = 0;
        for (sign, meaning) in keys {
            let length = SIGN + 8 + LEGEND.width(meaning);
            if x > 0 && x + length > width {
                (x, self.y) = (0, self.y + SIGN + 6);
            }
            self.sign(sign, MARGIN + x);
            self.text(MARGIN + x + SIGN + 8, self.y + 16, &LEGEND.attributes(), meaning);
            x += length + GAP;
        }
        self.y += SIGN + 6;
    }
}
