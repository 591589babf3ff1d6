//! Solutions, explanations and mistakes as pictures, in text and SVG, and as JSON.

mod conquest;
mod font;
mod geography;
pub(crate) mod json;
pub(crate) mod mistake;
pub(crate) mod picture;
mod polygons;
pub(crate) mod sheet;
mod svg;
mod text;
pub(crate) mod tiling;
mod tints;

use std::io::Write;

use serde::Serialize;
pub(crate) use svg::svg;
pub(crate) use text::{text, without_color};

use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{Explanation, Goal, Pick};
use crate::grid::{Board, Cell};
use crate::rules::Rules;
use picture::{Medium, Picture};

/// How [`Rules::explain`] shows its explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExplainFormat {
    /// A drawing for a terminal.
    Text,
    /// One self-contained picture.
    Svg,
    /// One object, on one line.
    Json,
}

/// The explanation of one family, as it is shown.
trait View {
    fn draw(&self, medium: Medium, picture: &mut Picture, meter: &mut Meter) -> Result<()>;

    /// A struct with the family's keys.
    fn json(&self) -> impl Serialize;
}

/// A request to explain one case.
pub(crate) struct ExplainRequest<'a> {
    pub rules: &'a Rules,
    pub case: usize,
    pub at: Option<Cell>,
    pub pick: Pick,
    pub format: ExplainFormat,
}

impl ExplainRequest<'_> {
    /// Text comes with color codes.
    pub(crate) fn write(
        &self,
        board: &Board,
        output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        match self.rules.family.explain(
            board,
            self.at,
            Goal { tiling: Some(self.pick), ..self.rules.goal(self.pick) },
            self.format == ExplainFormat::Json,
            meter,
        )? {
            Explanation::Geography(view) => self.show(&*view, output, meter),
            Explanation::Tiling(view) => self.show(&*view, output, meter),
            Explanation::Conquest(view) => self.show(&*view, output, meter),
        }
    }

    fn show(&self, view: &impl View, output: &mut dyn Write, meter: &mut Meter) -> Result<()> {
        let (medium, render): (_, fn(&Picture) -> String) = match self.format {
            ExplainFormat::Json => return json::write_line(self.case, view.json(), output),
            ExplainFormat::Svg => (Medium::Slide, svg),
            ExplainFormat::Text => (Medium::Terminal, text),
        };
        let mut picture = Picture { title: self.rules.heading(self.case), ..Picture::default() };
        view.draw(medium, &mut picture, meter)?;
        output.write_all(render(&picture).as_bytes()).map_err(Error::writing)
    }
}
