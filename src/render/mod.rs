//! Solutions, explanations and mistakes as pictures, in text and SVG, and as JSON.

pub(crate) mod cards;
mod conquest;
mod font;
mod game;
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
use crate::family::{AnyGame, Explanation, Goal, Pick};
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

#[derive(Serialize)]
struct Keys<T> {
    #[serde(flatten)]
    board: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<game::PositionKeys>,
}

impl ExplainRequest<'_> {
    /// With a `game` on `board`, pictures are of its position, and JSON has that too. Text comes with color codes.
    pub(crate) fn write(
        &self,
        board: &Board,
        game: Option<&mut AnyGame>,
        output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let is_json = self.format == ExplainFormat::Json;
        let position = match game {
            Some(game) if !is_json => {
                return self.draw(output, |medium, picture| game.explain(medium, picture, meter));
            }
            game => game.map(|game| game.keys(meter)).transpose()?,
        };
        let goal = Goal { tiling: Some(self.pick), ..self.rules.goal(self.pick) };
        match self.rules.family.explain(board, self.at, goal, is_json, meter)? {
            Explanation::Geography(view) => self.show(&*view, position, output, meter),
            Explanation::Tiling(view) => self.show(&*view, position, output, meter),
            Explanation::Conquest(view) => self.show(&*view, position, output, meter),
        }
    }

    fn show(
        &self,
        view: &impl View,
        position: Option<game::PositionKeys>,
        output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        match self.format {
            ExplainFormat::Json => {
                json::write_line(self.case, Keys { board: view.json(), position }, output)
            }
            _ => self.draw(output, |medium, picture| view.draw(medium, picture, meter)),
        }
    }

    fn draw(
        &self,
        output: &mut dyn Write,
        fill: impl FnOnce(Medium, &mut Picture) -> Result<()>,
    ) -> Result<()> {
        let (medium, render): (_, fn(&Picture) -> String) = match self.format {
            ExplainFormat::Svg => (Medium::Slide, svg),
            _ => (Medium::Terminal, text),
        };
        let mut picture = Picture { title: self.rules.heading(self.case), ..Picture::default() };
        fill(medium, &mut picture)?;
        output.write_all(render(&picture).as_bytes()).map_err(Error::writing)
    }
}
