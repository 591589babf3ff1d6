//! A picture in separate parts, which a web page arranges to suit its width and its colors.

use serde::Serialize;

use super::panel::Measures;
use super::{ARROWHEAD, Document, escape, sign};
use crate::render::picture::{Panel, Picture};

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

pub(crate) fn figure(panel: &Panel) -> String {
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
