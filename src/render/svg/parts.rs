//! A picture in separate parts, which a web page arranges to suit its width and its colors.

use serde::Serialize;

use super::panel::Measures;
use super::{ARROWHEAD, Document, INK, SIGN, escape};
use crate::render::picture::{Panel, Picture, Sign};

/// Outlines reach this far beyond a panel.
const BLEED: usize = 2;

/// Each figure and sign is an SVG. All else is plain text.
#[derive(Serialize)]
pub(crate) struct Parts<'a> {
    title: &'a str,
    story: &'a [String],
    /// Those of one row belong side by side.
    figures: Vec<Vec<String>>,
    /// Each sign, and its meaning.
    legend: Vec<(String, &'a str)>,
}

impl<'a> Parts<'a> {
    pub(crate) fn of(picture: &'a Picture) -> Self {
        let rows = picture.rows.iter().chain([&picture.solids, &picture.pieces]);
        Self {
            title: &picture.title,
            story: &picture.story,
            figures: rows
                .filter(|row| !row.is_empty())
                .map(|row| row.iter().map(figure).collect())
                .collect(),
            legend: picture
                .legend
                .iter()
                .map(|(one, meaning)| (sign(one), meaning.as_str()))
                .collect(),
        }
    }
}

impl Document {
    pub(super) fn blank() -> Self {
        Self { body: String::new(), y: 0 }
    }

    /// An SVG without a background. `role` is the attributes that tell a screen reader what it is.
    pub(super) fn inline(self, [width, height]: [usize; 2], role: &str) -> String {
        let (width, height, body) = (width + 2 * BLEED, height + 2 * BLEED, self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{BLEED} -{BLEED} {width} {height}" fill="{INK}" {role}>{body}</svg>"#
        )
    }
}

fn figure(panel: &Panel) -> String {
    let (mut document, measures) = (Document::blank(), Measures::of(panel));
    document.add(if panel.links.is_empty() { "" } else { ARROWHEAD });
    document.panel(panel, &measures, 0);
    let label =
        Some(panel.caption.as_str()).filter(|caption| !caption.is_empty()).unwrap_or("A board");
    document.inline(
        [measures.width, measures.height],
        &format!(r#"role="img" aria-label="{}""#, escape(label)),
    )
}

pub(crate) fn sign(sign: &Sign) -> String {
    let mut document = Document::blank();
    // A link starts left of its sign, so that is drawn to the right and moved back.
    document.add(format!(r#"<g transform="translate(-{SIGN} -{SIGN})">"#));
    document.y = SIGN;
    document.sign(sign, SIGN);
    document.add("</g>");
    document.inline([SIGN; 2], r#"aria-hidden="true""#)
}
